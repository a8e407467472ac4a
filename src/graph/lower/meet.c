/* Finds the distance between two known vertices from both of them at once. Two searches of half the
 * depth reach far fewer vertices than one. They advance by turns, a level a round, so the first
 * round in which some vertex has been reached from both sides gives the distance. */
#include "graph/lower/plan.h"

/* The search may be turned round if
 *   1. it goes level by level to a known vertex, and no other loop comes first, and
 *   2. every vertex on the way is of one table, so that both sides have the same columns. */
static bool may_meet(const Loop *loop)
{
    const Repetition *repetition = loop->repetition;
    if (!loop->search->goal || loop->anchor->input || !search_goes_by_levels(loop))
        return false;
    size_t same_table = 0;
    for (size_t i = 0; i <= repetition->bodies.count; i++) {
        TableSet tables = i < repetition->bodies.count
                              ? repetition->bodies.items[i]->ends[loop->from]->tables
                              : repetition->ends[!loop->from]->tables;
        same_table += tables.count == 1 && tables.items[0] == loop->tables.items[0];
    }
    return same_table == repetition->bodies.count + 1;
}

static const Expr *is_value(Arena *arena, const Expr *column, int64_t value)
{
    return build_equal(arena, column, expr_int(arena, value));
}

/* A planned body that is entered from its other end gives the columns of a forward one, but for the
 * vertex reached. */
static void add_backward_step(Lowering *lowering, Loop *loop, const Shape *body)
{
    Arena *arena = lowering->arena;
    Select *step = &body->block->select;
    step->outputs = loop->all->branches.items[1]->outputs;
    vec_unshare(arena, &step->outputs);
    for (size_t i = 0; i < loop->reached.count; i++) {
        Fact reached = loop->reached.items[i];
        const Expr *value =
            element_value(place_in(lowering, body), body->ends[loop->from], reached.field);
        select_set_column(step, reached.value, steady_value(arena, value, reached.value->type));
    }
    select_add_where(arena, step, is_value(arena, loop->search->phase, PHASE_NEW));
    select_add_where(arena, step, is_value(arena, loop->search->backward, 1));
    vec_push(arena, &loop->all->branches, step);
}

static void add_direction(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const Expr *backward = loop->search->backward =
        union_declare(lowering, loop->all, "backward", BIGINT);
    ExprList values = {0};
    for (size_t i = 0; i < loop->all->branches.count; i++) {
        vec_push(arena, &values, i == 0 ? expr_int(arena, 0) : backward);
        if (i > 0)
            select_add_where(arena, loop->all->branches.items[i], is_value(arena, backward, 0));
    }
    loop_define(lowering, loop, backward, values);
}

bool add_backward_steps(Lowering *lowering, Loop *loop)
{
    Search *search = loop->search;
    if (!may_meet(loop))
        return false;
    size_t width = loop->anchor->select.outputs.count;
    ShapeList bodies =
        expand_body(lowering, loop->repetition->part, loop->repetition->bodies.items[0]->parent);
    for (size_t i = 0; i < bodies.count; i++) {
        if (!(bodies.items[i]->block = block_after(lowering, loop)))
            return false;
        plan_body(lowering, loop, bodies.items[i], !loop->from);
    }
    if (lowering_ok(lowering))
        add_direction(lowering, loop);
    for (size_t i = 0; i < bodies.count && lowering_ok(lowering); i++)
        add_backward_step(lowering, loop, bodies.items[i]);
    if (!lowering_ok(lowering))
        return false;
    vec_push(lowering->arena, &search->state, search->backward);
    search->width += loop->anchor->select.outputs.count - width;
    select_add_where(lowering->arena, &loop->next->select,
                     is_value(lowering->arena, search->phase, PHASE_LAST));
    /* Each side keeps to the upper bound, but together they may pass it. */
    if (loop->repetition->part->most != UNBOUNDED)
        select_add_where(lowering->arena, &loop->next->select,
                         expr_call(lowering->arena, FN_LESS_EQUAL, search->rank.items[0],
                                   expr_int(lowering->arena, loop->repetition->part->most)));
    return true;
}

void start_at_both_ends(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    Select *anchor = &loop->anchor->select;
    FromItem sides = {.kind = FROM_VALUES, .alias = fresh_name(lowering, "sides")};
    vec_push(arena, &sides.columns, "backward");
    vec_push(arena, &sides.values, expr_int(arena, 0));
    vec_push(arena, &sides.values, expr_int(arena, 1));
    select_add_from(arena, anchor, sides);
    const Expr *side = expr_column(arena, sides.alias, "backward", BIGINT);
    select_set_column(anchor, loop->search->backward, expr_cast(arena, side, BIGINT));
    for (size_t i = 0; i < loop->reached.count; i++) {
        const Expr *column = loop->reached.items[i].value;
        const Expr *value =
            expr_if(arena, is_value(arena, side, 0), loop_end(lowering, loop, i, loop->from),
                    loop_end(lowering, loop, i, !loop->from));
        select_set_column(anchor, column, steady_value(arena, value, column->type));
    }
}

/* The length of the best walk through each row's vertex, or NULL if one side has not reached it. */
static const Expr *distance_through(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const Search *search = loop->search;
    const Expr *hops = search->rank.items[0];
    ExprList vertex = search->context;
    vec_unshare(arena, &vertex);
    vec_push(arena, &vertex, loop_reached(lowering, loop, NULL, field_of(FIELD_ID)));
    const Expr *enough =
        expr_call(arena, FN_GREATER_EQUAL, hops, expr_int(arena, loop->repetition->part->least));
    const Expr *sides[] = {expr_and(arena, is_value(arena, search->backward, 0), enough),
                           is_value(arena, search->backward, 1)};
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        sides[i] =
            over_window(arena, expr_call(arena, FN_MIN, expr_if(arena, sides[i], hops, NULL)),
                        vertex, (ExprList){0});
    return expr_call(arena, FN_ADD, sides[0], sides[1]);
}

/* True of the rows that the next round extends: the last level of the side that is behind. */
static const Expr *is_next(Arena *arena, Select *round, const Loop *loop)
{
    const Expr *hops = loop->search->rank.items[0];
    const Expr *backward = is_value(arena, loop->search->backward, 1);
    const Expr *depth = search_summary(arena, round, loop, "depth", expr_call(arena, FN_MAX, hops));
    const Expr *far_depth =
        search_summary(arena, round, loop, "far_depth",
                       expr_call(arena, FN_MAX, expr_if(arena, backward, hops, NULL)));
    return expr_and(arena, build_equal(arena, hops, far_depth),
                    build_equal(arena, loop->search->backward,
                                expr_call(arena, FN_SUBTRACT, depth, far_depth)));
}

/* Once the sides meet, one row is left: the first of the far end, which now holds the distance. */
Select *meeting_round(Lowering *lowering, Loop *loop, Select *best)
{
    Arena *arena = lowering->arena;
    const Search *search = loop->search;
    const char *alias = loop->all->alias;
    const Expr *hops = search->rank.items[0];
    size_t width = best->outputs.count;
    const Expr *through =
        select_add_column(arena, best, alias, "through", distance_through(lowering, loop));
    Select *summed = select_over(arena, best, alias);
    const Expr *busy =
        search_summary(arena, summed, loop, "busy", expr_call(arena, FN_MAX, search->phase));
    const Expr *distance =
        search_summary(arena, summed, loop, "distance", expr_call(arena, FN_MIN, through));
    const Expr *next = is_next(arena, summed, loop);
    Select *round = select_over(arena, summed, alias);
    if (!round)
        return NULL;
    round->outputs.count = width;
    const Expr *apart = expr_call(arena, FN_IS_NULL, distance);
    const Expr *going = expr_call(arena, FN_GREATER, busy, expr_int(arena, PHASE_OLD));
    const Expr *far_end =
        expr_and(arena, is_value(arena, search->backward, 1), is_value(arena, hops, 0));
    round->where = expr_if(arena, apart, going, far_end);
    const Expr *phase =
        expr_if(arena, next, expr_int(arena, PHASE_NEW), expr_int(arena, PHASE_OLD));
    phase = expr_if(arena, apart, phase, expr_int(arena, PHASE_LAST));
    select_set_column(round, search->phase, expr_cast(arena, phase, BIGINT));
    select_set_column(round, hops,
                      expr_cast(arena, expr_call(arena, FN_COALESCE, distance, hops), BIGINT));
    return round;
}
