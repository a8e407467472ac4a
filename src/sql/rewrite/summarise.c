/* Gives each aggregating block of a statement the summary that suits it, its own or another's. */
#include <stdlib.h>

#include "sql/rewrite/choose.h"
#include "sql/rewrite/join_once.h"
#include "sql/rewrite/matched_first.h"
#include "sql/rewrite/share.h"

typedef struct Candidate {
    Select *select;
    Choice *choice; /* Of the select itself, or of a copy that starts from its bridge. */
    size_t position;
} Candidate;

typedef struct Candidates {
    Rewriter *rewriter;
    VEC(Candidate) list;
} Candidates;

static Choice *choose(Rewriter *rewriter, Select *select)
{
    bool may_turn = rewriter_allows(rewriter, REWRITE_BRIDGE_FIRST) && block_is_plain(select);
    Select *turned = may_turn ? with_bridge_first(rewriter, select) : NULL;
    Choice *own = choose_split(rewriter, select);
    Choice *other = turned ? choose_split(rewriter, turned) : NULL;
    bool turns = other && other->splits && (!own || other->cost < own->cost);
    return turns ? other : own;
}

/* NULL if the block has none. */
static Choice *choice_for(const Candidates *candidates, const Select *select)
{
    for (size_t i = 0; i < candidates->list.count; i++)
        if (candidates->list.items[i].select == select)
            return candidates->list.items[i].choice;
    return NULL;
}

static void collect(Select *select, void *data)
{
    Candidates *candidates = data;
    Choice *choice = choose(candidates->rewriter, select);
    if (choice && !choice_for(candidates, select))
        vec_push(candidates->rewriter->arena, &candidates->list,
                 (Candidate){select, choice, candidates->list.count});
}

static int dearest_first(const void *a, const void *b)
{
    const Candidate *left = a, *right = b;
    if (left->choice->cost != right->choice->cost)
        return left->choice->cost > right->choice->cost ? -1 : 1;
    return left->position < right->position ? -1 : 1;
}

/* The block that was chosen for takes the place of the one in the statement. */
static void adopt_turned(Rewriter *rewriter, const Candidate *candidate)
{
    Choice *choice = candidate->choice;
    if (choice->whole.select == candidate->select)
        return;
    Select *turned = choice->whole.select;
    turned->ctes = candidate->select->ctes;
    *candidate->select = *turned;
    choice->whole.select = candidate->select;
    rewriter->used |= REWRITE_BRIDGE_FIRST;
}

/* Keeps the legs that may get a summary. Each follows the dearest one that puts off joins. */
static void align_legs(const Candidates *candidates, Stitch *stitch)
{
    const Choice *model = NULL;
    for (size_t i = stitch->legs.count; i-- > 0;) {
        const Choice *choice = choice_for(candidates, stitch->legs.items[i].block);
        if (!choice)
            vec_remove(&stitch->legs, i);
        else if (choice->splits && choice->split.rest.items &&
                 (!model || choice->cost > model->cost))
            model = choice;
    }
    for (size_t i = 0; model && i < stitch->legs.count; i++) {
        Choice *choice = choice_for(candidates, stitch->legs.items[i].block);
        if (choice != model)
            choose_split_like(candidates->rewriter, choice, model);
    }
}

/* The dearest blocks have the finest summaries, which the others may be able to read. */
static void apply_choices(const Candidates *candidates, Select *statement)
{
    Rewriter *rewriter = candidates->rewriter;
    Summaries summaries = {rewriter, statement};
    VEC(Select *) to_match = {0};
    for (size_t i = 0; i < candidates->list.count && !arena_failed(rewriter->arena); i++) {
        Choice *choice = candidates->list.items[i].choice;
        adopt_turned(rewriter, &candidates->list.items[i]);
        if (summaries_share(&summaries, choice) || !choice->splits)
            continue;
        Select *summary = split_summary(rewriter->arena, &choice->split);
        if (!summary)
            return;
        split_apply(rewriter->arena, &choice->split, summary);
        summaries_add(&summaries, summary, choice);
        rewriter->used |= choice->split.rewrites;
        if (choice->split.summary.matched)
            vec_push(rewriter->arena, &to_match, summary);
    }
    for (size_t i = 0; i < to_match.count && !arena_failed(rewriter->arena); i++)
        take_matched_first(rewriter, to_match.items[i]);
}

void summarise_first(Rewriter *rewriter, Select *statement)
{
    Candidates candidates = {rewriter};
    if (!arena_failed(rewriter->arena))
        each_closed_block(statement, collect, &candidates);
    if (candidates.list.count > 1)
        qsort(candidates.list.items, candidates.list.count, sizeof(Candidate), dearest_first);

    StitchList stitches = {0};
    if (candidates.list.count > 1 && rewriter_can_judge(rewriter) &&
        rewriter_allows(rewriter, REWRITE_JOIN_ONCE))
        stitches = find_stitches(rewriter->arena, statement);
    for (size_t i = 0; i < stitches.count; i++)
        align_legs(&candidates, &stitches.items[i]);
    apply_choices(&candidates, statement);
    for (size_t i = 0; i < stitches.count; i++)
        join_once(rewriter, statement, &stitches.items[i]);
}
