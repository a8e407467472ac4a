/* Optional rewrites of the relational IR. Each makes the engine do less and changes no answer, so a
 * plan without them checks one with them. docs/rewrites.md describes each. */
#pragma once

#include "sql/select.h"

typedef enum Rewrite {
    REWRITE_FILTER_FIRST = 1 << 0,
    REWRITE_INNER_JOINS = 1 << 1,
    REWRITE_BRIDGE_FIRST = 1 << 2,
    REWRITE_BEFORE_JOINS = 1 << 3,
    REWRITE_SEMI_JOINS = 1 << 4,
    REWRITE_RAW_KEYS = 1 << 5,
    REWRITE_LATE_FILTERS = 1 << 6,
    REWRITE_SHARED_SUMMARY = 1 << 7,
    REWRITE_SUM_IN_RUNS = 1 << 8,
    REWRITE_MATCHED_FIRST = 1 << 9,
    REWRITE_FILTER_BY_KEYS = 1 << 10,
    REWRITE_PACKED_LISTS = 1 << 11,
    REWRITE_SHARED_ROWS = 1 << 12,
    REWRITE_DIMENSION_FIRST = 1 << 13,
    REWRITE_WIDENED_KEYS = 1 << 14,
    REWRITE_JOIN_ONCE = 1 << 15,
    REWRITE_END = 1 << 16
} Rewrite;

typedef unsigned RewriteSet; /* Of Rewrite bits. */

/* Only for DuckDB, with its own catalogue. */
#define DUCKDB_REWRITES                                                                            \
    (REWRITE_SUM_IN_RUNS | REWRITE_MATCHED_FIRST | REWRITE_FILTER_BY_KEYS | REWRITE_PACKED_LISTS | \
     REWRITE_WIDENED_KEYS)

typedef struct RewriteOptions {
    Catalog *catalog; /* Its statistics guide the choices. May be NULL. */
    RewriteSet off;
    bool wherever_valid; /* Rewrite whatever it costs, so that tests on a few rows reach it all. */
} RewriteOptions;

/* Changes a bound statement in place, and returns the rewrites that it used. If the arena fails,
 * the statement is not fit to print. */
RewriteSet rewrite_statement(Arena *arena, Select *statement, RewriteOptions options);

/* For people: "aggregate before joins". NULL if `rewrite` is not the bit of one. */
const char *rewrite_name(RewriteSet rewrite);
