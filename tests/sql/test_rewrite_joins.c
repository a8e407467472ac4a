/* The rewrites that change how a block joins: their shapes, their preconditions by number, and when
 * they are chosen. Every case also runs both ways, and must give the same rows. */
#include "engine/scratch.h"
#include "sql/star.h"

static const char *stitched(Context *cx, const char *first, const char *second, const char *outputs)
{
    return text_format(cx->arena,
                       "WITH a AS (SELECT c.name AS k, %s GROUP BY 1), "
                       "b AS (SELECT c.name AS k, %s GROUP BY 1) SELECT k, %s FROM "
                       "(SELECT k, v AS x, NULL AS y FROM a UNION ALL SELECT k, NULL, v FROM b) u "
                       "GROUP BY k",
                       first, second, outputs);
}

#define SOLD "sum(s.amount) AS v FROM sales s" CLIENTS
#define COUNTED "count(*) AS v FROM sales s" CLIENTS " WHERE s.id IS NOT NULL"

static size_t occurrences(const char *text, const char *part)
{
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(two_summaries_are_joined_to_their_dimension_once)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star, stitched(cx, SOLD, COUNTED, "max(x), max(y)"));
    assert_true(result.used & REWRITE_JOIN_ONCE);
    assert_int_equal(occurrences(result.sql, "JOIN clients"), 1);
    assert_int_equal(occurrences(result.sql, "GROUP BY"), 3);
}

TEST(a_count_stays_null_in_a_group_that_only_the_other_leg_has)
{
    Star star = star_open(cx, large);
    const char *sql = stitched(cx, SOLD, COUNTED " AND s.client <> 'c1' AND s.client <> 'c6'",
                               "max(x), max(y), sum(y)");
    assert_true(by_cost(cx, &star, sql).used & REWRITE_JOIN_ONCE);
}

TEST(legs_are_not_merged_against_a_precondition)
{
    static const char *const cases[][2] = {
        /* 1 */ {"count(*) AS v FROM sales s JOIN clients c ON s.client = c.id", "max(x), max(y)"},
        /* 1 */ {COUNTED " AND c.age > 20", "max(x), max(y)"},
        /* 2 */ {"count(DISTINCT s.client) AS v FROM sales s" CLIENTS " WHERE s.id > 9", "max(y)"},
        /* 2 */ {"sum(DISTINCT c.age) AS v FROM sales s" CLIENTS " WHERE s.id > 290", "max(y)"},
        {COUNTED, "max(x), count(*)"},
        {COUNTED, "max(coalesce(x, y))"},
    };
    Star star = star_open(cx, large);
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_false(by_cost(cx, &star, stitched(cx, SOLD, cases[i][0], cases[i][1])).used &
                     REWRITE_JOIN_ONCE);
}

TEST(a_union_of_summaries_changes_no_type)
{
    static const char *const legs[] = {
        "max(s.level) AS v FROM sales s" CLIENTS " WHERE s.id > 3",
        "max(s.share) AS v FROM sales s" CLIENTS " WHERE s.id > 3",
        "count(*) AS v FROM sales s LEFT JOIN clients c ON s.buyer = c.id"};
    Star star = star_open(
        cx,
        (const Statistic[]){
            {"sales", 2e7}, {"sales.client", 2e5}, {"sales.buyer", 2e5}, {"clients", 2e5}, {NULL}});
    query_text(cx, star.connection,
               "CREATE OR REPLACE TABLE sales AS SELECT *, 0.1::REAL AS share, "
               "['mid', 'high'][1 + id % 2]::ENUM ('mid', 'high') AS level, "
               "upper(client) COLLATE NOCASE AS buyer FROM sales");
    assert_true(by_cost(cx, &star, stitched(cx, SOLD, COUNTED, "max(x), max(y)")).used &
                REWRITE_JOIN_ONCE);
    for (size_t i = 0; i < COUNT_OF(legs); i++)
        assert_false(by_cost(cx, &star, stitched(cx, SOLD, legs[i], "max(x), max(y)")).used &
                     REWRITE_JOIN_ONCE); /* 4 */
}

#define FORWARD "SELECT count(*) FROM sales s JOIN products p ON s.product = p.id"
#define BACKWARD \
    " UNION ALL SELECT count(DISTINCT p.price) FROM products p JOIN sales s ON p.id = s.product"
#define RARE " WHERE s.quantity = 1 AND p.kind = 'kind 1'"

TEST(blocks_share_their_joins_if_they_leave_the_same_few_rows)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star, FORWARD CLIENTS RARE BACKWARD RARE);
    assert_true(result.used & REWRITE_SHARED_ROWS);
    assert_int_equal(occurrences(result.sql, "sales AS s"), 1);
    static const char *const statements[] = {
        /* 1 */ (FORWARD RARE " AND random() < 2" BACKWARD RARE " AND random() < 2"),
        /* 2 */ (FORWARD RARE BACKWARD RARE " AND s.id > 9"),
        /* 2 */ (FORWARD " LEFT JOIN tags t ON p.id = t.product" RARE BACKWARD RARE),
        /* 3 */ (FORWARD " WHERE s.id > 9" BACKWARD " WHERE s.id > 9"),
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        assert_false(by_cost(cx, &star, statements[i]).used & REWRITE_SHARED_ROWS);
}

static Rewritten by_key(Context *cx, Star *star, const char *key, const char *condition)
{
    return by_cost(cx, star,
                   text_format(cx->arena,
                               "SELECT %s, median(s.amount) FROM sales s" CLIENTS
                               " WHERE %s GROUP BY 1",
                               key, condition));
}

TEST(a_key_is_computed_for_each_row_of_its_dimension)
{
    Star star = star_open(cx, large);
    assert_contains(by_key(cx, &star, "split_part(c.name, ' ', 2)", "s.id > 0").sql,
                    "AS key FROM clients AS c) AS c ON");
    static const char *const cases[][2] = {
        /* 1 */ {"c.name || s.client", "s.id > 0"},
        /* 2 */ {"substring(c.name, 1, c.age)", "s.id > 0"},
        /* 3 */ {"coalesce(c.name, 'none')", "s.id > 0"},
        /* 4 */ {"upper(c.name)", "s.product = 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_false(by_key(cx, &star, cases[i][0], cases[i][1]).used & REWRITE_DIMENSION_FIRST);
}

TEST(the_key_that_is_added_for_a_bloom_filter_gives_no_row)
{
    static const char *const changes[] = {"SELECT 'none'",
                                          "UPDATE clients SET id = '' WHERE id = 'c1'",
                                          "UPDATE sales SET client = '' WHERE id < 9"};
    Star star = star_open(cx, (const Statistic[]){{"sales", 1e6}, {"clients", 2e7}, {NULL}});
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        query_text(cx, star.connection, changes[i]);
        assert_int_equal(
            by_cost(cx, &star, "SELECT s.id, s.amount, c.name FROM sales s" CLIENTS).used,
            REWRITE_WIDENED_KEYS);
    }
    assert_false(
        by_cost(cx, &star, "SELECT s.id FROM sales s" CLIENTS " WHERE c.age * 2 > 9").used &
        REWRITE_WIDENED_KEYS); /* 2 */
    star = star_open(cx, large);
    assert_int_equal(by_cost(cx, &star, "SELECT c.name FROM sales s" CLIENTS).used, 0); /* 3 */
}

TEST(a_chain_that_only_filters_becomes_a_sparse_set_of_texts)
{
    Star star = star_open(cx, large);
    assert_contains(
        by_cost(cx, &star, "SELECT s.id FROM sales s" COUNTRIES " WHERE n.name = 'Peru'").sql,
        "WHERE s.client IN (SELECT c.id AS id FROM clients AS c JOIN countries AS n ON "
        "c.country = n.id CROSS JOIN (VALUES");
    assert_false(
        by_cost(cx, &star, "SELECT s.id FROM sales s" COUNTRIES " WHERE n.name > 'A'").used &
        REWRITE_FILTER_BY_KEYS); /* 3 */
}

TEST(memory_may_run_out_anywhere)
{
    Star star = star_open(cx, large);
    const char *const statements[] = {
        stitched(cx, SOLD, COUNTED, "max(x), max(y)"), FORWARD CLIENTS RARE BACKWARD RARE,
        "SELECT upper(c.name), median(s.amount) FROM sales s" CLIENTS " GROUP BY 1",
        "SELECT s.id FROM sales s" COUNTRIES " WHERE n.name = 'Peru'"};
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        star_fail_each_allocation(cx, &star, statements[i]);
}

RUN_TESTS(CASE(two_summaries_are_joined_to_their_dimension_once),
          CASE(a_count_stays_null_in_a_group_that_only_the_other_leg_has),
          CASE(legs_are_not_merged_against_a_precondition),
          CASE(a_union_of_summaries_changes_no_type),
          CASE(blocks_share_their_joins_if_they_leave_the_same_few_rows),
          CASE(a_key_is_computed_for_each_row_of_its_dimension),
          CASE(the_key_that_is_added_for_a_bloom_filter_gives_no_row),
          CASE(a_chain_that_only_filters_becomes_a_sparse_set_of_texts),
          CASE(memory_may_run_out_anywhere))
