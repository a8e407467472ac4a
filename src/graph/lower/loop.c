/* The columns of a loop. Each has a type that the first rows fix and that later rows keep. */
#include "graph/lower/plan.h"

enum { WIDEST_DECIMAL = 38, UNKNOWN_SCALE = WIDEST_DECIMAL + 1 };

/* No cast gives such a type on every engine. */
static bool is_wide_integer(Type type)
{
    return type.kind == TYPE_INTEGER && type.precision > 64;
}

/* Digits after the point of an exact number. */
static unsigned scale_of(const Expr *expr)
{
    if (expr->type.kind != TYPE_DECIMAL)
        return 0;
    bool is_product = expr_is_call(expr, FN_MULTIPLY);
    if (expr->type.precision)
        return expr->type.scale;
    if (!expr->count || expr->kind == EXPR_CAST || expr_is_call(expr, FN_POWER))
        return UNKNOWN_SCALE;
    unsigned scale = 0;
    for (size_t i = 0; i < expr->count; i++) {
        unsigned next = scale_of(expr->args[i]);
        scale = is_product ? scale + next : next > scale ? next : scale;
    }
    return scale < UNKNOWN_SCALE ? scale : UNKNOWN_SCALE;
}

Type steady_type(ExprList values)
{
    Type type = type_of(TYPE_UNKNOWN);
    unsigned scale = 0;
    for (size_t i = 0; i < values.count; i++) {
        type = type_common(type, values.items[i]->type);
        if (scale_of(values.items[i]) > scale)
            scale = scale_of(values.items[i]);
    }
    if (type.kind == TYPE_INTEGER)
        return is_wide_integer(type) ? type_decimal(WIDEST_DECIMAL, 0) : BIGINT;
    if (type.kind == TYPE_DECIMAL)
        return scale < UNKNOWN_SCALE ? type_decimal(WIDEST_DECIMAL, scale) : type_of(TYPE_DECIMAL);
    return type_is_numeric(type) ? (Type){.kind = TYPE_FLOAT, .precision = 64} : type;
}

const Expr *steady_value(Arena *arena, const Expr *value, Type type)
{
    /* A column of text may have a length that later rows exceed. */
    bool settled =
        value->kind == EXPR_COLUMN && type_equal(value->type, type) && type.kind != TYPE_TEXT;
    bool castable = type.kind != TYPE_UNKNOWN && type.kind < TYPE_JSON && !is_wide_integer(type);
    return settled || !castable ? value : expr_cast(arena, value, type);
}

void loop_define(Lowering *lowering, Loop *loop, const Expr *column, ExprList values)
{
    for (size_t i = 0; i < values.count; i++)
        values.items[i] = steady_value(lowering->arena, values.items[i], column->type);
    union_define(lowering, loop->all, column, values);
}

static const Expr *carry_through(Lowering *lowering, Loop *loop, const char *name,
                                 const Expr *value)
{
    for (size_t i = 0; i < loop->carried.count; i++)
        if (expr_equal(loop->carried.items[i].value, value))
            return loop->carried.items[i].column;
    const Expr *column = union_declare(lowering, loop->all, name, value->type);
    ExprList values = {0};
    for (size_t i = 0; i < loop->all->branches.count; i++)
        vec_push(lowering->arena, &values, i == 0 ? value : column);
    union_define(lowering, loop->all, column, values);
    vec_push(lowering->arena, &loop->carried, (Carried){value, column});
    return column;
}

const Expr *carry(Lowering *lowering, const Block *block, const Block *home, const char *name,
                  const Expr *value)
{
    if (block == home || !block->input || value->kind == EXPR_LITERAL)
        return value;
    Loop *loop = block->input;
    return carry_through(lowering, loop, name, carry(lowering, loop->anchor, home, name, value));
}

static void define_reached(Lowering *lowering, Loop *loop, Field field, const Expr *column)
{
    Arena *arena = lowering->arena;
    const Repetition *repetition = loop->repetition;
    ExprList values = {0};
    vec_push(arena, &values,
             element_value((Place){lowering, NULL, loop->anchor, 0}, repetition->ends[loop->from],
                           field));
    for (size_t i = 0; i < repetition->bodies.count; i++) {
        const Shape *body = repetition->bodies.items[i];
        vec_push(arena, &values,
                 element_value(place_in(lowering, body), body->ends[!loop->from], field));
    }
    loop_define(lowering, loop, column, values);
}

void loop_mark_planned(Lowering *lowering, Loop *loop)
{
    FactList waiting = loop->reached;
    loop->planned = true;
    for (size_t i = 0; i < waiting.count; i++)
        define_reached(lowering, loop, waiting.items[i].field, waiting.items[i].value);
}

const Expr *loop_reached(Lowering *lowering, Loop *loop, const Element *element, Field field)
{
    Arena *arena = lowering->arena;
    bool one_table = loop->tables.count == 1;
    if (field.kind == FIELD_TABLE && one_table)
        return expr_int(arena, (int64_t)loop->tables.items[0]->index);
    if (field.kind == FIELD_PROPERTY ||
        (field.kind == FIELD_COLUMN &&
         !(one_table && table_set_has(element->tables, loop->tables.items[0]))))
        return NULL;
    for (size_t i = 0; i < loop->reached.count; i++)
        if (is_same_field(loop->reached.items[i].field, field))
            return loop->reached.items[i].value;

    bool widens = field.type.kind == TYPE_INTEGER && !is_wide_integer(field.type);
    Type type = widens ? BIGINT : field.type;
    const Expr *column =
        union_declare(lowering, loop->all, text_format(arena, "at_%s", name_of_field(field)), type);
    vec_push(arena, &loop->reached, (Fact){field, column});
    if (loop->planned)
        define_reached(lowering, loop, field, column);
    return column;
}

const Expr *loop_end(Lowering *lowering, const Loop *loop, size_t field, Side side)
{
    Fact reached = loop->reached.items[field];
    const Expr *value = element_value((Place){lowering, NULL, loop->anchor, 0},
                                      loop->repetition->ends[side], reached.field);
    return steady_value(lowering->arena, value, reached.value->type);
}

bool loop_has_stride(const Loop *loop, size_t edges)
{
    for (size_t i = 0; i < loop->repetition->bodies.count; i++) {
        const Shape *body = loop->repetition->bodies.items[i];
        size_t count = 0;
        for (size_t e = 0; e < body->events.count; e++)
            count += body->events.items[e].kind == EVENT_EDGE;
        if (count != edges)
            return false;
    }
    return true;
}

bool loop_is_aggregated(const Loop *loop)
{
    for (size_t i = 0; i < loop->folds.count; i++)
        if (loop->folds.items[i].fold.subject)
            return true;
    return false;
}

const Expr *loop_count(Lowering *lowering, Loop *loop)
{
    Arena *arena = lowering->arena;
    if (loop_has_stride(loop, 1))
        return fold_loop(lowering, loop, (Fold){.kind = FOLD_LENGTH});
    if (loop->count)
        return loop->count;
    loop->count = union_declare(lowering, loop->all, "repetitions", BIGINT);
    const Expr *next = expr_call(arena, FN_ADD, loop->count, expr_int(arena, 1));
    ExprList values = {0};
    for (size_t i = 0; i < loop->all->branches.count; i++)
        vec_push(arena, &values, i == 0 ? expr_int(arena, 0) : next);
    loop_define(lowering, loop, loop->count, values);
    return loop->count;
}

const Expr *loop_has_enough(Lowering *lowering, Loop *loop, int64_t to_come)
{
    int64_t needed = loop->repetition->part->least - to_come;
    if (needed <= 0)
        return expr_bool(true);
    return expr_call(lowering->arena, FN_GREATER_EQUAL, loop_count(lowering, loop),
                     expr_int(lowering->arena, needed));
}

Select *loop_reader(Arena *arena, const Loop *loop, const char *name)
{
    Select *reader = select_over(arena, &loop->anchor->select, loop->all->alias);
    if (reader)
        reader->from.items[0] = from_cte(name, loop->all->alias);
    return reader;
}

Select *loop_steps(Arena *arena, const Loop *loop, const char *name, size_t width)
{
    Union steps = {0};
    for (size_t i = 1; i < loop->all->branches.count; i++) {
        Select *step = select_clone(arena, loop->all->branches.items[i]);
        if (!step)
            return NULL;
        step->from.items[0].table.name = name;
        step->outputs.count = width;
        vec_push(arena, &steps.branches, step);
    }
    return arena_failed(arena) ? NULL : union_select(arena, &steps);
}

static Select *loop_rows(Lowering *lowering, Loop *loop)
{
    if (!loop->search)
        return union_select(lowering->arena, loop->all);
    if (engine_can(lowering, CAN_RECURSE_WINDOWS))
        return ranked_search(lowering, loop);
    if (search_can_eliminate(lowering, loop))
        return search_by_elimination(lowering, loop);
    return search_takes_rounds(lowering, loop) ? search_in_rounds(lowering, loop)
                                               : bounded_search(lowering, loop);
}

void loop_finish(Lowering *lowering, Loop *loop)
{
    if (!loop->repetition)
        merge_finish(lowering, loop);
    Select *rows = loop_rows(lowering, loop);
    select_add_cte(lowering->arena, &lowering->ctes,
                   (Cte){loop->all->alias, rows, .recursive = rows && rows->branches.count});
}
