/* Filter by keys: dimensions that only remove rows become a test of the foreign key.
 *
 *     FROM sales s JOIN clients c ON s.client = c.id WHERE c.age = 20
 *     FROM sales s WHERE s.client IN (SELECT c.id FROM clients c WHERE c.age = 20)
 *
 * DuckDB takes a filtered table to keep a fifth of its rows, and so may hash the fact rather than a
 * large dimension. It always tests a set of integer keys as it scans. Texts it looks up in a hash
 * table, sized by the rows that it is given. Each is given several times, so that the table is
 * sparse, and most keys that are not there meet an empty slot.
 *
 * 1. The join is an inner one, to one row of a table, by the equality of two columns. Under a text,
 *    more tables may be joined through it, each to one row too.
 * 2. Nothing reads these tables but their joins, and harmless conditions on them alone.
 * 3. One such table is large, and few of its rows pass. The others go with it, since a join would
 *    come between the scan and the test. */
#include "sql/rewrite/estimate.h"

static const double most_kept = 0.1;

/* Fewer texts leave the smallest hash table sparse, and more would outgrow the caches. */
static const double least_texts = 4000, most_texts = 40000;
static const double least_probes = 400; /* For each of them, to make up for its copies. */
enum { TEXT_COPIES = 4 };

/* A dimension, and the tables that are joined through it. */
typedef struct Chain {
    size_t first;
    ItemSet items;
    KeyPair pair;
    const Expr *condition;
} Chain;

typedef struct Reading {
    const Select *select;
    ItemSet items;
} Reading;

/* WHERE and the joins are looked at apart. */
static void note_result_reads(const Expr **slot, void *data)
{
    Reading *reading = data;
    const Select *select = reading->select;
    for (size_t i = 0; i < select->from.count; i++)
        if (slot == &select->from.items[i].on)
            return;
    if (slot != &select->where)
        reading->items |= items_read(select, *slot);
}

static bool is_closed(const Select *select, const Chain *chain)
{
    for (size_t i = chain->first + 1; i < select->from.count; i++) {
        const FromItem *item = &select->from.items[i];
        if (item->lateral ||
            (chain->items & item_bit(i) &&
             (item->kind != FROM_TABLE || !item->to_one || !expr_is_harmless(item->on) ||
              items_read(select, item->on) & ~chain->items)))
            return false;
    }
    return true;
}

/* False unless the chain that starts at this item only filters. */
static bool read_chain(Arena *arena, Select *select, ExprList conditions, size_t first, Chain *out)
{
    *out = (Chain){first, with_children(select, item_bit(first))};
    if (select->from.items[first].join != JOIN_INNER ||
        !(read_keys(select, first, TYPE_INTEGER, &out->pair) ||
          read_keys(select, first, TYPE_TEXT, &out->pair)) ||
        !is_closed(select, out)) /* 1 */
        return false;
    Reading others = {select};
    select_each_expr(select, note_result_reads, &others);
    for (size_t i = 0; i < conditions.count; i++) {
        ItemSet items = items_read(select, conditions.items[i]);
        if (items && !(items & ~out->items) && expr_is_harmless(conditions.items[i]))
            out->condition = expr_and(arena, out->condition, conditions.items[i]);
        else
            others.items |= items;
    }
    return out->condition && !(others.items & out->items); /* 2 */
}

static bool is_of_texts(const Chain *chain)
{
    return chain->pair.key->type.kind == TYPE_TEXT;
}

/* DuckDB would run any other join before it tests texts. */
static bool is_only_filter(const Select *select, const Chain *chain)
{
    for (size_t i = 1; i < select->from.count; i++)
        if (!(chain->items & item_bit(i)) && item_changes_rows(&select->from.items[i]))
            return false;
    return chain->pair.source == select->from.items && expr_equal(select->where, chain->condition);
}

static bool pays(Rewriter *rewriter, const Select *select, const Chain *chain)
{
    Catalog *catalog = rewriter->options.catalog;
    Estimator estimator = estimator_start(rewriter, select);
    double rows = known_rows(catalog, chain->pair.target);
    double share = estimate_selectivity(&estimator, chain->condition), kept = rows * share;
    if (!is_of_texts(chain))
        return rows >= LARGE_TABLE_ROWS && share <= most_kept;
    return share <= most_kept && kept >= least_texts && kept <= most_texts &&
           is_only_filter(select, chain) &&
           known_rows(catalog, chain->pair.source) >= least_probes * kept;
}

static const Expr *key_test(Arena *arena, const Select *select, const Chain *chain)
{
    Select *keys = select_new(arena);
    select_add_from(arena, keys, item_alone(chain->pair.target));
    for (size_t i = chain->first + 1; i < select->from.count; i++)
        if (chain->items & item_bit(i))
            select_add_from(arena, keys, select->from.items[i]);
    if (is_of_texts(chain)) {
        FromItem copies = {FROM_VALUES, "_copies"};
        vec_push(arena, &copies.columns, "_copy");
        for (int i = 0; i < TEXT_COPIES; i++)
            vec_push(arena, &copies.values, expr_int(arena, i));
        select_add_from(arena, keys, copies);
    }
    select_add_output(arena, keys, chain->pair.key->column.name, chain->pair.key);
    select_add_where(arena, keys, chain->condition);
    return expr_subquery(arena, SUBQUERY_IN, keys, chain->pair.foreign_key);
}

void filter_by_keys(Rewriter *rewriter, Select *select)
{
    Arena *arena = rewriter->arena;
    if (select->from.count < 2 || !select->where)
        return;
    ExprList conditions = conjuncts_of(arena, select->where);
    VEC(Chain) chains = {0};
    ItemSet items = 0;
    bool gains = false;
    for (size_t i = 1; i < select->from.count; i++) {
        Chain chain;
        if (items & item_bit(i) || !read_chain(arena, select, conditions, i, &chain))
            continue;
        bool own_gain = rewriter->options.wherever_valid || pays(rewriter, select, &chain);
        bool is_one_table = chain.items == item_bit(i);
        if (is_of_texts(&chain) ? !own_gain : !is_one_table)
            continue;
        vec_push(arena, &chains, chain);
        items |= chain.items;
        gains |= own_gain;
    }
    if (!gains) /* 3 */
        return;

    const Expr *where = NULL;
    for (size_t i = 0; i < conditions.count; i++)
        if (!(items_read(select, conditions.items[i]) & items))
            where = expr_and(arena, where, conditions.items[i]);
    for (size_t i = 0; i < chains.count; i++)
        where = expr_and(arena, where, key_test(arena, select, &chains.items[i]));
    select->where = where;
    for (size_t i = select->from.count; i-- > 1;)
        if (items & item_bit(i))
            vec_remove(&select->from, i);
    rewriter->used |= REWRITE_FILTER_BY_KEYS;
}
