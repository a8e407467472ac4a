/* Small builders of the IR that the whole lowering uses. Like those of sql/expr.h, they are
 * harmless once the arena has failed. */
#pragma once

#include "graph/lower/shape.h"

#define BIGINT ((Type){.kind = TYPE_INTEGER, .precision = 64})

/* A name that nothing else in the statement has. */
const char *fresh_name(Lowering *lowering, const char *wanted);

/* SELECTs that give the same columns, to be read under one alias. A column is added when something
 * first asks for it, so none is computed or carried in vain. */
struct Union {
    const char *alias;
    VEC(Select *) branches;
    Map names;
};

/* May return NULL. */
Union *union_new(Lowering *lowering, const char *wanted_alias);

/* A column that holds `values`, one for each branch; or their literal, if all are the same one. */
const Expr *union_column(Lowering *lowering, Union *all, const char *wanted, ExprList values);

/* The same in two steps, for a column whose values read the column itself. */
const Expr *union_declare(Lowering *lowering, Union *all, const char *wanted, Type type);
void union_define(Lowering *lowering, Union *all, const Expr *column, ExprList values);

/* The UNION ALL of the branches, or the only one. Both may return NULL. */
Select *union_select(Arena *arena, const Union *all);
Select *select_union_all(Arena *arena, Select *first, Select *second);

/* Gives the values of one column of a union a common type, and returns it. */
Type unify_types(Arena *arena, ExprList values);

/* SELECT every column of `inner` FROM (inner) AS alias. Accepts NULL, and may return it. */
Select *select_over(Arena *arena, Select *inner, const char *alias);

/* Appends an output with a name that the select does not have yet. Returns it as read from
 * `alias`. */
const Expr *select_add_column(Arena *arena, Select *select, const char *alias, const char *wanted,
                              const Expr *value);

/* Replaces the value of the output that `column` reads. */
void select_set_column(Select *select, const Expr *column, const Expr *value);

FromItem from_cte(const char *name, const char *alias);

/* Adds a condition to WHERE, unless it is plainly true. */
void select_require(Arena *arena, Select *select, const Expr *condition);

/* A window function. Constant keys are left out. */
const Expr *over_window(Arena *arena, const Expr *call, ExprList partition, ExprList order);

/* The rows of `inner` that are among the first `count` of their partition, by `ranking`
 * (FN_ROW_NUMBER or FN_DENSE_RANK). The keys read `inner` under `alias`. */
Select *select_best(Arena *arena, Select *inner, const char *alias, Function ranking,
                    ExprList partition, ExprList order, int64_t count);

/* These work out what they can of literals. */
const Expr *build_equal(Arena *arena, const Expr *a, const Expr *b);
const Expr *build_and(Arena *arena, const Expr *a, const Expr *b);
const Expr *build_not(Arena *arena, const Expr *condition);
const Expr *build_sum(Arena *arena, ExprList terms);
const Expr *build_text(Arena *arena, ExprList pieces); /* Casts each, and joins them. */

/* Whether the values of `a` sort before those of `b`, the first that differ deciding. */
const Expr *build_precedes(Arena *arena, ExprList a, ExprList b);

/* Whether it is the literal TRUE, or FALSE. */
bool is_truth(const Expr *expr, bool truth);

/* How often a text that is not empty occurs in another, times its length. */
const Expr *build_occurrences(Arena *arena, const Expr *text, const Expr *part);

/* A list that borrows its items for the enclosing block. */
#define EXPRS(...)                                                                        \
    ((ExprList){(const Expr *[]){__VA_ARGS__}, COUNT_OF(((const Expr *[]){__VA_ARGS__})), \
                COUNT_OF(((const Expr *[]){__VA_ARGS__}))})
