/* Makes a loop under a selector end on cyclic data, without listing every walk.
 *
 * Two partial matches with the same context and state can go on in just the same ways, so only the
 * best k of them can be part of a chosen match. A recursive term sees only the rows of the round
 * before; each round therefore hands on the best rows so far beside the new ones, and only those
 * new ones that are among the best are extended. That is breadth-first search for lengths, and
 * Bellman and Ford's for costs. */
#include "graph/lower/loop.h"

static ExprList search_state(Lowering *lowering, Loop *loop, bool by_length)
{
    Arena *arena = lowering->arena;
    const Part *part = loop->repetition->part;
    ExprList state = {0};
    vec_push(arena, &state, loop_reached(lowering, loop, NULL, field_of(FIELD_TABLE)));
    vec_push(arena, &state, loop_reached(lowering, loop, NULL, field_of(FIELD_ID)));
    /* Under an upper bound a better row may have fewer repetitions left, unless the two agree. */
    if (part->most != UNBOUNDED && !(by_length && loop_has_stride(loop, 1)))
        vec_push(arena, &state, loop_count(lowering, loop));
    else if (part->least)
        vec_push(arena, &state,
                 expr_if(arena, loop_has_enough(lowering, loop, 0), expr_int(arena, part->least),
                         loop_count(lowering, loop)));
    return state;
}

static const Expr *search_goal(Lowering *lowering, Loop *loop)
{
    Place anchor = {lowering, NULL, loop->anchor, 0};
    const Expr *goal = loop_has_enough(lowering, loop, 0);
    for (FieldKind kind = FIELD_TABLE; kind <= FIELD_ID; kind++) {
        const Expr *wanted =
            element_value(anchor, loop->repetition->ends[!loop->from], field_of(kind));
        wanted = carry(lowering, loop->next, loop->anchor, "goal", wanted);
        goal = build_and(lowering->arena, goal,
                         build_equal(lowering->arena, wanted,
                                     loop_reached(lowering, loop, NULL, field_of(kind))));
    }
    return goal;
}

static void add_phase(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const Expr *phase = loop->search->phase = union_declare(lowering, loop->all, "phase", BIGINT);
    const Expr *new = expr_int(arena, PHASE_NEW);
    ExprList values = {0};
    for (size_t i = 0; i < loop->all->branches.count; i++) {
        vec_push(arena, &values, new);
        if (i > 0)
            select_add_where(arena, loop->all->branches.items[i], build_equal(arena, phase, new));
    }
    loop_define(lowering, loop, phase, values);
    select_add_where(arena, &loop->next->select, expr_call(arena, FN_GREATER_EQUAL, phase, new));
}

static void open_search(Lowering *lowering, Loop *loop, const MatchPath *path)
{
    Arena *arena = lowering->arena;
    if (!search_is_possible(lowering, loop->repetition->part)) {
        refuse_search(lowering, loop->repetition->part);
        return;
    }
    Search *search = loop->search = arena_new(arena, Search);
    if (!search)
        return;
    PathPrefix prefix = path->prefix;
    bool by_length = prefix.selector != SELECT_CHEAPEST;
    /* Two rows of an ambiguous path may be one match, but not if they differ in rank. */
    bool keeps_ties = prefix.selector == SELECT_GROUPS || (path->ambiguous && prefix.count > 1);
    search->ranking = keeps_ties ? FN_DENSE_RANK : FN_ROW_NUMBER;
    search->count = prefix.count;
    if (!by_length)
        vec_push(arena, &search->rank, fold_loop(lowering, loop, (Fold){.kind = FOLD_COST}));
    vec_push(arena, &search->rank, fold_loop(lowering, loop, (Fold){.kind = FOLD_LENGTH}));
    loop_count(lowering, loop);
    search->state = search_state(lowering, loop, by_length);
    bool ranks = engine_can(lowering, CAN_RECURSE_WINDOWS);
    if (ranks && loop->far_end_known && prefix.count == 1)
        search->goal = search_goal(lowering, loop);
    if (ranks || search_can_eliminate(lowering, loop))
        add_phase(lowering, loop);
}

void search_shape(Lowering *lowering, Shape *shape, size_t path)
{
    Place at = place_in(lowering, shape);
    const MatchPath *matched = &lowering->match->paths.items[path];
    VEC(Loop *) loops = {0};
    for (size_t i = 0; i < shape->events.count && lowering_ok(lowering); i++) {
        const Repetition *repetition = shape->events.items[i].repetition;
        if (repetition && repetition->bodies.count && !repetition->loop->restricted &&
            !loop_is_aggregated(repetition->loop))
            vec_push(lowering->arena, &loops, repetition->loop);
    }
    /* All that is carried once the selector has what it needs is context. What is asked for later,
     * by COLUMNS, only rides along. */
    ExprList ends = {0};
    element_identity(at, shape->ends[LEFT], &ends);
    element_identity(at, shape->ends[RIGHT], &ends);
    if (matched->prefix.selector == SELECT_CHEAPEST)
        fold_path(at, path, (Fold){.kind = FOLD_COST});
    fold_path(at, path, (Fold){.kind = FOLD_LENGTH});
    for (size_t i = 0; i < loops.count && lowering_ok(lowering); i++)
        open_search(lowering, loops.items[i], matched);
    for (size_t i = 0; i < loops.count && loops.items[i]->search; i++) {
        Loop *loop = loops.items[i];
        for (size_t c = 0; c < loop->carried.count; c++)
            vec_push(lowering->arena, &loop->search->context, loop->carried.items[c].column);
        loop->search->width = loop->anchor->select.outputs.count;
    }
}

static bool search_is_for_one_length(const Search *search)
{
    return search->ranking == FN_ROW_NUMBER && search->count == 1 && search->rank.count == 1;
}

bool search_is_for_distance(const Loop *loop)
{
    return search_is_for_one_length(loop->search) &&
           loop->anchor->select.outputs.count == loop->search->width;
}

/* Each repetition is one edge, one is enough, and what rides along comes from the first rows. */
bool search_goes_by_levels(const Loop *loop)
{
    const Search *search = loop->search;
    size_t riders = loop->anchor->select.outputs.count - search->width;
    return search_is_for_one_length(search) && loop_has_stride(loop, 1) &&
           loop->repetition->part->least <= 1 && loop->tables.count == 1 &&
           riders == loop->carried.count - search->context.count;
}

/* A breadth-first search reaches each vertex once. So if the path is nothing but the loop, each
 * pair of its ends has one row. */
bool search_selects_alone(const Lowering *lowering, const Shape *shape)
{
    const Loop *loop = shape->block->input;
    for (size_t i = 0; i < shape->elements.count; i++)
        if (shape->elements.items[i]->is_edge)
            return false;
    return engine_can(lowering, CAN_RECURSE_WINDOWS) && loop && !loop->anchor->input &&
           loop->search && search_is_for_one_length(loop->search) && loop_has_stride(loop, 1);
}

/* The rows of the round before, now old, and the extensions of those that were new. */
static Select *candidates(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const Search *search = loop->search;
    Select *old = loop_reader(arena, loop, loop->all->alias);
    if (!old)
        return NULL;
    select_set_column(old, search->phase, expr_cast(arena, expr_int(arena, PHASE_OLD), BIGINT));
    Union all = {0};
    vec_push(arena, &all.branches, old);
    for (size_t i = 1; i < loop->all->branches.count; i++) {
        /* If nothing tells two ways to a vertex apart, hashing merges them before the sort. */
        loop->all->branches.items[i]->distinct = search_is_for_distance(loop);
        vec_push(arena, &all.branches, loop->all->branches.items[i]);
    }
    return union_select(lowering->arena, &all);
}

const Expr *search_summary(Arena *arena, Select *round, const Loop *loop, const char *name,
                           const Expr *call)
{
    return select_add_column(arena, round, loop->all->alias, name,
                             over_window(arena, call, loop->search->context, (ExprList){0}));
}

ExprList search_partition(Arena *arena, const Search *search)
{
    ExprList partition = search->context;
    vec_unshare(arena, &partition);
    for (size_t i = 0; i < search->state.count; i++)
        vec_push(arena, &partition, search->state.items[i]);
    return partition;
}

static Select *search_round(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const Search *search = loop->search;
    const char *alias = loop->all->alias;
    ExprList partition = search_partition(arena, search), order = search->rank;
    vec_unshare(arena, &order);
    if (search->ranking == FN_ROW_NUMBER)
        vec_push(arena, &order, search->phase); /* An old row wins a tie, so that this ends. */
    Select *best = select_best(arena, candidates(lowering, loop), alias, search->ranking, partition,
                               order, search->count);
    if (!best || !lowering_ok(lowering))
        return NULL;

    if (search->backward)
        return meeting_round(lowering, loop, best);

    size_t width = best->outputs.count;
    const Expr *rank = search->rank.items[0], *bound = NULL;
    const Expr *busy =
        search_summary(arena, best, loop, "busy", expr_call(arena, FN_MAX, search->phase));
    if (search->goal)
        bound = search_summary(arena, best, loop, "bound",
                               expr_call(arena, FN_MIN, expr_if(arena, search->goal, rank, NULL)));
    Select *round = select_over(arena, best, alias);
    if (!round)
        return NULL;
    round->outputs.count = width;
    round->where = expr_call(arena, FN_GREATER, busy, expr_int(arena, PHASE_OLD));
    if (bound) {
        /* Once a walk has arrived, none is worth extending that is no better than it. */
        const Expr *is_last =
            expr_and(arena, build_equal(arena, search->phase, expr_int(arena, PHASE_NEW)),
                     expr_call(arena, FN_GREATER_EQUAL, rank, bound));
        const Expr *phase = expr_if(arena, is_last, expr_int(arena, PHASE_LAST), search->phase);
        select_set_column(round, search->phase, expr_cast(arena, phase, BIGINT));
        select_add_where(
            arena, round,
            expr_call(arena, FN_LESS_EQUAL, rank, expr_call(arena, FN_COALESCE, bound, rank)));
    }
    return round;
}

Select *ranked_search(Lowering *lowering, Loop *loop)
{
    bool meets = add_backward_steps(lowering, loop);
    if (frontiers_fit(lowering, loop))
        return search_by_frontiers(lowering, loop);
    if (meets)
        start_at_both_ends(lowering, loop);
    Select *round = search_round(lowering, loop);
    return round ? select_union_all(lowering->arena, &loop->anchor->select, round) : NULL;
}
