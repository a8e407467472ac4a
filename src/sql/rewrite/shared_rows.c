/* Shared rows: two blocks that make the same joins under the same conditions read them from one
 * CTE. A measure and one that reaches its tables through a bridge do, though they start at opposite
 * ends.
 *
 *     returns r JOIN sales s ON r.sale = s.id WHERE ...
 *     sales s JOIN returns r ON s.id = r.sale WHERE ...
 *
 * 1. Both read only tables, and all that they compute is pure.
 * 2. They have the same inner joins and conditions, in any order. Each left join of one is in the
 *    other, where any further one neither removes nor multiplies rows.
 * 3. The joins leave few rows, for the size of their largest table. */
#include <math.h>

#include "sql/export.h"
#include "sql/rewrite/cost.h"
#include "sql/rewrite/derive.h"

static const double most_kept = 0.1;

typedef VEC(Select *) Blocks;

static bool can_share(Select *select)
{
    for (size_t i = 0; i < select->from.count; i++)
        if (select->from.items[i].kind != FROM_TABLE)
            return false;
    return select->from.count > 1 && block_is_plain(select) && block_is_pure(select);
}

static bool has_item(const Select *select, const FromItem *item)
{
    const FromItem *other = item_named(select, item->alias);
    bool is_left = item->join == JOIN_LEFT;
    return other && items_are_of_one_table(item, other) && is_left == (other->join == JOIN_LEFT) &&
           (!is_left || expr_equal(item->on, other->on));
}

static ExprList all_conditions(Arena *arena, const Select *select)
{
    ExprList conditions = conjuncts_of(arena, select->where);
    for (size_t i = 0; i < select->from.count; i++)
        if (select->from.items[i].join == JOIN_INNER && select->from.items[i].on)
            expr_conjuncts(arena, select->from.items[i].on, &conditions);
    return conditions;
}

static bool implies(Arena *arena, ExprList conditions, ExprList wanted)
{
    for (size_t i = 0; i < wanted.count; i++) {
        const Expr *each = wanted.items[i];
        if (!exprs_hold(conditions, each) &&
            !(expr_is_call(each, FN_EQUAL) &&
              exprs_hold(conditions, expr_call(arena, FN_EQUAL, each->args[1], each->args[0]))))
            return false;
    }
    return true;
}

static bool has_rows_of(Arena *arena, const Select *wide, const Select *narrow)
{
    for (size_t i = 0; i < narrow->from.count; i++)
        if (!has_item(wide, &narrow->from.items[i]))
            return false;
    for (size_t i = 0; i < wide->from.count; i++)
        if (item_changes_rows(&wide->from.items[i]) && !has_item(narrow, &wide->from.items[i]))
            return false;
    ExprList own = all_conditions(arena, wide), other = all_conditions(arena, narrow);
    return implies(arena, own, other) && implies(arena, other, own);
}

/* Under `wherever_valid`, blocks with no filter are left to share a summary. */
static bool pays(Rewriter *rewriter, const Select *select)
{
    if (rewriter->options.wherever_valid)
        return select->where != NULL;
    double largest = 0;
    for (size_t i = 0; i < select->from.count; i++)
        largest = fmax(largest, known_rows(rewriter->options.catalog, &select->from.items[i]));
    Estimator estimator = estimator_start(rewriter, select);
    return largest >= LARGE_TABLE_ROWS && rows_after_joins(&estimator) <= most_kept * largest;
}

typedef struct SharedRows {
    Arena *arena;
    Select *select;
    const char *name;
} SharedRows;

static const Expr *read_shared_column(const Expr *expr, void *data)
{
    const SharedRows *rows = data;
    return expr->kind == EXPR_COLUMN
               ? select_export(rows->arena, rows->select, rows->name, expr->column.name, expr)
               : NULL;
}

static void read_shared_slot(const Expr **slot, void *data)
{
    *slot = expr_rewrite(((SharedRows *)data)->arena, *slot, read_shared_column, data);
}

static void read_shared(SharedRows *rows, Select *reader)
{
    reader->where = NULL;
    reader->from.count = 1;
    reader->from.items[0] = (FromItem){FROM_CTE, rows->name, .table.name = rows->name};
    select_each_expr(reader, read_shared_slot, rows);
}

/* Each other block that has the rows of `wide` reads them with it. */
static void share_with(Rewriter *rewriter, Select *statement, Select *wide, Blocks blocks)
{
    Arena *arena = rewriter->arena;
    Blocks readers = {0};
    for (size_t i = 0; i < blocks.count; i++)
        if (has_rows_of(arena, wide, blocks.items[i])) /* 2 */
            vec_push(arena, &readers, blocks.items[i]);
    if (readers.count < 2 || wide->from.items[0].kind != FROM_TABLE ||
        !pays(rewriter, wide)) /* 3 */
        return;
    SharedRows rows = {arena, select_new(arena)};
    for (size_t i = 0; i < wide->from.count; i++)
        select_add_from(arena, rows.select, wide->from.items[i]);
    select_add_where(arena, rows.select, wide->where);
    rows.name = add_shared_cte(arena, statement, "_joined", rows.select);
    if (arena_failed(arena))
        return;
    for (size_t i = 0; i < readers.count; i++)
        read_shared(&rows, readers.items[i]);
    if (rows.select->outputs.count == 0)
        select_add_output(arena, rows.select, "one", expr_int(arena, 1));
    rewriter->used |= REWRITE_SHARED_ROWS;
}

typedef struct Census {
    Arena *arena;
    Blocks blocks;
} Census;

static void note_block(Select *select, void *data)
{
    Census *census = data;
    for (size_t i = 0; i < census->blocks.count; i++)
        if (census->blocks.items[i] == select)
            return;
    if (can_share(select)) /* 1 */
        vec_push(census->arena, &census->blocks, select);
}

void share_rows(Rewriter *rewriter, Select *statement)
{
    Census census = {rewriter->arena};
    each_closed_block(statement, note_block, &census);
    for (size_t i = 0; census.blocks.count > 1 && i < census.blocks.count; i++)
        share_with(rewriter, statement, census.blocks.items[i], census.blocks);
}
