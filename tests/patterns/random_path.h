/* The path patterns of a random query. */
#pragma once

#include "patterns/random_term.h"

#define EVERY_PATH (~0U)

typedef struct Generator {
    Writer writer;
    Choices *choices;
    unsigned path;            /* The bit of the path pattern being written. */
    unsigned selective_paths; /* Likewise, of all that have a selector. */
    unsigned names, blocks;   /* Counters for new ones. */
    size_t edges_left;        /* Once none is left, only what the grammar demands is written. */
    bool different_edges, by_cost, has_cost;
    bool one_label; /* Every element is labelled A or R, as in most real queries. */
    bool pins_ends; /* Most endpoints are one vertex, and most paths a shortest one. */
} Generator;

static inline void add(Generator *generator, const char *form)
{
    write_form(&generator->writer, form);
}

static inline bool rarely(Generator *generator, size_t percent)
{
    return choose_rarely(generator->choices, percent);
}

/* Writes all between MATCH and its WHERE, and returns the number of path patterns. */
size_t write_paths(Generator *generator);
