#include "sql/rewrite/rewrite.h"

#include "sql/rewrite/inspect.h"
#include "sql/rewrite/pack_lists.h"
#include "sql/rewrite/rewriter.h"

static void move_filters(Select *select, void *data)
{
    Rewriter *rewriter = data;
    select_each_child(select, move_filters, rewriter);
    if (arena_failed(rewriter->arena) || !block_is_plain(select))
        return;
    if (rewriter_allows(rewriter, REWRITE_FILTER_FIRST))
        filter_first(rewriter, select);
    if (rewriter_allows(rewriter, REWRITE_INNER_JOINS))
        make_joins_inner(rewriter, select);
}

static void tune_blocks(Select *select, void *data)
{
    Rewriter *rewriter = data;
    select_each_child(select, tune_blocks, rewriter);
    if (arena_failed(rewriter->arena) || !block_is_plain(select))
        return;
    if (rewriter_allows(rewriter, REWRITE_FILTER_BY_KEYS))
        filter_by_keys(rewriter, select);
    if (rewriter_allows(rewriter, REWRITE_SUM_IN_RUNS))
        sum_in_runs(rewriter, select);
    if (rewriter_allows(rewriter, REWRITE_DIMENSION_FIRST))
        dimension_first(rewriter, select);
    if (rewriter_allows(rewriter, REWRITE_WIDENED_KEYS))
        widen_keys(rewriter, select);
}

RewriteSet rewrite_statement(Arena *arena, Select *statement, RewriteOptions options)
{
    Rewriter rewriter = {arena, options};
    move_filters(statement, &rewriter);

    bool can_judge = rewriter_can_judge(&rewriter);
    if (can_judge && rewriter_allows(&rewriter, REWRITE_SHARED_ROWS) && !arena_failed(arena))
        share_rows(&rewriter, statement);
    summarise_first(&rewriter, statement);
    if (can_judge && !arena_failed(arena))
        tune_blocks(statement, &rewriter);
    if (rewriter_allows(&rewriter, REWRITE_PACKED_LISTS) && !arena_failed(arena) &&
        pack_lists(arena, statement, options.wherever_valid ? 2 : PACKED_LIST_LEAST))
        rewriter.used |= REWRITE_PACKED_LISTS;
    return rewriter.used;
}

const char *rewrite_name(RewriteSet rewrite)
{
    static const char *const names[] = {
        "filter first", "inner joins",     "bridge first",   "aggregate before joins",
        "semi-joins",   "raw keys",        "late filters",   "shared summary",
        "sum in runs",  "matched first",   "filter by keys", "packed lists",
        "shared rows",  "dimension first", "widened keys",   "join once",
    };
    _Static_assert(1U << COUNT_OF(names) == REWRITE_END, "each rewrite has a name");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (rewrite == 1U << i)
            return names[i];
    return NULL;
}
