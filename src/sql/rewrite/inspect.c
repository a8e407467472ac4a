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
