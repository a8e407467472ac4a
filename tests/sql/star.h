/* A small star schema with awkward rows, on which to run a SELECT with and without rewrites.
 *
 *     sales (id, client, product, day, at, quantity, amount, weight, code)
 *     clients (id, name, country, age)    countries (id, name)    products (id, kind, price)
 *     tags (product, tag), of which a product has several
 *
 * Some keys are NULL and some refer to nothing. A join to a column `id` counts as a join to one. */
#pragma once

#include "engine/engine.h"
#include "sql/rewrite/rewrite.h"
#include "support/testing.h"

/* What the catalogue claims of a table ("sales") or a column ("sales.client"). */
typedef struct Statistic {
    const char *name;
    double count;
} Statistic;

typedef struct Star {
    Catalog claims; /* Has only counts. */
    Connection *connection;
    const Statistic *statistics; /* Ends with a NULL name. What is not listed is not known. */
} Star;

Star star_open(Context *cx, const Statistic *statistics);

/* NULL after an error. */
Select *star_bind(Context *cx, Star *star, const char *sql);

typedef struct Rewritten {
    RewriteSet used;
    const char *sql; /* On one line, without quotes around names. */
} Rewritten;

/* Rewrites the SELECT, and fails the test if that changes its rows or their types. */
Rewritten star_rewrite(Context *cx, Star *star, const char *sql, RewriteOptions options);

/* The same by the star's statistics; and the rewrites that are valid, whatever they cost. */
Rewritten by_cost(Context *cx, Star *star, const char *sql);
RewriteSet if_valid(Context *cx, Star *star, const char *sql);

/* Rewrites it, by cost and by force, with each allocation failing in turn. */
void star_fail_each_allocation(Context *cx, Star *star, const char *sql);

/* Statistics of twenty million sales. */
extern const Statistic large[];

#define CLIENTS " LEFT JOIN clients c ON s.client = c.id"
#define COUNTRIES CLIENTS " LEFT JOIN countries n ON c.country = n.id"
#define PRODUCTS " LEFT JOIN products p ON s.product = p.id"
