/* A recursive CTE for one quantifier. Each row is a partial match: what the shape had matched
 * before the loop, and the vertex that some repetitions have reached from there. */
#pragma once

#include "graph/lower/value.h"

typedef struct Carried {
    const Expr *value, *column;
} Carried;

typedef struct FoldColumn {
    Fold fold;
    const Expr *column;
} FoldColumn;

/* Where a row stands in a search. The rest of the match reads the last two. */
typedef enum Phase { PHASE_OLD, PHASE_NEW, PHASE_LAST } Phase;

/* How a loop under a selector drops the partial matches that cannot be chosen. */
typedef struct Search {
    ExprList context; /* The carried columns on which the rest of the match depends. */
    ExprList state;   /* The vertex reached, and what matters of the repetitions made. */
    ExprList rank;
    Function ranking;
    int64_t count;        /* How many rows of a context and state to keep, by `ranking`. */
    const Expr *phase;    /* The column that tells new rows from old; NULL if none is ever old. */
    const Expr *goal;     /* True in a row that has arrived; NULL if the far end is not known. */
    const Expr *backward; /* 1 in rows that started from the far end; NULL if none did. */
    size_t width;         /* Columns that the search itself needs. */
} Search;

struct Loop {
    const Repetition *repetition; /* NULL if it only merges rows: see merge.c. */
    Side from;                    /* The end at which it starts. */
    Block *anchor;                /* Its first rows. Each body's block extends them. */
    Block *next;                  /* Goes on with the match from its rows. */
    Union *all;                   /* The anchor, then the bodies. Its alias names the CTE too. */
    TableSet tables;              /* Of the vertices that it can reach. */
    bool far_end_known;           /* The vertex at which it must arrive is in the anchor. */
    bool starts_once;             /* The anchor has one row at most, as far as keys are unique. */
    bool planned;                 /* Its bodies are, so their last vertices can be read. */
    bool restricted;              /* A mode looks at the elements of its repetitions. */
    VEC(Carried) carried;
    FactList reached;
    VEC(FoldColumn) folds;
    const Expr *count; /* The repetitions made, once they were needed. */
    Search *search;    /* NULL if it lists every walk. */
};

/* A value of the block `home`, as read in that block or a later one. A NULL `home`
 * is the first block. */
const Expr *carry(Lowering *lowering, const Block *block, const Block *home, const char *name,
                  const Expr *value);

/* A field of the vertex reached, or NULL if the loop does not hold it for this element. */
const Expr *loop_reached(Lowering *lowering, Loop *loop, const Element *element, Field field);

/* One of the fields in `reached`, of a vertex that is in the anchor, at one end of the loop. */
const Expr *loop_end(Lowering *lowering, const Loop *loop, size_t field, Side side);

/* Gives values to the fields that the bodies asked for while they were being planned. */
void loop_mark_planned(Lowering *lowering, Loop *loop);

/* A fold over the loop's repetitions, as read in one of its bodies or in a later block. */
const Expr *loop_fold(Place at, Loop *loop, Fold fold);

/* Whether a condition has aggregated its repetitions. */
bool loop_is_aggregated(const Loop *loop);

const Expr *loop_count(Lowering *lowering, Loop *loop);

/* Whether a row will have the least number of repetitions after `to_come` more. */
const Expr *loop_has_enough(Lowering *lowering, Loop *loop, int64_t to_come);

/* Whether every body is this many edges long. */
bool loop_has_stride(const Loop *loop, size_t edges);

/* Gives a declared column its first value, and then its next in each body. */
void loop_define(Lowering *lowering, Loop *loop, const Expr *column, ExprList values);

/* The type of a column that holds these values, or sums of them, whatever their number. */
Type steady_type(ExprList values);

/* The value, cast if need be to exactly the type of its column. */
const Expr *steady_value(Arena *arena, const Expr *value, Type type);

/* The loop's columns, read from the CTE `name`; and copies of its bodies that extend the rows of
 * that CTE, cut to `width` columns. Both may return NULL. */
Select *loop_reader(Arena *arena, const Loop *loop, const char *name);
Select *loop_steps(Arena *arena, const Loop *loop, const char *name, size_t width);

/* Makes the CTE. Nothing may ask the loop for a column afterwards. */
void loop_finish(Lowering *lowering, Loop *loop);

/* search.c: makes the loops of a planned shape, which is one selective path, prune their rows. */
void search_shape(Lowering *lowering, Shape *shape, size_t path);

/* Whether the vertices at each distance are all that a search must know, now that it has all its
 * columns. */
bool search_goes_by_levels(const Loop *loop);

/* Whether the rows of a shape are already those that its selector would choose from them. */
bool search_selects_alone(const Lowering *lowering, const Shape *shape);

/* Whether a search only asks how far each vertex is, now that all its columns are known. */
bool search_is_for_distance(const Loop *loop);

/* Adds a window over the rows of one context to a round, and returns its column. */
const Expr *search_summary(Arena *arena, Select *round, const Loop *loop, const char *name,
                           const Expr *call);

/* The context and the state: what the rows that compete have in common. */
ExprList search_partition(Arena *arena, const Search *search);

/* The body of the loop's CTE, on an engine that ranks within a recursion. May return NULL. */
Select *ranked_search(Lowering *lowering, Loop *loop);

/* eliminate.c: the same on one that can subtract rows there, if the search allows. */
Select *search_by_elimination(Lowering *lowering, Loop *loop);
bool search_can_eliminate(const Lowering *lowering, const Loop *loop);

/* bounded_search.c: for the other searches of such an engine, and on one that has UNION there. */
Select *bounded_search(Lowering *lowering, Loop *loop);

/* Whether that search is polynomial. If not, it lists paths. */
bool search_finds_lengths(const Lowering *lowering, const Loop *loop);

/* Lets the loop make only the walks that are at a best length all along. `lengths` has the columns
 * of the search, and one row for each length at which a state is reached. It may be NULL. */
void keep_to_best_lengths(Lowering *lowering, Loop *loop, Select *lengths);

/* rounds.c: the body in place of one that lists paths, for a quantifier that fits. Some engines
 * have no other. */
Select *search_in_rounds(Lowering *lowering, Loop *loop);
bool search_is_possible(const Lowering *lowering, const Part *repeat);
bool search_takes_rounds(const Lowering *lowering, const Loop *loop);
void refuse_search(Lowering *lowering, const Part *repeat);

/* The search's columns for the best walks of the first rounds. NULL if that would cost too much. */
Select *ranks_of_short_walks(Lowering *lowering, const Loop *loop);

/* meet.c: gives a search steps from its far end too, if that gives the same rows. */
bool add_backward_steps(Lowering *lowering, Loop *loop);

/* Doubles each of its first rows, and puts the copy at the far end. */
void start_at_both_ends(Lowering *lowering, Loop *loop);

/* The recursive branch of such a search, from `best`, its rows of one round. May return NULL. */
Select *meeting_round(Lowering *lowering, Loop *loop, Select *best);

/* frontiers.c: the body of a search whose levels lists can hold. May return NULL. */
Select *search_by_frontiers(Lowering *lowering, Loop *loop);
bool frontiers_fit(const Lowering *lowering, const Loop *loop);
