/* The values and identities that the SQL of a match carries, whatever their types. */
#include "graph/network.h"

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

RUN_TESTS(CASE(a_recursion_keeps_integers_past_64_bits),
          CASE(a_vertex_of_a_recursion_is_not_taken_for_another_with_its_key),
          CASE(row_ids_are_used_only_on_the_engine_that_has_them),
          CASE(a_sum_is_wider_than_its_terms),
          CASE(a_recursion_refuses_an_extreme_that_it_would_change),
          CASE(a_recursion_keeps_decimals_exact))
