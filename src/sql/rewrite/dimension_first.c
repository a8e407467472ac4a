/* Dimension first: a key that is computed from one dimension is computed once for each of its rows,
 * before the join, and not once for each row of the fact.
 *
 *     SELECT UPPER(c.city), ... FROM sales s LEFT JOIN clients c ON ...
 *     SELECT c.by_city, ...     FROM sales s LEFT JOIN (SELECT id, UPPER(city) AS by_city ...) c
 *
 * 1. The key reads one table, which is joined to one row. The join is a left one: over an inner
 *    join, engines put the work off again.
 * 2. The key is harmless, since the join may need only some of those rows.
 * 3. It is NULL where the table has no row.
 * 4. It makes a text, and many more rows reach it than the table has. */
#include <math.h>

#include "sql/export.h"
#include "sql/rewrite/cost.h"
#include "sql/rewrite/derive.h"

static const double least_repeats = 4;

size_t dimension_of_key(const Select *select, const Expr *key)
{
    ItemSet items = key->kind != EXPR_COLUMN && key->type.kind == TYPE_TEXT /* 4 */
                        ? items_read(select, key)
                        : 0;
    if (!items || items & (items - 1)) /* 1 */
        return 0;
    size_t item = (size_t)__builtin_ctzll(items);
    const FromItem *table = &select->from.items[item];
    return table->kind == FROM_TABLE && table->join == JOIN_LEFT && table->to_one /* 1 */ &&
                   expr_is_harmless(key) /* 2 */ && is_null_without(key, table->alias) /* 3 */
               ? item
               : 0;
}

static bool pays(Rewriter *rewriter, const Select *select, size_t item)
{
    Catalog *catalog = rewriter->options.catalog;
    double size = known_rows(catalog, &select->from.items[item]);
    if (size <= 0 || known_rows(catalog, select->from.items) < LARGE_TABLE_ROWS)
        return false;
    Estimator estimator = estimator_start(rewriter, select);
    return rows_after_joins(&estimator) >= fmax(least_repeats * size, LARGE_TABLE_ROWS);
}

typedef struct Replacement {
    Arena *arena;
    const Expr *key, *column;
} Replacement;

static const Expr *replace_key(const Expr *expr, void *data)
{
    const Replacement *replacement = data;
    return expr_equal(expr, replacement->key) ? replacement->column : NULL;
}

static void replace_in_slot(const Expr **slot, void *data)
{
    *slot = expr_rewrite(((Replacement *)data)->arena, *slot, replace_key, data);
}

static void compute_first(Rewriter *rewriter, Select *select, size_t item, ExprList keys)
{
    Arena *arena = rewriter->arena;
    Select *derived = derive_item(arena, select, item);
    for (size_t i = 0; derived && i < keys.count; i++) {
        const Expr *column =
            select_export(arena, derived, select->from.items[item].alias, "key", keys.items[i]);
        select_each_expr(select, replace_in_slot, &(Replacement){arena, keys.items[i], column});
        rewriter->used |= REWRITE_DIMENSION_FIRST;
    }
}

void dimension_first(Rewriter *rewriter, Select *select)
{
    if (!results_are_pure(select)) /* A subquery could hold a key, out of reach. */
        return;
    for (size_t item = 1; item < select->from.count; item++) {
        ExprList keys = {0};
        for (size_t i = 0; i < select->group.count; i++)
            if (dimension_of_key(select, select->group.items[i]) == item)
                exprs_add(rewriter->arena, &keys, select->group.items[i]);
        if (keys.count && (rewriter->options.wherever_valid || pays(rewriter, select, item)))
            compute_first(rewriter, select, item, keys);
    }
}
