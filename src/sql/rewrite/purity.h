/* Whether an expression may be computed elsewhere, or for other rows, than it was written for. */
#pragma once

#include "sql/select.h"

/* Whether the value follows from the values of the columns alone. It can then be computed twice, or
 * in another block. An engine's own function may be volatile, or an aggregate. */
bool expr_is_pure(const Expr *expr);

/* Whether it is pure and can raise no error, and so can be computed for more rows than it was. */
bool expr_is_harmless(const Expr *expr);

/* Whether every expression of the block itself is pure. */
bool block_is_pure(Select *select);

/* Whether it is NULL where all the columns of this item are. */
bool is_null_without(const Expr *expr, const char *alias);

/* Whether the outputs, HAVING and sort keys are pure, but for what is inside aggregate calls. */
bool results_are_pure(const Select *select);
