/* Types that no portable type holds as they are, beside a measure of another fact. */
#include "engine/scratch.h"
#include "run/metrics.h"

static const char model_text[] =
    "version: 1.0\n"
    "dataObjects:\n"
    "  Stores:\n"
    "    code: stores\n"
    "    columns: {id: {code: id, abstractType: int}}\n"
    "  Visits:\n"
    "    code: visits\n"
    "    columns: {store: {code: store, abstractType: int}}\n"
    "    joins: [{joinType: many-to-one, joinTo: Stores, columnsFrom: [store], columnsTo: [id]}]\n"
    "  Alarms:\n"
    "    code: alarms\n"
    "    columns:\n"
    "      store: {code: store, abstractType: int}\n"
    "      level: {code: level, abstractType: string}\n"
    "      share: {code: share, abstractType: float}\n"
    "    joins: [{joinType: many-to-one, joinTo: Stores, columnsFrom: [store], columnsTo: [id]}]\n"
    "dimensions: {Store: {dataObject: Stores, column: id}}\n"
    "measures:\n"
    "  Worst: {aggregation: max, expression: '{[Alarms].[level]}', resultType: string}\n"
    "  Largest: {aggregation: max, expression: '{[Alarms].[share]}'}\n";

static const char *const tables[] = {
    "CREATE TABLE stores AS FROM (VALUES (1), (2)) t(id)",
    "CREATE TABLE visits AS FROM (VALUES (1), (2), (2)) t(store)",
    "CREATE TABLE alarms (store INTEGER, level ENUM ('low', 'mid', 'high'), share REAL)",
    "INSERT INTO alarms VALUES (1, 'mid', 0.1), (2, 'high', 0.2), (2, 'low', 0.1)"};

static const char *answer(Context *cx, const char *query_text)
{
    const Model *model = model_load(cx, test_span(cx, model_text).source, NULL);
    assert_ok(cx);
    const Query *query = query_parse(cx, model, test_span(cx, query_text).source);
    Session *session =
        session_open(cx, NULL, (SessionOptions){.connect = {.writable = true, .threads = 1}});
    assert_ok(cx);
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        engine_execute(session_connection(session), cx, tables[i]);
    const char *rows =
        rows_text(cx, metrics_execute(cx, query, session, (MetricsOptions){0}, NULL));
    session_close(session);
    return rows;
}

TEST(a_subtotal_keeps_the_order_of_an_enum)
{
    assert_contains(answer(cx, "{select: {dimensions: [Store], measures: [Visits Count, Worst]}, "
                               "grouping: rollup}"),
                    "NULL|3|high|1");
}

TEST(a_real_is_not_widened)
{
    assert_string_equal(answer(cx, "{select: {dimensions: [Store], measures: [Visits Count, "
                                   "Largest]}, orderBy: [{field: Store}]}"),
                        "1|1|0.1; 2|2|0.2");
}

RUN_TESTS(CASE(a_subtotal_keeps_the_order_of_an_enum), CASE(a_real_is_not_widened))
