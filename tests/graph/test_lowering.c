/* The quality of the SQL that a match becomes. The conformance kit and the random patterns check
 * its rows; these check that it does no needless work, and that each shortcut keeps the answer. */
#include "graph/network.h"
#include "graph/query.h"
#include "run/graph_store.h"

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
          CASE(a_correlated_search_is_made_once_where_the_engine_needs_that),
          CASE(any_allocation_may_fail))
