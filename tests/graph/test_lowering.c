/* The quality of the SQL that a match becomes. The conformance kit and the random patterns check
 * its rows; these check that it does no needless work, and that each shortcut keeps the answer. */
#include "graph/network.h"
#include "graph/query.h"
#include "run/graph_store.h"

static const char *over(Context *cx, const char *outputs, const char *match)
{
    return text_format(cx->arena, "SELECT %s FROM GRAPH_TABLE (%s) AS t", outputs, match);
}

static void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        fail_test("found \"%s\" in:\n%s", part, text);
}

TEST(a_foreign_key_saves_the_join_to_a_vertex)
{
    Session *session = open_network(cx);
    const char *query = over(cx, "*", "g MATCH (a WHERE a.id = 1)->(b)->(c) COLUMNS (c.id)");
    assert_lacks(emitted(cx, session, "duckdb", query), "towns");
    assert_string_equal(answer(cx, session, query), "3; 3");
    query = over(cx, "*", "loose MATCH (a WHERE a.id = 1)->(b)->(c) COLUMNS (c.id)");
    assert_contains(emitted(cx, session, "duckdb", query), "JOIN loose_towns AS b");
    assert_lacks(emitted(cx, session, "duckdb", query), "ROW_NUMBER");
}

TEST(short_quantifiers_are_unrolled)
{
    Session *session = open_network(cx);
    const char *brief = over(cx, "*", "g MATCH TRAIL (a)->{1,4}(b) COLUMNS (b.name)");
    assert_lacks(emitted(cx, session, "duckdb", brief), "RECURSIVE");
    const char *lengthy = over(cx, "*", "g MATCH (a)->{1,9}(b) COLUMNS (b.name)");
    assert_contains(emitted(cx, session, "duckdb", lengthy), "RECURSIVE");
    assert_lacks(emitted(cx, session, "dremio", lengthy), "RECURSIVE");
    const char *endless = over(cx, "*", "g MATCH TRAIL (a)->+(b) COLUMNS (b.name)");
    assert_null(statement_emit(session, cx, statement_of(cx, endless), dialect_find("dremio")));
    assert_error(cx, "UNSUPPORTED", "recursive");
}

/* Up to the first UNION. */
static const char *anchor_of(Context *cx, Session *session, const char *query)
{
    const char *sql = strstr(emitted(cx, session, "duckdb", query), " walks");
    assert_non_null(sql);
    return text_slice(cx->arena, sql, (size_t)(strstr(sql, "UNION") - sql));
}

TEST(a_recursion_starts_from_the_filtered_end)
{
    Session *session = open_network(cx);
    static const char *const queries[] = {
        "SELECT route FROM GRAPH_TABLE (g MATCH ANY CHEAPEST (a)-[e COST e.km]->+(b WHERE b.name = "
        "'Dale') COLUMNS (LISTAGG(e.id, '') AS route)) ORDER BY 1",
        "SELECT route FROM GRAPH_TABLE (g MATCH ANY CHEAPEST (a)-[e COST e.km]->+(b) WHERE b.name "
        "= "
        "'Dale' COLUMNS (LISTAGG(e.id, '') AS route)) ORDER BY 1",
        "SELECT route FROM GRAPH_TABLE (g MATCH ANY CHEAPEST (a)-[e COST e.km]->+(b) COLUMNS "
        "(LISTAGG(e.id, '') AS route, b.name)) WHERE name = 'Dale' ORDER BY 1"};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        assert_contains(anchor_of(cx, session, queries[i]), "'Dale'");
        assert_string_equal(answer(cx, session, queries[i]), "136; 36; 6");
    }
}

TEST(a_search_starts_from_the_vertices_of_another_path)
{
    Session *session = open_network(cx);
    const char *query = "SELECT id, hops FROM GRAPH_TABLE (g MATCH (a WHERE a.id = 3)->(b WHERE "
                        "b.size = 20), p = ANY SHORTEST (b2)->*(c), ANY SHORTEST (b)->*(b2) "
                        "COLUMNS (c.id, PATH_LENGTH(p) AS hops)) ORDER BY 1, 2";
    assert_contains(emitted(cx, session, "duckdb", query), "AS seeds");
    assert_string_equal(answer(cx, session, query), "4|0; 5|0; 5|1");
}

TEST(paths_are_counted_without_being_listed)
{
    Session *session = open_network(cx);
    const char *match = "g MATCH (a WHERE a.id < 4)->(b)->(c)->(d) COLUMNS (d.id)";
    const char *counted = over(cx, "COUNT(*), COUNT(DISTINCT id), MAX(id)", match);
    const char *listed = over(cx, "COUNT(id), COUNT(DISTINCT id), MAX(id)", match);
    assert_contains(emitted(cx, session, "duckdb", counted), "AS weight");
    assert_lacks(emitted(cx, session, "duckdb", listed), "AS weight");
    assert_string_equal(answer(cx, session, counted), answer(cx, session, listed));
    const char *none = over(cx, "COUNT(*)", "g MATCH (a WHERE a.id = 6)->(b)->(c) COLUMNS (a.id)");
    assert_string_equal(answer(cx, session, none), "0");
}

/* LISTAGG needs the path itself, so its search runs from one end only. */
TEST(a_search_from_both_ends_finds_every_distance)
{
    Session *session = open_network(cx);
    static const char *const arrows[] = {"-[e]->+", "<-[e]-*", "-[e WHERE e.km > 0]-+",
                                         "-[e]-{1,5}"};
    for (size_t i = 0; i < 25 * COUNT_OF(arrows); i += 2) {
        const char *match =
            text_format(cx->arena,
                        "g MATCH p = ANY SHORTEST (a WHERE a.id = %zu)%s(b WHERE b.id = %zu) "
                        "COLUMNS (PATH_LENGTH(p) AS hops, COUNT(e.id) AS listed, b.name)",
                        i % 5 + 1, arrows[i / 25], i / 5 % 5 + 1);
        const char *query = over(cx, "name, hops", match);
        assert_contains(emitted(cx, session, "duckdb", query), "backward");
        assert_string_equal(answer(cx, session, query),
                            answer(cx, session, over(cx, "name, listed", match)));
    }
}

/* Between the corners of this grid there are 137,846,528,820 shortest paths. */
static Session *open_grid(Context *cx)
{
    Session *session = open_network(cx);
    answer(cx, session, "CREATE TABLE cells AS SELECT range AS id FROM range(441)");
    answer(cx, session,
           "CREATE TABLE sides AS SELECT a.id AS src, b.id AS dst FROM cells a, cells b "
           "WHERE abs(a.id % 21 - b.id % 21) + abs(a.id // 21 - b.id // 21) = 1");
    answer(cx, session,
           "CREATE PROPERTY GRAPH grid VERTEX TABLES (cells KEY (id)) EDGE TABLES (sides "
           "SOURCE KEY (src) REFERENCES cells DESTINATION KEY (dst) REFERENCES cells)");
    return session;
}

TEST(two_sides_that_meet_keep_to_the_upper_bound)
{
    Session *session = open_grid(cx);
    static const char *const bounds[][2] = {{"{1,8}", "8"}, {"{1,7}", ""}};
    for (size_t i = 0; i < COUNT_OF(bounds); i++) {
        const char *match =
            text_format(cx->arena,
                        "grid MATCH p = ANY SHORTEST (a WHERE a.id = 0)->%s(b WHERE "
                        "b.id = 8) COLUMNS (PATH_LENGTH(p) AS hops)",
                        bounds[i][0]);
        assert_contains(emitted(cx, session, "duckdb", over(cx, "*", match)), "backward");
        assert_string_equal(answer(cx, session, over(cx, "*", match)), bounds[i][1]);
    }
}

TEST(only_a_search_that_runs_once_holds_its_levels_in_lists)
{
    Session *session = open_network(cx);
    static const struct {
        const char *path;
        bool has_lists;
    } cases[] = {{"(a WHERE a.id = 1)->+(b)", true},
                 {"(a WHERE a.id = 1)->*(b WHERE b.id = 4)", true},
                 {"(a WHERE a.size = 20)->+(b)", false},
                 {"(a WHERE a.id = 1)->()->+(b)", false},
                 {"(a WHERE a.id = 1)->{2,}(b)", false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *match = text_format(
            cx->arena, "g MATCH p = ANY SHORTEST %s COLUMNS (b.name, PATH_LENGTH(p) AS hops)",
            cases[i].path);
        const char *sql = emitted(cx, session, "postgres", over(cx, "*", match));
        assert_int_equal(strstr(sql, "ARRAY_AGG") != NULL, cases[i].has_lists);
        assert_int_equal(strstr(sql, "ROW_NUMBER") == NULL, cases[i].has_lists);
    }
}

TEST(a_selector_does_not_list_the_walks_of_a_grid)
{
    Session *session = open_grid(cx);
    static const char *const prefixes[][2] = {{"ANY SHORTEST ACYCLIC", "1|40"},
                                              {"ANY SHORTEST TRAIL", "1|40"},
                                              {"SHORTEST 3", "3|40"},
                                              {"CHEAPEST 2", "2|40"}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *match = text_format(cx->arena,
                                        "grid MATCH %s (a WHERE a.id = 0)-[e COST 0]-+(b WHERE "
                                        "b.id = 440) COLUMNS (COUNT(e.src) AS hops)",
                                        prefixes[i][0]);
        assert_string_equal(answer(cx, session, over(cx, "COUNT(*), MAX(hops)", match)),
                            prefixes[i][1]);
    }
}

/* DuckDB reads this much of Snowflake's SQL. About 10^9 walks leave the first vertex. */
TEST(a_search_in_rounds_does_not_list_the_walks_of_a_grid)
{
    Session *session = open_grid(cx);
    static const char *const prefixes[][2] = {
        {"ANY SHORTEST", "1|4|4"}, {"SHORTEST 9", "9|4|6"}, {"ALL SHORTEST", "6|4|4"}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const char *match = text_format(cx->arena,
                                        "grid MATCH %s (a WHERE a.id = 0)-[e]->{1,16}(b "
                                        "WHERE b.id = 44) COLUMNS (COUNT(e.src) AS hops)",
                                        prefixes[i][0]);
        const char *query = over(cx, "COUNT(*), MIN(hops), MAX(hops)", match);
        const char *sql =
            statement_emit(session, cx, statement_of(cx, query), dialect_find("snowflake"));
        assert_ok(cx);
        assert_string_equal(answer(cx, session, sql), prefixes[i][1]);
    }
}

TEST(a_short_bound_spares_mysql_and_spark_the_listing_of_paths)
{
    Session *session = open_network(cx);
    static const char *const dialects[] = {"mysql", "databricks"};
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        const char *bounded = "g MATCH CHEAPEST 2 (a)-[e COST e.km]->{1,9}(b) COLUMNS (b.id)";
        const char *endless = "g MATCH CHEAPEST 2 (a)-[e COST e.km]->+(b) COLUMNS (b.id)";
        assert_lacks(emitted(cx, session, dialects[i], over(cx, "*", bounded)), "visits");
        assert_contains(emitted(cx, session, dialects[i], over(cx, "*", endless)), "visits");
        const char *forked =
            "g MATCH CHEAPEST 2 (a) (-[e COST e.km]-> | <-[f COST 1]-){1,9} (b) COLUMNS (b.id)";
        assert_lacks(emitted(cx, session, dialects[i], over(cx, "*", forked)), "round");
    }
}

TEST(a_search_that_would_list_every_path_is_refused_unless_a_mode_asks_for_it)
{
    Session *session = open_network(cx);
    const char *query = over(cx, "*", "g MATCH ANY SHORTEST ACYCLIC (a)->+(b) COLUMNS (b.name)");
    assert_contains(emitted(cx, session, "bigquery", query), "RECURSIVE");
    query = over(cx, "*", "g MATCH ANY SHORTEST (a)->+(b) COLUMNS (b.name)");
    assert_contains(emitted(cx, session, "spark", query), "EXCEPT");
    assert_null(statement_emit(session, cx, statement_of(cx, query), dialect_find("bigquery")));
    assert_error(cx, "UNSUPPORTED", "a recursive query that ranks");
}

TEST(a_recursion_keeps_integers_past_64_bits)
{
    static const char *const types[] = {"UBIGINT", "HUGEINT", "UHUGEINT"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Session *session = open_network(cx);
        const char *big = "18446744073709551600";
        answer(cx, session,
               text_format(cx->arena,
                           "CREATE OR REPLACE VIEW loose_towns AS "
                           "SELECT (id + %s)::%s AS id, name FROM towns",
                           big, types[i]));
        answer(cx, session,
               text_format(cx->arena,
                           "CREATE OR REPLACE VIEW loose_roads AS SELECT (src + %s)::%s AS "
                           "src, (dst + %s)::%s AS dst FROM roads",
                           big, types[i], big, types[i]));
        const char *match =
            "loose MATCH p = ANY SHORTEST (a WHERE a.id = 18446744073709551602)-[e]->+"
            "(b WHERE b.id = 18446744073709551604) COLUMNS (PATH_LENGTH(p) AS hops, "
            "b.id, MAX(e.src) AS most, SUM(e.dst) AS total)";
        assert_string_equal(answer(cx, session, over(cx, "hops", match)), "2");
        assert_string_equal(answer(cx, session, over(cx, "id, most, total", match)),
                            "18446744073709551604|18446744073709551603|36893488147419103207");
    }
}

TEST(a_vertex_of_a_recursion_is_not_taken_for_another_with_its_key)
{
    static const char *const set_up[] = {
        "CREATE TABLE u (k TEXT PRIMARY KEY, n INT)", "CREATE TABLE w (k TEXT PRIMARY KEY, n INT)",
        "INSERT INTO u VALUES ('a', 1)", "INSERT INTO w VALUES ('a', 10)",
        ("CREATE PROPERTY GRAPH twins VERTEX TABLES (u, w) EDGE TABLES (u AS r SOURCE KEY (k) "
         "REFERENCES u DESTINATION KEY (k) REFERENCES u, w AS z SOURCE KEY (k) REFERENCES w "
         "DESTINATION KEY (k) REFERENCES u)")};
    Session *session = open_network(cx);
    for (size_t i = 0; i < COUNT_OF(set_up); i++)
        answer(cx, session, set_up[i]);
    const char *query = over(cx, "*", "twins MATCH (IS u) ((v)->){5} COLUMNS (SUM(v.n) AS n)");
    assert_string_equal(answer(cx, session, query), "5");
}

TEST(row_ids_are_used_only_on_the_engine_that_has_them)
{
    Session *session = open_network(cx);
    answer(cx, session, "CREATE TABLE notes (body TEXT)");
    answer(cx, session, "CREATE PROPERTY GRAPH board VERTEX TABLES (notes)");
    const char *query = over(cx, "*", "board MATCH (a) COLUMNS (ELEMENT_ID(a) AS id)");
    assert_contains(emitted(cx, session, "duckdb", query), "rowid");
    assert_contains(emitted(cx, session, "clickhouse", query), "OVER");
}

TEST(a_sum_is_wider_than_its_terms)
{
    Session *session = open_network(cx);
    answer(cx, session, "UPDATE roads SET km = 2000000000");
    const char *query = over(cx, "*",
                             "g MATCH ANY CHEAPEST (a WHERE a.id = 2)-[e COST e.km]->{3}(b WHERE "
                             "b.id = 5) COLUMNS (SUM(e.km) AS km, MAX(e.km * 2) AS twice)");
    assert_string_equal(answer(cx, session, query), "6000000000|4000000000");
}

TEST(a_recursion_refuses_an_extreme_that_it_would_change)
{
    static const char *const types[] = {"REAL USING 0.1", "ENUM ('z', 'a') USING 'z'",
                                        "TIMESTAMP_NS USING '2020-01-01 00:00:00.000000001'"};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        Session *session = open_network(cx);
        answer(cx, session,
               text_format(cx->arena, "ALTER TABLE roads ALTER toll TYPE %s", types[i]));
        assert_refused(cx, session,
                       over(cx, "*", "g MATCH (a)-[e]->{1,9}(b) COLUMNS (MIN(e.toll) AS m)"),
                       "UNSUPPORTED", "MIN and MAX along a long path");
    }
}

TEST(a_recursion_keeps_decimals_exact)
{
    Session *session = open_network(cx);
    const char *query =
        over(cx, "*",
             "g MATCH ANY CHEAPEST (a WHERE a.id = 1)-[e COST e.km]->+(b WHERE b.id "
             "= 5) COLUMNS (SUM(e.toll * 0.001) AS s, MIN(e.toll) AS m)");
    assert_string_equal(answer(cx, session, query), "0.00500|0.50");
}

TEST(a_correlated_search_is_made_once_where_the_engine_needs_that)
{
    Session *session = open_network(cx);
    const char *search = "GRAPH_TABLE (g MATCH ANY SHORTEST (a WHERE a.id = o.id)->+(b) COLUMNS "
                         "(b.name)) AS t";
    const char *query = text_format(cx->arena, "SELECT t.name FROM towns AS o, %s", search);
    assert_contains(emitted(cx, session, "postgres", query), "LATERAL");
    assert_lacks(emitted(cx, session, "mysql", query), "LATERAL");
    query = text_format(cx->arena, "SELECT 1 FROM roads LEFT JOIN towns AS o ON FALSE, %s", search);
    assert_null(statement_emit(session, cx, statement_of(cx, query), dialect_find("mysql")));
    assert_error(cx, "UNSUPPORTED", "once for each row");
}

typedef struct Job {
    Session *session;
    const char *query, *dialect;
} Job;

static void lower_job(Context *cx, void *data)
{
    const Job *job = data;
    GraphStore *store = session_graphs(job->session);
    graph_query_lower(cx, lexer_start(job->query, strlen(job->query), NO_SPAN),
                      graph_store_catalog(store), graph_store_finder(store),
                      dialect_find(job->dialect));
}

TEST(any_allocation_may_fail)
{
    Session *session = open_network(cx);
    static const char *const queries[][2] = {
        {"duckdb",
         "GRAPH_TABLE (loose MATCH DIFFERENT EDGES p = SHORTEST 2 (a)-[e]-+(b), (b)->?(c) "
         "ONE ROW PER STEP (u, f, v) IN (p) COLUMNS (f.km, MATCHNUM() AS m, "
         "COUNT(DISTINCT e.km) AS n))"},
        {"duckdb", "SELECT hops FROM GRAPH_TABLE (g MATCH p = ANY SHORTEST (a WHERE a.id = 1)->+(b "
                   "WHERE b.id = 2) COLUMNS (PATH_LENGTH(p) AS hops, a.id)) WHERE id > 0"},
        {"duckdb",
         "WITH w (k) AS (SELECT 1 UNION SELECT 2) SELECT COUNT(*) FROM GRAPH_TABLE (g "
         "MATCH (a IS Town | %)->(b)->(c WHERE c.id IN (SELECT * FROM w)) COLUMNS (a.*))"},
        {"spark", "GRAPH_TABLE (g MATCH ANY (a)-[e]->+(b), (b)->(c) COLUMNS "
                  "(MAX(e.km) AS m))"},
        {"bigquery",
         "GRAPH_TABLE (g MATCH ANY (a)->{1,3}(b), ALL SHORTEST (b)->{3}->{,3}(c) COLUMNS (c.id))"},
        {"mysql", "SELECT * FROM towns o, GRAPH_TABLE (g MATCH ANY (a WHERE a.id = o.id)->+(b), "
                  "SIMPLE (b)(-[e]-> | <-[e]-){1,7} COLUMNS (MAX(e.km) AS m))"}};
    for (size_t i = 0; i < COUNT_OF(queries); i++) {
        Job job = {session, queries[i][1], queries[i][0]};
        lower_job(cx, &job);
        assert_ok(cx);
        fail_each_allocation(lower_job, &job);
    }
}

RUN_TESTS(CASE(a_foreign_key_saves_the_join_to_a_vertex), CASE(short_quantifiers_are_unrolled),
          CASE(a_recursion_starts_from_the_filtered_end),
          CASE(a_search_starts_from_the_vertices_of_another_path),
          CASE(paths_are_counted_without_being_listed),
          CASE(a_search_from_both_ends_finds_every_distance),
          CASE(two_sides_that_meet_keep_to_the_upper_bound),
          CASE(only_a_search_that_runs_once_holds_its_levels_in_lists),
          CASE(a_selector_does_not_list_the_walks_of_a_grid),
          CASE(a_search_in_rounds_does_not_list_the_walks_of_a_grid),
          CASE(a_short_bound_spares_mysql_and_spark_the_listing_of_paths),
          CASE(a_search_that_would_list_every_path_is_refused_unless_a_mode_asks_for_it),
          CASE(a_recursion_keeps_integers_past_64_bits),
          CASE(a_vertex_of_a_recursion_is_not_taken_for_another_with_its_key),
          CASE(row_ids_are_used_only_on_the_engine_that_has_them),
          CASE(a_sum_is_wider_than_its_terms),
          CASE(a_recursion_refuses_an_extreme_that_it_would_change),
          CASE(a_recursion_keeps_decimals_exact),
          CASE(a_correlated_search_is_made_once_where_the_engine_needs_that),
          CASE(any_allocation_may_fail))
