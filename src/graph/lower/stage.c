#include "graph/lower/stage.h"

#include "graph/lower/domain.h"
#include "graph/lower/plan.h"

Stage *stage_of_path(const Shape *shape, size_t path)
{
    for (size_t i = 0; i < shape->imports.count; i++) {
        Stage *stage = shape->imports.items[i];
        for (size_t p = 0; p < stage->paths.count; p++)
            if (stage->paths.items[p] == path)
                return stage;
        if (stage_of_path(stage->shapes.items[0], path))
            return stage;
    }
    return NULL;
}

const Expr *stage_column(Lowering *lowering, Stage *stage, const char *name, ShapeReader read,
                         const void *data)
{
    ExprList values = {0};
    for (size_t i = 0; i < stage->shapes.count && lowering_ok(lowering); i++)
        vec_push(lowering->arena, &values, read(place_in(lowering, stage->shapes.items[i]), data));
    if (!lowering_ok(lowering))
        return expr_null(lowering->arena, type_of(TYPE_UNKNOWN));
    return union_column(lowering, stage->all, name, values);
}

const Expr *stage_read(Place at, Stage *stage, const char *name, ShapeReader read, const void *data)
{
    return carry(at.lowering, at.block, NULL, name,
                 stage_column(at.lowering, stage, name, read, data));
}

static void plan_branch(Lowering *lowering, Stage *stage, Shape *shape, ExprList conditions)
{
    Arena *arena = lowering->arena;
    bool selective = stage->selector.selector != SELECT_ALL;
    if (!(shape->block = arena_new(arena, Block)))
        return;
    for (size_t i = 0; i < conditions.count; i++)
        vec_push(arena, &shape->conditions, (Condition){.expr = conditions.items[i]});
    if (lowering->match->different_edges && !selective)
        vec_push(arena, &shape->restrictions,
                 (Restriction){.mode = MODE_TRAIL, .to = shape->events.count});
    plan_shape(lowering, shape);
    restrict_shape(lowering, shape, stage->selector);
    /* Asked for before the search is set up, the domain's values are part of its context. */
    for (size_t i = 0; i < lowering->domain.outside.count; i++)
        domain_value(place_in(lowering, shape), lowering->domain.outside.items[i]);
    if (selective && lowering_ok(lowering))
        search_shape(lowering, shape, stage->paths.items[0]);
    vec_push(arena, &stage->all->branches, &shape->block->select);
}

typedef struct EndField {
    Side side;
    FieldKind kind;
} EndField;

static const Expr *read_end(Place at, const void *data)
{
    const EndField *wanted = data;
    return element_value(at, at.shape->ends[wanted->side], field_of(wanted->kind));
}

static void prepare_selector(Lowering *lowering, Stage *stage)
{
    static const char *const names[2][2] = {{"first_table", "first"}, {"last_table", "last"}};
    Arena *arena = lowering->arena;
    for (Side side = LEFT; side <= RIGHT; side++)
        for (FieldKind kind = FIELD_TABLE; kind <= FIELD_ID; kind++)
            vec_push(arena, &stage->endpoints,
                     stage_column(lowering, stage, names[side][kind], read_end,
                                  &(EndField){side, kind}));
    domain_columns(lowering, stage, &stage->endpoints);
    size_t path = stage->paths.items[0];
    if (stage->selector.selector == SELECT_CHEAPEST)
        vec_push(arena, &stage->rank, fold_stage(lowering, stage, path, FOLD_COST));
    vec_push(arena, &stage->rank, fold_stage(lowering, stage, path, FOLD_LENGTH));
}

/* Of every path in the stage's rows, imported ones too. */
static const Expr *read_signatures(Place at, const void *data)
{
    const Stage *stage = data;
    ExprList pieces = {0};
    for (size_t path = 0; path < at.lowering->match->paths.count; path++) {
        if (stage->selector.selector != SELECT_ALL && path != stage->paths.items[0])
            continue;
        vec_push(at.lowering->arena, &pieces, expr_text(at.lowering->arena, "/"));
        vec_push(at.lowering->arena, &pieces, path_signature(at, path));
    }
    return build_text(at.lowering->arena, pieces);
}

static bool may_hold_duplicates(const Match *match, const Stage *stage)
{
    PathPrefix prefix = stage->selector;
    if (prefix.selector != SELECT_ALL && prefix.selector != SELECT_GROUPS && prefix.count == 1)
        return false; /* The selector keeps one row anyway. */
    const Shape *shape = stage->shapes.items[0];
    if (stage->shapes.count == 1 && !shape->block->input)
        return false;
    for (size_t i = 0; i < stage->paths.count; i++)
        if (match->paths.items[stage->paths.items[i]].ambiguous)
            return true;
    return false;
}

Stage *stage_new(Lowering *lowering, StageRequest request)
{
    Arena *arena = lowering->arena;
    PathList paths = request.paths;
    Stage *stage = arena_new(arena, Stage);
    if (!stage || !(stage->all = union_new(lowering, "matches")))
        return NULL;
    stage->paths = paths;
    if (paths.count)
        stage->selector = lowering->match->paths.items[paths.items[0]].prefix;
    stage->shapes = expand_paths(lowering, paths);
    if (!stage->shapes.count) {
        /* A shape that binds nothing still gives each column its type. */
        vec_push(arena, &stage->shapes, shape_new(lowering));
        request.conditions = (ExprList){0};
        vec_push(arena, &request.conditions, expr_bool(false));
    }
    for (size_t i = 0; i < stage->shapes.count && lowering_ok(lowering); i++) {
        stage->shapes.items[i]->imports = request.imports;
        stage->shapes.items[i]->seed = request.seed;
        plan_branch(lowering, stage, stage->shapes.items[i], request.conditions);
    }
    if (!lowering_ok(lowering))
        return NULL;
    if (stage->selector.selector != SELECT_ALL &&
        !(stage->shapes.count == 1 && search_selects_alone(lowering, stage->shapes.items[0])))
        prepare_selector(lowering, stage);
    if (may_hold_duplicates(lowering->match, stage)) {
        vec_push(arena, &stage->signature,
                 stage_column(lowering, stage, "signature", read_signatures, stage));
        domain_columns(lowering, stage, &stage->signature);
    }
    return lowering_ok(lowering) ? stage : NULL;
}

/* Each row with `counter` at 0, and again with the next number for as long as `more` holds. */
static Select *count_up(Lowering *lowering, Select *rows, const char *alias, const Expr *counter,
                        const Expr *more)
{
    Arena *arena = lowering->arena;
    const char *name = fresh_name(lowering, "positions");
    Select *first = select_over(arena, rows, alias);
    select_add_output(arena, first, counter->column.name,
                      expr_cast(arena, expr_int(arena, 0), BIGINT));
    Select *next = select_over(arena, first, alias), *all = select_over(arena, first, alias);
    if (!next || !all)
        return NULL;
    next->from.items[0] = all->from.items[0] = from_cte(name, alias);
    next->where = more;
    select_set_column(
        next, counter,
        expr_cast(arena, expr_call(arena, FN_ADD, counter, expr_int(arena, 1)), BIGINT));
    select_add_cte(arena, &lowering->ctes,
                   (Cte){name, select_union_all(arena, first, next), .recursive = true});
    return all;
}

/* Steps through the edges of each row, and stops at one that occurs twice. */
static Select *drop_repeated_edges(Lowering *lowering, Stage *stage, Select *rows)
{
    Arena *arena = lowering->arena;
    const Expr *checked = union_declare(lowering, stage->all, "checked", BIGINT);
    const Expr *space = expr_text(arena, " ");
    const Expr *word = expr_call(arena, FN_SPLIT_PART, stage->edges, space,
                                 expr_call(arena, FN_ADD, checked, expr_int(arena, 1)));
    const Expr *entry = build_text(arena, EXPRS(word, space));
    const Expr *once = build_equal(arena, build_occurrences(arena, stage->edges, entry),
                                   expr_call(arena, FN_LENGTH, entry));
    rows = count_up(lowering, rows, stage->all->alias, checked,
                    expr_and(arena, expr_call(arena, FN_LESS, checked, stage->edge_count), once));
    select_add_where(arena, rows, build_equal(arena, checked, stage->edge_count));
    return rows;
}

static void finish_loops(Lowering *lowering, const Block *block)
{
    if (!block->input)
        return;
    finish_loops(lowering, block->input->anchor);
    loop_finish(lowering, block->input);
}

Select *stage_finish(Lowering *lowering, Stage *stage)
{
    Arena *arena = lowering->arena;
    const char *alias = stage->all->alias;
    for (size_t i = 0; i < stage->shapes.count && lowering_ok(lowering); i++)
        finish_loops(lowering, stage->shapes.items[i]->block);
    if (!lowering_ok(lowering))
        return NULL;
    Select *rows = union_select(lowering->arena, stage->all);
    if (stage->signature.count)
        rows = select_best(arena, rows, alias, FN_ROW_NUMBER, stage->signature, stage->rank, 1);
    if (stage->rank.count) /* Or there is no selector, or the search has done its work. */
        rows =
            select_best(arena, rows, alias,
                        stage->selector.selector == SELECT_GROUPS ? FN_DENSE_RANK : FN_ROW_NUMBER,
                        stage->endpoints, stage->rank, stage->selector.count);
    if (stage->edges)
        rows = drop_repeated_edges(lowering, stage, rows);
    if (stage->number) {
        rows = select_over(arena, rows, alias);
        select_add_output(arena, rows, stage->number->column.name,
                          over_window(arena, expr_apply(arena, FN_ROW_NUMBER, NULL, 0),
                                      (ExprList){0}, (ExprList){0}));
    }
    if (stage->row) {
        const Expr *next = expr_call(arena, FN_ADD, stage->row, expr_int(arena, 1));
        rows = count_up(lowering, rows, alias, stage->row,
                        expr_call(arena, FN_LESS, next, stage->row_count));
    }
    return rows;
}
