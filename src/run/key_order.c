#include "run/key_order.h"

#include "dialect/dialect.h"
#include "sql/export.h"

/* May return NULL. */
static Select *first_fall(Arena *arena, const Select *probe)
{
    static const char alias[] = "keys";
    static const Window as_stored = {0};
    const Expr *key = probe->group.items[0];
    Select *keys = select_new(arena), *falls = select_new(arena);
    if (!keys || !falls)
        return NULL;
    keys->from = probe->from;
    keys->where = probe->where;
    const Expr *lag =
        expr_with_options(arena, expr_call(arena, FN_LAG, key), (CallOptions){.over = &as_stored});
    const Expr *value = select_export(arena, keys, alias, "value", key);
    const Expr *before = select_export(arena, keys, alias, "before", lag);
    select_add_from(arena, falls, (FromItem){FROM_SELECT, alias, .select = keys});
    select_add_output(arena, falls, "one", expr_int(arena, 1));
    falls->where = expr_call(arena, FN_GREATER_EQUAL, before, value);
    falls->has_limit = true;
    falls->limit = 1;
    return falls;
}

bool key_rises(Context *cx, Connection *connection, const Select *probe)
{
    TypeKind kind = probe->group.count == 1 ? probe->group.items[0]->type.kind : TYPE_UNKNOWN;
    if ((kind != TYPE_TEXT && kind != TYPE_INTEGER) || probe->ctes.count)
        return false;
    const char *sql = dialect_print(cx, engine_dialect(connection), first_fall(cx->arena, probe),
                                    (PrintOptions){.compact = true});
    const Table *falls = sql ? rows_collect(cx, engine_query(connection, cx, sql)) : NULL;
    return falls && falls->row_count == 0;
}
