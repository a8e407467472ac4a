/* Seeded random queries. Each must run or be refused by both sides, agree with the evaluator and
 * with the plan that has no rewrites, and keep each measure's value when others are added.
 *
 * SEXTANT_RANDOM_COUNT and SEXTANT_RANDOM_SEED change the run. SEXTANT_TEST_DB adds an engine. */
#include "sql/rewrite/rewrite.h"
#include "support/environment.h"
#include "support/testing.h"
#include "verify/verify.h"

static void keep_report(const char *text, size_t length, void *out)
{
    buf_append(out, text, length);
}

/* Returns the rewrites that the queries used. */
static RewriteSet assert_agreement(Context *cx, VerifyOptions options, size_t count)
{
    Buf report = {.arena = cx->arena};
    const char *engine = getenv("SEXTANT_TEST_DB");
    options.databases = &engine;
    options.database_count = engine != NULL;
    options.only = "random";
    options.seed = number_from_environment("SEXTANT_RANDOM_SEED", 1);
    options.has_random_count = true;
    options.random_count = number_from_environment("SEXTANT_RANDOM_COUNT", count);
    options.budget = SIZE_MAX;
    options.write = keep_report;
    options.data = &report;
    VerifySummary summary;
    verify_run(cx, &options, &summary);
    assert_ok(cx);
    if (summary.failed > 0 || summary.passed < options.random_count * 3 / 2)
        fail_test("%s", buf_text(&report));
    return summary.rewrites_used;
}

TEST(on_every_feature_with_awkward_data)
{
    assert_agreement(cx, (VerifyOptions){"tests/verify/awkward.yaml", .synthetic = true}, 30);
}

TEST(on_the_shop)
{
    assert_agreement(
        cx, (VerifyOptions){"examples/shop/model.yaml", .load_from = "examples/shop/data"}, 10);
}

TEST(with_every_rewrite)
{
    RewriteSet used =
        assert_agreement(cx, (VerifyOptions){"tests/verify/star.yaml", .synthetic = true}, 80);
    for (RewriteSet rewrite = 1; rewrite < REWRITE_END; rewrite <<= 1)
        if (!(used & rewrite))
            fail_test("no query used \"%s\"", rewrite_name(rewrite));
}

RUN_TESTS(CASE(with_every_rewrite), CASE(on_every_feature_with_awkward_data), CASE(on_the_shop))
