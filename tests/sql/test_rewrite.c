/* Each rewrite: its shape, its preconditions by number, and when the cost model chooses it. Every
 * case also runs both ways, and must give the same rows. */
#include "engine/scratch.h"
#include "sql/star.h"

#define BY_COUNTRY "SELECT n.name, sum(s.amount) FROM sales s" COUNTRIES " GROUP BY 1"
#define BY_MONTH "SELECT date_trunc('month', s.day), sum(s.amount) FROM sales s GROUP BY 1"
#define BRIDGED \
    "SELECT DISTINCT n.name, p.price FROM products p JOIN sales s ON p.id = s.product" COUNTRIES

TEST(a_fact_is_summed_by_its_foreign_key_before_the_joins)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star, BY_COUNTRY);
    assert_int_equal(result.used, REWRITE_BEFORE_JOINS);
    assert_contains(result.sql, "FROM sales AS s GROUP BY s.client) AS s LEFT JOIN clients");
}

TEST(nearly_unique_keys_are_summed_after_the_first_join_or_not_at_all)
{
    Star star = star_open(cx, large);
    assert_contains(by_cost(cx, &star,
                            "SELECT n.name, s.day, sum(s.amount) FROM sales s" COUNTRIES
                            " GROUP BY 1, 2")
                        .sql,
                    "c.country) AS s LEFT JOIN countries");
    assert_int_equal(by_cost(cx, &star,
                             "SELECT c.name, s.day, sum(s.amount) FROM sales s" CLIENTS
                             " GROUP BY 1, 2")
                         .used,
                     0);
}

TEST(a_selective_filter_stays_before_the_summary)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star,
                               "SELECT c.name, sum(s.amount) FROM sales s" CLIENTS PRODUCTS
                               " WHERE p.id = 1 GROUP BY 1");
    assert_int_equal(result.used, REWRITE_INNER_JOINS);
}

TEST(a_filter_at_the_end_of_a_chain_of_numbers_is_not_put_off)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star,
                               "SELECT sum(s.amount) FROM sales s" PRODUCTS
                               " LEFT JOIN countries n ON p.id = n.id WHERE n.name = 'Peru'");
    assert_int_equal(result.used, REWRITE_INNER_JOINS);
}

TEST(a_dimension_can_filter_before_the_summary_and_name_its_rows_after)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star,
                               "SELECT p.kind, upper(p.kind), sum(s.amount) FROM sales s" PRODUCTS
                               " WHERE p.kind = 'kind 1' GROUP BY 1, 2");
    assert_true(result.used & REWRITE_SEMI_JOINS);
    assert_contains(result.sql, "WHERE p.kind = 'kind 1' GROUP BY s.product) AS s JOIN products");
}

TEST(dates_are_grouped_before_they_are_truncated_but_timestamps_are_not)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star, BY_MONTH);
    assert_int_equal(result.used, REWRITE_RAW_KEYS | REWRITE_SUM_IN_RUNS);
    assert_contains(result.sql, "GROUP BY s.day HAVING COUNT(*) > 0) AS s");
    assert_int_equal(
        by_cost(cx, &star, "SELECT date_trunc('month', s.\"at\"), count(*) FROM sales s GROUP BY 1")
            .used,
        0);
}

TEST(filtered_aggregates_share_the_parts_of_one_summary)
{
    Star star = star_open(cx, large);
    Rewritten result =
        by_cost(cx, &star,
                "SELECT sum(s.amount), count(*) FILTER (WHERE p.kind = 'none'), "
                "sum(s.amount) FILTER (WHERE p.kind = 'kind 1'), "
                "sum(s.amount) FILTER (WHERE p.kind = 'kind 2') FROM sales s" PRODUCTS);
    assert_int_equal(result.used, REWRITE_BEFORE_JOINS | REWRITE_LATE_FILTERS);
    assert_contains(result.sql, "SUM(s.amount) AS sum_amount, COUNT(*) AS count_rows FROM sales");
}

TEST(a_bridge_is_shrunk_to_its_distinct_keys)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star, BRIDGED);
    assert_int_equal(result.used, REWRITE_BRIDGE_FIRST | REWRITE_BEFORE_JOINS);
    assert_contains(result.sql, ") AS s JOIN products");
}

TEST(blocks_share_a_summary_only_of_the_same_rows)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star, BY_COUNTRY " UNION ALL " BRIDGED);
    assert_true(result.used & REWRITE_SHARED_SUMMARY);
    assert_null(strstr(strstr(result.sql, "FROM sales") + 1, "FROM sales"));
    assert_false(by_cost(cx, &star, BY_COUNTRY " UNION ALL " BRIDGED " WHERE s.quantity > 1").used &
                 REWRITE_SHARED_SUMMARY); /* 2 */
}

TEST(without_statistics_only_a_summary_by_one_date_is_chosen)
{
    Star star = star_open(cx, NULL);
    assert_int_equal(star_rewrite(cx, &star, BY_MONTH, (RewriteOptions){0}).used, REWRITE_RAW_KEYS);
    assert_int_equal(star_rewrite(cx, &star, BY_COUNTRY, (RewriteOptions){0}).used, 0);
    assert_int_equal(by_cost(cx, &star, BY_COUNTRY).used, 0);
}

static Star with_dense_products(Context *cx, double highest_sold)
{
    const Statistic dense[] = {
        {"sales", 2e7},
        {"sales.product", 2e5},
        {"sales.product 1 to", highest_sold},
        {"products", 2e5},
        {"products.id", 2e5},
        {"products.id 1 to", 2e5},
        {"products.price", 9},
        {NULL},
    };
    return star_open(cx, arena_copy(cx->arena, dense, sizeof dense));
}

#define BY_PRICE "SELECT p.price, sum(s.amount), count(*) FROM sales s" PRODUCTS " GROUP BY 1"

TEST(dense_keys_are_matched_first_only_if_all_would_match)
{
    Star star = with_dense_products(cx, 2e5);
    Rewritten result = by_cost(cx, &star, BY_PRICE);
    assert_int_equal(result.used, REWRITE_MATCHED_FIRST);
    assert_contains(result.sql, "FROM sales AS s JOIN products");
    star = with_dense_products(cx, 3e5);
    assert_false(by_cost(cx, &star, BY_PRICE).used & REWRITE_MATCHED_FIRST); /* 4 */
}

TEST(a_key_is_not_computed_for_each_row_that_is_matched_first)
{
    Star star = with_dense_products(cx, 2e5);
    const char *sql =
        "SELECT split_part(p.kind, ' ', 2), sum(s.amount) FROM sales s" PRODUCTS " GROUP BY 1";
    Rewritten result = by_cost(cx, &star, sql);
    assert_int_equal(result.used, REWRITE_MATCHED_FIRST | REWRITE_DIMENSION_FIRST);
    assert_contains(result.sql, "JOIN (SELECT DISTINCT");
}

/* The statistics say that all match. by_cost() compares the rows with the plain plan's. */
TEST(unmatched_rows_are_found_whatever_the_statistics_said)
{
    static const char *const changes[] = {
        "SELECT 'none'",
        "UPDATE sales SET product = NULL WHERE id = 8",
        "UPDATE sales SET product = -1 WHERE id = 8",
        "UPDATE sales SET product = 6 WHERE id = 8",
        "DELETE FROM products WHERE id = 3",
        "DELETE FROM products",
        "DELETE FROM sales",
    };
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        Star star = with_dense_products(cx, 2e5);
        query_text(cx, star.connection, "UPDATE sales SET product = id % 6");
        query_text(cx, star.connection, changes[i]);
        assert_int_equal(by_cost(cx, &star, BY_PRICE).used, REWRITE_MATCHED_FIRST);
    }
}

#define PRICED " FROM sales s JOIN products p ON s.product = p.id WHERE p.price = 2.5"

TEST(a_large_dimension_that_only_filters_becomes_a_test_of_the_key)
{
    Star star = star_open(
        cx,
        (const Statistic[]){{"sales", 5000}, {"products", 2e5}, {"products.price", 50}, {NULL}});
    assert_contains(
        by_cost(cx, &star, "SELECT count(*)" PRICED).sql,
        "FROM sales AS s WHERE s.product IN (SELECT p.id AS id FROM products AS p WHERE p.price");
    static const char *const blocks[] = {
        /* 1 */ "SELECT s.id FROM sales s JOIN tags t ON s.product = t.product WHERE t.tag = 'tag "
                "1'",
        /* 2 */ ("SELECT p.kind" PRICED),
        /* 2 */ ("SELECT s.id" PRICED " AND p.price < s.amount"),
        /* 2 */ ("SELECT s.id" PRICED " ORDER BY p.kind"),
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        assert_false(if_valid(cx, &star, blocks[i]) & REWRITE_FILTER_BY_KEYS);
    star = star_open(cx, (const Statistic[]){
                             {"sales", 5000}, {"products", 120}, {"products.price", 50}, {NULL}});
    assert_int_equal(by_cost(cx, &star, "SELECT count(*)" PRICED).used, 0); /* 3 */
}

TEST(a_small_table_is_left_alone)
{
    Star star = star_open(cx, (const Statistic[]){{"sales", 5000}, {"sales.day", 10}, {NULL}});
    assert_int_equal(by_cost(cx, &star, BY_MONTH).used, 0);
}

TEST(each_rewrite_has_a_name_and_an_off_switch)
{
    Star star = star_open(cx, large);
    for (RewriteSet rewrite = 1; rewrite < REWRITE_END; rewrite <<= 1) {
        assert_non_null(rewrite_name(rewrite));
        RewriteOptions options = {&star.claims, rewrite};
        assert_false(star_rewrite(cx, &star, BY_COUNTRY " UNION ALL " BRIDGED, options).used &
                     rewrite);
    }
    assert_null(rewrite_name(REWRITE_END));
}

TEST(counts_of_no_rows_stay_zero)
{
    Star star = star_open(cx, large);
    assert_true(if_valid(cx, &star,
                         "SELECT count(*), count(*) FILTER (WHERE c.age > 20), sum(s.amount) "
                         "FROM sales s" CLIENTS " WHERE s.id < 0"));
}

TEST(the_total_of_no_rows_is_not_lost_to_a_sum_in_runs)
{
    Star star = star_open(cx, large);
    const char *sql =
        "SELECT s.day, sum(s.amount) FROM sales s WHERE s.id < 0 GROUP BY ROLLUP (s.day)";
    assert_int_equal(if_valid(cx, &star, sql), 0); /* 1 */
}

TEST(an_exact_average_stays_exact)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star,
                               "SELECT p.kind, CAST(avg(s.amount * 1000000007) AS DECIMAL(30, 12)) "
                               "FROM sales s" PRODUCTS " GROUP BY 1");
    assert_int_equal(result.used, REWRITE_BEFORE_JOINS);
}

TEST(a_block_is_not_split_against_a_precondition)
{
    static const char *const blocks[] = {
        /* 1 */ ("SELECT c.name, median(s.amount) FROM sales s" CLIENTS " GROUP BY 1"),
        /* 2 */ ("SELECT c.name, count(*), product(s.quantity) FROM sales s" CLIENTS " GROUP BY 1"),
        /* 2 */ ("SELECT DISTINCT c.name, count(*) OVER () FROM sales s" CLIENTS),
        /* 3 */ "SELECT CAST(s.weight AS VARCHAR), count(*) FROM sales s GROUP BY 1",
        /* 4 */ "SELECT c.name, count(*) FROM sales s JOIN clients c ON c.age > 22 GROUP BY 1",
        "SELECT c.name, count(*) FROM sales s FULL JOIN clients c ON s.client = c.id GROUP BY 1",
    };
    Star star = star_open(cx, large);
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        assert_int_equal(if_valid(cx, &star, blocks[i]) & ~REWRITE_WIDENED_KEYS, 0);
}

/* The code of a sale of no known product is not a number. */
TEST(nothing_that_can_fail_meets_rows_that_a_join_removes)
{
    Star star = star_open(cx, large);
    Rewritten result = by_cost(cx, &star,
                               "SELECT p.kind, sum(CAST(s.code AS INTEGER)) FROM sales s "
                               "JOIN products p ON s.product = p.id GROUP BY 1");
    assert_int_equal(result.used, REWRITE_BEFORE_JOINS | REWRITE_SEMI_JOINS); /* 6 */
}

TEST(a_left_join_becomes_inner_only_if_a_filter_needs_its_row)
{
    static const struct {
        const char *condition, *joins;
    } cases[] = {
        {"n.name = 'Peru'", "s JOIN clients AS c ON s.client = c.id JOIN countries"},
        {"NOT upper(c.name) IN ('a', n.name)", "s JOIN clients AS c ON s.client = c.id LEFT JOIN"},
        {"c.age > 21 OR c.name IS NOT NULL", "s JOIN clients AS c ON s.client = c.id LEFT JOIN"},
        {"c.age > 21 OR s.quantity = 1", "s LEFT JOIN clients"},
        {"c.name IS NULL", "s LEFT JOIN clients"},
        {"coalesce(c.age, 0) = 0", "s LEFT JOIN clients"},
        {"s.quantity NOT BETWEEN c.age AND 2", "s LEFT JOIN clients"},
    };
    Star star = star_open(cx, large);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *sql = text_format(cx->arena, "SELECT s.id FROM sales s" COUNTRIES " WHERE %s",
                                      cases[i].condition);
        assert_contains(star_rewrite(cx, &star, sql, (RewriteOptions){0}).sql, cases[i].joins);
    }
}

TEST(rows_that_no_aggregate_reads_are_filtered_first)
{
    Star star = star_open(cx, large);
    assert_contains(by_cost(cx, &star,
                            "SELECT count(*) FILTER (WHERE s.quantity = 1 AND c.age = 20), "
                            "median(s.amount) FILTER (WHERE s.quantity = 1 AND c.age = 22) "
                            "FROM sales s" CLIENTS)
                        .sql,
                    " WHERE s.quantity = 1 AND (c.age = 20 OR c.age = 22)");
    static const char *const blocks[] = {
        /* 1 */ "SELECT s.day, count(*) FILTER (WHERE s.id = 1) FROM sales s GROUP BY 1",
        /* 2 */ "SELECT count(*), count(*) FILTER (WHERE s.id = 1) FROM sales s",
        /* 2 */ "SELECT product(s.quantity), count(*) FILTER (WHERE s.id = 1) FROM sales s",
        /* 3 */
        ("SELECT count(*) FILTER (WHERE CAST(s.code AS INTEGER) > 9) FROM sales s "
         "WHERE s.product < 6"),
    };
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        assert_false(if_valid(cx, &star, blocks[i]) & REWRITE_FILTER_FIRST);
}

TEST(memory_may_run_out_anywhere)
{
    Star star = star_open(cx, large);
    star_fail_each_allocation(
        cx, &star,
        BY_COUNTRY
        " UNION ALL " BRIDGED
        " UNION ALL SELECT min(c.name) FILTER (WHERE s.quantity = 1 AND c.age = 20), "
        "avg(s.amount) FILTER (WHERE s.quantity = 1 AND c.age = 22) FROM sales s" CLIENTS);
}

RUN_TESTS(CASE(a_fact_is_summed_by_its_foreign_key_before_the_joins),
          CASE(nearly_unique_keys_are_summed_after_the_first_join_or_not_at_all),
          CASE(a_selective_filter_stays_before_the_summary),
          CASE(a_filter_at_the_end_of_a_chain_of_numbers_is_not_put_off),
          CASE(a_dimension_can_filter_before_the_summary_and_name_its_rows_after),
          CASE(dates_are_grouped_before_they_are_truncated_but_timestamps_are_not),
          CASE(filtered_aggregates_share_the_parts_of_one_summary),
          CASE(a_bridge_is_shrunk_to_its_distinct_keys),
          CASE(blocks_share_a_summary_only_of_the_same_rows),
          CASE(without_statistics_only_a_summary_by_one_date_is_chosen),
          CASE(dense_keys_are_matched_first_only_if_all_would_match),
          CASE(a_key_is_not_computed_for_each_row_that_is_matched_first),
          CASE(unmatched_rows_are_found_whatever_the_statistics_said),
          CASE(a_large_dimension_that_only_filters_becomes_a_test_of_the_key),
          CASE(a_small_table_is_left_alone), CASE(each_rewrite_has_a_name_and_an_off_switch),
          CASE(counts_of_no_rows_stay_zero),
          CASE(the_total_of_no_rows_is_not_lost_to_a_sum_in_runs),
          CASE(an_exact_average_stays_exact), CASE(a_block_is_not_split_against_a_precondition),
          CASE(nothing_that_can_fail_meets_rows_that_a_join_removes),
          CASE(a_left_join_becomes_inner_only_if_a_filter_needs_its_row),
          CASE(rows_that_no_aggregate_reads_are_filtered_first), CASE(memory_may_run_out_anywhere))
