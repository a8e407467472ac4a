/* What a block costs, as it stands and when it is split. Only the ratio of two costs matters. */
#pragma once

#include "sql/rewrite/estimate.h"
#include "sql/rewrite/split.h"

/* The rows that pass all the joins and conditions of the estimator's block. */
double rows_after_joins(Estimator *estimator);

double cost_of_whole(Estimator *estimator, const Aggregation *whole);

typedef struct SplitCost {
    double summary, rest;
    double summary_rows;
} SplitCost;

SplitCost cost_of_split(Estimator *estimator, const Split *split);

/* The second stage alone, over a summary of so many rows. */
double cost_of_rest(Estimator *estimator, const Split *split, double summary_rows);
