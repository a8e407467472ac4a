/* Random patterns on random graphs: the lowering and the kernel must agree with the matcher.
 *
 *   PATTERNS          how many answers to compare, for each back end (default 60)
 *   PATTERNS_SEED     the seed of the first graph; each further graph takes the next (default 1)
 *   PATTERNS_BACKEND  sql or kernel (default: both)
 *   PATTERNS_DB       a server's URL (default: embedded DuckDB) */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "patterns/random_graph.h"
#include "patterns/random_query.h"
#include "reference/match.h"
#include "run/statement.h"
#include "support/testing.h"
#include "tck/cells.h"

enum { QUERIES_PER_GRAPH = 100, WRITE_PERCENT = 4, MOST_DISAGREEMENTS = 10 };

typedef enum Finding {
    SAME_ROWS,
    SAME_NO_ROWS,
    WITHIN_TIES,
    BOTH_REJECT,
    NO_OPINION,  /* Too many paths for the matcher, or a tie under an aggregate. */
    UNSUPPORTED, /* By a server, or by the kernel, which would leave it to the lowering. */
    WRONG_ROWS,
    WRONGLY_REJECTED,
    WRONGLY_ACCEPTED,
    FINDING_COUNT
} Finding;

static const char *const finding_names[FINDING_COUNT] = {
    "same rows",   "no rows",    "within ties",      "both reject",     "not judged",
    "unsupported", "wrong rows", "wrongly rejected", "wrongly accepted"};

typedef struct Trial {
    Finding finding;
    const char *detail;
} Trial;

/* An average may be a float or a decimal, so fractions are compared to twelve digits. */
static Tuples rounded_tuples(Arena *arena, const Table *table)
{
    Table copy = *table;
    vec_unshare(arena, &copy.cells);
    for (size_t i = 0; i < copy.cells.count; i++) {
        const char *text = copy.cells.items[i].text;
        if (text && strchr(text, '.') && type_is_numeric(copy.columns[i % copy.column_count].type))
            copy.cells.items[i] = cell_of(text_format(arena, "%.12g", strtod(text, NULL)));
    }
    return table_tuples(arena, &copy);
}

static Trial compare(Arena *arena, RandomQuery query, MatchAnswer expected, const Table *actual)
{
    Tuples got = rounded_tuples(arena, actual), wanted = rounded_tuples(arena, expected.rows);
    if (expected.has_ties) {
        const Table *allowed = query.lists_rows ? expected.with_all_ties : NULL;
        const char *extra =
            allowed ? tuples_surplus(arena, got, rounded_tuples(arena, allowed)) : "";
        if (*extra || (query.count_is_fixed && got.count != wanted.count))
            return (Trial){WRONG_ROWS,
                           .detail = text_format(arena, "%zu rows for %zu; among no tie:%s",
                                                 got.count, wanted.count, extra)};
        return (Trial){allowed || query.count_is_fixed ? WITHIN_TIES : NO_OPINION};
    }
    const char *missing = tuples_surplus(arena, wanted, got);
    const char *extra = tuples_surplus(arena, got, wanted);
    if (*missing || *extra)
        return (Trial){WRONG_ROWS,
                       .detail = text_format(arena, "missing:%s\nunexpected:%s", missing, extra)};
    return (Trial){got.count > 0 ? SAME_ROWS : SAME_NO_ROWS};
}

static bool first_error_is(const Context *cx, const char *prefix)
{
    for (size_t i = 0; i < cx->diags->list.count; i++)
        if (cx->diags->list.items[i]->severity == SEVERITY_ERROR)
            return text_starts_with(cx->diags->list.items[i]->code, prefix);
    return false;
}

static const char *take_errors(Context *cx)
{
    const char *errors = diags_render(cx->diags, cx->arena);
    diags_free(cx->diags);
    return errors;
}

static const Table *run(Context *cx, Session *session, const char *sql)
{
    return rows_collect(
        cx, statement_run(session, cx, (Statement){sql, strlen(sql), test_span(cx, sql)}));
}

static bool kernel_takes(Context *cx, Session *session, const char *sql)
{
    const Table *plan = run(cx, session, text_format(cx->arena, "EXPLAIN %s", sql));
    take_errors(cx);
    for (size_t i = 0; plan && i < plan->cells.count; i++)
        if (text_starts_with(plan->cells.items[i].text, "back end: kernel"))
            return true;
    return false;
}

static Trial try_query(Context *cx, RandomGraph *graph, RandomQuery query)
{
    Session *session = graph->session;
    if (session_options(session)->backend == BACKEND_KERNEL &&
        !kernel_takes(cx, session, query.sql))
        return (Trial){UNSUPPORTED};
    MatchSource source = random_graph_source(graph);
    MatchAnswer expected = match_query(cx, &source, query.sql, test_span(cx, query.sql));
    bool judged = !first_error_is(cx, REFERENCE_UNSUPPORTED);
    const char *objection = take_errors(cx);
    if (!judged)
        return (Trial){NO_OPINION};

    const Table *actual = run(cx, session, query.sql);
    bool is_refused = first_error_is(cx, "UNSUPPORTED");
    const char *errors = take_errors(cx);
    /* Only a server may lack what a pattern needs, but for the one form that the manual excludes.
     */
    bool lacking = is_refused && (!engine_is_embedded(session_connection(session)) ||
                                  strstr(errors, "an aggregate along a path with a selector"));
    if (!expected.rows)
        return (Trial){actual ? WRONGLY_ACCEPTED : BOTH_REJECT, objection};
    if (!actual)
        return (Trial){lacking ? UNSUPPORTED : WRONGLY_REJECTED, errors};
    return compare(cx->arena, query, expected, actual);
}

/* Whether other choices give a shorter query that fails in the same way. */
static bool fails_shorter(RandomGraph *graph, Choices choices, Trial trial, size_t length)
{
    Arena arena = {0};
    Diags diags = {0};
    choices.arena = &arena;
    RandomQuery query = random_query(&choices);
    Trial other = strlen(query.sql) < length ? try_query(&(Context){&arena, &diags}, graph, query)
                                             : (Trial){0};
    arena_free(&arena);
    return other.finding == trial.finding;
}

/* Tries zeroing each choice, alone and with a few of those after it left out. */
static RandomQuery shrink(RandomGraph *graph, Choices best, Trial trial, RandomQuery query)
{
    enum { LONGEST_CUT = 12 };
    best = (Choices){best.arena, NULL, best.made};
    for (size_t before = SIZE_MAX; strlen(query.sql) < before;) {
        before = strlen(query.sql);
        for (size_t i = 0; i < best.made.count; i++) {
            for (size_t cut = 0;
                 cut < LONGEST_CUT && i + cut < best.made.count && best.made.items[i]; cut++) {
                Choices simpler = best;
                vec_unshare(best.arena, &simpler.made);
                simpler.made.items[i] = 0;
                for (size_t n = 0; n < cut; n++)
                    vec_remove(&simpler.made, i + 1);
                if (fails_shorter(graph, simpler, trial, strlen(query.sql))) {
                    best = simpler;
                    query = random_query(&simpler);
                }
            }
        }
    }
    return query;
}

static void try_graph(Session *session, uint64_t seed, size_t tally[FINDING_COUNT])
{
    Arena graph_arena = {0}, arena = {0};
    Diags diags = {0};
    Context graph_cx = {&graph_arena, &diags}, cx = {&arena, &diags};
    Random random = {seed};
    RandomGraph graph = random_graph_create(&graph_cx, session, &random);
    for (size_t i = 0; i < QUERIES_PER_GRAPH; i++, arena_reset(&arena)) {
        if (random_chance(&random, WRITE_PERCENT))
            random_graph_write(&graph_cx, &graph);
        Choices choices = {&arena, &random};
        RandomQuery query = random_query(&choices);
        Trial trial = try_query(&cx, &graph, query);
        tally[trial.finding]++;
        if (trial.finding < WRONG_ROWS)
            continue;
        query = shrink(&graph, choices, trial, query);
        Trial again = try_query(&cx, &graph, query);
        const char *detail = again.finding == trial.finding ? again.detail : trial.detail;
        fprintf(stderr, "-- seed %" PRIu64 ": %s\n%s%s;\n%s\n\n", seed,
                finding_names[trial.finding], buf_text(&graph.script), query.sql,
                detail ? detail : "");
    }
    arena_free(&arena);
    arena_free(&graph_arena);
}

static size_t sum(const size_t *tally, Finding first, Finding end)
{
    size_t total = 0;
    for (Finding finding = first; finding < end; finding++)
        total += tally[finding];
    return total;
}

static uint64_t setting(const char *name, uint64_t otherwise)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : otherwise;
}

static void compare_with_matcher(Context *cx, Backend backend, const char *name)
{
    const char *only = getenv("PATTERNS_BACKEND"), *server = getenv("PATTERNS_DB");
    if ((only && !text_equal(only, name)) || (server && backend == BACKEND_KERNEL)) {
        skip();
        return;
    }
    SessionOptions options = {.connect = {.writable = true, .threads = 1, .timeout_ms = 60000},
                              backend};
    Session *session = session_open(cx, server, options);
    assert_ok(cx);
    size_t tally[FINDING_COUNT] = {0}, wanted = setting("PATTERNS", 60);
    for (uint64_t seed = setting("PATTERNS_SEED", 1);
         sum(tally, SAME_ROWS, BOTH_REJECT) < wanted &&
         sum(tally, WRONG_ROWS, FINDING_COUNT) < MOST_DISAGREEMENTS;
         seed++)
        try_graph(session, seed, tally);
    session_close(session);
    for (Finding finding = 0; finding < FINDING_COUNT; finding++)
        printf("%s: %zu%s", finding_names[finding], tally[finding],
               finding + 1 < FINDING_COUNT ? ", " : "\n");
    assert_int_equal(sum(tally, WRONG_ROWS, FINDING_COUNT), 0);
    /* A generator that drifted into empty or invalid queries would test nothing. */
    assert_true(tally[SAME_ROWS] > sum(tally, SAME_NO_ROWS, UNSUPPORTED));
}

TEST(the_lowering_agrees_with_the_matcher)
{
    compare_with_matcher(cx, BACKEND_SQL, "sql");
}

TEST(the_kernel_agrees_with_the_matcher)
{
    compare_with_matcher(cx, BACKEND_KERNEL, "kernel");
}

RUN_TESTS(CASE(the_lowering_agrees_with_the_matcher), CASE(the_kernel_agrees_with_the_matcher))
