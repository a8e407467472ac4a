/* A shape is one way through some path patterns: every alternative chosen, every optional part
 * taken or left, and every short quantifier unrolled. What is left is vertices, edges and loops. */
#pragma once

#include "graph/bound.h"
#include "graph/lower.h"

typedef struct Block Block;
typedef struct Element Element;
typedef struct Loop Loop;
typedef struct Origin Origin;
typedef struct Shape Shape;
typedef struct Stage Stage;
typedef struct Union Union;

/* What all the matches of a statement share. */
typedef struct Expansion {
    Context *cx;
    LowerTarget target;
    size_t shapes, elements; /* Made so far. */
    const Match *lone_match; /* NULL if there are several, or the SQL around it has a recursion. */
    size_t comparisons;      /* Of two elements, for a path mode. */
    int64_t rounds;          /* Of searches that are written out. */
} Expansion;

/* The values that a correlated match reads from outside, when it is matched for all at once. */
typedef struct Domain {
    const char *name; /* Of the CTE with their combinations; NULL if there is none. */
    ExprList outside, columns;
} Domain;

/* The lowering of one match. */
typedef struct Lowering {
    Expansion *statement;
    Context *cx;
    Arena *arena;
    const Match *match;
    ExprList where;      /* That of the MATCH, and what it takes over from the query around it. */
    VEC(Output) columns; /* Those that the query reads. */
    bool numbered;       /* One of them reads MATCHNUM(). */
    bool merges;         /* Equal rows may be given as one, with their number. */
    Domain domain;
    Select ctes;         /* Only its CTEs are used. */
    VEC(Union *) unions; /* Every one made. */

    /* What COLUMNS may read of its row. */
    const Expr *match_number, *path_name, *element_numbers[3];
} Lowering;

typedef enum Side { LEFT, RIGHT } Side;

/* One vertex or edge of a match. All the mentions of one vertex are one Element. */
struct Element {
    const Variable *variable; /* One that stands for it; NULL for a vertex that was left out. */
    bool is_edge;
    TableSet tables;     /* Those that it can come from. */
    Element *ends[2];    /* Of an edge: its vertices in path order. */
    Direction direction; /* Of an edge. */
    Element *merged;     /* While a shape is built: the element that has taken its place. */
    bool optional;       /* It is unbound in some rows. */
    Block *home;         /* Where it enters the query; NULL until then. */
    const Origin *origin;
};

typedef VEC(Shape *) ShapeList;
typedef VEC(Stage *) StageList;

/* A quantifier that is left to a recursion. */
typedef struct Repetition {
    const Part *part;
    Element *ends[2];
    bool is_open;     /* Its ends differ. Another shape has the walks that close. */
    ShapeList bodies; /* The ways through one repetition. */
    Loop *loop;       /* Once it is planned. */
} Repetition;

typedef enum EventKind {
    EVENT_START, /* A path begins at `element`. */
    EVENT_EDGE,
    EVENT_LOOP,
    EVENT_BINDING, /* The variable `subject` stands at `element`. */
    EVENT_BRANCH,  /* The part `subject`, a branch of |+|, begins. */
    EVENT_COST
} EventKind;

/* What is met along the paths, in their order. */
typedef struct Event {
    EventKind kind;
    size_t path;
    size_t round; /* Numbers the unrolled repetitions from 1; 0 outside them. */
    const void *subject;
    Element *element;
    Repetition *repetition;
    const Expr *cost;
    bool again; /* Of a binding: the variable already stood somewhere in this round. */
} Event;

typedef struct Condition {
    const Expr *expr;
    size_t round;
    bool applied;
} Condition;

/* A mode over the events from `from` up to `to`, which begin at the vertex `first`. */
typedef struct Restriction {
    PathMode mode;
    size_t from, to;
    Element *first;
} Restriction;

/* Only the vertices that a variable stands for in an earlier stage are worth starting from. */
typedef struct Seed {
    Stage *stage; /* NULL if there is none. */
    const Variable *variable;
} Seed;

struct Shape {
    Shape *parent; /* Of a loop's body: the shape that holds the loop. */
    VEC(Element *) elements;
    VEC(Event) events;
    VEC(Condition) conditions;
    VEC(Restriction) restrictions;
    Element *ends[2];  /* Of its last path, or of the body. */
    StageList imports; /* Paths that are matched elsewhere. */
    Seed seed;
    ExprList outside;   /* The values of the domain, in its first block. */
    const Expr *weight; /* The matches that each row stands for; NULL for one. */
    Block *block;       /* The SELECT that is being built, and in the end gives its rows. */
};

typedef VEC(size_t) PathList;

static inline bool lowering_ok(const Lowering *lowering)
{
    return context_ok(lowering->cx);
}

static inline bool engine_can(const Lowering *lowering, Capability capability)
{
    return dialect_can(lowering->statement->target.dialect, capability);
}

/* expand.c: the shapes of these paths that some tables can match. There may be none. */
ShapeList expand_paths(Lowering *lowering, PathList paths);

/* Likewise for one repetition of a quantifier. */
ShapeList expand_body(Lowering *lowering, const Part *repeat, Shape *parent);

/* shape.c. These two may return NULL. An element starts with all the tables of its kind. */
Shape *shape_new(Lowering *lowering);
Element *shape_add_element(Lowering *lowering, Shape *shape, bool is_edge);

/* Binds a variable that no path of the shape declares. */
void shape_bind(Lowering *lowering, Shape *shape, const Variable *variable, Element *element);

/* What a variable stands for in a round, or else outside the rounds. NULL if it is unbound. */
Element *shape_find(const Shape *shape, const Variable *variable, size_t round);

/* Likewise, in just this round of this shape. */
Element *shape_find_in_round(const Shape *shape, const Variable *variable, size_t round);

/* The element itself, or the one that has taken its place. Accepts NULL. */
Element *element_survivor(Element *element);

/* Replaces each merged vertex by its survivor. */
void shape_settle_merges(Shape *shape);

/* narrow.c: drops the tables that no neighbour can meet. False if an element has none left. */
bool narrow_shape(Arena *arena, Shape *shape);

TableSet tables_in_both(Arena *arena, TableSet a, TableSet b);
TableSet tables_in_either(Arena *arena, TableSet a, TableSet b);

/* The end of an edge table that lies on one side of the pattern's edge. */
static inline const EdgeEnd *end_at(const ElementTable *table, bool forward, Side side)
{
    return forward == (side == LEFT) ? &table->source : &table->destination;
}

/* Whether the table's rows, read forward or in reverse, can be this edge. */
bool edge_admits(const Element *edge, const ElementTable *table, bool forward);
