#include "sql/star.h"

#include "engine/scratch.h"
#include "sql/bind.h"
#include "sql/parser.h"

static const char *const tables[] = {
    "CREATE TABLE countries AS FROM (VALUES (1, 'Peru'), (2, 'Chad'), (3, NULL), (4, 'Peru')) "
    "t(id, name)",
    "CREATE TABLE clients AS SELECT 'c' || i AS id, nullif('name ' || i % 5, 'name 0') AS name, "
    "nullif(i % 6, 0)::INTEGER AS country, nullif(20 + i % 4, 21)::INTEGER AS age "
    "FROM range(9) t(i)",
    "CREATE TABLE products AS SELECT i::INTEGER AS id, nullif('kind ' || i % 3, 'kind 0') AS kind, "
    "(i * 1.25)::DECIMAL(6, 2) AS price FROM range(6) t(i)",
    "CREATE TABLE tags AS SELECT nullif(i % 5, 3)::INTEGER AS product, 'tag ' || i % 2 AS tag "
    "FROM range(12) t(i)",
    "CREATE TABLE sales AS SELECT i::INTEGER AS id, nullif('c' || i * 7 % 11, 'c3') AS client, "
    "nullif(i % 7, 2)::INTEGER AS product, DATE '2023-12-20' + nullif(i % 13, 5)::INTEGER * 9 AS "
    "day, "
    "TIMESTAMP '2024-01-01' + INTERVAL (i * 11) HOUR AS \"at\", "
    "nullif(i % 5, 0)::INTEGER AS quantity, (nullif(i % 17, 4) * 1.01)::DECIMAL(9, 2) AS amount, "
    "[0.0::DOUBLE, -(0.0::DOUBLE), 0.5::DOUBLE][1 + i % 3] AS weight, "
    "CASE WHEN i % 7 = 6 THEN 'none' ELSE i::VARCHAR END AS code FROM range(300) t(i)",
};

static double claimed(const Catalog *claims, const char *table, const char *column)
{
    size_t length = strlen(table);
    for (const Statistic *at = ((const Star *)claims)->statistics; at && at->name; at++)
        if (text_starts_with(at->name, table) &&
            (column ? at->name[length] == '.' && text_equal(at->name + length + 1, column)
                    : !at->name[length]))
            return at->count;
    return 0;
}

static double claim_distinct(Catalog *claims, const TableInfo *table, const char *column)
{
    return claimed(claims, table->name.name, column);
}

static double claim_rows(Catalog *claims, const TableInfo *table)
{
    return claimed(claims, table->name.name, NULL);
}

/* A column is claimed to hold 1 to N if "table.column 1 to" has the count N. */
static bool claim_range(Catalog *claims, const TableInfo *table, const char *column, KeyRange *out)
{
    Arena arena = {0};
    double most = claimed(claims, table->name.name, text_format(&arena, "%s 1 to", column));
    arena_free(&arena);
    *out = (KeyRange){1, most, most};
    return most > 0;
}

Star star_open(Context *cx, const Statistic *statistics)
{
    Star star = {
        {.count_rows = claim_rows, .count_distinct = claim_distinct, .find_range = claim_range},
        open_for_test(cx, NULL, (ConnectOptions){.writable = true, .threads = 1}),
        statistics};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        query_text(cx, star.connection, tables[i]);
    return star;
}

static bool is_id_of(const Expr *expr, void *alias)
{
    return expr->kind == EXPR_COLUMN && text_equal(expr->column.name, "id") &&
           text_equal(expr->column.table, alias);
}

static void mark_joins_to_one(Select *select, void *data)
{
    for (size_t i = 0; i < select->from.count; i++) {
        FromItem *item = &select->from.items[i];
        item->to_one = expr_find(item->on, is_id_of, (void *)item->alias) != NULL;
    }
    select_each_child(select, mark_joins_to_one, data);
}

/* Binding gives every FROM item an alias of its own, but the planner's blocks share theirs. */
static const char *without_number(Arena *arena, const char *alias)
{
    return alias ? text_slice(arena, alias, strcspn(alias, "_ 0123456789")) : NULL;
}

static const Expr *share_column_alias(const Expr *expr, void *arena)
{
    return expr->kind == EXPR_COLUMN ? expr_column(arena, without_number(arena, expr->column.table),
                                                   expr->column.name, expr->type)
                                     : NULL;
}

static void share_slot_aliases(const Expr **slot, void *arena)
{
    *slot = expr_rewrite(arena, *slot, share_column_alias, arena);
}

static void share_aliases(Select *select, void *arena)
{
    for (size_t i = 0; i < select->from.count; i++)
        select->from.items[i].alias = without_number(arena, select->from.items[i].alias);
    select_each_expr(select, share_slot_aliases, arena);
    select_each_child(select, share_aliases, arena);
}

Select *star_bind(Context *cx, Star *star, const char *sql)
{
    Parser parser = parser_start(cx, lexer_start(sql, strlen(sql), NO_SPAN), NULL);
    Select *select = parse_select(&parser);
    Binder binder = {.cx = cx, .catalog = engine_catalog(star->connection)};
    if (!select || !parser_expect_end(&parser) || !bind_select(&binder, NULL, select))
        return NULL;
    share_aliases(select, cx->arena);
    mark_joins_to_one(select, NULL);
    return context_ok(cx) ? select : NULL;
}

static const char *print(Context *cx, const Star *star, Select *select)
{
    const char *sql = dialect_print(cx, engine_dialect(star->connection), select,
                                    (PrintOptions){.compact = true});
    assert_ok(cx);
    return sql;
}

static const char *typed_rows(Context *cx, const Star *star, const char *sql)
{
    return query_text(
        cx, star->connection,
        text_format(cx->arena, "SELECT *, typeof(COLUMNS(*)) FROM (%s) ORDER BY ALL", sql));
}

Rewritten star_rewrite(Context *cx, Star *star, const char *sql, RewriteOptions options)
{
    Select *plain = star_bind(cx, star, sql), *select = star_bind(cx, star, sql);
    assert_ok(cx);
    RewriteSet used = rewrite_statement(cx->arena, select, options);
    const char *before = print(cx, star, plain), *after = print(cx, star, select);
    if (!used)
        assert_string_equal(before, after);
    const char *expected = used ? typed_rows(cx, star, before) : "";
    const char *actual = used ? typed_rows(cx, star, after) : "";
    if (!text_equal(expected, actual))
        fail_test("%s\ngives %s\nbut\n%s\ngives %s", before, expected, after, actual);

    Buf bare = {.arena = cx->arena};
    for (const char *at = after; *at; at++)
        if (*at != '"')
            buf_char(&bare, *at);
    return (Rewritten){used, buf_text(&bare)};
}

const Statistic large[] = {
    {"sales", 2e7},         {"sales.id", 2e7},     {"sales.client", 2e5},
    {"sales.product", 120}, {"sales.day", 1800},   {"sales.quantity", 10},
    {"sales.weight", 3},    {"sales.at", 1e7},     {"clients", 2e5},
    {"clients.id", 2e5},    {"clients.name", 2e5}, {"clients.country", 25},
    {"clients.age", 60},    {"countries", 25},     {"countries.name", 25},
    {"products", 120},      {"products.id", 120},  {"products.kind", 10},
    {"tags", 300},          {"tags.product", 120}, {NULL},
};

Rewritten by_cost(Context *cx, Star *star, const char *sql)
{
    return star_rewrite(cx, star, sql, (RewriteOptions){&star->claims});
}

RewriteSet if_valid(Context *cx, Star *star, const char *sql)
{
    return star_rewrite(cx, star, sql, (RewriteOptions){.wherever_valid = true}).used;
}

typedef struct Job {
    const Select *select;
    RewriteOptions options;
} Job;

static void rewrite_a_copy(Context *cx, void *data)
{
    const Job *job = data;
    Select *copy = select_clone(cx->arena, job->select);
    if (copy)
        rewrite_statement(cx->arena, copy, job->options);
}

void star_fail_each_allocation(Context *cx, Star *star, const char *sql)
{
    const Select *select = star_bind(cx, star, sql);
    assert_ok(cx);
    fail_each_allocation(rewrite_a_copy, &(Job){select, {&star->claims}});
    fail_each_allocation(rewrite_a_copy, &(Job){select, {.wherever_valid = true}});
}
