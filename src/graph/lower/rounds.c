/* A search for engines that cannot prune a recursion, at all or under this selector. It needs an
 * upper bound: each repetition is then a CTE of its own, which keeps the best of its rows.
 *
 * A round reads only the one before it, and only once, since an engine may put a copy of a CTE in
 * each place that reads it. */
#include "graph/lower/loop.h"

/* Copied in that way, n rounds are n squared over two joins. */
enum { MOST_ROUNDS = 16 };

static bool search_needs_rounds(const Lowering *lowering)
{
    return !engine_can(lowering, CAN_RECURSE_WINDOWS) &&
           !engine_can(lowering, CAN_RECURSE_EXCEPT) && !engine_can(lowering, CAN_RECURSE_DISTINCT);
}

bool search_fits_rounds(const Part *repeat)
{
    return repeat->most != UNBOUNDED && repeat->most <= MOST_ROUNDS;
}

bool search_is_possible(const Lowering *lowering, const Part *repeat)
{
    return !search_needs_rounds(lowering) || search_fits_rounds(repeat);
}

void refuse_search(Lowering *lowering, const Part *repeat)
{
    Context *cx = lowering->cx;
    diag_hint(cx,
              diag_error(cx, "UNSUPPORTED", repeat->span,
                         "a selector over this quantifier needs a recursive query that ranks its "
                         "rows, which %s does not have",
                         dialect_name(lowering->statement->target.dialect)),
              "give an upper bound of at most %d; or, if the paths are few, add ACYCLIC to the "
              "selector to list them all",
              MOST_ROUNDS);
}

/* The rows of every round, each cut down as `search` says, and to its width. May return NULL. */
static Select *all_rounds(Lowering *lowering, const Loop *loop, Search search)
{
    Arena *arena = lowering->arena;
    const char *alias = loop->all->alias, *before = NULL;
    Union all = {0};
    for (int64_t made = 0; made <= loop->repetition->part->most; made++) {
        Select *rows = before ? select_best(arena, loop_steps(arena, loop, before, search.width),
                                            alias, search.ranking, search_partition(arena, &search),
                                            search.rank, search.count)
                              : select_clone(arena, &loop->anchor->select);
        before = fresh_name(lowering, "round");
        Select *reader = loop_reader(arena, loop, before);
        if (!rows || !reader)
            return NULL;
        rows->outputs.count = reader->outputs.count = search.width;
        select_add_cte(arena, &lowering->ctes, (Cte){.name = before, .select = rows});
        vec_push(arena, &all.branches, reader);
    }
    return lowering_ok(lowering) ? select_over(arena, union_select(arena, &all), alias) : NULL;
}

Select *search_in_rounds(Lowering *lowering, Loop *loop)
{
    Search search = *loop->search;
    if (search.ranking == FN_ROW_NUMBER || search.rank.count > 1) {
        search.width = loop->anchor->select.outputs.count;
        return all_rounds(lowering, loop, search);
    }
    /* The walks of one round may all tie in length, so only the other rounds tell which can go.
     * Here the rounds just find the lengths, with one row for each. */
    search.ranking = FN_ROW_NUMBER;
    search.count = 1;
    vec_unshare(lowering->arena, &search.state);
    vec_push(lowering->arena, &search.state, search.rank.items[0]);
    keep_to_best_lengths(lowering, loop, all_rounds(lowering, loop, search));
    return lowering_ok(lowering) ? union_select(lowering->arena, loop->all) : NULL;
}
