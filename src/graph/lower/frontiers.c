/* A breadth-first search with one row for each round: the last level, and all that has been
 * reached, are lists. Nothing is sorted, and an index on the edges serves each vertex of a level.
 *
 * A search from both ends has a second pair of lists. A round extends the near side, and then swaps
 * the two:
 *
 *     hops  backward  near    near_seen  far     far_seen
 *     0     0         {a}     {a}        {b}     {b}
 *     1     1         {b}     {b}        {c, d}  {a, c, d}
 *     2     0         {c, d}  {a, c, d}  {d, e}  {b, d, e}    d is in both: the distance is 2 */
#include "graph/lower/loop.h"

typedef struct Frontier {
    const Expr *level, *seen;
} Frontier;

typedef struct Frontiers {
    Lowering *lowering;
    Loop *loop;
    const Expr *vertex; /* The loop's column for the vertex reached. */
    const char *before; /* The alias of the row of the round before. */
    Frontier near, far; /* Its columns. */
} Frontiers;

/* They do if
 *   1. the search goes level by level, and knows a vertex by one number,
 *   2. it runs once: without an index, each run would read all the edges in each round, and
 *   3. it has no goal to stop at, or starts from there too. */
bool frontiers_fit(const Lowering *lowering, const Loop *loop)
{
    return engine_can(lowering, CAN_RECURSE_LATERAL) && search_goes_by_levels(loop) &&
           loop->reached.count == 1 && loop->starts_once &&
           (!loop->search->goal || loop->search->backward);
}

static const Expr *as_before(const Frontiers *search, const Expr *column)
{
    return expr_column(search->lowering->arena, search->before, column->column.name, column->type);
}

static Frontier add_frontier(const Frontiers *search, const char *name, Side side, bool is_seen)
{
    Arena *arena = search->lowering->arena;
    Select *anchor = &search->loop->anchor->select;
    const Expr *level =
        expr_call(arena, FN_LIST, loop_end(search->lowering, search->loop, 0, side));
    const Expr *none = expr_with_type(arena, expr_apply(arena, FN_LIST, NULL, 0), level->type);
    Frontier frontier;
    frontier.level = select_add_column(arena, anchor, search->before, name, level);
    frontier.seen = select_add_column(arena, anchor, search->before,
                                      text_format(arena, "%s_seen", name), is_seen ? level : none);
    return frontier;
}

/* If a step must be made, the first vertex can still be reached. */
static Frontier first_frontier(const Frontiers *search)
{
    const Loop *loop = search->loop;
    return add_frontier(search, "near", loop->from, loop->repetition->part->least == 0);
}

/* A row for each vertex of a list. */
static FromItem vertices_in(const Frontiers *search, const Expr *list, const char *alias)
{
    FromItem item = {FROM_UNNEST, alias, .lateral = true, .expr = list};
    vec_push(search->lowering->arena, &item.columns, search->vertex->column.name);
    return item;
}

/* The same as a select. May return NULL. */
static Select *vertices_of(const Frontiers *search, const Expr *list)
{
    Arena *arena = search->lowering->arena;
    const Expr *vertex = search->vertex;
    Select *select = select_new(arena);
    select_add_from(arena, select, vertices_in(search, list, vertex->column.table));
    select_add_output(arena, select, vertex->column.name, vertex);
    return select;
}

static Select *combined(Arena *arena, SetOperation operation, Select *first, Select *second)
{
    Select *both = select_union_all(arena, first, second);
    if (both)
        both->operation = operation;
    return both;
}

/* Within a step, the loop's alias is that of the near level, and names only the vertex. */
static const Expr *read_before(const Expr *expr, void *data)
{
    const Frontiers *search = data;
    const Loop *loop = search->loop;
    bool moves = expr->kind == EXPR_COLUMN && text_equal(expr->column.table, loop->all->alias) &&
                 !text_equal(expr->column.name, search->vertex->column.name);
    return moves ? as_before(search, expr) : NULL;
}

static void read_before_at(const Expr **slot, void *search)
{
    *slot = expr_rewrite(((Frontiers *)search)->lowering->arena, *slot, read_before, search);
}

static void read_before_in(Select *select, void *search)
{
    select_each_expr(select, read_before_at, search);
    select_each_child(select, read_before_in, search);
}

/* The vertices to which a step leads from the near level. May return NULL. */
static Select *step_from_level(Frontiers *search, const Select *body)
{
    const char *vertex = search->vertex->column.name;
    Select *step = select_clone(search->lowering->arena, body);
    if (!step)
        return NULL;
    step->from.items[0] = vertices_in(search, search->near.level, search->loop->all->alias);
    for (size_t i = step->outputs.count; i-- > 0;)
        if (!text_equal(step->outputs.items[i].name, vertex))
            vec_remove(&step->outputs, i);
    read_before_in(step, search);
    return step;
}

/* Joins the next level of the near side, and returns it: NULL in a row where it is empty. */
static const Expr *join_next_level(Frontiers *search, Select *round)
{
    Lowering *lowering = search->lowering;
    Arena *arena = lowering->arena;
    const Union *all = search->loop->all;
    Union steps = {0};
    for (size_t i = 1; i < all->branches.count; i++)
        vec_push(arena, &steps.branches, step_from_level(search, all->branches.items[i]));
    Select *fresh = combined(arena, SET_EXCEPT, union_select(arena, &steps),
                             vertices_of(search, search->near.seen));
    Select *gathered = select_new(arena);
    const char *alias = fresh_name(lowering, "next");
    select_add_from(arena, gathered, (FromItem){FROM_SELECT, all->alias, .select = fresh});
    select_add_from(arena, round,
                    (FromItem){FROM_SELECT, alias, .lateral = true, .select = gathered});
    return select_add_column(arena, gathered, alias, "level",
                             expr_call(arena, FN_LIST_OF, search->vertex));
}

/* The recursive branch, which reads the CTE `name`. May return NULL. */
static Select *next_round(Frontiers *search, const char *name, Frontier *extended)
{
    Arena *arena = search->lowering->arena;
    const Expr *hops = search->loop->search->rank.items[0];
    Select *round = select_over(arena, &search->loop->anchor->select, search->before);
    if (!round || !lowering_ok(search->lowering))
        return NULL;
    round->from.items[0] = from_cte(name, search->before);
    extended->level = join_next_level(search, round);
    extended->seen = expr_call(arena, FN_LIST_CONCAT, search->near.seen, extended->level);
    round->where = expr_call(arena, FN_IS_NOT_NULL, extended->level);
    select_set_column(round, hops,
                      expr_call(arena, FN_ADD, as_before(search, hops), expr_int(arena, 1)));
    return arena_failed(arena) ? NULL : round;
}

static void set_frontier(Select *round, Frontier columns, Frontier values)
{
    select_set_column(round, columns.level, values.level);
    select_set_column(round, columns.seen, values.seen);
}

/* The rounds are a CTE of their own, and the loop has a row for each vertex of each level. */
static Select *from_one_end(Frontiers *search)
{
    Lowering *lowering = search->lowering;
    Arena *arena = lowering->arena;
    const Loop *loop = search->loop;
    const char *name = fresh_name(lowering, "levels");
    Select *rows = select_over(arena, &loop->anchor->select, search->before);
    search->near = first_frontier(search);
    Frontier extended;
    Select *round = next_round(search, name, &extended);

    if (!round || !rows)
        return NULL;
    set_frontier(round, search->near, extended);
    select_add_cte(
        arena, &lowering->ctes,
        (Cte){name, select_union_all(arena, &loop->anchor->select, round), .recursive = true});

    rows->from.items[0] = from_cte(name, search->before);
    select_add_from(arena, rows, vertices_in(search, search->near.level, loop->all->alias));
    select_set_column(rows, search->vertex, search->vertex);
    return rows;
}

static const Expr *phase_of(Arena *arena, const Expr *has_met)
{
    return expr_if(arena, has_met, expr_int(arena, PHASE_LAST), expr_int(arena, PHASE_NEW));
}

/* Every row stands at the far end, since only the one in which the sides meet is read. */
static Select *from_both_ends(Frontiers *search)
{
    Lowering *lowering = search->lowering;
    Arena *arena = lowering->arena;
    const Loop *loop = search->loop;
    const Expr *phase = loop->search->phase, *backward = loop->search->backward;
    const Expr *from = loop_end(lowering, loop, 0, loop->from);
    const Expr *to = loop_end(lowering, loop, 0, !loop->from);
    Select *anchor = &loop->anchor->select;
    select_set_column(anchor, search->vertex, to);
    if (loop->repetition->part->least == 0)
        select_set_column(anchor, phase, phase_of(arena, build_equal(arena, from, to)));
    search->near = first_frontier(search);
    search->far = add_frontier(search, "far", !loop->from, true);

    Frontier extended;
    Select *round = next_round(search, loop->all->alias, &extended);
    if (!round)
        return NULL;
    Select *shared = combined(arena, SET_INTERSECT, vertices_of(search, extended.level),
                              vertices_of(search, search->far.level));
    if (arena_failed(arena))
        return NULL;
    select_set_column(round, phase,
                      phase_of(arena, expr_subquery(arena, SUBQUERY_EXISTS, shared, NULL)));
    select_set_column(
        round, backward,
        expr_call(arena, FN_SUBTRACT, expr_int(arena, 1), as_before(search, backward)));
    set_frontier(round, search->near, search->far);
    set_frontier(round, search->far, extended);
    return select_union_all(arena, anchor, round);
}

Select *search_by_frontiers(Lowering *lowering, Loop *loop)
{
    Frontiers search = {lowering, loop, loop->reached.items[0].value,
                        fresh_name(lowering, "before")};
    return loop->search->backward ? from_both_ends(&search) : from_one_end(&search);
}
