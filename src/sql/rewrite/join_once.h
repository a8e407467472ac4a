/* Legs of a stitch that share their joins. */
#pragma once

#include "sql/rewrite/legs.h"
#include "sql/rewrite/rewriter.h"

/* Merges the legs that can be. The first item of a leg's block, if it is a select, must be a
 * summary that nothing else reads. */
void join_once(Rewriter *rewriter, Select *statement, Stitch *stitch);
