/* A model of an engine that joins and groups by hashing. The unit is about a nanosecond of DuckDB's
 * on one core; bench/sql shows whether the constants still choose well. */
#include "sql/rewrite/cost.h"

#include <math.h>

/* For each row. */
static const double hash_number = 4, hash_text = 16, hash_long_text = 40;
static const double probe_table = 4, probe_array = 2, test_key = 3;
static const double update_aggregate = 2, compute_number = 4, compute_text = 50;

/* For each entry of a hash table. */
static const double read_entry = 3, make_entry = 60;

/* To plan and start one more block. */
static const double start_block = 2e6;

/* A summary that keeps more than this share of its rows can only seem to gain, by the errors of
 * the estimates. */
static const double largest_summary = 0.5;

/* A hash table slows down as it outgrows the processor's caches. */
static const double cached_entries = 8192, slowdown_on_doubling = 0.6;

/* Past so many groups, making one is mostly a matter of fresh memory. */
static const double many_groups = 5e5;

/* Columns with fewer values than this are stored as codes into a dictionary. */
static const double dictionary_size = 4096;

static double slowdown(double entries)
{
    return 1 + slowdown_on_doubling * log2(1 + entries / cached_entries);
}

/* Text with many values is taken to be short if it is a join key, and otherwise to be a name. */
static double cost_to_hash(Estimator *estimator, const Expr *key)
{
    if (key->type.kind != TYPE_TEXT)
        return hash_number;
    const Select *select = estimator->select;
    if (estimate_distinct(estimator, key) > dictionary_size)
        return items_joined_on(select, key) ? hash_text : hash_long_text;
    bool is_coded = key->kind == EXPR_COLUMN && items_read(select, key) == item_bit(0);
    return is_coded ? hash_number : hash_text;
}

static bool add_computing(const Expr *expr, void *total)
{
    if (expr->kind != EXPR_CALL && expr->kind != EXPR_CASE && expr->kind != EXPR_NATIVE)
        return false;
    *(double *)total += expr_is_aggregate(expr)           ? update_aggregate
                        : expr->type.kind == TYPE_TEXT    ? compute_text
                        : expr->type.kind == TYPE_BOOLEAN ? 1
                        : type_is_temporal(expr->type)    ? 2 * compute_number
                                                          : compute_number;
    return false;
}

static double cost_to_compute(ExprList exprs)
{
    double total = 0;
    for (size_t i = 0; i < exprs.count; i++)
        expr_find(exprs.items[i], add_computing, &total);
    return total;
}

/* The operand of the join's first comparison that is not of the item itself. May be NULL. */
static const Expr *foreign_key(const Select *select, size_t item)
{
    const Expr *on = select->from.items[item].on;
    if (on && expr_is_call(on, FN_AND))
        on = on->args[0];
    if (!on || on->count != 2)
        return NULL;
    return on->args[items_read(select, on->args[0]) == item_bit(item)];
}

/* The share of rows that pass the conditions for which `item` is the last to be joined. */
static double share_passing(Estimator *estimator, const Stage *stage, size_t item)
{
    double share = 1;
    for (size_t i = 0; i < stage->conditions.count; i++) {
        const Expr *condition = stage->conditions.items[i];
        if ((items_read(estimator->select, condition) | item_bit(0)) >> item == 1)
            share *= estimate_selectivity(estimator, condition);
    }
    return share;
}

typedef struct Flow {
    double rows, cost;
} Flow;

/* The share of an item's rows that pass its own conditions, and those of the items that are joined
 * through it. Engines join such a chain of dimensions first. */
static double share_of_chain(Estimator *estimator, const Stage *stage, size_t item)
{
    const Select *select = estimator->select;
    double share = 1;
    for (size_t i = 0; i < stage->conditions.count; i++) {
        const Expr *condition = stage->conditions.items[i];
        if (with_parents(select, items_read(select, condition)) & item_bit(item))
            share *= estimate_selectivity(estimator, condition);
    }
    return share;
}

static Flow after_join(Estimator *estimator, const Stage *stage, size_t item, Flow flow)
{
    const Select *select = estimator->select;
    const Expr *key = foreign_key(select, item);
    double share = share_of_chain(estimator, stage, item), size = estimate_rows(estimator, item);
    double entries = fmin(size * share, flow.rows), probes = flow.rows;
    double concentration = estimate_concentration(estimator, item, share);
    double per_probe = probe_table + (key ? cost_to_hash(estimator, key) : 0);
    if (key && select->from.items[item].to_one)
        per_probe *= slowdown(fmin(entries, estimate_distinct(estimator, key)));
    if (key && select->from.items[item].join == JOIN_INNER) {
        /* A chain starts from its dimension, and numbers are tested during the scan. */
        ItemSet parent = items_read(select, key);
        if (parent > item_bit(0))
            probes = fmin(probes, estimate_rows(estimator, (size_t)__builtin_ctzll(parent)));
        if (key->type.kind != TYPE_TEXT)
            per_probe = test_key + share * concentration * per_probe;
    }
    if (stage->matched & item_bit(item))
        per_probe = probe_array;
    double kept =
        share_passing(estimator, stage, item) * concentration * estimate_matches(estimator, item);
    return (Flow){flow.rows * kept,
                  flow.cost + probes * per_probe + size * read_entry + entries * make_entry};
}

/* A key of one dimension is computed for its rows, if they are fewer. */
static double cost_of_keys(Estimator *estimator, ExprList keys, double rows)
{
    double total = 0;
    for (size_t i = 0; i < keys.count; i++) {
        size_t item = dimension_of_key(estimator->select, keys.items[i]);
        double each = 0;
        expr_find(keys.items[i], add_computing, &each);
        total += each * (item ? fmin(rows, estimate_rows(estimator, item)) : rows);
    }
    return total;
}

static Flow after_grouping(Estimator *estimator, const Stage *stage, Flow flow)
{
    double groups = estimate_groups(estimator, stage->keys, stage->conditions, flow.rows);
    double width = update_aggregate * (double)stage->calls.count;
    for (size_t i = 0; i < stage->keys.count; i++)
        width += cost_to_hash(estimator, stage->keys.items[i]);
    double per_row = width * slowdown(groups) + cost_to_compute(stage->calls);
    double per_group = (make_entry + 4 * width) * (groups > many_groups ? 3 : 1);
    return (Flow){groups, flow.cost + cost_of_keys(estimator, stage->keys, flow.rows) +
                              flow.rows * per_row + groups * per_group};
}

/* Engines run inner joins before outer ones, since they remove rows. */
static Flow after_joins(Estimator *estimator, const Stage *stage, double rows)
{
    const Select *select = estimator->select;
    Flow flow = {rows * share_passing(estimator, stage, 0), rows};
    for (int outer = 0; outer <= 1; outer++)
        for (size_t i = 1; i < select->from.count; i++)
            if (stage->items & item_bit(i) && (select->from.items[i].join == JOIN_LEFT) == outer)
                flow = after_join(estimator, stage, i, flow);
    return flow;
}

/* Each level of a rollup groups the rows again. */
static double cost_of_last(Estimator *estimator, const Stage *stage, double rows)
{
    Flow flow = after_grouping(estimator, stage, after_joins(estimator, stage, rows));
    if (estimator->select->grouping == GROUP_PLAIN)
        return flow.cost;
    return flow.cost * (1 + (double)stage->keys.count / 2);
}

double rows_after_joins(Estimator *estimator)
{
    const Select *select = estimator->select;
    Stage stage = {all_items(select), conjuncts_of(estimator->arena, select->where)};
    return after_joins(estimator, &stage, estimate_rows(estimator, 0)).rows;
}

double cost_of_whole(Estimator *estimator, const Aggregation *whole)
{
    Stage stage = aggregation_stage(whole);
    return cost_of_last(estimator, &stage, estimate_rows(estimator, 0));
}

double cost_of_rest(Estimator *estimator, const Split *split, double summary_rows)
{
    return cost_of_last(estimator, &split->rest, summary_rows);
}

SplitCost cost_of_split(Estimator *estimator, const Split *split)
{
    Flow rows = after_joins(estimator, &split->summary, estimate_rows(estimator, 0));
    Flow summary = after_grouping(estimator, &split->summary, rows);
    if (summary.rows > largest_summary * rows.rows)
        return (SplitCost){summary.cost, INFINITY, summary.rows};
    /* The second part of the summary is one more block, and each proof is two. */
    int matched = __builtin_popcountll(split->summary.matched);
    double blocks = matched ? 2 + 2 * matched : 1;
    return (SplitCost){blocks * start_block + summary.cost,
                       cost_of_rest(estimator, split, summary.rows), summary.rows};
}
