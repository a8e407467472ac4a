#include "sql/rewrite/legs.h"

#include "sql/export.h"

typedef struct Reads {
    const char *name; /* NULL for any CTE. */
    size_t count;
} Reads;

static void note_reads(Select *select, void *data)
{
    Reads *reads = data;
    for (size_t i = 0; i < select->from.count; i++) {
        const FromItem *item = &select->from.items[i];
        reads->count +=
            item->kind == FROM_CTE && (!reads->name || text_equal(item->table.name, reads->name));
    }
    select_each_child(select, note_reads, reads);
}

static size_t count_reads(Select *select, const char *name)
{
    Reads reads = {name};
    note_reads(select, &reads);
    return reads.count;
}

static bool is_bare(const Select *select)
{
    return !select->distinct && !select->ctes.count && !select->order.count && !select->has_limit &&
           !select->offset;
}

static bool only_projects(const Select *branch)
{
    for (size_t i = 0; i < branch->outputs.count; i++)
        if (branch->outputs.items[i].expr->kind != EXPR_COLUMN &&
            branch->outputs.items[i].expr->kind != EXPR_LITERAL)
            return false;
    return is_bare(branch) && branch->from.count == 1 && branch->from.items[0].kind == FROM_CTE &&
           !branch->where && !select_is_aggregate(branch);
}

/* NULL if the branch is not a leg. */
static Select *block_of_leg(Select *statement, const Select *branch)
{
    for (size_t i = 0; only_projects(branch) && i < statement->ctes.count; i++) {
        Cte cte = statement->ctes.items[i];
        if (text_equal(cte.name, branch->from.items[0].table.name) && is_bare(cte.select) &&
            count_reads(statement, cte.name) == 1 && count_reads(cte.select, NULL) == 0)
            return cte.select;
    }
    return NULL;
}

static bool are_columns(ExprList exprs)
{
    for (size_t i = 0; i < exprs.count; i++)
        if (exprs.items[i]->kind != EXPR_COLUMN)
            return false;
    return true;
}

static bool merges_rows(Arena *arena, Select *select)
{
    ExprList calls = block_calls(arena, select);
    for (size_t i = 0; i < calls.count; i++)
        if (!expr_is_call(calls.items[i], FN_GROUPING) &&
            (!call_merges_column(calls.items[i]) || expr_options(calls.items[i]).filter ||
             exprs_hold(select->group, calls.items[i]->args[0])))
            return false;
    return select->group.count > 0 && are_columns(select->group) && !select->where &&
           results_are_pure(select);
}

typedef struct Finder {
    Arena *arena;
    Select *statement;
    StitchList found;
} Finder;

static void note_stitch(Select *select, void *data)
{
    Finder *finder = data;
    if (select->from.count != 1 || select->from.items[0].kind != FROM_SELECT)
        return;
    Stitch stitch = {select, select->from.items[0].select};
    if (stitch.all->operation != SET_UNION_ALL || !is_bare(stitch.all) ||
        !merges_rows(finder->arena, select))
        return;
    for (size_t i = 0; i < stitch.all->branches.count; i++) {
        Leg leg = {stitch.all->branches.items[i]};
        if ((leg.block = block_of_leg(finder->statement, leg.branch)))
            vec_push(finder->arena, &stitch.legs, leg);
    }
    if (stitch.legs.count > 1)
        vec_push(finder->arena, &finder->found, stitch);
}

StitchList find_stitches(Arena *arena, Select *statement)
{
    Finder finder = {arena, statement};
    each_closed_block(statement, note_stitch, &finder);
    return finder.found;
}

bool stitch_groups_by(const Stitch *stitch, size_t column)
{
    const char *name = select_first_block(stitch->all)->outputs.items[column].name;
    for (size_t i = 0; i < stitch->select->group.count; i++)
        if (text_equal(stitch->select->group.items[i]->column.name, name))
            return true;
    return false;
}

/* The output of its block that a leg gives in this column. NULL if it gives a literal. */
static Output *source_of(Leg leg, size_t column)
{
    const Expr *read = leg.branch->outputs.items[column].expr;
    for (size_t i = 0; read->kind == EXPR_COLUMN && i < leg.block->outputs.count; i++)
        if (text_equal(leg.block->outputs.items[i].name, read->column.name))
            return &leg.block->outputs.items[i];
    return NULL;
}

const Expr *leg_value(Leg leg, size_t column)
{
    const Output *source = source_of(leg, column);
    return (source ? source : &leg.branch->outputs.items[column])->expr;
}

void leg_set_value(Arena *arena, Leg leg, size_t column, const Expr *value)
{
    Output *output = &leg.branch->outputs.items[column];
    Output *source = source_of(leg, column);
    if (source)
        source->expr = value;
    else
        output->expr =
            select_export(arena, leg.block, leg.branch->from.items[0].alias, output->name, value);
}

static bool has_one_row_for_each_key(Arena *arena, const Stitch *stitch)
{
    Leg leg = stitch->legs.items[0];
    ExprList keys = {0}, calls = block_calls(arena, stitch->select);
    for (size_t i = 0; i < leg.branch->outputs.count; i++)
        if (stitch_groups_by(stitch, i))
            vec_push(arena, &keys, leg_value(leg, i));
    for (size_t i = 0; i < calls.count; i++)
        if (!expr_is_call(calls.items[i], FN_MAX))
            return false;
    return stitch->select->grouping == GROUP_PLAIN && exprs_hold_all(keys, leg.block->group);
}

static const Expr *without_aggregate(const Expr *expr, void *data)
{
    (void)data;
    return expr_is_aggregate(expr) ? expr->args[0] : NULL;
}

static void drop_aggregates(const Expr **slot, void *arena)
{
    *slot = expr_rewrite(arena, *slot, without_aggregate, NULL);
}

void stitch_drop_leg(Arena *arena, Select *statement, Stitch *stitch, size_t index)
{
    Leg leg = stitch->legs.items[index];
    vec_remove(&stitch->legs, index);
    for (size_t i = statement->ctes.count; i-- > 0;)
        if (statement->ctes.items[i].select == leg.block)
            vec_remove(&statement->ctes, i);
    for (size_t i = stitch->all->branches.count; i-- > 0;)
        if (stitch->all->branches.items[i] == leg.branch)
            vec_remove(&stitch->all->branches, i);
    if (stitch->all->branches.count > 1)
        return;
    Select *select = stitch->select;
    select->from.items[0].select = stitch->all->branches.items[0];
    if (!has_one_row_for_each_key(arena, stitch))
        return;
    select_each_expr(select, drop_aggregates, arena);
    select->where = select->having;
    select->having = NULL;
    select->group = (ExprList){0};
}
