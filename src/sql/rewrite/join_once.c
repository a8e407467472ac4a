/* Join once: two legs that join their summaries to the same dimensions become one, which joins the
 * union of the summaries.
 *
 *     SELECT c.city, SUM(s.sold), SUM(s.returned)
 *     FROM (SELECT client, SUM(amount) AS sold, NULL AS returned FROM sales GROUP BY client
 *           UNION ALL
 *           SELECT client, NULL, SUM(amount) FROM returns GROUP BY client) s
 *     LEFT JOIN clients c ON s.client = c.id GROUP BY 1
 *
 * 1. Both are pure. But for the summaries' keys, they have the same joins, conditions and groups.
 * 2. Each aggregate merges a column that only its own summary fills, so it passes over the rows of
 *    the other.
 * 3. They give the stitch the same keys, and no other column from both.
 * 4. The union changes no column's type. A text may have a collation or a padding that we do not
 *    know of, so it must be a key, and the same stored column in both. */
#include "sql/rewrite/join_once.h"

#include "sql/export.h"

typedef struct Partner {
    Arena *arena;
    Leg leg;
    const char *alias; /* Of its summary. */
    ExprList shape;    /* Its joins, its condition and its groups. Some may be NULL. */
    ExprList keys;     /* The columns of the summary that these read, in order. */
    ExprList columns;  /* The keys, and once it is merged the other columns that are read. */
    ExprList places;   /* Where the host's block finds each of those. */
} Partner;

static bool note_column(const Expr *expr, void *data)
{
    Partner *partner = data;
    if (expr->kind == EXPR_COLUMN && text_equal(expr->column.table, partner->alias))
        exprs_add(partner->arena, &partner->columns, expr);
    return false;
}

static bool is_safe_in_union(Type type)
{
    return type_survives_cast(type) && type.kind != TYPE_UNKNOWN && type.kind != TYPE_NUMBER &&
           type.kind != TYPE_TEXT;
}

static bool is_unsafe_value(const Expr *expr, void *data)
{
    const Partner *partner = data;
    return expr->kind == EXPR_COLUMN && text_equal(expr->column.table, partner->alias) &&
           !exprs_hold(partner->keys, expr) && !is_safe_in_union(expr->type);
}

/* The table's column that a key of the summary is, and that table. NULL if it is computed. */
static const Expr *stored_column(const Partner *partner, const Expr *key, const FromItem **table)
{
    const Select *summary = select_first_block(partner->leg.block->from.items[0].select);
    for (size_t i = 0; i < summary->outputs.count; i++) {
        Output output = summary->outputs.items[i];
        if (text_equal(output.name, key->column.name) && output.expr->kind == EXPR_COLUMN)
            return (*table = item_of(summary, output.expr)) ? output.expr : NULL;
    }
    return NULL;
}

static bool keys_unite(const Partner *host, const Partner *guest, size_t index)
{
    const Expr *own = host->keys.items[index], *other = guest->keys.items[index];
    if (is_safe_in_union(own->type) && is_safe_in_union(other->type))
        return type_equal(own->type, other->type);
    const FromItem *own_table, *other_table;
    own = stored_column(host, own, &own_table);
    other = stored_column(guest, other, &other_table);
    return own && other && items_are_of_one_table(own_table, other_table) &&
           text_equal(own->column.name, other->column.name);
}

static bool read_partner(Arena *arena, Leg leg, Partner *out)
{
    Select *block = leg.block;
    if (!block_is_plain(block) || block->from.count < 2 || block->having || !block->group.count ||
        block->grouping != GROUP_PLAIN || block->from.items[0].kind != FROM_SELECT ||
        !block_is_pure(block)) /* 1 */
        return false;
    *out = (Partner){arena, leg, block->from.items[0].alias};
    for (size_t i = 1; i < block->from.count; i++)
        vec_push(arena, &out->shape, block->from.items[i].on);
    vec_push(arena, &out->shape, block->where);
    for (size_t i = 0; i < block->group.count; i++)
        vec_push(arena, &out->shape, block->group.items[i]);
    for (size_t i = 0; i < out->shape.count; i++)
        expr_find(out->shape.items[i], note_column, out);
    out->keys = out->columns;
    ExprList calls = block_calls(arena, block);
    for (size_t i = 0; i < calls.count; i++) {
        const Expr *call = calls.items[i];
        if (!call_merges_column(call) || items_read(block, call->args[0]) != item_bit(0) ||
            exprs_hold(out->keys, call->args[0]) || !expr_is_harmless(expr_options(call).filter))
            return false; /* 2 */
    }
    for (size_t i = 0; i < block->outputs.count; i++)
        if (expr_find(block->outputs.items[i].expr, is_window_call, NULL) ||
            expr_find(block->outputs.items[i].expr, is_unsafe_value, out) /* 4 */)
            return false;
    return true;
}

static const Expr *move_column(const Expr *expr, void *data)
{
    const Partner *partner = data;
    for (size_t i = 0; i < partner->places.count; i++)
        if (expr_equal(expr, partner->columns.items[i]))
            return partner->places.items[i];
    return NULL;
}

static const Expr *moved(Partner *partner, const Expr *expr)
{
    return expr_rewrite(partner->arena, expr, move_column, partner);
}

static bool have_one_shape(const Partner *host, Partner *guest)
{
    const Select *own = host->leg.block, *other = guest->leg.block;
    if (own->from.count != other->from.count || host->shape.count != guest->shape.count ||
        host->keys.count != guest->keys.count)
        return false;
    for (size_t i = 1; i < own->from.count; i++) {
        const FromItem *a = &own->from.items[i], *b = &other->from.items[i];
        if (!items_are_of_one_table(a, b) || !text_equal(a->alias, b->alias) || a->join != b->join)
            return false;
    }
    for (size_t i = 0; i < host->keys.count; i++) {
        if (!keys_unite(host, guest, i)) /* 4 */
            return false;
        vec_push(guest->arena, &guest->places, host->keys.items[i]);
    }
    for (size_t i = 0; i < host->shape.count; i++)
        if (!expr_equal(host->shape.items[i], moved(guest, guest->shape.items[i])))
            return false;
    return true;
}

static bool fill_other_columns(const Stitch *stitch, const Partner *host, Partner *guest)
{
    for (size_t i = 0; i < host->leg.branch->outputs.count; i++) {
        const Expr *own = leg_value(host->leg, i), *other = leg_value(guest->leg, i);
        if (stitch_groups_by(stitch, i)
                ? !exprs_hold(host->leg.block->group, own) || !expr_equal(own, moved(guest, other))
                : !expr_is_null(own) && !expr_is_null(other))
            return false;
    }
    return true;
}

/* The selects that give a summary's rows. */
static Select *parts_of(Arena *arena, Select *summary)
{
    if (summary->operation == SET_UNION_ALL)
        return summary;
    Select *all = select_new(arena);
    if (all) {
        all->operation = SET_UNION_ALL;
        vec_push(arena, &all->branches, summary);
    }
    return all;
}

/* Returns the new column of a summary, as its block reads it. */
static const Expr *add_column(const Partner *partner, Select *parts, const char *wanted,
                              const Expr *value)
{
    const char *name =
        name_unused(partner->arena, wanted, select_has_output, parts->branches.items[0]);
    for (size_t i = 0; i < parts->branches.count; i++)
        select_add_output(partner->arena, parts->branches.items[i], name, value);
    return expr_column(partner->arena, partner->alias, name, value->type);
}

/* Makes each of the partner's values NULL in a group that has no row of its summary. A bare
 * aggregate is that already. */
static void guard_values(const Stitch *stitch, const Partner *partner, Select *parts)
{
    Arena *arena = partner->arena;
    const Expr *has_rows = NULL;
    for (size_t i = 0; i < partner->leg.branch->outputs.count; i++) {
        const Expr *value = leg_value(partner->leg, i);
        if (stitch_groups_by(stitch, i) || expr_is_null(value) || expr_is_aggregate(value))
            continue;
        if (!has_rows)
            has_rows =
                expr_call(arena, FN_IS_NOT_NULL,
                          expr_call(arena, FN_MAX,
                                    add_column(partner, parts, "present", expr_int(arena, 1))));
        leg_set_value(arena, partner->leg, i, expr_if(arena, has_rows, value, NULL));
    }
}

/* A part of the guest's summary, with the columns of the host's. */
static void align(const Partner *guest, Select *part, const Select *first, const Select *model)
{
    Arena *arena = guest->arena;
    const Select own = *part;
    part->outputs.items = NULL;
    part->outputs.count = part->outputs.capacity = 0;
    for (size_t i = 0; i < model->outputs.count; i++) {
        Output output = model->outputs.items[i];
        const Expr *value = expr_null(arena, output.expr->type);
        for (size_t k = 0; k < guest->places.count; k++)
            for (size_t j = 0; j < own.outputs.count; j++)
                if (text_equal(guest->places.items[k]->column.name, output.name) &&
                    text_equal(guest->columns.items[k]->column.name, first->outputs.items[j].name))
                    value = own.outputs.items[j].expr;
        select_add_output(arena, part, output.name, value);
    }
}

static void merge(const Stitch *stitch, const Partner *host, Partner *guest)
{
    Arena *arena = host->arena;
    Select *parts = parts_of(arena, host->leg.block->from.items[0].select);
    Select *added = parts_of(arena, guest->leg.block->from.items[0].select);
    if (arena_failed(arena))
        return;
    guard_values(stitch, host, parts);
    guard_values(stitch, guest, added);

    for (size_t i = 0; i < guest->leg.branch->outputs.count; i++)
        expr_find(leg_value(guest->leg, i), note_column, guest);
    for (size_t i = guest->keys.count; i < guest->columns.count; i++) {
        const Expr *column = guest->columns.items[i];
        vec_push(arena, &guest->places,
                 add_column(host, parts, column->column.name, expr_null(arena, column->type)));
    }
    if (arena_failed(arena))
        return;
    for (size_t i = 0; i < guest->leg.branch->outputs.count; i++)
        if (!stitch_groups_by(stitch, i) && !expr_is_null(leg_value(guest->leg, i)))
            leg_set_value(arena, host->leg, i, moved(guest, leg_value(guest->leg, i)));
    const Select first = *added->branches.items[0];
    for (size_t i = 0; i < added->branches.count; i++) {
        align(guest, added->branches.items[i], &first, parts->branches.items[0]);
        vec_push(arena, &parts->branches, added->branches.items[i]);
    }
    host->leg.block->from.items[0].select = parts;
}

void join_once(Rewriter *rewriter, Select *statement, Stitch *stitch)
{
    Arena *arena = rewriter->arena;
    for (size_t i = 0; i < stitch->legs.count; i++) {
        for (size_t j = stitch->legs.count; j-- > i + 1 && !arena_failed(arena);) {
            Partner host, guest;
            if (!read_partner(arena, stitch->legs.items[i], &host) ||
                !read_partner(arena, stitch->legs.items[j], &guest) ||
                !have_one_shape(&host, &guest) /* 1 */ ||
                !fill_other_columns(stitch, &host, &guest) /* 3 */)
                continue;
            merge(stitch, &host, &guest);
            stitch_drop_leg(arena, statement, stitch, j);
            rewriter->used |= REWRITE_JOIN_ONCE;
        }
    }
}
