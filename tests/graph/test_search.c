/* The SQL of a selector: it finds the right paths, and does not list the others. */
#include "graph/network.h"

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

RUN_TESTS(CASE(a_search_from_both_ends_finds_every_distance),
          CASE(two_sides_that_meet_keep_to_the_upper_bound),
          CASE(only_a_search_that_runs_once_holds_its_levels_in_lists),
          CASE(a_selector_does_not_list_the_walks_of_a_grid),
          CASE(a_search_in_rounds_does_not_list_the_walks_of_a_grid),
          CASE(a_short_bound_spares_mysql_and_spark_the_listing_of_paths),
          CASE(a_search_that_would_list_every_path_is_refused_unless_a_mode_asks_for_it))
