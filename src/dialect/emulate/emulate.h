/* The emulations that a dialect may list. Each is an Emulation (dialect/rules.h). */
#pragma once

#include "dialect/printer.h"

/* grouping.c */

/* Removes constant keys from GROUP BY, which engines reject or read as columns' numbers. It also
 * emulates ROLLUP and CUBE where the engine lacks them, or where a key is constant. */
Select *emulate_grouping(Printer *printer, Select *select);

/* The emulation of ROLLUP and CUBE alone, for a select that has one. */
Select *grouping_sets_as_union(Printer *printer, Select *select);

/* For engines that recognise a computed group key only as a whole output. */
Select *name_computed_keys(Printer *printer, Select *select);

/* For an engine that cannot sort by an aggregate that is no output, once there is a HAVING. */
Select *sort_after_having(Printer *printer, Select *select);

/* aggregates.c: those whose form says `emulated`, and DISTINCT where the form has none. */
Select *emulate_aggregates(Printer *printer, Select *select);

/* joins.c */

/* Every one if the engine has none, else those that it cannot hash. */
Select *emulate_full_joins(Printer *printer, Select *select);

/* For an engine whose outer joins need an equality: gives them one that always holds. */
Select *key_outer_joins(Printer *printer, Select *select);

/* windows.c */

Select *emulate_lag_defaults(Printer *printer, Select *select);

/* An aggregate over a RANGE with an offset, as a join of each frame to its rows. */
Select *emulate_range_frames(Printer *printer, Select *select);

/* unions.c */

Select *emulate_values(Printer *printer, Select *select);
Select *emulate_empty_values(Printer *printer, Select *select);

/* Sorts the result of DISTINCT or of a set operation in a select around it. */
Select *order_outside(Printer *printer, Select *select);

/* A NULL of a portable type would turn the enums or the REALs of other branches into that type. */
Select *untype_widening_nulls(Printer *printer, Select *select);

/* For engines that type a union pair by pair, and take two bare NULLs for text. */
Select *type_leading_nulls(Printer *printer, Select *select);

/* rounding.c: for every dialect, and only for the top of a statement. */
Select *round_quotients_early(Printer *printer, Select *select);

/* choices.c */
Select *unify_choices(Printer *printer, Select *select);

/* subqueries.c: a count of no rows is 0, and NOT IN minds NULLs. */
Select *mend_subqueries(Printer *printer, Select *select);

/* collation.c */

/* For engines whose equality is exact, but whose order follows a language. */
Select *order_text_exactly(Printer *printer, Select *select);

/* For engines whose equality ignores case, accents or trailing spaces too. */
Select *compare_text_exactly(Printer *printer, Select *select);

/* recursion.c */

/* Casts columns whose type in the first branch would limit later rows. */
Select *widen_recursive_columns(Printer *printer, Select *select);

/* Makes several recursive branches into one, which reads the CTE once if the engine needs that. */
Select *nest_recursive_branches(Printer *printer, Select *select);
Select *read_recursion_once(Printer *printer, Select *select);

/* Refuses what CAN_RECURSE_WINDOWS and CAN_RECURSE_BRANCHES do not allow. */
Select *check_recursion(Printer *printer, Select *select);

/* Moves every CTE to the top of a statement that has a recursive one below. */
Select *hoist_recursion(Printer *printer, Select *select);
