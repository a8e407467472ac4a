/* Prints the IR as one engine's SQL. The SQL means the same on every engine, with no setting on
 * the connection; what an engine cannot do is emulated, or refused by name. */
#pragma once

#include "sql/select.h"

typedef struct Dialect Dialect;

/* What a front end may ask before it chooses a shape. The printer emulates the rest. */
typedef enum Capability {
    CAN_RECURSE = 1 << 0,
    CAN_RECURSE_DISTINCT = 1 << 1, /* UNION, not only UNION ALL, in a recursive CTE. */
    CAN_LATERAL = 1 << 2,
    CAN_FULL_JOIN = 1 << 3,
    CAN_GROUPING_SETS = 1 << 4,
    CAN_LISTS = 1 << 5,
    CAN_UNNEST = 1 << 6,
    /* A recursive CTE may read itself more than once, in derived tables and under windows. */
    CAN_RECURSE_WINDOWS = 1 << 7,
    CAN_RECURSE_BRANCHES = 1 << 8,    /* It may have several recursive branches. */
    CAN_CORRELATE_RECURSION = 1 << 9, /* It may read a row of the query around it. */
    CAN_MATERIALIZE = 1 << 10,        /* A CTE that is read twice is computed once. */
    /* A recursive CTE may read itself more than once, under DISTINCT and on both sides of EXCEPT.
     */
    CAN_RECURSE_EXCEPT = 1 << 11,
    /* A recursive branch may gather a list in a lateral subquery, which runs once for each row. */
    CAN_RECURSE_LATERAL = 1 << 12
} Capability;

/* By name or alias, in any letter case; NULL if unknown. Dialects are static. */
const Dialect *dialect_find(const char *name);

/* In the order of `sextant dialects`; NULL past the last. */
const Dialect *dialect_at(size_t index);

const char *dialect_name(const Dialect *dialect);
bool dialect_can(const Dialect *dialect, Capability capability);

/* Where the engine puts NULLs when a sort key does not say. */
NullOrder dialect_null_order(const Dialect *dialect, bool descending);

/* What the engine makes of a name that is written without quotes. */
const char *dialect_fold_name(Arena *arena, const Dialect *dialect, const char *unquoted);

typedef struct PrintOptions {
    bool compact;      /* On one line. */
    bool nested;       /* To stand in parentheses inside a user's statement. */
    bool user_session; /* To run where a user's SET may have changed how keys sort by default. */
    bool exported;     /* For a session that is not ours, and has none of our settings. */
} PrintOptions;

/* The statement, with no semicolon, or NULL after an error. Emulations may change `select`. Its
 * columns keep their order, but an engine's limits may change their names. */
const char *dialect_print(Context *cx, const Dialect *dialect, Select *select,
                          PrintOptions options);

/* Pieces, for statements that the IR does not cover, such as CREATE TABLE and INSERT. */
void dialect_write_name(Buf *out, const Dialect *dialect, const char *name);
void dialect_write_table_name(Buf *out, const Dialect *dialect, TableName name);
void dialect_write_column_type(Buf *out, const Dialect *dialect, Type type);
bool dialect_write_expr(Context *cx, Buf *out, const Dialect *dialect, const Expr *expr);
