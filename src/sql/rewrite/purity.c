#include "sql/rewrite/purity.h"

#include "base/text.h"

static bool is_impure(const Expr *expr, void *data)
{
    (void)data;
    if (expr->kind == EXPR_CALL)
        return expr->call.function == FN_ROW_ID || expr->call.function == FN_FAIL;
    return expr->kind == EXPR_NATIVE || expr->kind == EXPR_SUBQUERY || expr->kind == EXPR_EXTENSION;
}

bool expr_is_pure(const Expr *expr)
{
    return !expr_find(expr, is_impure, NULL);
}

static void note_impurity(const Expr **slot, void *is_pure)
{
    *(bool *)is_pure &= expr_is_pure(*slot);
}

bool block_is_pure(Select *select)
{
    bool is_pure = true;
    select_each_expr(select, note_impurity, &is_pure);
    return is_pure;
}

static bool is_pure_around_calls(const Expr *expr)
{
    if (!expr || expr_is_aggregate(expr))
        return true;
    if (expr_is_window(expr))
        return expr_is_pure(expr);
    for (size_t i = 0; i < expr->count; i++)
        if (!is_pure_around_calls(expr->args[i]))
            return false;
    return !is_impure(expr, NULL);
}

bool results_are_pure(const Select *select)
{
    for (size_t i = 0; i < select->outputs.count; i++)
        if (!is_pure_around_calls(select->outputs.items[i].expr))
            return false;
    for (size_t i = 0; i < select->order.count; i++)
        if (!is_pure_around_calls(select->order.items[i].expr))
            return false;
    return is_pure_around_calls(select->having);
}

/* Comparing values of unlike types converts one, and that can fail. */
static bool has_like_arguments(const Expr *call)
{
    for (size_t i = 1; i < call->count; i++)
        if (!type_comparable(call->args[0]->type, call->args[i]->type))
            return false;
    return true;
}

/* A negative length or a huge position is an error on some engines. */
static bool has_plain_positions(const Expr *call)
{
    for (size_t i = 1; i < call->count; i++) {
        const Expr *arg = call->args[i];
        int64_t value;
        if (arg->type.kind != TYPE_TEXT &&
            !(arg->kind == EXPR_LITERAL && arg->literal && text_to_int64(arg->literal, &value) &&
              value > 0 && value <= INT16_MAX))
            return false;
    }
    return true;
}

static bool call_is_total(const Expr *call)
{
    switch (call->call.function) {
    case FN_OR:
    case FN_AND:
    case FN_NOT:
    case FN_IS_NULL:
    case FN_IS_NOT_NULL:
    case FN_LIKE:
    case FN_CONCAT:
    case FN_UPPER:
    case FN_LOWER:
    case FN_TRIM:
    case FN_LTRIM:
    case FN_RTRIM:
    case FN_REPLACE:
    case FN_LENGTH:
    case FN_STARTS_WITH:
    case FN_ENDS_WITH:
    case FN_CONTAINS:
    case FN_DATE_TRUNC:
    case FN_EXTRACT:
    case FN_COUNT:
    case FN_SUM:
    case FN_MIN:
    case FN_MAX:
    case FN_ANY_VALUE:
        return true;
    case FN_EQUAL:
    case FN_NOT_EQUAL:
    case FN_LESS:
    case FN_LESS_EQUAL:
    case FN_GREATER:
    case FN_GREATER_EQUAL:
    case FN_NOT_DISTINCT:
    case FN_BETWEEN:
    case FN_IN:
    case FN_COALESCE:
    case FN_NULLIF:
        return has_like_arguments(call);
    case FN_SUBSTRING:
    case FN_SPLIT_PART:
        return has_plain_positions(call);
    default:
        return false;
    }
}

static bool may_fail(const Expr *expr, void *data)
{
    (void)data;
    switch (expr->kind) {
    case EXPR_LITERAL:
    case EXPR_COLUMN:
    case EXPR_CASE:
        return false;
    case EXPR_CALL:
        return !call_is_total(expr);
    case EXPR_CAST:
        return !type_is_temporal(expr->type) || !type_is_temporal(expr->args[0]->type);
    default:
        return true;
    }
}

bool expr_is_harmless(const Expr *expr)
{
    return !expr_find(expr, may_fail, NULL);
}

bool is_null_without(const Expr *expr, const char *alias)
{
    if (expr->kind == EXPR_COLUMN)
        return text_equal(expr->column.table, alias);
    if (expr->kind == EXPR_CAST || expr_is_call(expr, FN_IN) || expr_is_call(expr, FN_BETWEEN))
        return is_null_without(expr->args[0], alias);
    bool is_strict = expr->kind == EXPR_CALL && function_info(expr->call.function)->strict;
    for (size_t i = 0; is_strict && i < expr->count; i++)
        if (is_null_without(expr->args[i], alias))
            return true;
    return false;
}
