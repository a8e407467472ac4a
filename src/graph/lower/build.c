#include "graph/lower/build.h"

#include "sql/bind.h"

const char *fresh_name(Lowering *lowering, const char *wanted)
{
    return take_name(lowering->arena, lowering->statement->target.names, wanted);
}

Union *union_new(Lowering *lowering, const char *wanted_alias)
{
    Union *all = arena_new(lowering->arena, Union);
    if (!all)
        return NULL;
    all->alias = fresh_name(lowering, wanted_alias);
    vec_push(lowering->arena, &lowering->unions, all);
    return all;
}

Type unify_types(Arena *arena, ExprList values)
{
    Type type = type_of(TYPE_UNKNOWN);
    for (size_t i = 0; i < values.count; i++)
        if (!expr_is_null(values.items[i]))
            type = type_common(type, values.items[i]->type);
    if (type.kind == TYPE_UNKNOWN && values.count)
        return values.items[0]->type;
    /* Every engine widens an integer to a decimal, but not every one widens it to a float. */
    bool needs_cast = type.kind == TYPE_FLOAT || type_is_temporal(type);
    for (size_t i = 0; i < values.count; i++) {
        const Expr **value = &values.items[i];
        if (expr_is_null(*value))
            *value = expr_null(arena, type);
        else if (needs_cast && (*value)->type.kind != type.kind)
            *value = expr_cast(arena, *value, type);
    }
    return type;
}

const Expr *union_declare(Lowering *lowering, Union *all, const char *wanted, Type type)
{
    return expr_column(lowering->arena, all->alias, take_name(lowering->arena, &all->names, wanted),
                       type);
}

void union_define(Lowering *lowering, Union *all, const Expr *column, ExprList values)
{
    for (size_t i = 0; i < values.count && !arena_failed(lowering->arena); i++)
        select_add_output(lowering->arena, all->branches.items[i], column->column.name,
                          values.items[i]);
}

static bool holds_values(const Union *all, size_t index, ExprList values)
{
    for (size_t i = 0; i < values.count; i++)
        if (!expr_equal(all->branches.items[i]->outputs.items[index].expr, values.items[i]))
            return false;
    return true;
}

const Expr *union_column(Lowering *lowering, Union *all, const char *wanted, ExprList values)
{
    Arena *arena = lowering->arena;
    Type type = unify_types(arena, values);
    if (arena_failed(arena) || !values.count)
        return expr_null(arena, type);
    size_t same = 0;
    while (same < values.count && values.items[0]->kind == EXPR_LITERAL &&
           expr_equal(values.items[0], values.items[same]))
        same++;
    if (same == values.count)
        return values.items[0];
    const Select *first = all->branches.items[0];
    for (size_t i = 0; i < first->outputs.count; i++)
        if (holds_values(all, i, values))
            return expr_column(arena, all->alias, first->outputs.items[i].name, type);
    const Expr *column = union_declare(lowering, all, wanted, type);
    union_define(lowering, all, column, values);
    return column;
}

Select *union_select(Arena *arena, const Union *all)
{
    if (all->branches.count == 1)
        return all->branches.items[0];
    Select *select = select_new(arena);
    if (!select)
        return NULL;
    select->operation = SET_UNION_ALL;
    for (size_t i = 0; i < all->branches.count; i++)
        vec_push(arena, &select->branches, all->branches.items[i]);
    return arena_failed(arena) ? NULL : select;
}

Select *select_union_all(Arena *arena, Select *first, Select *second)
{
    return union_select(arena, &(Union){.branches = {(Select *[]){first, second}, 2, 2}});
}

Select *select_over(Arena *arena, Select *inner, const char *alias)
{
    Select *outer = inner ? select_new(arena) : NULL;
    if (!outer)
        return NULL;
    const Select *block = select_first_block(inner);
    for (size_t i = 0; i < block->outputs.count; i++)
        select_add_output(arena, outer, block->outputs.items[i].name,
                          select_column(arena, inner, alias, i));
    select_add_from(arena, outer, (FromItem){.kind = FROM_SELECT, .alias = alias, .select = inner});
    return arena_failed(arena) ? NULL : outer;
}

const Expr *select_add_column(Arena *arena, Select *select, const char *alias, const char *wanted,
                              const Expr *value)
{
    Map taken = {0};
    for (size_t i = 0; select && i < select->outputs.count; i++)
        take_name(arena, &taken, select->outputs.items[i].name);
    const char *name = take_name(arena, &taken, wanted);
    select_add_output(arena, select, name, value);
    return expr_column(arena, alias, name, value->type);
}

void select_set_column(Select *select, const Expr *column, const Expr *value)
{
    for (size_t i = 0; select && column->kind == EXPR_COLUMN && i < select->outputs.count; i++)
        if (text_equal(select->outputs.items[i].name, column->column.name))
            select->outputs.items[i].expr = value;
}

FromItem from_cte(const char *name, const char *alias)
{
    return (FromItem){.kind = FROM_CTE, .alias = alias, .table.name = name};
}

bool is_truth(const Expr *expr, bool truth)
{
    return expr_equal(expr, expr_bool(truth));
}

void select_require(Arena *arena, Select *select, const Expr *condition)
{
    if (!is_truth(condition, true))
        select_add_where(arena, select, condition);
}

const Expr *over_window(Arena *arena, const Expr *call, ExprList partition, ExprList order)
{
    Window window = {0};
    for (size_t i = 0; i < partition.count; i++)
        if (partition.items[i]->kind != EXPR_LITERAL)
            vec_push(arena, &window.partition, partition.items[i]);
    for (size_t i = 0; i < order.count; i++)
        if (order.items[i]->kind != EXPR_LITERAL)
            vec_push(arena, &window.order, (SortKey){.expr = order.items[i]});
    return expr_with_options(arena, call,
                             (CallOptions){.over = arena_copy(arena, &window, sizeof window)});
}

Select *select_best(Arena *arena, Select *inner, const char *alias, Function ranking,
                    ExprList partition, ExprList order, int64_t count)
{
    Select *ranked = select_over(arena, inner, alias);
    const Expr *place = select_add_column(
        arena, ranked, alias, "place",
        over_window(arena, expr_apply(arena, ranking, NULL, 0), partition, order));
    Select *best = select_over(arena, ranked, alias);
    if (!best)
        return NULL;
    best->outputs.count--;
    best->where = expr_call(arena, FN_LESS_EQUAL, place, expr_int(arena, count));
    return best;
}

static bool is_integer_literal(const Expr *expr, int64_t *value)
{
    return expr->kind == EXPR_LITERAL && expr->type.kind == TYPE_INTEGER && expr->literal &&
           text_to_int64(expr->literal, value);
}

const Expr *build_equal(Arena *arena, const Expr *a, const Expr *b)
{
    int64_t x, y;
    if (is_integer_literal(a, &x) && is_integer_literal(b, &y))
        return expr_bool(x == y);
    return expr_call(arena, FN_EQUAL, a, b);
}

const Expr *build_and(Arena *arena, const Expr *a, const Expr *b)
{
    if (is_truth(a, true) || is_truth(b, false))
        return b;
    return is_truth(b, true) || is_truth(a, false) ? a : expr_and(arena, a, b);
}

const Expr *build_precedes(Arena *arena, ExprList a, ExprList b)
{
    const Expr *precedes = NULL;
    for (size_t i = a.count < b.count ? a.count : b.count; i-- > 0;) {
        const Expr *tie =
            precedes ? expr_and(arena, build_equal(arena, a.items[i], b.items[i]), precedes) : NULL;
        precedes = expr_or(arena, expr_call(arena, FN_LESS, a.items[i], b.items[i]), tie);
    }
    return precedes ? precedes : expr_bool(false);
}

const Expr *build_not(Arena *arena, const Expr *condition)
{
    if (is_truth(condition, true) || is_truth(condition, false))
        return expr_bool(is_truth(condition, false));
    if (expr_is_call(condition, FN_EQUAL))
        return expr_apply(arena, FN_NOT_EQUAL, condition->args, 2);
    return expr_call(arena, FN_NOT, condition);
}

const Expr *build_sum(Arena *arena, ExprList terms)
{
    const Expr *sum = NULL;
    int64_t constant = 0;
    for (size_t i = 0; i < terms.count; i++) {
        int64_t value;
        if (is_integer_literal(terms.items[i], &value) &&
            !__builtin_add_overflow(constant, value, &value))
            constant = value;
        else
            sum = sum ? expr_call(arena, FN_ADD, sum, terms.items[i]) : terms.items[i];
    }
    if (!sum)
        return expr_int(arena, constant);
    return constant ? expr_call(arena, FN_ADD, sum, expr_int(arena, constant)) : sum;
}

/* `constant` holds the literal text since the last piece that was not literal. */
static void add_piece(Arena *arena, const Expr *piece, Buf *constant, ExprList *out)
{
    bool is_text = piece->type.kind == TYPE_TEXT;
    if (expr_is_call(piece, FN_CONCAT)) {
        for (size_t i = 0; i < piece->count; i++)
            add_piece(arena, piece->args[i], constant, out);
    } else if (piece->kind == EXPR_LITERAL && piece->literal &&
               (is_text || piece->type.kind == TYPE_INTEGER)) {
        buf_add(constant, piece->literal);
    } else {
        if (constant->length)
            vec_push(arena, out, expr_text(arena, buf_text(constant)));
        *constant = (Buf){.arena = arena};
        vec_push(arena, out, is_text ? piece : expr_cast(arena, piece, type_of(TYPE_TEXT)));
    }
}

const Expr *build_text(Arena *arena, ExprList pieces)
{
    Buf constant = {.arena = arena};
    ExprList joined = {0};
    for (size_t i = 0; i < pieces.count; i++)
        add_piece(arena, pieces.items[i], &constant, &joined);
    if (constant.length || !joined.count)
        vec_push(arena, &joined, expr_text(arena, buf_text(&constant)));
    return joined.count == 1 ? joined.items[0]
                             : expr_apply(arena, FN_CONCAT, joined.items, joined.count);
}

const Expr *build_occurrences(Arena *arena, const Expr *text, const Expr *part)
{
    const Expr *without = expr_call(arena, FN_REPLACE, text, part, expr_text(arena, ""));
    return expr_call(arena, FN_SUBTRACT, expr_call(arena, FN_LENGTH, text),
                     expr_call(arena, FN_LENGTH, without));
}
