/* Matched first: DuckDB runs an inner join on a dense range of integers as a look-up in an array,
 * several times as fast as it runs a left join. So a summary is taken in two parts: of the rows
 * that find a partner, and of the rest. The second part is skipped if the ranges of the keys prove
 * that it is empty. They are read when the query runs, so the SQL stays right as the data changes.
 *
 *     SELECT c.city, SUM(s.amount) FROM sales s JOIN clients c ON ... GROUP BY 1
 *     UNION ALL
 *     SELECT c.city, SUM(s.amount) FROM sales s CROSS JOIN (a row unless proved)
 *     LEFT JOIN clients c ON ... WHERE (no match) GROUP BY 1
 *
 * 1. The join is a left one, to one row of a table, by the equality of two integer columns.
 * 2. The other column is of the first table, or of one that is itself joined in this way.
 * 3. The summary's readers group it again, so a key may come from both parts.
 * 4. The proof holds today, and the range fits DuckDB's array. */
#include "sql/rewrite/matched_first.h"

#include "sql/export.h"

static const double longest_array = 1 << 20;

static bool is_proved_today(Catalog *catalog, KeyPair pair)
{
    KeyRange keys, sought;
    return known_rows(catalog, pair.target) <= longest_array &&
           known_range(catalog, pair.target, pair.key, &keys) &&
           keys.most - keys.least + 1 == keys.count &&
           known_range(catalog, pair.source, pair.foreign_key, &sought) && sought.nulls == 0 &&
           sought.least >= keys.least && sought.most <= keys.most;
}

ItemSet items_to_match(const Rewriter *rewriter, const Select *select)
{
    ItemSet items = item_bit(0);
    for (size_t i = 1; i < select->from.count; i++) {
        KeyPair pair;
        if (select->from.items[i].join == JOIN_LEFT &&
            read_keys(select, i, TYPE_INTEGER, &pair) /* 1 */ &&
            items & items_read(select, pair.foreign_key) /* 2 */ &&
            (rewriter->options.wherever_valid ||
             is_proved_today(rewriter->options.catalog, pair)) /* 4 */)
            items |= item_bit(i);
    }
    return items & ~item_bit(0);
}

/* The columns of a one-row derived table that gives a key's range. */
typedef struct Bounds {
    const Expr *least, *most, *count;
} Bounds;

/* `counted` is the value whose rows are counted. */
static Bounds add_bounds(Arena *arena, Select *doubt, const FromItem *table, const Expr *column,
                         const Expr *counted)
{
    Select *range = select_new(arena);
    const char *alias = text_format(arena, "_range%zu", doubt->from.count + 1);
    select_add_from(arena, range, item_alone(table));
    select_add_from(arena, doubt, (FromItem){FROM_SELECT, alias, .select = range});
    Bounds bounds;
    bounds.least = select_export(arena, range, alias, "least", expr_call(arena, FN_MIN, column));
    bounds.most = select_export(arena, range, alias, "most", expr_call(arena, FN_MAX, column));
    bounds.count = select_export(arena, range, alias, "rows", counted);
    return bounds;
}

/* No foreign key is NULL, each is within the range of the keys, and that range has no gap. */
static const Expr *add_proof(Arena *arena, Select *doubt, KeyPair pair)
{
    const Expr *nulls = expr_call(arena, FN_SUBTRACT, expr_apply(arena, FN_COUNT, NULL, 0),
                                  expr_call(arena, FN_COUNT, pair.foreign_key));
    Bounds sought = add_bounds(arena, doubt, pair.source, pair.foreign_key, nulls);
    Bounds keys =
        add_bounds(arena, doubt, pair.target, pair.key, expr_call(arena, FN_COUNT, pair.key));
    const Expr *steps = expr_call(arena, FN_SUBTRACT, keys.count, expr_int(arena, 1));
    return expr_call(
        arena, FN_AND, expr_call(arena, FN_EQUAL, sought.count, expr_int(arena, 0)),
        expr_call(arena, FN_GREATER_EQUAL, sought.least, keys.least),
        expr_call(arena, FN_LESS_EQUAL, sought.most, keys.most),
        expr_call(arena, FN_EQUAL, expr_call(arena, FN_ADD, keys.least, steps), keys.most));
}

static const Expr *is_not_true(Arena *arena, const Expr *condition)
{
    return expr_call(arena, FN_NOT, expr_call(arena, FN_COALESCE, condition, expr_bool(false)));
}

static bool has_item(const char *alias, const void *select)
{
    return item_named(select, alias) != NULL;
}

/* It must come before the joins, so that an empty one stops the scan. */
static void join_doubt(Arena *arena, Select *rest, Select *doubt)
{
    FromItem item = {FROM_SELECT, name_unused(arena, "_doubt", has_item, rest), .select = doubt};
    select_add_from(arena, rest, item);
    if (arena_failed(arena))
        return;
    memmove(rest->from.items + 2, rest->from.items + 1, (rest->from.count - 2) * sizeof item);
    rest->from.items[1] = item;
}

/* Over an inner join DuckDB would compute a dimension's key for each row again, but it moves
 * nothing past a DISTINCT. That drops no row, since the join is to one. */
static void join_inner(FromItem *item)
{
    item->join = JOIN_INNER;
    if (item->kind == FROM_SELECT)
        item->select->distinct = true;
}

void take_matched_first(Rewriter *rewriter, Select *summary)
{
    Arena *arena = rewriter->arena;
    ItemSet items = items_to_match(rewriter, summary);
    Select *matched = select_copy(arena, summary), *rest = select_clone(arena, summary);
    Select *doubt = select_new(arena);
    if (!items || arena_failed(arena))
        return;
    if (rewriter_allows(rewriter, REWRITE_DIMENSION_FIRST))
        dimension_first(rewriter, matched);
    const Expr *proof = NULL, *match = NULL;
    for (size_t i = 1; i < summary->from.count; i++) {
        KeyPair pair;
        if (!(items & item_bit(i)) || !read_keys(summary, i, TYPE_INTEGER, &pair))
            continue;
        join_inner(&matched->from.items[i]);
        proof = expr_and(arena, proof, add_proof(arena, doubt, pair));
        match = expr_and(arena, match, summary->from.items[i].on);
    }
    select_add_output(arena, doubt, "one", expr_int(arena, 1));
    doubt->where = is_not_true(arena, proof);
    join_doubt(arena, rest, doubt);
    /* Not "key IS NULL": DuckDB 2.0.0 makes that an anti join, and loses the table's columns. */
    select_add_where(arena, rest, is_not_true(arena, match));

    *summary = (Select){.operation = SET_UNION_ALL}; /* 3 */
    vec_push(arena, &summary->branches, matched);
    vec_push(arena, &summary->branches, rest);
}
