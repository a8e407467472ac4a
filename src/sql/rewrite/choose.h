/* Chooses where to split a block, if anywhere. */
#pragma once

#include "sql/rewrite/cost.h"

typedef struct Choice {
    Aggregation whole;
    Estimator estimator;
    bool splits;
    Split split;         /* If it splits. */
    double cost;         /* Of the split, or else of the block as it stands; 0 if not known. */
    double summary_rows; /* If it splits. */
} Choice;

/* NULL if the block cannot be split, or is too small to be worth it. */
Choice *choose_split(Rewriter *rewriter, Select *select);

/* Has the block put off the same joins as `model`, if its summary is not much larger, and
 * costs less than all that it would otherwise do. */
void choose_split_like(Rewriter *rewriter, Choice *choice, const Choice *model);
