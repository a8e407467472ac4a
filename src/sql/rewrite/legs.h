/* A block that stitches others: it unites one row for each of their groups, and groups again.
 *
 *     SELECT city, MAX(sold), MAX(returned)
 *     FROM (SELECT city, sold, NULL AS returned FROM a UNION ALL SELECT city, NULL, returned FROM
 * b) GROUP BY city */
#pragma once

#include "sql/rewrite/inspect.h"

/* A branch that only passes on columns of a CTE, which nothing else reads. */
typedef struct Leg {
    Select *branch, *block;
} Leg;

typedef struct Stitch {
    Select *select, *all;
    VEC(Leg) legs; /* Its other branches are not listed. */
} Stitch;

typedef VEC(Stitch) StitchList;

/* Those with two legs or more, to which two rows of one key are the same as one with the values of
 * both. */
StitchList find_stitches(Arena *arena, Select *statement);

/* Whether the stitch groups by the column of its union at this index. */
bool stitch_groups_by(const Stitch *stitch, size_t column);

/* What a leg's block computes for that column, or the branch's literal. */
const Expr *leg_value(Leg leg, size_t column);

void leg_set_value(Arena *arena, Leg leg, size_t column, const Expr *value);

/* Removes a leg and its CTE. If one leg is left, the stitch does not group its rows again. */
void stitch_drop_leg(Arena *arena, Select *statement, Stitch *stitch, size_t index);
