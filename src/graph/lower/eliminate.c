/* A search for engines that cannot rank within a recursion, but can subtract rows there. It goes
 * as in search.c, with a join in place of the ranking:
 *
 *   round = candidates EXCEPT the candidates that another of their context and state beats */
#include "graph/lower/loop.h"

static size_t count_quantifiers(const Part *part)
{
    size_t count = part->kind == PATTERN_REPEAT;
    for (size_t i = 0; i < part->parts.count; i++)
        count += count_quantifiers(part->parts.items[i]);
    return count;
}

/* ONE ROW PER and DIFFERENT EDGES step along the chosen paths by recursion. */
static bool has_one_recursion(const Lowering *lowering)
{
    const Match *match = lowering->match;
    size_t quantifiers = 0;
    for (size_t i = 0; i < match->paths.count; i++)
        quantifiers += count_quantifiers(match->paths.items[i].part);
    return match == lowering->statement->lone_match && quantifiers == 1 &&
           match->rows == PER_MATCH && !match->different_edges;
}

/* It can if
 *   1. the selector keeps one path,
 *   2. every column is of a type that EXCEPT can compare, and
 *   3. no other recursion can read this one. Spark would check it again there, once EXCEPT has
 *      become a join that it does not allow. */
bool search_can_eliminate(const Lowering *lowering, const Loop *loop)
{
    if (!engine_can(lowering, CAN_RECURSE_EXCEPT) || loop->search->ranking != FN_ROW_NUMBER ||
        loop->search->count != 1)
        return false;
    const Select *anchor = &loop->anchor->select;
    for (size_t i = 0; i < anchor->outputs.count; i++)
        if (anchor->outputs.items[i].expr->type.kind >= TYPE_JSON)
            return false;
    return has_one_recursion(lowering);
}

typedef struct Renaming {
    Arena *arena;
    const char *alias;
} Renaming;

static const Expr *rename_column(const Expr *expr, void *data)
{
    const Renaming *renaming = data;
    return expr->kind == EXPR_COLUMN
               ? expr_column(renaming->arena, renaming->alias, expr->column.name, expr->type)
               : NULL;
}

/* A value of the loop's rows, for the rows under another alias. */
static const Expr *value_in(Arena *arena, const char *alias, const Expr *value)
{
    return expr_rewrite(arena, value, rename_column, &(Renaming){arena, alias});
}

/* The rows of the round before, for as long as one of them is new. May return NULL.
 *
 * Spark takes the size of a join to be the product of its sides, and hands its estimate from round
 * to round. Without the LIMIT that number would double in length each time. */
static Select *old_rows(Lowering *lowering, const Loop *loop)
{
    Arena *arena = lowering->arena;
    const Expr *phase = loop->search->phase;
    Select *old = loop_reader(arena, loop, loop->all->alias);
    Select *busy = loop_reader(arena, loop, loop->all->alias);
    if (!old || !busy)
        return NULL;
    busy->outputs.count = 1;
    busy->where = build_equal(arena, phase, expr_int(arena, PHASE_NEW));
    busy->has_limit = true;
    busy->limit = 1;
    select_add_from(arena, old,
                    (FromItem){FROM_SELECT, fresh_name(lowering, "busy"), .select = busy});
    select_set_column(old, phase, expr_cast(arena, expr_int(arena, PHASE_OLD), BIGINT));
    return old;
}

/* The rank; then age, so that the search ends; then whatever rides along, to break a tie. */
static ExprList order_of_merit(Arena *arena, const Loop *loop)
{
    ExprList order = loop->search->rank, riders = {0};
    vec_unshare(arena, &order);
    vec_push(arena, &order, loop->search->phase);
    for (size_t i = loop->search->width; i < loop->anchor->select.outputs.count; i++) {
        const Expr *column = select_column(arena, &loop->anchor->select, loop->all->alias, i);
        const Expr *text = build_text(arena, EXPRS(column, expr_text(arena, ",")));
        vec_push(arena, &riders, expr_call(arena, FN_COALESCE, text, expr_text(arena, ";")));
    }
    if (riders.count)
        vec_push(arena, &order, build_text(arena, riders));
    return order;
}

/* May return NULL. */
static Select *beaten_rows(Lowering *lowering, const Loop *loop, const char *candidates)
{
    Arena *arena = lowering->arena;
    Select *beaten = loop_reader(arena, loop, candidates);
    if (!beaten)
        return NULL;
    FromItem rival = from_cte(candidates, fresh_name(lowering, "rival"));
    rival.join = JOIN_INNER;
    ExprList shared = search_partition(arena, loop->search);
    for (size_t i = 0; i < shared.count; i++) {
        const Expr *own = shared.items[i], *other = value_in(arena, rival.alias, own);
        if (own->kind != EXPR_LITERAL)
            rival.on = expr_and(arena, rival.on, expr_call(arena, FN_NOT_DISTINCT, own, other));
    }
    select_add_from(arena, beaten, rival);
    ExprList order = order_of_merit(arena, loop), rivals = {0};
    for (size_t i = 0; i < order.count; i++)
        vec_push(arena, &rivals, value_in(arena, rival.alias, order.items[i]));
    beaten->where = build_precedes(arena, rivals, order);
    return beaten;
}

Select *search_by_elimination(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const char *alias = loop->all->alias, *candidates = fresh_name(lowering, "candidates");
    Select *steps = loop_steps(arena, loop, alias, loop->anchor->select.outputs.count);
    Select *fresh = select_over(arena, steps, alias), *old = old_rows(lowering, loop);
    Select *round = select_union_all(arena, loop_reader(arena, loop, candidates),
                                     beaten_rows(lowering, loop, candidates));
    if (!fresh || !round || !lowering_ok(lowering))
        return NULL;
    fresh->distinct = true; /* Or each of several equal rows would be joined to all the others. */
    round->operation = SET_EXCEPT;
    select_add_cte(arena, round, (Cte){candidates, select_union_all(arena, old, fresh)});
    return select_union_all(arena, &loop->anchor->select, round);
}
