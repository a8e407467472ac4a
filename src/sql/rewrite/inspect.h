/* The questions that the rewrites' preconditions ask of a block and its expressions. */
#pragma once

#include "sql/rewrite/purity.h"

/* Some of a block's FROM items: bit N stands for the item at index N. */
typedef uint64_t ItemSet;

enum { MAX_ITEMS = 63 };

static inline ItemSet item_bit(size_t index)
{
    return (ItemSet)1 << index;
}

static inline ItemSet all_items(const Select *select)
{
    return item_bit(select->from.count) - 1;
}

/* Whether joining it may remove or multiply rows. */
static inline bool item_changes_rows(const FromItem *item)
{
    return item->join != JOIN_LEFT || !item->to_one;
}

/* One block, of at least one and at most MAX_ITEMS items, with no right or full join. */
bool block_is_plain(const Select *select);

/* Visits the selects of a statement, inner ones first, but not those that may read outer blocks or
 * themselves. */
void each_closed_block(Select *select, void (*visit)(Select *block, void *data), void *data);

bool items_are_of_one_table(const FromItem *a, const FromItem *b);

/* The block's aggregate calls, each once. */
ExprList block_calls(Arena *arena, Select *select);

/* May return NULL. */
const FromItem *item_named(const Select *select, const char *alias);

/* The item that a column is of. NULL if it is of an outer block. */
static inline const FromItem *item_of(const Select *select, const Expr *column)
{
    return item_named(select, column->column.table);
}

/* The items whose columns are read, in subqueries too. Accepts a NULL expr. */
ItemSet items_read(const Select *select, const Expr *expr);
ItemSet items_read_by_all(const Select *select, ExprList exprs);

/* The items whose join is an equality of `key` with something. */
ItemSet items_joined_on(const Select *select, const Expr *key);

/* The two sides of a join to one row. */
typedef struct KeyPair {
    const FromItem *source, *target;
    const Expr *foreign_key, *key;
} KeyPair;

/* False unless the item is a table that is joined to one row, by the equality of its own column
 * with that of another table, both of this kind. */
bool read_keys(const Select *select, size_t item, TypeKind kind, KeyPair *out);

/* A table of one block, to be the first item of another. */
static inline FromItem item_alone(const FromItem *table)
{
    return (FromItem){FROM_TABLE, table->alias, .info = table->info, .table = table->table};
}

/* `items`, and those that they need in order to be joined. */
ItemSet with_parents(const Select *select, ItemSet items);

/* `items`, and those that are joined through them. */
ItemSet with_children(const Select *select, ItemSet items);

/* Whether it is the SUM, MIN or MAX of all the values of a column. */
bool call_merges_column(const Expr *call);

/* An ExprTest. */
bool is_window_call(const Expr *expr, void *data);

bool exprs_hold(ExprList exprs, const Expr *expr);

bool exprs_hold_all(ExprList exprs, ExprList wanted);

/* Appends `expr` unless an equal one is there. */
void exprs_add(Arena *arena, ExprList *exprs, const Expr *expr);

/* The operands of an AND, or the condition alone. None for NULL. */
ExprList conjuncts_of(Arena *arena, const Expr *condition);

/* The aggregate call with another FILTER, which may be NULL. */
const Expr *call_with_filter(Arena *arena, const Expr *call, const Expr *filter);
