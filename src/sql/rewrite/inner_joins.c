/* Inner joins: a left join becomes an inner one, which an engine may run early and in any order.
 *
 *     sales LEFT JOIN clients ON ... WHERE clients.city = 'Oslo'
 *     sales      JOIN clients ON ... WHERE clients.city = 'Oslo'
 *
 * 1. WHERE, or the ON of a later inner join, cannot be true when all the table's columns are NULL.
 * 2. The table is not lateral. */
#include "sql/rewrite/inspect.h"
#include "sql/rewrite/rewriter.h"

static bool needs_row(const Expr *condition, const char *alias)
{
    if (expr_is_call(condition, FN_IS_NOT_NULL))
        return is_null_without(condition->args[0], alias);
    if (!expr_is_call(condition, FN_AND) && !expr_is_call(condition, FN_OR))
        return is_null_without(condition, alias);
    size_t needing = 0;
    for (size_t i = 0; i < condition->count; i++)
        needing += needs_row(condition->args[i], alias);
    return needing >= (expr_is_call(condition, FN_AND) ? 1 : condition->count);
}

static bool is_required(const Select *select, size_t index)
{
    const char *alias = select->from.items[index].alias;
    for (size_t i = index + 1; i < select->from.count; i++)
        if (select->from.items[i].join == JOIN_INNER && needs_row(select->from.items[i].on, alias))
            return true;
    return select->where && needs_row(select->where, alias);
}

void make_joins_inner(Rewriter *rewriter, Select *select)
{
    for (size_t i = select->from.count; i-- > 1;) {
        FromItem *item = &select->from.items[i];
        if (item->join == JOIN_LEFT && is_required(select, i) /* 1 */ && !item->lateral /* 2 */) {
            item->join = JOIN_INNER;
            rewriter->used |= REWRITE_INNER_JOINS;
        }
    }
}
