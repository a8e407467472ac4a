/* The matches of some paths as one CTE: the union of their shapes, and then whatever must see all
 * of those at once, such as a selector. A later shape imports it. */
#pragma once

#include "graph/lower/value.h"

/* The steps that follow the union, in this order. Each is left out if its field is empty. */
struct Stage {
    PathList paths;
    ShapeList shapes; /* At least one. */
    Union *all;

    ExprList signature;  /* One row is kept for each of its values: the first by `rank`. */
    PathPrefix selector; /* Chooses by `rank`, if there is one, within `endpoints`. */
    ExprList endpoints, rank;
    const Expr *edges, *edge_count; /* A row is dropped if this FOLD_EDGES repeats an edge. */
    const Expr *number;             /* Declared only: it numbers the rows. */
    const Expr *row_count, *row;    /* Each is repeated so often; `row` counts from 0. */
};

typedef struct StageRequest {
    PathList paths;      /* One with a selector, or any number without. */
    ExprList conditions; /* They may read the variables of the imports too. */
    StageList imports;
    Seed seed;
} StageRequest;

/* Expands and plans the paths. NULL after an error. */
Stage *stage_new(Lowering *lowering, StageRequest request);

/* The import of the shape that matches this path, or NULL. */
Stage *stage_of_path(const Shape *shape, size_t path);

/* A column with the value that `read` gives in each shape. */
typedef const Expr *(*ShapeReader)(Place at, const void *data);
const Expr *stage_column(Lowering *lowering, Stage *stage, const char *name, ShapeReader read,
                         const void *data);

/* A column with a field of the element that the variable stands for. */
const Expr *stage_field(Lowering *lowering, Stage *stage, const Variable *variable, Field field);

/* A column of the stage that the shape imports, as read in the place's block. */
const Expr *stage_read(Place at, Stage *stage, const char *name, ShapeReader read,
                       const void *data);

/* Makes the CTEs of the shapes' loops, and returns the stage's rows. May return NULL. */
Select *stage_finish(Lowering *lowering, Stage *stage);

static inline bool is_selective(const MatchPath *path)
{
    return path->prefix.selector != SELECT_ALL;
}

/* paths.c: the stage that joins all the paths of the match. It is appended to `stages`, after those
 * that it reads. NULL after an error. */
Stage *join_paths(Lowering *lowering, StageList *stages);

/* rows.c: makes the stage give ONE ROW PER VERTEX or STEP, and binds the iterators in `shape`,
 * which imports it. */
void unnest_paths(Lowering *lowering, Stage *stage, Shape *shape);
