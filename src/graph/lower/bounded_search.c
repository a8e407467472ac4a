/* A search for engines that cannot rank within a recursion.
 *
 * With UNION in a recursion, lengths are found first, in time that is polynomial: which vertices
 * can be reached; at which lengths, up to a bound that their number gives; and which of those
 * lengths are the best. The loop then makes only walks that are at a best length all along.
 *
 * With only UNION ALL, or by cost, a walk is cut off when it has come to a vertex too often, or
 * when shorter ones, which rounds.c finds, beat it. */
#include "graph/lower/loop.h"

/* A walk that comes to one vertex more than k times, once it has its least repetitions, has k
 * shortcuts, and so is not among the best k. */
static void limit_visits(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const Repetition *repetition = loop->repetition;
    int64_t count = loop->search->count;
    const Expr *nothing = expr_text(arena, "");
    const Expr *visits = union_declare(lowering, loop->all, "visits", type_of(TYPE_TEXT));
    Place anchor = {lowering, NULL, loop->anchor, 0};
    ExprList values = {0};
    vec_push(arena, &values,
             repetition->part->least ? nothing
                                     : element_entry(anchor, repetition->ends[loop->from]));
    for (size_t i = 0; i < repetition->bodies.count; i++) {
        const Shape *body = repetition->bodies.items[i];
        const Expr *entry = element_entry(place_in(lowering, body), body->ends[!loop->from]);
        const Expr *room = expr_call(arena, FN_MULTIPLY, expr_call(arena, FN_LENGTH, entry),
                                     expr_int(arena, count));
        select_add_where(
            arena, &body->block->select,
            count == 1 ? build_not(arena, expr_call(arena, FN_CONTAINS, visits, entry))
                       : expr_call(arena, FN_LESS, build_occurrences(arena, visits, entry), room));
        const Expr *counts = loop_has_enough(lowering, loop, 1);
        if (counts != expr_bool(true))
            entry = expr_if(arena, counts, entry, nothing);
        vec_push(arena, &values, build_text(arena, EXPRS(visits, entry)));
    }
    loop_define(lowering, loop, visits, values);
}

/* A copy of the loop as a CTE without duplicates, and with only the columns that the search needs.
 * May return NULL. */
static Select *add_outline(Lowering *lowering, const Loop *loop, const char *name)
{
    Select *outline = select_clone(lowering->arena, union_select(lowering->arena, loop->all));
    if (!outline)
        return NULL;
    outline->operation = SET_UNION;
    for (size_t i = 0; i < outline->branches.count; i++) {
        outline->branches.items[i]->outputs.count = loop->search->width;
        if (i > 0)
            outline->branches.items[i]->from.items[0].table.name = name;
    }
    select_add_cte(lowering->arena, &lowering->ctes, (Cte){name, outline, .recursive = true});
    return outline;
}

/* The most repetitions that one of the best walks can have, by the argument of limit_visits(). */
static const Expr *most_repetitions(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const char *name = fresh_name(lowering, "reached"), *alias = loop->all->alias;
    Select *reached = add_outline(lowering, loop, name), *vertices = select_new(arena);
    Select *counted = select_new(arena);
    const Expr *zero = expr_cast(arena, expr_int(arena, 0), BIGINT);
    if (!reached || !vertices || !counted)
        return zero;
    for (size_t i = 0; i < reached->branches.count; i++) {
        select_set_column(reached->branches.items[i], loop->search->rank.items[0], zero);
        select_set_column(reached->branches.items[i], loop_count(lowering, loop), zero);
    }
    vertices->distinct = true;
    select_add_from(arena, vertices, from_cte(name, alias));
    for (FieldKind kind = FIELD_TABLE; kind <= FIELD_ID; kind++)
        select_add_output(arena, vertices, name_of_field(field_of(kind)),
                          loop_reached(lowering, loop, NULL, field_of(kind)));
    select_add_from(arena, counted, (FromItem){FROM_SELECT, name, .select = vertices});
    select_add_output(arena, counted, "count", expr_apply(arena, FN_COUNT, NULL, 0));
    const Expr *visits = expr_call(arena, FN_MULTIPLY, expr_int(arena, loop->search->count),
                                   expr_subquery(arena, SUBQUERY_SCALAR, counted, NULL));
    return build_sum(arena, EXPRS(visits, expr_int(arena, loop->repetition->part->least)));
}

/* Each length at which each vertex is reached, as far as it can matter. May return NULL. */
static Select *all_lengths(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const Expr *most = most_repetitions(lowering, loop);
    const char *name = fresh_name(lowering, "lengths");
    Select *lengths = add_outline(lowering, loop, name);
    for (size_t i = 1; lengths && i < lengths->branches.count; i++)
        select_add_where(arena, lengths->branches.items[i],
                         expr_call(arena, FN_LESS, loop_count(lowering, loop), most));
    Select *all = select_over(arena, lengths, loop->all->alias);
    if (all)
        all->from.items[0] = from_cte(name, loop->all->alias);
    return all;
}

void keep_to_best_lengths(Lowering *lowering, Loop *loop, Select *lengths)
{
    Arena *arena = lowering->arena;
    const Search *search = loop->search;
    const char *best = fresh_name(lowering, "best");
    lengths = select_best(arena, lengths, loop->all->alias, FN_DENSE_RANK,
                          search_partition(arena, search), search->rank, search->count);
    select_add_cte(arena, &lowering->ctes, (Cte){.name = best, .select = lengths});
    for (size_t i = 1; i < loop->all->branches.count && lowering_ok(lowering); i++) {
        Select *step = loop->all->branches.items[i];
        FromItem item = from_cte(best, best);
        item.join = JOIN_INNER;
        for (size_t c = 0; c < loop->search->width; c++) {
            Output output = step->outputs.items[c];
            const Expr *column = expr_column(arena, best, output.name, output.expr->type);
            item.on =
                expr_and(arena, item.on, expr_call(arena, FN_NOT_DISTINCT, column, output.expr));
        }
        select_add_from(arena, step, item);
    }
}

static const Expr *value_after_step(const Expr *expr, void *data)
{
    const Select *step = data;
    for (size_t i = 0; expr->kind == EXPR_COLUMN && i < step->outputs.count; i++)
        if (text_equal(step->outputs.items[i].name, expr->column.name))
            return step->outputs.items[i].expr;
    return NULL;
}

/* One row for each state that short walks reach at as many ranks as the selector keeps: the worst
 * of those. Its columns are the values of `keys`. May return NULL. */
static Select *worst_kept(Arena *arena, const Loop *loop, Select *walks, ExprList keys)
{
    const Search *search = loop->search;
    Select *worst = select_best(arena, walks, loop->all->alias, FN_DENSE_RANK,
                                search_partition(arena, search), search->rank, search->count);
    if (!worst || arena_failed(arena))
        return NULL;
    worst->where = expr_apply(arena, FN_EQUAL, worst->where->args, 2);
    worst->distinct = true;
    worst->outputs.count = 0;
    for (size_t i = 0; i < keys.count; i++)
        select_add_output(arena, worst, text_format(arena, "key_%zu", i + 1), keys.items[i]);
    return worst;
}

/* Cuts off a walk that enough short ones beat. */
static void keep_to_known_ranks(Lowering *lowering, Loop *loop, Select *walks)
{
    Arena *arena = lowering->arena;
    ExprList keys = search_partition(arena, loop->search), rank = loop->search->rank;
    size_t first_rank = keys.count;
    for (size_t i = 0; i < rank.count; i++)
        vec_push(arena, &keys, rank.items[i]);
    const char *name = fresh_name(lowering, "worst");
    Select *worst = worst_kept(arena, loop, walks, keys);
    select_add_cte(arena, &lowering->ctes, (Cte){.name = name, .select = worst});
    for (size_t i = 1; i < loop->all->branches.count && lowering_ok(lowering); i++) {
        Select *step = loop->all->branches.items[i];
        FromItem item = from_cte(name, name);
        item.join = JOIN_LEFT;
        ExprList own_rank = {0}, known_rank = {0};
        for (size_t k = 0; k < keys.count; k++) {
            const Expr *own = expr_rewrite(arena, keys.items[k], value_after_step, step);
            const Expr *known = select_column(arena, worst, name, k);
            if (k < first_rank) {
                item.on = expr_and(arena, item.on, expr_call(arena, FN_NOT_DISTINCT, known, own));
            } else {
                vec_push(arena, &own_rank, own);
                vec_push(arena, &known_rank, known);
            }
        }
        const Expr *is_worse = build_precedes(arena, known_rank, own_rank);
        select_add_from(arena, step, item);
        select_add_where(
            arena, step,
            build_not(arena, expr_call(arena, FN_COALESCE, is_worse, expr_bool(false))));
    }
}

bool search_finds_lengths(const Lowering *lowering, const Loop *loop)
{
    return loop->search->rank.count == 1 && engine_can(lowering, CAN_RECURSE_DISTINCT);
}

Select *bounded_search(Lowering *lowering, Loop *loop)
{
    bool by_lengths = search_finds_lengths(lowering, loop);
    Select *short_walks = by_lengths ? NULL : ranks_of_short_walks(lowering, loop);
    if (short_walks)
        keep_to_known_ranks(lowering, loop, short_walks);
    if (by_lengths)
        keep_to_best_lengths(lowering, loop, all_lengths(lowering, loop));
    else
        limit_visits(lowering, loop);
    Select *rows = lowering_ok(lowering) ? union_select(lowering->arena, loop->all) : NULL;
    if (rows && by_lengths && search_is_for_distance(loop))
        rows->operation = SET_UNION;
    return rows;
}
