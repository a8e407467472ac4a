/* Puts a derived table in the place of some of a block's tables. */
#pragma once

#include "sql/rewrite/inspect.h"

/* Turns a table of the block into a select of the columns that the block reads from it, under the
 * same alias and names, and returns that. NULL, with no change, if the block reads its row id. */
Select *derive_item(Arena *arena, Select *select, size_t item);

/* Makes `select` the statement's first CTE, to be computed once, and returns its name. */
const char *add_shared_cte(Arena *arena, Select *statement, const char *wanted, Select *select);
