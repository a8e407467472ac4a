/* Decides what each stage of a split does, and whether the answer stays the same.
 *
 * Rows that agree on every column that the second stage reads meet the same fate there: they join
 * the same rows, pass the same conditions and land in the same group. So they can be merged first.
 *
 * 1. Each aggregate can be merged from parts, or takes no notice of repeated rows.
 * 2. All that moves to the second stage is pure.
 * 3. Grouping by a key loses nothing that the second stage can see.
 * 4. The summary has a key, so that it has no row when there are none to summarise.
 * 5. A table that both stages join is joined to one row, so that no row is multiplied twice.
 * 6. If the second stage removes rows, all that the first computes from them is harmless. */
#include "sql/rewrite/split.h"

#include "sql/partial.h"

enum { MAX_GROUPS = 64 };

static bool can_split_call(Arena *arena, const Expr *call)
{
    if (expr_is_call(call, FN_GROUPING))
        return true;
    if (call_parts(arena, call).count > 0) /* 1 */
        return !expr_is_call(call, FN_AVG) || type_is_numeric(call->args[0]->type);
    return !call_counts_repeats(call) /* 1 */ && expr_is_pure(call) /* 2 */;
}

bool aggregation_read(Arena *arena, Select *select, Aggregation *out)
{
    if (!block_is_plain(select) || !results_are_pure(select)) /* 2 */
        return false;
    *out = (Aggregation){select, .groups = select->group, .calls = block_calls(arena, select)};
    if (out->groups.count == 0 && out->calls.count == 0) {
        if (!select->distinct || select->having)
            return false;
        for (size_t i = 0; i < select->outputs.count; i++)
            exprs_add(arena, &out->groups, select->outputs.items[i].expr);
    }
    for (size_t i = 0; i < out->calls.count; i++)
        if (!can_split_call(arena, out->calls.items[i]))
            return false;
    for (size_t i = 0; i < out->groups.count; i++)
        if (!expr_is_pure(out->groups.items[i]) ||
            expr_find(out->groups.items[i], is_window_call, NULL))
            return false;
    for (size_t i = 1; i < select->from.count; i++) {
        const FromItem *item = &select->from.items[i];
        if (item->on && !item->lateral && expr_is_pure(item->on)) /* 2 */
            out->deferrable |= item_bit(i);
    }
    out->conditions = conjuncts_of(arena, select->where);
    return out->groups.count <= MAX_GROUPS;
}

SplitFilter split_filter(Arena *arena, const Split *split, const Expr *call)
{
    const Expr *filter = expr_options(call).filter;
    if (!filter || (call->count > 0 && !expr_is_harmless(call->args[0]))) /* 6 */
        return (SplitFilter){filter};
    ExprList all = conjuncts_of(arena, filter), early = {0}, late = {0};
    for (size_t i = 0; i < all.count; i++) {
        const Expr *condition = all.items[i];
        bool is_put_off =
            split->cut.filters || items_read(split->whole->select, condition) & split->cut.joins;
        ExprList *side = is_put_off && expr_is_pure(condition) /* 2 */ ? &late : &early;
        vec_push(arena, side, condition);
    }
    return (SplitFilter){expr_all(arena, early), expr_all(arena, late)};
}

typedef struct Planning {
    Arena *arena;
    Split *split;
    const Select *select;
    bool loses_detail; /* Against precondition 3. */
} Planning;

/* Equal values of some types can be told apart, as 0.0 and -0.0 can, or 1.0 and 1.00. */
static bool equal_means_same(Type type)
{
    return type.kind == TYPE_DECIMAL
               ? type.precision > 0
               : type.kind == TYPE_BOOLEAN || type.kind == TYPE_INTEGER || type.kind == TYPE_TEXT ||
                     type.kind == TYPE_TIME || type_is_temporal(type);
}

static bool only_compares(const Expr *expr)
{
    return expr->kind == EXPR_CALL &&
           ((expr->call.function >= FN_EQUAL && expr->call.function <= FN_GREATER_EQUAL) ||
            expr->call.function == FN_BETWEEN || expr->call.function == FN_IN ||
            expr->call.function == FN_COUNT);
}

static bool note_columns(const Expr *expr, void *data)
{
    Planning *planning = data;
    Split *split = planning->split;
    for (size_t i = 0; i < expr->count; i++) {
        const Expr *column = expr->args[i];
        if (column->kind == EXPR_COLUMN && !only_compares(expr) &&
            !(items_read(planning->select, column) & split->cut.joins))
            planning->loses_detail |= !equal_means_same(column->type);
    }
    ItemSet item = expr->kind == EXPR_COLUMN ? items_read(planning->select, expr) : 0;
    if (item & split->cut.joins)
        split->rest.items |= item;
    else if (item)
        exprs_add(planning->arena, &split->summary.keys, expr);
    return false;
}

/* The second stage reads these columns: from a table that it joins, or as keys of the summary. */
static void read_late(Planning *planning, const Expr *expr)
{
    expr_find(expr, note_columns, planning);
}

static void place_groups(Planning *planning)
{
    Split *split = planning->split;
    ExprList groups = split->rest.keys = split->whole->groups;
    for (size_t i = 0; i < groups.count; i++) {
        const Expr *key = groups.items[i];
        ItemSet items = items_read(planning->select, key);
        bool is_raw = split->cut.groups >> i & 1 && key->kind != EXPR_COLUMN;
        if (items & split->cut.joins || is_raw || !items)
            read_late(planning, key);
        else
            exprs_add(planning->arena, &split->summary.keys, key);
        if (is_raw && items & ~split->cut.joins)
            split->rewrites |= REWRITE_RAW_KEYS;
    }
}

static void place_conditions(Planning *planning)
{
    Split *split = planning->split;
    for (size_t i = 0; i < split->whole->conditions.count; i++) {
        const Expr *condition = split->whole->conditions.items[i];
        bool is_late = items_read(planning->select, condition) & split->cut.conditions &&
                       expr_is_pure(condition) /* 2 */;
        Stage *stage = is_late ? &split->rest : &split->summary;
        vec_push(planning->arena, &stage->conditions, condition);
        if (is_late)
            read_late(planning, condition);
    }
}

static void place_calls(Planning *planning)
{
    Arena *arena = planning->arena;
    Split *split = planning->split;
    ExprList calls = split->rest.calls = split->whole->calls;
    for (size_t i = 0; i < calls.count; i++) {
        const Expr *call = calls.items[i];
        if (expr_is_call(call, FN_GROUPING))
            continue;
        SplitFilter filter = split_filter(arena, split, call);
        Parts parts = call_parts(arena, call_with_filter(arena, call, filter.early));
        for (size_t p = 0; p < parts.count; p++)
            exprs_add(arena, &split->summary.calls, parts.items[p]);
        read_late(planning, parts.count > 0 ? filter.late : call);
        if (parts.count > 0 && filter.late)
            split->rewrites |= REWRITE_LATE_FILTERS;
    }
}

/* Each stage joins what it reads. A join that removes or multiplies rows must be in one of them. */
static void place_joins(Planning *planning)
{
    const Select *select = planning->select;
    Split *split = planning->split;
    Stage *summary = &split->summary;
    ItemSet necessary = 0;
    for (size_t i = 0; i < select->from.count; i++) {
        const FromItem *item = &select->from.items[i];
        ItemSet is_late = item_bit(i) & (item->to_one ? split->cut.conditions : split->cut.joins);
        if (item_changes_rows(item) && is_late)
            split->rest.items |= item_bit(i);
        else if (item_changes_rows(item))
            necessary |= item_bit(i);
    }
    for (size_t i = select->from.count; i-- > 1;)
        if (split->rest.items & item_bit(i))
            read_late(planning, select->from.items[i].on);
    summary->items = with_parents(select, necessary | items_read_by_all(select, summary->keys) |
                                              items_read_by_all(select, summary->conditions) |
                                              items_read_by_all(select, summary->calls));
}

static bool all_harmless(ExprList exprs)
{
    for (size_t i = 0; i < exprs.count; i++)
        if (!expr_is_harmless(exprs.items[i]))
            return false;
    return true;
}

static bool joins_are_safe(const Split *split)
{
    const Select *select = split->whole->select;
    const Stage *summary = &split->summary;
    bool removes_late = split->rest.conditions.count > 0, joins_harmlessly = true;
    for (size_t i = 1; i < select->from.count; i++) {
        const FromItem *item = &select->from.items[i];
        bool is_early = summary->items & item_bit(i), is_late = split->rest.items & item_bit(i);
        if (is_early && is_late && (!item->to_one || item->kind != FROM_TABLE)) /* 5 */
            return false;
        removes_late |= !is_early && item->join == JOIN_INNER;
        joins_harmlessly &= !is_early || (!item->lateral && expr_is_harmless(item->on));
    }
    return !removes_late || (joins_harmlessly && all_harmless(summary->conditions) &&
                             all_harmless(summary->keys) && all_harmless(summary->calls)); /* 6 */
}

bool split_plan(Arena *arena, const Aggregation *whole, Cut cut, Split *out)
{
    cut.conditions &= cut.joins;
    *out = (Split){whole, cut};
    Planning planning = {arena, out, whole->select};
    place_groups(&planning);
    place_conditions(&planning);
    place_calls(&planning);
    place_joins(&planning);
    out->summary.matched = out->summary.items & cut.matched;
    if (out->summary.matched)
        out->rewrites |= REWRITE_MATCHED_FIRST;
    if (out->rest.items)
        out->rewrites |= REWRITE_BEFORE_JOINS;
    if (out->rest.items & out->summary.items)
        out->rewrites |= REWRITE_SEMI_JOINS;
    return out->rewrites && !planning.loses_detail /* 3 */ && out->summary.keys.count > 0 /* 4 */ &&
           joins_are_safe(out) && !arena_failed(arena);
}
