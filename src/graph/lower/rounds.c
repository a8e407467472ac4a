/* A search for engines that cannot prune a recursion, at all or under this selector. It needs an
 * upper bound: each repetition is then a CTE of its own, which keeps the best of its rows.
 *
 * A round reads only the one before it, once for each body, since an engine may put a copy of a CTE
 * in each place that reads it. */
#include "graph/lower/loop.h"

/* Copied in that way, n rounds are n squared over two joins. */
enum { MOST_ROUNDS = 16 };

/* For a whole statement that could do without. Each nests three selects, and MySQL allows 63. */
enum { MOST_OPTIONAL_ROUNDS = 12 };

static bool search_needs_rounds(const Lowering *lowering)
{
    return !engine_can(lowering, CAN_RECURSE_WINDOWS) &&
           !engine_can(lowering, CAN_RECURSE_EXCEPT) && !engine_can(lowering, CAN_RECURSE_DISTINCT);
}

bool search_is_possible(const Lowering *lowering, const Part *repeat)
{
    return !search_needs_rounds(lowering) ||
           (repeat->most != UNBOUNDED && repeat->most <= MOST_ROUNDS);
}

/* With two bodies a round would read the one before it twice, and MySQL would parse 2^n of them. */
static bool has_room(const Lowering *lowering, const Loop *loop, int64_t rounds)
{
    return loop->repetition->bodies.count == 1 && rounds != UNBOUNDED &&
           lowering->statement->rounds + rounds <= MOST_OPTIONAL_ROUNDS;
}

bool search_takes_rounds(const Lowering *lowering, const Loop *loop)
{
    const Part *repeat = loop->repetition->part;
    return search_needs_rounds(lowering) ||
           (!search_finds_lengths(lowering, loop) && has_room(lowering, loop, repeat->most));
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

/* The rows of every round, each cut down as `search` says, and to its width. If only their
 * ranks matter, equal rows are merged. May return NULL. */
static Select *all_rounds(Lowering *lowering, const Loop *loop, Search search, int64_t most,
                          bool only_ranks)
{
    Arena *arena = lowering->arena;
    const char *alias = loop->all->alias, *before = NULL;
    Union all = {0};
    lowering->statement->rounds += most;
    for (int64_t made = 0; made <= most; made++) {
        Select *rows = before ? select_best(arena, loop_steps(arena, loop, before, search.width),
                                            alias, search.ranking, search_partition(arena, &search),
                                            search.rank, search.count)
                              : select_clone(arena, &loop->anchor->select);
        before = fresh_name(lowering, "round");
        Select *reader = loop_reader(arena, loop, before);
        if (!rows || !reader)
            return NULL;
        rows->outputs.count = reader->outputs.count = search.width;
        rows->distinct |= only_ranks;
        select_add_cte(arena, &lowering->ctes, (Cte){.name = before, .select = rows});
        vec_push(arena, &all.branches, reader);
    }
    return lowering_ok(lowering) ? select_over(arena, union_select(arena, &all), alias) : NULL;
}

Select *search_in_rounds(Lowering *lowering, Loop *loop)
{
    Search search = *loop->search;
    int64_t most = loop->repetition->part->most;
    if (search.ranking == FN_ROW_NUMBER || search.rank.count > 1) {
        search.width = loop->anchor->select.outputs.count;
        return all_rounds(lowering, loop, search, most, false);
    }
    /* The walks of one round may all tie in length, so only the other rounds tell which can go.
     * Here the rounds just find the lengths, with one row for each. */
    search.ranking = FN_ROW_NUMBER;
    search.count = 1;
    vec_unshare(lowering->arena, &search.state);
    vec_push(lowering->arena, &search.state, search.rank.items[0]);
    keep_to_best_lengths(lowering, loop, all_rounds(lowering, loop, search, most, false));
    return lowering_ok(lowering) ? union_select(lowering->arena, loop->all) : NULL;
}

Select *ranks_of_short_walks(Lowering *lowering, const Loop *loop)
{
    /* An engine that copies CTEs would work these out again for each step of the loop. */
    if (!engine_can(lowering, CAN_MATERIALIZE) || !has_room(lowering, loop, MOST_OPTIONAL_ROUNDS))
        return NULL;
    Search search = *loop->search;
    search.ranking = FN_DENSE_RANK;
    return all_rounds(lowering, loop, search, MOST_OPTIONAL_ROUNDS, true);
}
