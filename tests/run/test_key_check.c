/* When a join's key is probed, and when a passed check is trusted. */
#include <stdlib.h>

#include "engine/scratch.h"
#include "run/file.h"
#include "run/key_check.h"
#include "run/metrics.h"

static const char model_text[] =
    "version: 1.0\n"
    "dataObjects:\n"
    "  People:\n"
    "    code: people\n"
    "    columns: {id: {code: id, abstractType: int}}\n"
    "  Orders:\n"
    "    code: orders\n"
    "    columns: {person: {code: person, abstractType: int}}\n"
    "    joins: [{joinType: many-to-one, joinTo: People, columnsFrom: [person], columnsTo: [id]}]\n"
    "dimensions: {Person: {dataObject: People, column: id}}\n";

typedef struct Shop {
    const char *path, *cache;
    const Query *query;
    Session *session;
} Shop;

static void reopen(Context *cx, Shop *shop, bool writable)
{
    session_close(shop->session);
    shop->session = session_open(cx, shop->path,
                                 (SessionOptions){.connect = {.writable = writable, .threads = 1}});
    assert_ok(cx);
}

static void run(Context *cx, const Shop *shop, const char *sql)
{
    engine_execute(session_connection(shop->session), cx, sql);
    assert_ok(cx);
}

static Shop open_shop(Context *cx, const char *people)
{
    const char *folder = make_test_folder(cx);
    Shop shop = {text_format(cx->arena, "%s/shop.duckdb", folder),
                 text_format(cx->arena, "%s/cache", folder)};
    assert_int_equal(setenv("XDG_CACHE_HOME", shop.cache, 1), 0);
    const Model *model = model_load(cx, test_span(cx, model_text).source, NULL);
    assert_ok(cx);
    shop.query = query_parse(
        cx, model,
        test_span(cx, "select: {dimensions: [Person], measures: [Orders Count]}").source);
    reopen(cx, &shop, true);
    run(cx, &shop, "CREATE TABLE orders AS SELECT 1 AS person");
    run(cx, &shop, people);
    return shop;
}

static Rows *execute(Context *cx, const Shop *shop)
{
    return metrics_execute(cx, shop->query, shop->session, (MetricsOptions){0}, NULL);
}

/* The probes that have passed in this session. */
static size_t probes(const Shop *shop)
{
    return session_passed_checks(shop->session)->by_probe.count;
}

TEST(an_enforced_key_needs_no_probe)
{
    Shop shop = open_shop(cx, "CREATE TABLE people (id INTEGER PRIMARY KEY)");
    assert_string_equal(rows_text(cx, execute(cx, &shop)), "NULL|1");
    assert_int_equal(probes(&shop), 0);
    session_close(shop.session);
}

TEST(a_write_ends_the_trust_and_trust_keys_skips_the_check)
{
    Shop shop = open_shop(cx, "CREATE TABLE people AS FROM (VALUES (1), (NULL), (NULL)) t(id)");
    assert_string_equal(rows_text(cx, execute(cx, &shop)), "1|1");
    assert_int_equal(probes(&shop), 1);
    assert_false(file_exists(shop.cache));

    run(cx, &shop, "INSERT INTO people VALUES (1)");
    assert_null(execute(cx, &shop));
    assert_error(cx, "DUPLICATE_JOIN_KEY", "\"People\" has more than one row with \"id\" = 1");
    MetricsOptions trusting = {.trust_keys = true, .rewrites_off = ALL_REWRITES};
    assert_string_equal(
        rows_text(cx, metrics_execute(cx, shop.query, shop.session, trusting, NULL)), "1|2");
    session_close(shop.session);
}

TEST(a_large_table_is_remembered_until_its_file_changes)
{
    Shop shop = open_shop(cx, "CREATE TABLE people AS FROM range(100000) t(id)");
    for (size_t run_number = 1; run_number <= 2; run_number++) {
        reopen(cx, &shop, false);
        assert_string_equal(rows_text(cx, execute(cx, &shop)), "1|1");
        assert_int_equal(probes(&shop), run_number == 1);
    }
    reopen(cx, &shop, true);
    run(cx, &shop, "INSERT INTO people VALUES (7)");
    reopen(cx, &shop, false);
    assert_null(execute(cx, &shop));
    assert_error(cx, "DUPLICATE_JOIN_KEY", "= 7");
    session_close(shop.session);
}

/* Only the place of the repeat breaks the order: within a chunk, between two, between row groups.
 */
TEST(keys_in_order_hide_no_repeat)
{
    static const char *const keys[] = {"i - (i = 5)::INT", "i - (i = 2048)::INT",
                                       "i - (i = 122880)::INT", "i - (i = 129999)::INT",
                                       "CASE i WHEN 9 THEN NULL WHEN 10 THEN 8 ELSE i END"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Shop shop = open_shop(
            cx,
            text_format(cx->arena, "CREATE TABLE people AS SELECT %s AS id FROM range(130000) t(i)",
                        keys[i]));
        assert_null(execute(cx, &shop));
        assert_error(cx, "DUPLICATE_JOIN_KEY", "more than one row");
        session_close(shop.session);
    }
}

TEST(keys_out_of_order_may_still_be_unique)
{
    Shop shop =
        open_shop(cx, "CREATE TABLE people AS SELECT 100000 - i AS id FROM range(100000) t(i)");
    assert_string_equal(rows_text(cx, execute(cx, &shop)), "1|1");
    session_close(shop.session);
}

TEST(a_column_that_the_table_lacks_is_named)
{
    Shop shop = open_shop(cx, "CREATE TABLE people (idd INTEGER)");
    assert_null(execute(cx, &shop));
    assert_error(cx, "UNKNOWN_COLUMN", "has no column \"id\"");
    run(cx, &shop, "DROP TABLE people");
    session_forget(shop.session);
    assert_null(execute(cx, &shop));
    assert_error(cx, "UNKNOWN_TABLE", "no table \"people\"");
    session_close(shop.session);
}

RUN_TESTS(CASE(an_enforced_key_needs_no_probe),
          CASE(a_write_ends_the_trust_and_trust_keys_skips_the_check),
          CASE(a_large_table_is_remembered_until_its_file_changes),
          CASE(keys_in_order_hide_no_repeat), CASE(keys_out_of_order_may_still_be_unique),
          CASE(a_column_that_the_table_lacks_is_named))
