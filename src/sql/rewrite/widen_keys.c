/* Widened keys: DuckDB filters the scan of a joined table by the keys that it has hashed. If those
 * are texts that differ little in their first four bytes, as "S0001" and "S0002" do, it tests only
 * those bytes, and lets every row through. One more key, the empty text, makes it use a Bloom
 * filter. That row is dropped after the join, by a test that reads both sides and so stays there.
 *
 *     FROM (SELECT sale, amount, TRUE AS kept FROM returns UNION ALL SELECT '', NULL, NULL) r
 *     LEFT JOIN sales s ON r.sale = s.id WHERE COALESCE(r.kept, s.id <> s.id)
 *
 * 1. The first table is joined to one row of another, by the equality of two text columns.
 * 2. The conditions and the joins are harmless, since they may meet the added row.
 * 3. The first table is large, and the other is much larger, even after its own filters. */
#include "sql/export.h"
#include "sql/rewrite/derive.h"
#include "sql/rewrite/estimate.h"

static const double least_ratio = 8;

static bool joins_are_harmless(const Select *select)
{
    for (size_t i = 0; i < select->from.count; i++)
        if (select->from.items[i].lateral || !expr_is_harmless(select->from.items[i].on))
            return false;
    return expr_is_harmless(select->where);
}

static bool pays(const Rewriter *rewriter, const Select *select, size_t item)
{
    double rows = known_rows(rewriter->options.catalog, select->from.items);
    if (rows < LARGE_TABLE_ROWS)
        return false;
    double scanned = known_rows(rewriter->options.catalog, &select->from.items[item]);
    Estimator estimator = estimator_start(rewriter, select);
    ExprList conditions = conjuncts_of(rewriter->arena, select->where);
    for (size_t i = 0; i < conditions.count; i++)
        if (items_read(select, conditions.items[i]) == item_bit(item))
            scanned *= estimate_selectivity(&estimator, conditions.items[i]);
    return scanned >= least_ratio * rows;
}

static void add_empty_key(Rewriter *rewriter, Select *select, KeyPair pair)
{
    Arena *arena = rewriter->arena;
    Select *rows = derive_item(arena, select, 0);
    Select *added = select_new(arena), *both = select_new(arena);
    if (!rows || !added || !both)
        return;
    const char *name = name_unused(arena, "kept", select_has_output, rows);
    select_add_output(arena, rows, name, expr_bool(true));
    for (size_t i = 0; i < rows->outputs.count; i++) {
        Output output = rows->outputs.items[i];
        select_add_output(arena, added, output.name,
                          expr_equal(output.expr, pair.foreign_key)
                              ? expr_text(arena, "")
                              : expr_null(arena, type_of(TYPE_UNKNOWN)));
    }
    both->operation = SET_UNION_ALL;
    vec_push(arena, &both->branches, rows);
    vec_push(arena, &both->branches, added);
    select->from.items[0].select = both;
    const Expr *kept = expr_column(arena, pair.source->alias, name, type_of(TYPE_BOOLEAN));
    select_add_where(
        arena, select,
        expr_call(arena, FN_COALESCE, kept, expr_call(arena, FN_NOT_EQUAL, pair.key, pair.key)));
    rewriter->used |= REWRITE_WIDENED_KEYS;
}

void widen_keys(Rewriter *rewriter, Select *select)
{
    for (size_t i = 1; i < select->from.count; i++) {
        KeyPair pair;
        if (read_keys(select, i, TYPE_TEXT, &pair) && pair.source == select->from.items /* 1 */ &&
            (rewriter->options.wherever_valid || pays(rewriter, select, i)) /* 3 */ &&
            joins_are_harmless(select) /* 2 */) {
            add_empty_key(rewriter, select, pair);
            return;
        }
    }
}
