#include "sql/rewrite/inspect.h"

#include "base/text.h"

bool block_is_plain(const Select *select)
{
    for (size_t i = 0; i < select->from.count; i++)
        if (select->from.items[i].join == JOIN_RIGHT || select->from.items[i].join == JOIN_FULL)
            return false;
    return select->from.count > 0 && select->from.count <= MAX_ITEMS;
}

void each_closed_block(Select *select, void (*visit)(Select *block, void *data), void *data)
{
    for (size_t i = 0; i < select->ctes.count; i++)
        if (!select->ctes.items[i].recursive)
            each_closed_block(select->ctes.items[i].select, visit, data);
    for (size_t i = 0; i < select->branches.count; i++)
        each_closed_block(select->branches.items[i], visit, data);
    for (size_t i = 0; i < select->from.count; i++)
        if (select->from.items[i].kind == FROM_SELECT && !select->from.items[i].lateral)
            each_closed_block(select->from.items[i].select, visit, data);
    visit(select, data);
}

bool items_are_of_one_table(const FromItem *a, const FromItem *b)
{
    return a->kind == FROM_TABLE && b->kind == FROM_TABLE &&
           text_equal(a->table.name, b->table.name) &&
           text_equal(a->table.schema, b->table.schema) &&
           text_equal(a->table.database, b->table.database);
}

typedef struct Calls {
    Arena *arena;
    ExprList found;
} Calls;

static bool note_call(const Expr *expr, void *data)
{
    Calls *calls = data;
    if (expr_is_aggregate(expr))
        exprs_add(calls->arena, &calls->found, expr);
    return false;
}

ExprList block_calls(Arena *arena, Select *select)
{
    Calls calls = {arena};
    for (size_t i = 0; i < select->outputs.count; i++)
        expr_find(select->outputs.items[i].expr, note_call, &calls);
    for (size_t i = 0; i < select->order.count; i++)
        expr_find(select->order.items[i].expr, note_call, &calls);
    expr_find(select->having, note_call, &calls);
    return calls.found;
}

const FromItem *item_named(const Select *select, const char *alias)
{
    for (size_t i = 0; i < select->from.count; i++)
        if (text_equal(select->from.items[i].alias, alias))
            return &select->from.items[i];
    return NULL;
}

typedef struct Reads {
    const Select *select;
    ItemSet items;
} Reads;

static void note_block_reads(Select *select, void *data);

/* A subquery's own item may hide one of the block's. That only adds to the set, which is safe. */
static bool note_read(const Expr *expr, void *data)
{
    Reads *reads = data;
    const FromItem *item = expr->kind == EXPR_COLUMN ? item_of(reads->select, expr) : NULL;
    if (item)
        reads->items |= item_bit((size_t)(item - reads->select->from.items));
    if (expr->kind == EXPR_SUBQUERY)
        note_block_reads(expr->subquery.select, reads);
    return false;
}

static bool note_column(const Expr *expr, void *data)
{
    return expr->kind == EXPR_COLUMN && note_read(expr, data);
}

static void note_columns(const Expr **slot, void *data)
{
    expr_find(*slot, note_column, data);
}

static void note_block_reads(Select *select, void *data)
{
    select_each_expr(select, note_columns, data);
    select_each_child(select, note_block_reads, data);
}

ItemSet items_read(const Select *select, const Expr *expr)
{
    Reads reads = {select};
    expr_find(expr, note_read, &reads);
    return reads.items;
}

ItemSet items_read_by_all(const Select *select, ExprList exprs)
{
    ItemSet items = 0;
    for (size_t i = 0; i < exprs.count; i++)
        items |= items_read(select, exprs.items[i]);
    return items;
}

ItemSet items_joined_on(const Select *select, const Expr *key)
{
    ItemSet items = 0;
    for (size_t i = 1; i < select->from.count; i++) {
        const Expr *on = select->from.items[i].on;
        if (on && expr_is_call(on, FN_EQUAL) &&
            (expr_equal(on->args[0], key) || expr_equal(on->args[1], key)))
            items |= item_bit(i);
    }
    return items;
}

static bool is_column_of_kind(const Expr *expr, TypeKind kind)
{
    return expr->kind == EXPR_COLUMN && expr->column.name && expr->type.kind == kind &&
           !expr->type.peculiar;
}

bool read_keys(const Select *select, size_t item, TypeKind kind, KeyPair *out)
{
    const FromItem *target = &select->from.items[item];
    const Expr *on = target->on;
    if (!on || !target->to_one || target->kind != FROM_TABLE || !expr_is_call(on, FN_EQUAL) ||
        !is_column_of_kind(on->args[0], kind) || !is_column_of_kind(on->args[1], kind))
        return false;
    bool key_is_last = item_of(select, on->args[1]) == target;
    const Expr *foreign_key = on->args[!key_is_last], *key = on->args[key_is_last];
    *out = (KeyPair){item_of(select, foreign_key), target, foreign_key, key};
    return item_of(select, key) == target && out->source && out->source != target &&
           out->source->kind == FROM_TABLE;
}

ItemSet with_parents(const Select *select, ItemSet items)
{
    for (size_t i = select->from.count; i-- > 0;) {
        const FromItem *item = &select->from.items[i];
        if (items & item_bit(i))
            items |= item->lateral ? item_bit(i) - 1 : items_read(select, item->on);
    }
    return items;
}

ItemSet with_children(const Select *select, ItemSet items)
{
    for (size_t i = 1; i < select->from.count; i++)
        if (items_read(select, select->from.items[i].on) & items)
            items |= item_bit(i);
    return items;
}

static bool is_impure(const Expr *expr, void *data)
{
    (void)data;
    if (expr->kind == EXPR_CALL)
        return expr->call.function == FN_ROW_ID || expr->call.function == FN_FAIL;
    return expr->kind == EXPR_NATIVE || expr->kind == EXPR_SUBQUERY || expr->kind == EXPR_EXTENSION;
}

bool expr_is_pure(const Expr *expr)
{
    return !expr_find(expr, is_impure, NULL);
}

static void note_impurity(const Expr **slot, void *is_pure)
{
    *(bool *)is_pure &= expr_is_pure(*slot);
}

bool block_is_pure(Select *select)
{
    bool is_pure = true;
    select_each_expr(select, note_impurity, &is_pure);
    return is_pure;
}

bool call_merges_column(const Expr *call)
{
    return (expr_is_call(call, FN_SUM) || expr_is_call(call, FN_MIN) ||
            expr_is_call(call, FN_MAX)) &&
           call->args[0]->kind == EXPR_COLUMN && !expr_options(call).distinct;
}

bool is_window_call(const Expr *expr, void *data)
{
    (void)data;
    return expr_is_window(expr);
}

static bool is_pure_around_calls(const Expr *expr)
{
    if (!expr || expr_is_aggregate(expr))
        return true;
    if (expr_is_window(expr))
        return expr_is_pure(expr);
    for (size_t i = 0; i < expr->count; i++)
        if (!is_pure_around_calls(expr->args[i]))
            return false;
    return !is_impure(expr, NULL);
}

bool results_are_pure(const Select *select)
{
    for (size_t i = 0; i < select->outputs.count; i++)
        if (!is_pure_around_calls(select->outputs.items[i].expr))
            return false;
    for (size_t i = 0; i < select->order.count; i++)
        if (!is_pure_around_calls(select->order.items[i].expr))
            return false;
    return is_pure_around_calls(select->having);
}

/* Comparing values of unlike types converts one, and that can fail. */
static bool has_like_arguments(const Expr *call)
{
    for (size_t i = 1; i < call->count; i++)
        if (!type_comparable(call->args[0]->type, call->args[i]->type))
            return false;
    return true;
}

/* A negative length or a huge position is an error on some engines. */
static bool has_plain_positions(const Expr *call)
{
    for (size_t i = 1; i < call->count; i++) {
        const Expr *arg = call->args[i];
        int64_t value;
        if (arg->type.kind != TYPE_TEXT &&
            !(arg->kind == EXPR_LITERAL && arg->literal && text_to_int64(arg->literal, &value) &&
              value > 0 && value <= INT16_MAX))
            return false;
    }
    return true;
}

static bool call_is_total(const Expr *call)
{
    switch (call->call.function) {
    case FN_OR:
    case FN_AND:
    case FN_NOT:
    case FN_IS_NULL:
    case FN_IS_NOT_NULL:
    case FN_LIKE:
    case FN_CONCAT:
    case FN_UPPER:
    case FN_LOWER:
    case FN_TRIM:
    case FN_LTRIM:
    case FN_RTRIM:
    case FN_REPLACE:
    case FN_LENGTH:
    case FN_STARTS_WITH:
    case FN_ENDS_WITH:
    case FN_CONTAINS:
    case FN_DATE_TRUNC:
    case FN_EXTRACT:
    case FN_COUNT:
    case FN_SUM:
    case FN_MIN:
    case FN_MAX:
    case FN_ANY_VALUE:
        return true;
    case FN_EQUAL:
    case FN_NOT_EQUAL:
    case FN_LESS:
    case FN_LESS_EQUAL:
    case FN_GREATER:
    case FN_GREATER_EQUAL:
    case FN_NOT_DISTINCT:
    case FN_BETWEEN:
    case FN_IN:
    case FN_COALESCE:
    case FN_NULLIF:
        return has_like_arguments(call);
    case FN_SUBSTRING:
    case FN_SPLIT_PART:
        return has_plain_positions(call);
    default:
        return false;
    }
}

static bool may_fail(const Expr *expr, void *data)
{
    (void)data;
    switch (expr->kind) {
    case EXPR_LITERAL:
    case EXPR_COLUMN:
    case EXPR_CASE:
        return false;
    case EXPR_CALL:
        return !call_is_total(expr);
    case EXPR_CAST:
        return !type_is_temporal(expr->type) || !type_is_temporal(expr->args[0]->type);
    default:
        return true;
    }
}

bool expr_is_harmless(const Expr *expr)
{
    return !expr_find(expr, may_fail, NULL);
}

bool is_null_without(const Expr *expr, const char *alias)
{
    if (expr->kind == EXPR_COLUMN)
        return text_equal(expr->column.table, alias);
    if (expr->kind == EXPR_CAST || expr_is_call(expr, FN_IN) || expr_is_call(expr, FN_BETWEEN))
        return is_null_without(expr->args[0], alias);
    bool is_strict = expr->kind == EXPR_CALL && function_info(expr->call.function)->strict;
    for (size_t i = 0; is_strict && i < expr->count; i++)
        if (is_null_without(expr->args[i], alias))
            return true;
    return false;
}

bool exprs_hold(ExprList exprs, const Expr *expr)
{
    for (size_t i = 0; i < exprs.count; i++)
        if (expr_equal(exprs.items[i], expr))
            return true;
    return false;
}

bool exprs_hold_all(ExprList exprs, ExprList wanted)
{
    for (size_t i = 0; i < wanted.count; i++)
        if (!exprs_hold(exprs, wanted.items[i]))
            return false;
    return true;
}

void exprs_add(Arena *arena, ExprList *exprs, const Expr *expr)
{
    if (!exprs_hold(*exprs, expr))
        vec_push(arena, exprs, expr);
}

ExprList conjuncts_of(Arena *arena, const Expr *condition)
{
    ExprList conjuncts = {0};
    if (condition)
        expr_conjuncts(arena, condition, &conjuncts);
    return conjuncts;
}

const Expr *call_with_filter(Arena *arena, const Expr *call, const Expr *filter)
{
    CallOptions options = expr_options(call);
    if (options.filter == filter)
        return call;
    options.filter = filter;
    return expr_with_options(arena, call, options);
}
