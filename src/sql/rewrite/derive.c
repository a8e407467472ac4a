#include "sql/rewrite/derive.h"

#include "sql/export.h"

typedef struct Derivation {
    Arena *arena;
    const FromItem *table;
    Select *derived;
    bool reads_row_id;
} Derivation;

static bool note_column(const Expr *expr, void *data)
{
    Derivation *derivation = data;
    const FromItem *table = derivation->table;
    if (expr->kind != EXPR_COLUMN || !text_equal(expr->column.table, table->alias))
        return false;
    const char *name = expr->column.name;
    derivation->reads_row_id |= !name || !*name;
    /* A subquery may have a table of its own under this alias. */
    if (derivation->reads_row_id || !table_find_column(table->info, name))
        return false;
    for (size_t i = 0; i < derivation->derived->outputs.count; i++)
        if (text_equal(derivation->derived->outputs.items[i].name, name))
            return false;
    select_add_output(derivation->arena, derivation->derived, name, expr);
    return false;
}

static void note_columns(const Expr **slot, void *data)
{
    expr_find(*slot, note_column, data);
}

static void note_block(Select *select, void *data)
{
    select_each_expr(select, note_columns, data);
    select_each_child(select, note_block, data);
}

Select *derive_item(Arena *arena, Select *select, size_t item)
{
    FromItem *table = &select->from.items[item];
    Derivation derivation = {arena, table, select_new(arena)};
    if (!derivation.derived || !table->info)
        return NULL;
    select_add_from(arena, derivation.derived, item_alone(table));
    note_block(select, &derivation);
    if (derivation.reads_row_id || arena_failed(arena))
        return NULL;
    table->kind = FROM_SELECT;
    table->info = NULL;
    return table->select = derivation.derived;
}

static bool has_cte(const char *name, const void *data)
{
    const Select *statement = data;
    for (size_t i = 0; i < statement->ctes.count; i++)
        if (text_equal_fold(statement->ctes.items[i].name, name))
            return true;
    return false;
}

const char *add_shared_cte(Arena *arena, Select *statement, const char *wanted, Select *select)
{
    Cte cte = {name_unused(arena, wanted, has_cte, statement), select, .materialized = true};
    select_add_cte(arena, statement, cte);
    if (arena_failed(arena))
        return wanted;
    memmove(statement->ctes.items + 1, statement->ctes.items,
            (statement->ctes.count - 1) * sizeof cte);
    statement->ctes.items[0] = cte;
    return cte.name;
}
