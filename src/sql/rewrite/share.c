/* Shared summary: a block reads the summary of another, so their table is read once.
 *
 * 1. The summary is pure and reads only tables, so that it can become the statement's first CTE.
 * 2. It is of the same rows: it has the same conditions, and joins all that the block's own summary
 *    would, in the same way. Any other join of it neither removes nor multiplies rows.
 * 3. Its keys include those that the block needs. */
#include "sql/rewrite/share.h"

#include "sql/rewrite/derive.h"

static bool all_pure(ExprList exprs)
{
    for (size_t i = 0; i < exprs.count; i++)
        if (!expr_is_pure(exprs.items[i]))
            return false;
    return true;
}

void summaries_add(Summaries *summaries, Select *summary, const Choice *reader)
{
    if (!expr_is_pure(summary->where) || !all_pure(reader->split.summary.calls)) /* 1 */
        return;
    for (size_t i = 0; i < summary->from.count; i++)
        if (summary->from.items[i].kind != FROM_TABLE) /* 1 */
            return;
    vec_push(summaries->rewriter->arena, &summaries->list,
             (SharedSummary){summary, reader->whole.select, reader->summary_rows});
}

static bool is_same_join(const FromItem *a, const FromItem *b)
{
    return items_are_of_one_table(a, b) && text_equal(a->alias, b->alias) && a->join == b->join &&
           expr_equal(a->on, b->on);
}

/* The items of `select` that `other` has too. */
static ItemSet common_items(const Select *select, const Select *other)
{
    ItemSet common = 0;
    for (size_t i = 0; i < select->from.count; i++)
        for (size_t j = 0; j < other->from.count; j++)
            if (is_same_join(&select->from.items[i], &other->from.items[j]) && (i == 0) == (j == 0))
                common |= item_bit(i);
    return common;
}

static bool has_same_rows(Arena *arena, const Select *summary, const Split *split)
{
    const Select *own = split_summary(arena, split);
    if (!own || common_items(own, summary) != all_items(own))
        return false;
    ItemSet common = common_items(summary, own);
    for (size_t i = 0; i < summary->from.count; i++)
        if (!(common & item_bit(i)) && item_changes_rows(&summary->from.items[i]))
            return false;
    ExprList conditions = conjuncts_of(arena, summary->where);
    return exprs_hold_all(conditions, split->summary.conditions) &&
           exprs_hold_all(split->summary.conditions, conditions);
}

/* Puts off all that the summary has not done. */
static Cut cut_to_fit(const Aggregation *whole, const Select *summary, ItemSet common)
{
    ItemSet keyed = 0;
    for (size_t i = 0; i < summary->group.count; i++)
        keyed |= items_read(whole->select, summary->group.items[i]);
    Cut cut = {whole->deferrable & ~(common & keyed), whole->deferrable & ~common};
    for (size_t i = 0; i < whole->groups.count; i++)
        if (!exprs_hold(summary->group, whole->groups.items[i]))
            cut.groups |= (uint64_t)1 << i;
    return cut;
}

static void read_by_name(Select *reader, const char *name)
{
    FromItem *item = &reader->from.items[0];
    *item = (FromItem){FROM_CTE, item->alias, .table.name = name};
}

static bool can_serve(Rewriter *rewriter, const SharedSummary *summary, Choice *choice, Split *out)
{
    const Select *select = summary->select;
    ItemSet common = common_items(choice->whole.select, select);
    if (!(common & item_bit(0)) || !split_plan(rewriter->arena, &choice->whole,
                                               cut_to_fit(&choice->whole, select, common), out))
        return false;
    return rewriter_allows(rewriter, out->rewrites | REWRITE_SHARED_SUMMARY) &&
           all_pure(out->summary.calls) /* 1 */ &&
           has_same_rows(rewriter->arena, select, out) /* 2 */ &&
           exprs_hold_all(select->group, out->summary.keys) /* 3 */ &&
           (rewriter->options.wherever_valid ||
            cost_of_rest(&choice->estimator, out, summary->rows) < choice->cost);
}

bool summaries_share(Summaries *summaries, Choice *choice)
{
    Rewriter *rewriter = summaries->rewriter;
    for (size_t i = 0; i < summaries->list.count; i++) {
        SharedSummary *summary = &summaries->list.items[i];
        Split split;
        if (!can_serve(rewriter, summary, choice, &split))
            continue;
        if (!summary->name) {
            summary->name =
                add_shared_cte(rewriter->arena, summaries->statement, "_summary", summary->select);
            read_by_name(summary->first_reader, summary->name);
        }
        split_apply(rewriter->arena, &split, summary->select);
        read_by_name(choice->whole.select, summary->name);
        rewriter->used |= split.rewrites | REWRITE_SHARED_SUMMARY;
        return true;
    }
    return false;
}
