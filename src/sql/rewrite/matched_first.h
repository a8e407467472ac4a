/* Left joins of a summary that run faster as inner ones, with the unmatched rows added apart. */
#pragma once

#include "sql/rewrite/estimate.h"

/* The block's joins that can be made so. */
ItemSet items_to_match(const Rewriter *rewriter, const Select *select);

/* Makes the summary a union, so it must have all its outputs by now. */
void take_matched_first(Rewriter *rewriter, Select *summary);
