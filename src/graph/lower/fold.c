/* Folds values along a path. Each event gives a term, and a loop gives the column in which it has
 * folded its repetitions, so unrolled and recursive quantifiers need no separate rules. */
#include "graph/lower/loop.h"
#include "graph/lower/stage.h"

static const char *const fold_names[] = {
    [FOLD_LENGTH] = "hops", [FOLD_COST] = "cost",        [FOLD_BINDINGS] = "bindings",
    [FOLD_COUNT] = "count", [FOLD_TOTAL] = "total",      [FOLD_STEPS] = "steps",
    [FOLD_EDGES] = "edges", [FOLD_HEADS] = "heads",      [FOLD_TAILS] = "tails",
    [FOLD_TRACE] = "trace", [FOLD_LIST] = "list",        [FOLD_SEEN] = "seen",
    [FOLD_LEAST] = "least", [FOLD_GREATEST] = "greatest"};

/* The terms of one fold over some events. */
typedef struct Folding {
    Place at;
    Fold fold;
    ExprList terms;
    ExprList values; /* Of the aggregate's argument so far, for DISTINCT. */
    bool marked;     /* FOLD_TRACE has marked the vertex at which it stands. */
} Folding;

static const Expr *extreme(Arena *arena, Function function, ExprList terms)
{
    if (terms.count < 2)
        return terms.count ? terms.items[0] : expr_null(arena, type_of(TYPE_UNKNOWN));
    /* LEAST and GREATEST are NULL on a NULL, so any other term stands in for one. */
    const Expr *any = expr_apply(arena, FN_COALESCE, terms.items, terms.count);
    ExprList filled = {0};
    for (size_t i = 0; i < terms.count; i++)
        vec_push(arena, &filled, i ? expr_call(arena, FN_COALESCE, terms.items[i], any) : any);
    return expr_apply(arena, function, filled.items, filled.count);
}

static const Expr *combine(Arena *arena, FoldKind kind, ExprList terms)
{
    if (kind <= FOLD_TOTAL)
        return build_sum(arena, terms);
    if (kind <= FOLD_SEEN)
        return build_text(arena, terms);
    return extreme(arena, kind == FOLD_LEAST ? FN_LEAST : FN_GREATEST, terms);
}

const Expr *element_entry(Place at, const Element *element)
{
    Arena *arena = at.lowering->arena;
    const Expr *word = element_word(at, element);
    return build_text(arena, EXPRS(word, expr_text(arena, " ")));
}

/* A self-loop is one step, whichever way the pattern reads it. */
static const Expr *step_direction(Place at, const Element *edge)
{
    const Expr *forward = element_value(at, edge, field_of(FIELD_FORWARD));
    if (edge->direction != DIRECTION_LEFT)
        return forward;
    const Expr *same = elements_same(at, edge->ends[LEFT], edge->ends[RIGHT]);
    return same->kind == EXPR_LITERAL
               ? forward
               : expr_if(at.lowering->arena, same, expr_int(at.lowering->arena, 1), forward);
}

static const Expr *step_of(Place at, const Element *element)
{
    Arena *arena = at.lowering->arena;
    ExprList numbers = {0}, pieces = {0};
    element_identity(at, element, &numbers);
    if (element->is_edge)
        vec_push(arena, &numbers, step_direction(at, element));
    for (size_t i = 0; i < 2 * numbers.count; i++)
        vec_push(arena, &pieces, i % 2 ? expr_text(arena, ",") : numbers.items[i / 2]);
    return build_text(arena, pieces);
}

static const Expr *edge_term(Folding *folding, const Element *edge)
{
    Place at = folding->at;
    Arena *arena = at.lowering->arena;
    folding->marked = false;
    switch (folding->fold.kind) {
    case FOLD_LENGTH:
        return expr_int(arena, 1);
    case FOLD_STEPS:
        vec_push(arena, &folding->terms, step_of(at, edge));
        return step_of(at, edge->ends[RIGHT]);
    case FOLD_EDGES:
        return element_entry(at, edge);
    case FOLD_HEADS:
        return element_entry(at, edge->ends[RIGHT]);
    case FOLD_TAILS:
        return element_entry(at, edge->ends[LEFT]);
    case FOLD_TRACE:
        return expr_text(arena, ".");
    default:
        return NULL;
    }
}

/* The check is part of the value, so that an engine cannot apply it to edges that no match meets.
 */
static const Expr *cost_term(Place at, const Expr *written)
{
    Arena *arena = at.lowering->arena;
    const Expr *cost = expr_widened(arena, lower_expr(at, written));
    const Expr *zero = expr_int(arena, 0);
    const Expr *bad =
        expr_or(arena, expr_call(arena, FN_IS_NULL, cost), expr_call(arena, FN_LESS, cost, zero));
    const Expr *check =
        expr_call(arena, FN_FAIL, bad, expr_text(arena, "a COST is NULL or negative"));
    return expr_if(arena, check, zero, cost);
}

static const Expr *bracketed(Arena *arena, const Expr *value)
{
    static const char *const escapes[][2] = {{"~", "~~"}, {"<", "~("}, {">", "~)"}};
    const Expr *text = build_text(arena, EXPRS(value));
    for (size_t i = 0; !type_is_numeric(value->type) && i < COUNT_OF(escapes); i++)
        text = expr_call(arena, FN_REPLACE, text, expr_text(arena, escapes[i][0]),
                         expr_text(arena, escapes[i][1]));
    return build_text(arena, EXPRS(expr_text(arena, "<"), text, expr_text(arena, ">")));
}

/* NULL if an earlier repetition, unrolled or of the loop, had the same value. */
static const Expr *unless_seen(Folding *folding, const Expr *value)
{
    Lowering *lowering = folding->at.lowering;
    Arena *arena = lowering->arena;
    const Expr *seen = NULL;
    for (size_t i = 0; i < folding->values.count; i++)
        seen = expr_or(arena, seen, expr_call(arena, FN_EQUAL, value, folding->values.items[i]));
    vec_push(arena, &folding->values, value);
    if (folding->at.shape->parent) {
        Fold all = {FOLD_SEEN, folding->fold.subject, folding->fold.aggregate};
        const Expr *values = fold_loop(lowering, folding->at.block->input, all);
        seen = expr_call(arena, FN_CONTAINS, values, bracketed(arena, value));
    }
    return seen ? expr_if(arena, seen, expr_null(arena, value->type), value) : value;
}

static const Expr *aggregate_term(Folding *folding)
{
    Arena *arena = folding->at.lowering->arena;
    const Expr *aggregate = folding->fold.aggregate;
    const Expr *value = lower_expr(folding->at, aggregate->args[0]);
    if (expr_options(aggregate).distinct && folding->fold.kind < FOLD_SEEN)
        value = unless_seen(folding, value);
    switch (folding->fold.kind) {
    case FOLD_COUNT:
        return expr_if(arena, expr_call(arena, FN_IS_NULL, value), expr_int(arena, 0),
                       expr_int(arena, 1));
    case FOLD_TOTAL:
        return expr_call(arena, FN_COALESCE, expr_widened(arena, value), expr_int(arena, 0));
    case FOLD_LIST:
        value = build_text(arena, EXPRS(aggregate->args[aggregate->count - 1], value));
        return expr_call(arena, FN_COALESCE, value, expr_text(arena, ""));
    case FOLD_SEEN:
        return expr_call(arena, FN_COALESCE, bracketed(arena, value), expr_text(arena, ""));
    default:
        return value;
    }
}

static const Expr *subject_term(Folding *folding, const Event *event)
{
    Arena *arena = folding->at.lowering->arena;
    if (folding->fold.kind == FOLD_TRACE) {
        bool marked = folding->marked;
        folding->marked = true;
        return marked && event->again ? NULL : expr_text(arena, "x");
    }
    if (event->again)
        return NULL;
    return folding->fold.aggregate ? aggregate_term(folding) : expr_int(arena, 1);
}

static bool loop_has_subject(const Repetition *repetition, const void *subject)
{
    for (size_t b = 0; b < repetition->bodies.count; b++)
        for (size_t i = 0; i < repetition->bodies.items[b]->events.count; i++)
            if (repetition->bodies.items[b]->events.items[i].subject == subject)
                return true;
    return false;
}

static const Expr *loop_term(Folding *folding, const Repetition *repetition)
{
    Fold fold = folding->fold;
    folding->marked = false;
    if (fold.subject && !loop_has_subject(repetition, fold.subject)) {
        if (fold.kind != FOLD_TRACE)
            return NULL;
        fold.subject = NULL;
    }
    return loop_fold(folding->at, repetition->loop, fold);
}

/* NULL if the event adds nothing. */
static const Expr *event_term(Folding *folding, const Event *event)
{
    FoldKind kind = folding->fold.kind;
    folding->at.round = event->round;
    switch (event->kind) {
    case EVENT_START:
        if (kind == FOLD_STEPS)
            return step_of(folding->at, event->element);
        return kind == FOLD_HEADS ? element_entry(folding->at, event->element) : NULL;
    case EVENT_EDGE:
        return edge_term(folding, event->element);
    case EVENT_LOOP:
        return loop_term(folding, event->repetition);
    case EVENT_COST:
        return kind == FOLD_COST ? cost_term(folding->at, event->cost) : NULL;
    default:
        return event->subject == folding->fold.subject ? subject_term(folding, event) : NULL;
    }
}

/* Without `path`, over all the shape's events. */
static ExprList fold_terms(Place at, const size_t *path, Fold fold)
{
    Folding folding = {.at = at, .fold = fold};
    for (size_t i = 0; i < at.shape->events.count && lowering_ok(at.lowering); i++) {
        const Event *event = &at.shape->events.items[i];
        const Expr *term = !path || event->path == *path ? event_term(&folding, event) : NULL;
        if (term)
            vec_push(at.lowering->arena, &folding.terms, term);
    }
    return folding.terms;
}

static Type column_type(Lowering *lowering, Fold fold, ExprList added)
{
    if (fold.kind > FOLD_TOTAL && fold.kind <= FOLD_SEEN)
        return type_of(TYPE_TEXT);
    Type type = steady_type(added);
    if (fold.kind <= FOLD_TOTAL)
        return type_is_numeric(type) ? type : BIGINT;
    if (type.kind == TYPE_UNKNOWN || !type_survives_cast(type) ||
        !type_survives_cast(fold.aggregate->args[0]->type))
        diag_hint(lowering->cx,
                  diag_error(lowering->cx, "UNSUPPORTED", lowering->match->span,
                             "MIN and MAX along a long path need exact numbers, doubles, text, "
                             "dates, or times to the microsecond"),
                  "CAST the argument to one of those types");
    return type;
}

const Expr *fold_loop(Lowering *lowering, Loop *loop, Fold fold)
{
    Arena *arena = lowering->arena;
    for (size_t i = 0; i < loop->folds.count; i++) {
        FoldColumn known = loop->folds.items[i];
        if (known.fold.kind == fold.kind && known.fold.subject == fold.subject &&
            known.fold.aggregate == fold.aggregate)
            return known.column;
    }
    ExprList added = {0}, values = {0};
    for (size_t i = 0; i < loop->repetition->bodies.count; i++) {
        Place body = place_in(lowering, loop->repetition->bodies.items[i]);
        vec_push(arena, &added, combine(arena, fold.kind, fold_terms(body, NULL, fold)));
    }
    const Expr *column = union_declare(lowering, loop->all, fold_names[fold.kind],
                                       column_type(lowering, fold, added));
    vec_push(arena, &loop->folds, (FoldColumn){fold, column});
    vec_push(arena, &values, combine(arena, fold.kind, (ExprList){0}));
    for (size_t i = 0; i < added.count; i++)
        vec_push(arena, &values,
                 combine(arena, fold.kind,
                         loop->from == LEFT ? EXPRS(column, added.items[i])
                                            : EXPRS(added.items[i], column)));
    loop_define(lowering, loop, column, values);
    return column;
}

const Expr *loop_fold(Place at, Loop *loop, Fold fold)
{
    const Expr *column = fold_loop(at.lowering, loop, fold);
    if (at.block->input == loop)
        return column;
    return carry(at.lowering, at.block, loop->next, fold_names[fold.kind], column);
}

typedef struct PathFold {
    size_t path;
    Fold fold;
} PathFold;

static const Expr *read_fold(Place at, const void *data)
{
    return fold_path(at, ((const PathFold *)data)->path, ((const PathFold *)data)->fold);
}

const Expr *fold_stage(Lowering *lowering, Stage *stage, size_t path, FoldKind kind)
{
    return stage_column(lowering, stage, fold_names[kind], read_fold,
                        &(PathFold){path, {.kind = kind}});
}

const Expr *fold_path(Place at, size_t path, Fold fold)
{
    Stage *stage = stage_of_path(at.shape, path);
    if (stage)
        return stage_read(at, stage, fold_names[fold.kind], read_fold, &(PathFold){path, fold});
    return combine(at.lowering->arena, fold.kind, fold_terms(at, &path, fold));
}

static void add_trace(Place at, size_t path, const void *subject, bool single, ExprList *pieces)
{
    Arena *arena = at.lowering->arena;
    const Expr *trace = fold_path(at, path, (Fold){.kind = FOLD_TRACE, .subject = subject});
    /* A single variable on both sides of a loop of no repetitions stands there once. */
    if (single && trace->kind != EXPR_LITERAL)
        trace = expr_call(arena, FN_REPLACE, trace, expr_text(arena, "xx"), expr_text(arena, "x"));
    vec_push(arena, pieces, expr_text(arena, "|"));
    vec_push(arena, pieces, trace);
}

static void add_branch_traces(Place at, size_t path, const Part *part, ExprList *pieces)
{
    for (size_t i = 0; i < part->parts.count; i++) {
        if (part->kind == PATTERN_ALTERNATION)
            add_trace(at, path, part->parts.items[i], false, pieces);
        add_branch_traces(at, path, part->parts.items[i], pieces);
    }
}

static const Expr *read_signature(Place at, const void *path)
{
    return path_signature(at, *(const size_t *)path);
}

const Expr *path_signature(Place at, size_t path)
{
    Stage *stage = stage_of_path(at.shape, path);
    if (stage)
        return stage_read(at, stage, "signature", read_signature, &path);
    const Match *match = at.lowering->match;
    const Part *part = match->paths.items[path].part;
    ExprList pieces = {0};
    vec_push(at.lowering->arena, &pieces, fold_path(at, path, (Fold){.kind = FOLD_STEPS}));
    for (size_t i = 0; i < match->variables.count; i++) {
        const Variable *variable = match->variables.items[i];
        if (variable->name.text && part_declares(part, variable))
            add_trace(at, path, variable, !variable->is_group, &pieces);
    }
    add_branch_traces(at, path, part, &pieces);
    return build_text(at.lowering->arena, pieces);
}
