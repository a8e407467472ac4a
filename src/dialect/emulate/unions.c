/* Emulations that build or mend set operations. */
#include "dialect/emulate/emulate.h"
#include "sql/bind.h"

static Select *row_of(Arena *arena, TextList columns, const Expr *const *values)
{
    Select *row = select_new(arena);
    for (size_t i = 0; i < columns.count; i++)
        select_add_output(arena, row, columns.items[i],
                          values ? values[i] : expr_null(arena, type_of(TYPE_UNKNOWN)));
    return row;
}

static Select *rows_of(Arena *arena, const FromItem *item)
{
    size_t width = item->columns.count;
    if (item->values.count <= width) {
        Select *row = row_of(arena, item->columns, item->values.count ? item->values.items : NULL);
        select_add_where(arena, row, item->values.count ? NULL : expr_bool(false));
        return row;
    }
    Select *rows = select_new(arena);
    for (size_t i = 0; rows && i + width <= item->values.count; i += width) {
        rows->operation = SET_UNION_ALL;
        vec_push(arena, &rows->branches, row_of(arena, item->columns, item->values.items + i));
    }
    return rows;
}

static Select *replace_values(Arena *arena, Select *select, bool only_empty)
{
    Select *result = select;
    for (size_t i = 0; i < select->from.count; i++) {
        const FromItem *item = &select->from.items[i];
        if (item->kind != FROM_VALUES || (only_empty && item->values.count))
            continue;
        if (result == select && !(result = select_copy(arena, select)))
            return NULL;
        result->from.items[i].kind = FROM_SELECT;
        result->from.items[i].select = rows_of(arena, item);
    }
    return arena_failed(arena) ? NULL : result;
}

Select *emulate_values(Printer *printer, Select *select)
{
    return replace_values(printer->arena, select, false);
}

Select *emulate_empty_values(Printer *printer, Select *select)
{
    return replace_values(printer->arena, select, true);
}

typedef struct Outputs {
    const Select *block; /* Has them as they were. */
    const Select *outer; /* Has references to them. */
    bool by_name;
} Outputs;

static const Expr *refer_to_output(const Expr *expr, void *data)
{
    const Outputs *outputs = data;
    for (size_t i = 0; i < outputs->outer->outputs.count; i++) {
        const Output *output = &outputs->block->outputs.items[i];
        if (outputs->by_name
                ? expr->kind == EXPR_COLUMN && text_equal(expr->column.name, output->name)
                : expr_equal(expr, output->expr))
            return outputs->outer->outputs.items[i].expr;
    }
    return NULL;
}

/* A copy that can stand in FROM, where no two columns may have one name. */
static Select *with_distinct_names(Arena *arena, const Select *select)
{
    Select *copy = select_copy(arena, select);
    Map taken = {0};
    if (copy && copy->branches.count)
        copy->branches.items[0] = with_distinct_names(arena, copy->branches.items[0]);
    for (size_t i = 0; copy && i < copy->outputs.count; i++)
        copy->outputs.items[i].name = take_name(arena, &taken, copy->outputs.items[i].name);
    return arena_failed(arena) ? NULL : copy;
}

Select *order_outside(Printer *printer, Select *select)
{
    bool is_set = select->operation != SET_NONE;
    if (!(is_set && (select->has_limit || select->offset)) &&
        !(select->order.count && (is_set || select->distinct)))
        return select;
    Arena *arena = printer->arena;
    Select *inner = with_distinct_names(arena, select), *outer = select_new(arena);
    if (!inner || !outer)
        return NULL;
    *outer = (Select){select->span, .order = inner->order, .has_limit = select->has_limit,
                      .limit = select->limit, .offset = select->offset};
    outer->ctes = inner->ctes;
    inner->ctes.count = inner->order.count = 0;
    inner->has_limit = false;
    inner->offset = 0;

    const char *alias = printer_new_name(printer, "stage");
    Outputs outputs = {select_first_block(select), outer, is_set};
    select_add_from(arena, outer, (FromItem){FROM_SELECT, alias, .select = inner});
    for (size_t i = 0; i < outputs.block->outputs.count; i++)
        select_add_output(arena, outer, outputs.block->outputs.items[i].name,
                          select_column(arena, inner, alias, i));
    for (size_t i = 0; i < outer->order.count; i++)
        outer->order.items[i].expr =
            expr_rewrite(arena, outer->order.items[i].expr, refer_to_output, &outputs);
    return arena_failed(arena) ? NULL : outer;
}

static bool gives_bare_null(const Select *branch, size_t column)
{
    const Expr *expr = column < branch->outputs.count ? branch->outputs.items[column].expr : NULL;
    return expr && expr_is_null(expr) &&
           (expr->type.kind == TYPE_UNKNOWN || expr->type.kind == TYPE_OTHER);
}

/* A NULL with the type of a branch's column, whatever that is: a subquery that gives no row. */
static const Expr *null_like(Printer *printer, Select *branch, size_t column)
{
    Arena *arena = printer->arena;
    const char *alias = printer_new_name(printer, "stage");
    Select *none = select_new(arena), *source = with_distinct_names(arena, branch);
    select_add_from(arena, none, (FromItem){FROM_SELECT, alias, .select = source});
    select_add_output(arena, none, "value", select_column(arena, source, alias, column));
    select_add_where(arena, none, expr_bool(false));
    return expr_subquery(arena, SUBQUERY_SCALAR, none, NULL);
}

Select *type_leading_nulls(Printer *printer, Select *select)
{
    Select *result = select;
    size_t count = select->branches.count;
    for (size_t column = 0; count > 2 && column < select->branches.items[0]->outputs.count;
         column++) {
        size_t typed = 0;
        while (typed < count && gives_bare_null(select->branches.items[typed], column))
            typed++;
        if (typed < 2 || typed == count)
            continue;
        result = select_copy(printer->arena, result);
        Select *first = result ? select_copy(printer->arena, result->branches.items[0]) : NULL;
        if (!first)
            return NULL;
        first->outputs.items[column].expr =
            null_like(printer, select->branches.items[typed], column);
        result->branches.items[0] = first;
    }
    return result;
}

static bool widens_its_column(const Select *set, const Expr *expr, size_t column)
{
    if (!expr_is_null(expr) || expr->type.kind >= TYPE_JSON || type_survives_cast(expr->type))
        return false;
    for (size_t i = 0; i < set->branches.count; i++)
        if (!expr_is_null(select_first_block(set->branches.items[i])->outputs.items[column].expr))
            return true;
    return false;
}

Select *untype_widening_nulls(Printer *printer, Select *select)
{
    Arena *arena = printer->arena;
    Select *result = select;
    for (size_t i = 0; i < select->branches.count; i++) {
        const Select *branch = select->branches.items[i];
        for (size_t column = 0; column < branch->outputs.count; column++) {
            if (!widens_its_column(select, branch->outputs.items[column].expr, column))
                continue;
            result = select_copy(arena, result);
            Select *copy = result ? select_copy(arena, result->branches.items[i]) : NULL;
            if (!copy)
                return NULL;
            copy->outputs.items[column].expr = expr_null(arena, type_of(TYPE_UNKNOWN));
            result->branches.items[i] = copy;
        }
    }
    return result;
}
