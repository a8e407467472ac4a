/* Seeded random aggregations over the star, under random statistics. Each must give the same rows
 * and types rewritten as it does plain, and between them they must use every rewrite.
 *
 * SEXTANT_RANDOM_COUNT and SEXTANT_RANDOM_SEED change the run. */

#include "base/random.h"
#include "sql/star.h"
#include "support/environment.h"

#define PICK(random, list) (list)[random_below(random, COUNT_OF(list))]

static const char *const sources[] = {
    "sales s LEFT JOIN products p ON s.product = p.id",
    "sales s LEFT JOIN products p ON s.product = p.id",
    "sales s JOIN products p ON s.product = p.id",
    "products p JOIN sales s ON p.id = s.product",
    "sales s LEFT JOIN products p ON s.product = p.id JOIN tags t ON p.id = t.product",
    "sales s LEFT JOIN tags t ON s.product = t.product LEFT JOIN products p ON t.product = p.id",
};

static const char *const keys[] = {
    "c.name",
    "n.name",
    "p.kind",
    "s.day",
    "s.quantity",
    "date_trunc('week', s.day)",
    "upper(c.name)",
    "coalesce(upper(c.name), 'none')",
    "upper(p.kind)",
    "c.age + s.quantity",
    "date_trunc('month', s.day)",
    "date_trunc('year', s.day)",
    "coalesce(n.name, p.kind, s.client)",
};

static const char *const conditions[] = {
    "n.name = 'Peru'",
    "c.age > 20",
    "c.name IS NULL",
    "p.kind IN ('kind 1', 'kind 9')",
    "s.quantity BETWEEN 2 AND 3",
    "s.day >= DATE '2024-02-01'",
    "s.id < 0",
    "(p.price > 2 OR c.age = 22)",
    "s.quantity * 10 > c.age",
    "EXISTS (SELECT 1 FROM tags u WHERE u.product = p.id AND u.tag = 'tag 1')",
};

static const char *const calls[] = {
    "count(*)",
    "count(s.amount)",
    "count(c.name)",
    "sum(s.amount)",
    "sum(s.quantity * p.price)",
    "avg(s.quantity)",
    "sum(s.quantity)",
    "sum(s.id)",
    "min(s.day)",
    "max(c.name)",
    "count(DISTINCT s.client)",
    "count(DISTINCT n.name)",
    "sum(DISTINCT p.price)",
};

static const char *const counted[] = {
    "sales",          "sales.client", "sales.product", "sales.day",
    "sales.quantity", "clients",      "clients.name",  "clients.country",
    "clients.age",    "countries",    "products",      "products.kind",
    "tags",
};

static void draw_statistics(Random *random, Statistic *out)
{
    for (size_t i = 0; i < COUNT_OF(counted); i++)
        out[i] = (Statistic){counted[i], i == 0 ? 1e8 : (double)(1U << random_below(random, 14))};
}

static const char *draw_rows(Arena *arena, Random *random)
{
    Buf out = {.arena = arena};
    buf_format(&out, " FROM %s", PICK(random, sources));
    buf_format(&out, " %sJOIN clients c ON s.client = c.id",
               random_chance(random, 80) ? "LEFT " : "");
    buf_add(&out, " LEFT JOIN countries n ON c.country = n.id");
    for (size_t i = 0, count = random_below(random, 3); i < count; i++)
        buf_format(&out, " %s %s", i ? "AND" : "WHERE", PICK(random, conditions));
    return buf_text(&out);
}

static void add_call(Buf *out, Random *random, unsigned filtered_percent)
{
    buf_format(out, ", CAST(%s", PICK(random, calls));
    size_t count = random_chance(random, filtered_percent) ? 1 + random_below(random, 2) : 0;
    for (size_t i = 0; i < count; i++)
        buf_format(out, " %s %s", i ? "AND" : "FILTER (WHERE", PICK(random, conditions));
    buf_format(out, "%s AS VARCHAR)", count ? ")" : "");
}

/* Its four columns are text, so that any two blocks can be united. */
static void add_block(Buf *out, Random *random, const char *rows)
{
    size_t first = random_below(random, COUNT_OF(keys)), key_count = random_below(random, 3);
    size_t second = (first + 1 + random_below(random, COUNT_OF(keys) - 1)) % COUNT_OF(keys);
    bool is_distinct = key_count > 0 && random_chance(random, 15);
    buf_format(out, "SELECT %sCAST(%s AS VARCHAR), CAST(%s AS VARCHAR)",
               is_distinct ? "DISTINCT " : "", key_count > 0 ? keys[first] : "0",
               key_count > 1 ? keys[second] : "0");
    for (int i = 0; i < 2; i++) {
        if (is_distinct || (i > 0 && random_chance(random, 40)))
            buf_add(out, ", ''");
        else
            add_call(out, random, key_count ? 30 : 80);
    }
    buf_add(out, rows);
    if (key_count == 0 || is_distinct)
        return;
    bool rolls_up = random_chance(random, 15);
    buf_format(out, " GROUP BY %s%s%s%s%s", rolls_up ? "ROLLUP (" : "", keys[first],
               key_count > 1 ? ", " : "", key_count > 1 ? keys[second] : "", rolls_up ? ")" : "");
    if (random_chance(random, 15))
        buf_add(out, " HAVING count(*) > 3");
}

static void add_leg(Buf *out, Random *random, const char *key, const char *rows)
{
    buf_format(out, "(SELECT %s AS k, %s", key, PICK(random, calls));
    if (random_chance(random, 20))
        buf_format(out, " FILTER (WHERE %s)", PICK(random, conditions));
    buf_format(out, " AS v%s GROUP BY 1)", rows);
}

/* As the planner writes measures of several facts. */
static const char *draw_stitch(Arena *arena, Random *random)
{
    Buf out = {.arena = arena};
    const char *key = PICK(random, keys), *rows = draw_rows(arena, random);
    for (const char *name = "abc"; *name; name++) {
        buf_format(&out, "%s %c AS ", *name == 'a' ? "WITH" : ",", *name);
        add_leg(&out, random, key, random_chance(random, 40) ? rows : draw_rows(arena, random));
    }
    buf_add(&out, " SELECT k, max(x), max(y), max(z) FROM (SELECT k, v AS x, NULL AS y, NULL AS z "
                  "FROM a UNION ALL SELECT k, NULL, v, NULL FROM b UNION ALL "
                  "SELECT k, NULL, NULL, v FROM c) u GROUP BY ");
    buf_add(&out, random_chance(random, 20) ? "ROLLUP (k)" : "k");
    buf_add(&out, random_chance(random, 20) ? " HAVING max(y) IS NOT NULL" : "");
    return buf_text(&out);
}

static const char *draw_query(Arena *arena, Random *random)
{
    if (random_chance(random, 25))
        return draw_stitch(arena, random);
    Buf out = {.arena = arena};
    const char *rows = draw_rows(arena, random);
    add_block(&out, random, rows);
    if (random_chance(random, 50)) {
        buf_add(&out, " UNION ALL ");
        add_block(&out, random, random_chance(random, 70) ? rows : draw_rows(arena, random));
    }
    return buf_text(&out);
}

TEST(random_blocks_keep_their_answers_under_every_rewrite)
{
    Statistic statistics[COUNT_OF(counted) + 1] = {0};
    Star star = star_open(cx, statistics);
    Random random = {number_from_environment("SEXTANT_RANDOM_SEED", 1)};
    RewriteSet used = 0;
    for (uint64_t left = number_from_environment("SEXTANT_RANDOM_COUNT", 200); left > 0; left--) {
        draw_statistics(&random, statistics);
        RewriteOptions options = {&star.claims, .wherever_valid = random_chance(&random, 50)};
        used |= star_rewrite(cx, &star, draw_query(cx->arena, &random), options).used;
    }
    assert_int_equal(used, REWRITE_END - 1);
}

RUN_TESTS(CASE(random_blocks_keep_their_answers_under_every_rewrite))
