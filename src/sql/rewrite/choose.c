#include "sql/rewrite/choose.h"

#include <math.h>

#include "base/random.h"
#include "sql/rewrite/matched_first.h"

/* Estimates are rough, so a split must promise to cost no more than this share. */
static const double most_cost = 0.85;

/* Past this many aggregates, the search itself would take too long. */
enum { MAX_CALLS = 256 };

typedef struct Search {
    Rewriter *rewriter;
    Choice *choice;
    Arena *scratch;
    Cut widest; /* Puts off all that can be. */
} Search;

static bool plan_allowed(const Search *search, Arena *arena, Cut cut, Split *out)
{
    return split_plan(arena, &search->choice->whole, cut, out) &&
           rewriter_allows(search->rewriter, out->rewrites);
}

/* Stands in for a cost under `wherever_valid`, so that tests meet cuts of every kind. */
static double arbitrary_cost(const Split *split)
{
    const char *name = split->whole->select->outputs.items[0].name;
    Random random = {text_hash(name, strlen(name)) + split->whole->calls.count};
    const uint64_t parts[] = {split->summary.items, split->rest.items, split->summary.keys.count,
                              split->rewrites};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        random.state = random_next(&random) + parts[i];
    return (double)(1 + random_below(&random, 1000));
}

static double cost_of_cut(const Search *search, Cut cut)
{
    Split split;
    arena_reset(search->scratch);
    if (!plan_allowed(search, search->scratch, cut, &split))
        return INFINITY;
    if (search->rewriter->options.wherever_valid)
        return arbitrary_cost(&split);
    SplitCost cost = cost_of_split(&search->choice->estimator, &split);
    return cost.summary + cost.rest;
}

typedef struct Priced {
    Cut cut;
    double cost;
} Priced;

static void offer(const Search *search, Priced *best, Cut cut)
{
    double cost = cost_of_cut(search, cut);
    if (cost < best->cost)
        *best = (Priced){cut, cost};
}

static Cut toggled(Cut cut, Cut changes)
{
    return (Cut){cut.joins, cut.conditions, cut.groups ^ changes.groups,
                 cut.filters != changes.filters, cut.matched ^ changes.matched};
}

/* The cheapest of the cuts that differ from this one by one decision, or itself. */
static Priced best_neighbour(const Search *search, Priced from)
{
    const Select *select = search->choice->whole.select;
    const Cut at = from.cut, widest = search->widest;
    for (ItemSet left = widest.joins; left; left &= left - 1) {
        ItemSet item = left & -left, branch = with_children(select, item) & widest.joins;
        Cut cut = at;
        cut.joins = at.joins & item ? at.joins & ~with_parents(select, item) : at.joins | branch;
        offer(search, &from, cut);
        cut.joins = at.joins | branch;
        cut.conditions = at.conditions & item ? at.conditions & ~branch : at.conditions | branch;
        if (branch & widest.conditions)
            offer(search, &from, cut);
    }
    for (uint64_t left = widest.groups; left; left &= left - 1)
        offer(search, &from, toggled(at, (Cut){.groups = left & -left}));
    if (widest.groups & (widest.groups - 1))
        offer(search, &from, toggled(at, (Cut){.groups = widest.groups}));
    if (widest.filters)
        offer(search, &from, toggled(at, (Cut){.filters = true}));
    if (widest.matched)
        offer(search, &from, toggled(at, (Cut){.matched = widest.matched}));
    return from;
}

static Priced descend(const Search *search, Cut start)
{
    Priced at = {start, cost_of_cut(search, start)};
    for (Priced next; (next = best_neighbour(search, at)).cost < at.cost;)
        at = next;
    return at;
}

static Cut widest_cut(const Aggregation *whole)
{
    Cut cut = {whole->deferrable, items_read_by_all(whole->select, whole->conditions)};
    for (size_t i = 1; i < whole->select->from.count; i++)
        if (whole->select->from.items[i].join == JOIN_INNER)
            cut.conditions |= item_bit(i);
    for (size_t i = 0; i < whole->groups.count; i++)
        if (whole->groups.items[i]->kind != EXPR_COLUMN)
            cut.groups |= (uint64_t)1 << i;
    for (size_t i = 0; i < whole->calls.count; i++)
        cut.filters |= expr_options(whole->calls.items[i]).filter != NULL;
    return cut;
}

/* Looks downhill from both ends: from putting off everything, and from putting off nothing. */
static void choose_by_cost(const Search *search)
{
    Rewriter *rewriter = search->rewriter;
    Choice *choice = search->choice;
    Priced best = descend(search, (Cut){search->widest.joins, .groups = search->widest.groups});
    Priced other = descend(search, (Cut){.matched = search->widest.matched});
    if (other.cost < best.cost)
        best = other;

    bool is_forced = rewriter->options.wherever_valid;
    choice->cost = is_forced ? INFINITY : cost_of_whole(&choice->estimator, &choice->whole);
    choice->splits = best.cost < most_cost * choice->cost &&
                     plan_allowed(search, rewriter->arena, best.cut, &choice->split);
    if (choice->splits)
        choice->cost = best.cost;
    if (choice->splits && !is_forced)
        choice->summary_rows = cost_of_split(&choice->estimator, &choice->split).summary_rows;
}

/* With no statistics, only a summary by one date is sure to be small. */
static void choose_blindly(const Search *search)
{
    Choice *choice = search->choice;
    Cut cut = {search->widest.joins, .groups = search->widest.groups};
    const ExprList *keys = &choice->split.summary.keys;
    choice->splits = plan_allowed(search, search->rewriter->arena, cut, &choice->split) &&
                     keys->count == 1 && keys->items[0]->kind == EXPR_COLUMN &&
                     keys->items[0]->type.kind == TYPE_DATE;
}

Choice *choose_split(Rewriter *rewriter, Select *select)
{
    const FromItem *first = select->from.count > 0 ? select->from.items : NULL;
    Aggregation whole;
    if (!first || (first->kind != FROM_TABLE && first->kind != FROM_SQL) ||
        !aggregation_read(rewriter->arena, select, &whole) || whole.calls.count > MAX_CALLS)
        return NULL;
    Cut widest = widest_cut(&whole);
    if (!widest.joins && !widest.groups && !widest.filters)
        return NULL;
    bool is_forced = rewriter->options.wherever_valid;
    double rows = is_forced ? LARGE_TABLE_ROWS : known_rows(rewriter->options.catalog, first);
    Choice *choice =
        rows <= 0 || rows >= LARGE_TABLE_ROWS ? arena_new(rewriter->arena, Choice) : NULL;
    if (!choice)
        return NULL;
    if (rows > 0 && rewriter_allows(rewriter, REWRITE_MATCHED_FIRST))
        widest.matched = items_to_match(rewriter, select);
    choice->whole = whole;
    choice->estimator = estimator_start(rewriter, select);
    Arena scratch = {0};
    Search search = {rewriter, choice, &scratch, widest};
    if (rows > 0)
        choose_by_cost(&search);
    else
        choose_blindly(&search);
    arena_free(&scratch);
    return choice;
}

void choose_split_like(Rewriter *rewriter, Choice *choice, const Choice *model)
{
    const Select *own = choice->whole.select, *other = model->whole.select;
    Cut cut = {.groups = model->split.cut.groups};
    for (size_t i = 1; i < other->from.count; i++) {
        if (!(model->split.rest.items & item_bit(i)))
            continue;
        const FromItem *item = item_named(own, other->from.items[i].alias);
        if (!item)
            return;
        cut.joins |= item_bit((size_t)(item - own->from.items));
    }
    Split split;
    if (cut.joins & ~choice->whole.deferrable ||
        !plan_allowed(&(Search){rewriter, choice}, rewriter->arena, cut, &split) ||
        split.summary.keys.count != model->split.summary.keys.count)
        return;
    SplitCost cost = rewriter->options.wherever_valid ? (SplitCost){0}
                                                      : cost_of_split(&choice->estimator, &split);
    if (cost.summary < choice->cost && cost.summary_rows <= 2 * model->summary_rows) {
        choice->splits = true;
        choice->split = split;
        choice->summary_rows = cost.summary_rows;
    }
}
