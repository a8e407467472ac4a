#include "sql/rewrite/estimate.h"

#include <math.h>

#include "base/text.h"

/* Guesses, for what the catalogue does not say. */
static const double unknown_rows = 1e6, days_of_data = 4000;
static const double share_equal = 0.1, share_in_range = 0.1, share_unknown = 0.5;

double known_rows(Catalog *catalog, const FromItem *item)
{
    bool is_counted = catalog && item->kind == FROM_TABLE && item->info;
    return is_counted ? catalog->count_rows(catalog, item->info) : 0;
}

bool known_range(Catalog *catalog, const FromItem *item, const Expr *column, KeyRange *out)
{
    return catalog && catalog->find_range && item->info &&
           catalog->find_range(catalog, item->info, column->column.name, out);
}

double estimate_rows(Estimator *estimator, size_t item)
{
    if (estimator->rows[item] <= 0) {
        const FromItem *source = &estimator->select->from.items[item];
        while (source->kind == FROM_SELECT && source->select->from.count > 0)
            source = &source->select->from.items[0];
        double rows = known_rows(estimator->catalog, source);
        estimator->rows[item] = rows > 0 ? rows : unknown_rows;
    }
    return estimator->rows[item];
}

/* 0 if the catalogue does not say. */
static double known_distinct(Estimator *estimator, const Expr *column)
{
    for (size_t i = 0; i < estimator->counts.count; i++)
        if (expr_equal(estimator->counts.items[i].column, column))
            return estimator->counts.items[i].distinct;
    Catalog *catalog = estimator->catalog;
    const FromItem *item = column->kind == EXPR_COLUMN ? item_of(estimator->select, column) : NULL;
    if (!catalog || !item || item->kind != FROM_TABLE || !item->info || !column->column.name)
        return 0;
    double distinct = catalog->count_distinct(catalog, item->info, column->column.name);
    vec_push(estimator->arena, &estimator->counts, (ColumnCount){column, distinct});
    return distinct;
}

/* A column has no more values than its table has rows, and a foreign key no more than its target.
 */
static double guess_distinct(Estimator *estimator, const Expr *column)
{
    const Select *select = estimator->select;
    const FromItem *own = item_of(select, column);
    double most = column->type.kind == TYPE_DATE      ? days_of_data
                  : column->type.kind == TYPE_BOOLEAN ? 2
                                                      : INFINITY;
    ItemSet targets = items_joined_on(select, column);
    for (size_t i = 0; i < select->from.count; i++) {
        const FromItem *item = &select->from.items[i];
        if (item == own || targets & item_bit(i))
            most = fmin(most, estimate_rows(estimator, i));
    }
    return own ? most : 1;
}

/* How many days one value of a truncated date stands for. */
static double days_in_unit(const Expr *unit)
{
    static const double days[UNIT_COUNT] = {
        [UNIT_YEAR] = 365, [UNIT_QUARTER] = 91, [UNIT_MONTH] = 30, [UNIT_WEEK] = 7, [UNIT_DAY] = 1};
    return unit->kind == EXPR_LITERAL && unit->literal ? days[time_unit_find(unit->literal)] : 0;
}

double estimate_distinct(Estimator *estimator, const Expr *expr)
{
    if (expr->kind == EXPR_COLUMN) {
        double known = known_distinct(estimator, expr);
        return known >= 1 ? known : guess_distinct(estimator, expr);
    }
    if (expr->type.kind == TYPE_BOOLEAN)
        return 2;
    double product = 1;
    for (size_t i = 0; i < expr->count; i++)
        product *= estimate_distinct(estimator, expr->args[i]);
    /* People group by a piece of a text because many texts share it. */
    if (expr_is_call(expr, FN_SPLIT_PART) || expr_is_call(expr, FN_SUBSTRING))
        return ceil(sqrt(product));
    bool is_period = expr_is_call(expr, FN_DATE_TRUNC) || expr_is_call(expr, FN_EXTRACT);
    if (is_period && days_in_unit(expr->args[0]) > 0)
        return ceil(fmin(product, days_of_data) / days_in_unit(expr->args[0]));
    return fmin(product, 1e18);
}

static double share_of_one_value(Estimator *estimator, const Expr *value)
{
    double distinct = known_distinct(estimator, value);
    return distinct >= 1 ? 1 / distinct : share_equal;
}

/* A day's number or an integer. */
static bool read_position(const Expr *literal, double *out)
{
    ParsedMoment moment;
    int64_t number;
    if (literal->kind != EXPR_LITERAL || !literal->literal)
        return false;
    if (literal->type.kind == TYPE_DATE && moment_parse(literal->literal, &moment))
        number = moment.local / MICROS_PER_DAY;
    else if (literal->type.kind != TYPE_INTEGER || !text_to_int64(literal->literal, &number))
        return false;
    *out = (double)number;
    return true;
}

/* Takes the column to have every whole value within the range. */
static double share_between(Estimator *estimator, const Expr *between)
{
    double low, high, distinct = known_distinct(estimator, between->args[0]);
    if (distinct < 1 || !read_position(between->args[1], &low) ||
        !read_position(between->args[2], &high))
        return share_in_range;
    double share = fmax(high - low + 1, 1) / distinct;
    return share <= 1 ? share : share_unknown;
}

double estimate_selectivity(Estimator *estimator, const Expr *condition)
{
    double share = 1;
    switch (condition->kind == EXPR_CALL ? condition->call.function : FUNCTION_COUNT) {
    case FN_AND:
        for (size_t i = 0; i < condition->count; i++)
            share *= estimate_selectivity(estimator, condition->args[i]);
        return share;
    case FN_OR:
        share = 0;
        for (size_t i = 0; i < condition->count; i++)
            share += estimate_selectivity(estimator, condition->args[i]);
        return fmin(share, 1);
    case FN_NOT:
        return fmax(1 - estimate_selectivity(estimator, condition->args[0]), share_equal);
    case FN_EQUAL:
    case FN_IN:
        return fmin(
            share_of_one_value(estimator, condition->args[0]) * (double)(condition->count - 1), 1);
    case FN_BETWEEN:
        return share_between(estimator, condition);
    case FN_IS_NULL:
    case FN_LIKE:
    case FN_STARTS_WITH:
    case FN_ENDS_WITH:
    case FN_CONTAINS:
        return share_equal;
    case FN_NOT_EQUAL:
    case FN_IS_NOT_NULL:
        return 1;
    default:
        return share_unknown;
    }
}

/* The item's columns that its join compares for equality. */
static double distinct_join_keys(Estimator *estimator, const FromItem *item, const Expr *on)
{
    double product = 1;
    for (size_t i = 0; i < on->count; i++) {
        const Expr *operand = on->args[i];
        if (expr_is_call(on, FN_AND))
            product *= distinct_join_keys(estimator, item, operand);
        else if (expr_is_call(on, FN_EQUAL) && operand->kind == EXPR_COLUMN &&
                 text_equal(operand->column.table, item->alias))
            product *= estimate_distinct(estimator, operand);
    }
    return product;
}

/* A calendar may run for centuries around a few years of facts, and people ask for those years. */
double estimate_concentration(Estimator *estimator, size_t item, double share)
{
    if (share == 1)
        return 1;
    double rows = estimate_rows(estimator, item), *span = &estimator->spans[item];
    KeyPair pair;
    KeyRange range;
    if (*span <= 0)
        *span = read_keys(estimator->select, item, TYPE_INTEGER, &pair) &&
                        known_range(estimator->catalog, pair.source, pair.foreign_key, &range)
                    ? fmin(range.most - range.least + 1, rows)
                    : rows;
    return share * rows <= *span ? rows / *span : 1;
}

double estimate_matches(Estimator *estimator, size_t item)
{
    const FromItem *joined = &estimator->select->from.items[item];
    if (joined->to_one || joined->kind != FROM_TABLE || !joined->on)
        return 1;
    double keys = distinct_join_keys(estimator, joined, joined->on);
    return fmax(estimate_rows(estimator, item) / keys, 1);
}

/* The share of a key's values that the conditions leave: those on the key itself, and those on the
 * table that it refers to. */
static double share_of_values(Estimator *estimator, const Expr *key, ExprList conditions)
{
    const Select *select = estimator->select;
    ItemSet targets = items_joined_on(select, key);
    double share = 1;
    for (size_t i = 0; i < conditions.count; i++) {
        const Expr *condition = conditions.items[i];
        if ((condition->count > 0 && expr_equal(condition->args[0], key)) ||
            (with_parents(select, items_read(select, condition)) & targets))
            share *= estimate_selectivity(estimator, condition);
    }
    return share;
}

double estimate_groups(Estimator *estimator, ExprList keys, ExprList conditions, double rows)
{
    const Select *select = estimator->select;
    double possible = 1, of_item[MAX_ITEMS] = {0};
    for (size_t i = 0; i < keys.count; i++) {
        const Expr *key = keys.items[i];
        double values = fmax(
            estimate_distinct(estimator, key) * share_of_values(estimator, key, conditions), 1);
        ItemSet items = items_read(select, key);
        size_t last = items ? 63 - (size_t)__builtin_clzll(items) : 0;
        of_item[last] = fmin(fmax(of_item[last], 1) * values, estimate_rows(estimator, last));
    }
    for (size_t i = 0; i < select->from.count; i++)
        possible = fmin(possible * fmax(of_item[i], 1), 1e18);
    /* As many as are hit when each row falls at random. */
    return fmax(-possible * expm1(-rows / possible), 1);
}
