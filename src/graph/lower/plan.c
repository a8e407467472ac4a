/* Orders the joins of a shape. The engine may reorder those of one block, but not across a loop,
 * so a loop starts from the more selective of its ends, after every condition that can precede it.
 */
#include "graph/lower/plan.h"

typedef struct Prerequisites {
    Place at;
    const Repetition *repetition;
} Prerequisites;

static void place_operands(const Expr *expr, void *data)
{
    const Prerequisites *wanted = data;
    const Term *term = expr_term(expr);
    for (size_t i = 0;
         term && term->match == wanted->at.lowering->match && i < term->variables.count; i++)
        place_element(wanted->at, shape_find(wanted->at.shape, term->variables.items[i], 0));
}

static void prepare_aggregate(const Expr *expr, void *data)
{
    const Prerequisites *wanted = data;
    const Term *term = expr_term(expr);
    if (!term || !term->aggregate ||
        !part_declares(wanted->repetition->part, term->variables.items[0]))
        return;
    expr_visit_deep(term->aggregate, place_operands, data);
    /* The first of equal values is the one listed, so this fold cannot run backwards. */
    if (expr_is_call(term->aggregate, FN_LISTAGG) && expr_options(term->aggregate).distinct)
        place_element(wanted->at, wanted->repetition->ends[LEFT]);
}

/* Places all that the repetitions read from outside, even if it stands to their right. */
static void prepare_loop(Place at, const Repetition *repetition, size_t path)
{
    const Match *match = at.lowering->match;
    Prerequisites wanted = {at, repetition};
    part_visit_deep(repetition->part, place_operands, &wanted);
    match_visit_deep(match, prepare_aggregate, &wanted);
    /* A search that knows where it is going can stop there. */
    for (Side side = LEFT; side <= RIGHT; side++)
        if (match->paths.items[path].prefix.selector != SELECT_ALL &&
            element_selectivity(at, repetition->ends[side]) == PINNED)
            place_element(at, repetition->ends[side]);
    apply_conditions(at, false);
}

Block *block_after(Lowering *lowering, Loop *loop)
{
    Block *block = arena_new(lowering->arena, Block);
    if (!block)
        return NULL;
    *block = (Block){.input = loop, .depth = loop->anchor->depth + 1};
    select_add_from(lowering->arena, &block->select, from_cte(loop->all->alias, loop->all->alias));
    return block;
}

/* Only a guess, since a key need not be unique. */
static bool starts_from_one_row(Place at)
{
    for (size_t i = 0; i < at.shape->elements.count; i++) {
        const Element *element = at.shape->elements.items[i];
        if (element->home && (element->is_edge || element_selectivity(at, element) != PINNED))
            return false;
    }
    return !at.block->input && !at.lowering->domain.name;
}

static Loop *open_loop(Place at, Repetition *repetition)
{
    Lowering *lowering = at.lowering;
    Loop *loop = arena_new(lowering->arena, Loop);
    Union *all = union_new(lowering, "walks");
    if (!loop || !all)
        return NULL;
    Side from = repetition->ends[LEFT]->home ? LEFT : RIGHT;
    *loop = (Loop){.repetition = repetition,
                   .from = from,
                   .anchor = at.block,
                   .all = all,
                   .tables = repetition->ends[from]->tables,
                   .far_end_known = repetition->ends[!from]->home != NULL,
                   .starts_once = starts_from_one_row(at)};
    vec_push(lowering->arena, &all->branches, &at.block->select);
    for (size_t i = 0; i < repetition->bodies.count; i++) {
        Shape *body = repetition->bodies.items[i];
        if (!(body->block = block_after(lowering, loop)))
            return NULL;
        vec_push(lowering->arena, &all->branches, &body->block->select);
        loop->tables = tables_in_either(lowering->arena, loop->tables, body->ends[!from]->tables);
    }
    return lowering_ok(lowering) ? loop : NULL;
}

void plan_body(Lowering *lowering, Loop *loop, Shape *body, Side from)
{
    place_known(place_in(lowering, body), body->ends[from], (Origin){.loop = loop}, loop->tables);
    plan_shape(lowering, body);
    restrict_shape(lowering, body, (PathPrefix){0});
}

static void apply_bounds(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    const Part *part = loop->repetition->part;
    for (size_t i = 1; part->most != UNBOUNDED && i < loop->all->branches.count; i++)
        select_add_where(
            arena, loop->all->branches.items[i],
            expr_call(arena, FN_LESS, loop_count(lowering, loop), expr_int(arena, part->most)));
    if (part->least)
        select_add_where(arena, &loop->next->select,
                         expr_call(arena, FN_GREATER_EQUAL, loop_count(lowering, loop),
                                   expr_int(arena, part->least)));
}

static void place_loop(Lowering *lowering, Shape *shape, const Event *event)
{
    Repetition *repetition = event->repetition;
    if (!engine_can(lowering, CAN_RECURSE)) {
        diag_error(lowering->cx, "UNSUPPORTED", repetition->part->span,
                   "an unbounded quantifier needs recursive queries, which %s does not have",
                   dialect_name(lowering->statement->target.dialect));
        return;
    }
    prepare_loop(place_in(lowering, shape), repetition, event->path);
    Loop *loop = repetition->loop = open_loop(place_in(lowering, shape), repetition);
    Block *next = loop ? block_after(lowering, loop) : NULL;
    if (!next)
        return;
    shape->block = loop->next = next;
    for (size_t i = 0; i < repetition->bodies.count; i++)
        plan_body(lowering, loop, repetition->bodies.items[i], loop->from);
    loop_mark_planned(lowering, loop);
    if (lowering_ok(lowering))
        apply_bounds(lowering, loop);
    place_known(place_in(lowering, shape), repetition->ends[!loop->from], (Origin){.loop = loop},
                loop->tables);
    Place after = place_in(lowering, shape);
    if (repetition->is_open)
        require_here(after, build_not(lowering->arena, elements_same(after, repetition->ends[LEFT],
                                                                     repetition->ends[RIGHT])));
}

/* The edge or loop to join next: one with both ends placed, else an edge before a loop. */
static const Event *next_link(const Shape *shape)
{
    const Event *best = NULL;
    int best_score = 0;
    for (size_t i = 0; i < shape->events.count; i++) {
        const Event *event = &shape->events.items[i];
        bool is_edge = event->kind == EVENT_EDGE;
        if (is_edge ? event->element->home != NULL
                    : event->kind != EVENT_LOOP || event->repetition->loop)
            continue;
        Element *const *ends = is_edge ? event->element->ends : event->repetition->ends;
        int placed = (ends[LEFT]->home != NULL) + (ends[RIGHT]->home != NULL);
        int score = placed ? placed + 2 * is_edge : 0;
        if (score > best_score) {
            best = event;
            best_score = score;
        }
    }
    return best;
}

/* The most selective element that is left. For a vertex it is one of its edges if it has any,
 * whose foreign key may make the vertex's table needless. NULL if none is left. */
static Element *next_start(Place at)
{
    Element *best = NULL;
    Selectivity best_score = UNFILTERED;
    for (size_t i = 0; i < at.shape->elements.count; i++) {
        Element *element = at.shape->elements.items[i];
        Selectivity score = element->home ? UNFILTERED : element_selectivity(at, element);
        if (!element->home && (!best || score > best_score)) {
            best = element;
            best_score = score;
        }
    }
    for (size_t i = 0; best && !best->is_edge && i < at.shape->elements.count; i++) {
        Element *edge = at.shape->elements.items[i];
        if (edge->ends[LEFT] == best || edge->ends[RIGHT] == best)
            return edge;
    }
    return best;
}

/* A repeated vertex variable is one element, but a repeated edge variable is two that agree. */
static void equate_repeated_edges(Place at)
{
    for (size_t i = 0; i < at.shape->events.count; i++) {
        const Event *event = &at.shape->events.items[i];
        if (event->again && event->element->is_edge)
            require_here(at, elements_same(at, shape_find(at.shape, event->subject, event->round),
                                           event->element));
    }
}

void plan_shape(Lowering *lowering, Shape *shape)
{
    place_imports(lowering, shape);
    while (lowering_ok(lowering)) {
        const Event *link = next_link(shape);
        Element *element = link ? link->element : next_start(place_in(lowering, shape));
        if (link && element)
            merge_before(lowering, shape, element);
        if (element)
            place_element(place_in(lowering, shape), element);
        else if (link)
            place_loop(lowering, shape, link);
        else
            break;
    }
    if (!lowering_ok(lowering))
        return;
    apply_conditions(place_in(lowering, shape), true);
    equate_repeated_edges(place_in(lowering, shape));
}
