/* What the rewrites share, and each of them. */
#pragma once

#include "sql/rewrite/rewrite.h"

/* A smaller table is read in about the time that it takes to plan a longer statement. */
enum { LARGE_TABLE_ROWS = 100000 };

typedef struct Rewriter {
    Arena *arena;
    RewriteOptions options;
    RewriteSet used;
} Rewriter;

static inline bool rewriter_allows(const Rewriter *rewriter, RewriteSet rewrites)
{
    return !(rewriter->options.off & rewrites);
}

/* Whether a rewrite that pays only for some statistics can be chosen. */
static inline bool rewriter_can_judge(const Rewriter *rewriter)
{
    return rewriter->options.catalog || rewriter->options.wherever_valid;
}

/* Each of these changes one block, for which block_is_plain() holds. */
void filter_first(Rewriter *rewriter, Select *select);
void make_joins_inner(Rewriter *rewriter, Select *select);
void filter_by_keys(Rewriter *rewriter, Select *select);
void sum_in_runs(Rewriter *rewriter, Select *select);
void dimension_first(Rewriter *rewriter, Select *select);
void widen_keys(Rewriter *rewriter, Select *select);

/* The item in which dimension_first() could compute a group key; 0 if there is none. */
size_t dimension_of_key(const Select *select, const Expr *key);

/* A copy of the block that starts from its bridge, or NULL if it has none that can come first. */
Select *with_bridge_first(Rewriter *rewriter, const Select *select);

/* These change the whole statement, since its blocks may share their work. */
void share_rows(Rewriter *rewriter, Select *statement);
void summarise_first(Rewriter *rewriter, Select *statement);
