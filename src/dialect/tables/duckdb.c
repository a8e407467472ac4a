/* DuckDB, 1.4 and later. */
#include "dialect/emulate/emulate.h"
#include "dialect/forms.h"

static unsigned common_scale(const Expr *call)
{
    unsigned a = digits_of(call->args[0]).scale, b = digits_of(call->args[1]).scale;
    return a > b ? a : b;
}

static bool has_known_scales(const Expr *call)
{
    return common_scale(call) < ANY_DIGITS;
}

/* Only integers divide exactly, so both sides are scaled up to them. */
static const Expr *with_whole_numbers(Arena *arena, const Expr *call)
{
    unsigned scale = common_scale(call);
    for (size_t i = 0; i < 2 && scale > 0 && !arena_failed(arena); i++) {
        const Expr *wide = expr_cast(arena, call->args[i], type_decimal(38, scale));
        call = with_argument(arena, call, i,
                             expr_call(arena, FN_MULTIPLY, wide, power_of_ten(arena, (int)scale)));
    }
    return call;
}

/* The power of ten that makes the dividend whole and gives the quotient its places. */
static unsigned dividend_shift(const Expr *quotient)
{
    unsigned own = digits_of(quotient->args[0]).scale;
    unsigned needed = digits_of(quotient->args[1]).scale + quotient->args[3]->type.scale;
    return own > needed ? own : needed;
}

/* One division is much quicker to plan and to run than a division and its remainder, but needs room
 * for the shifted dividend. Where the types do not prove that, a result of 64 bits or so will do:
 * the dividend then overflows, with an error, only if the divisor is very large too. */
static bool divides_at_once(const Expr *quotient)
{
    enum { DIGITS = 38, AMPLE_DIGITS = 26, SMALL_RESULT = 19 };
    if (!has_known_scales(quotient))
        return false;
    Digits dividend = digits_of(quotient->args[0]);
    unsigned used = dividend.scale + dividend_shift(quotient);
    return used + dividend.whole <= DIGITS ||
           (used + AMPLE_DIGITS <= DIGITS && !is_at_least(quotient->args[4], SMALL_RESULT));
}

static const Expr *shifted(Arena *arena, const Expr *number, unsigned places)
{
    if (places == 0)
        return number;
    /* A sum is as wide as can be already. */
    const Expr *wide = expr_is_call(number, FN_SUM)
                           ? number
                           : expr_cast(arena, number, type_decimal(38, digits_of(number).scale));
    return expr_call(arena, FN_MULTIPLY, wide, power_of_ten(arena, (int)places));
}

static const Expr *with_shifted_operands(Arena *arena, const Expr *quotient)
{
    unsigned shift = dividend_shift(quotient);
    const Expr *divisor = shifted(arena, quotient->args[1], shift - quotient->args[3]->type.scale);
    return with_argument(arena, with_argument(arena, quotient, 1, divisor), 0,
                         shifted(arena, quotient->args[0], shift));
}

static bool rest_are_values(const Expr *call)
{
    for (size_t i = 1; i < call->count; i++)
        if (call->args[i]->kind != EXPR_LITERAL || expr_is_null(call->args[i]))
            return false;
    return true;
}

static bool by_day_or_more(const Expr *call)
{
    return unit_of(call) <= UNIT_DAY;
}

static const Form *const functions[FUNCTION_COUNT] = {
    [FN_DIVIDE] =
        FORMS({.when = takes_integers,
               .rewrite = with_float_dividend}, /* A setting can make it truncate. */
              {"#1 / NULLIF($2, 0)", PREC_MULTIPLY, takes_single_float, with_floats},
              {"#1 / #2", PREC_MULTIPLY, has_safe_divisor}, {"#1 / NULLIF($2, 0)", PREC_MULTIPLY}),
    [FN_SPLIT_PART] =
        FORMS({"CASE WHEN #1 IS NOT NULL THEN SPLIT_PART({all}) END", .when = rest_are_values},
              {"CASE WHEN {join IS NOT NULL AND } IS NOT NULL THEN SPLIT_PART({all}) END"}),
    [FN_SIGN] = FORMS({"CAST(SIGN($1) AS INTEGER)"}),
    [FN_MOD] =
        FORMS({"#1 % #2", PREC_MULTIPLY, has_safe_divisor}, {"#1 % NULLIF($2, 0)", PREC_MULTIPLY}),
    [FN_DIV] = FORMS({"#1 // NULLIF($2, 0)", PREC_MULTIPLY, takes_integers},
                     {"CAST($1 AS HUGEINT) // NULLIF(CAST($2 AS HUGEINT), 0)", PREC_MULTIPLY,
                      has_known_scales, with_whole_numbers},
                     {"CAST(TRUNC(#1 // NULLIF($2, 0)) AS BIGINT)"}),
    [FN_DATE_ADD] = FORMS({"CAST(#3 + INTERVAL ($2) {UNIT} AS DATE)", .when = gives_date},
                          {"#3 + INTERVAL ($2) {UNIT}", PREC_ADD}),
    [FN_DATE_DIFF] = FORMS({"DATE_DIFF('{unit}', $2, $3)", .when = by_day_or_more},
                           {"DATE_DIFF('{unit}', $2, $3)", .rewrite = with_truncated_ends}),
    [FN_JSON_VALUE] = FORMS({"CASE WHEN JSON_TYPE($1, $2) NOT IN ('OBJECT', 'ARRAY') THEN "
                             "JSON_EXTRACT_STRING($1, $2) END"}),
    [FN_REGEX_SEARCH] = FORMS({"REGEXP_MATCHES({all})"}),
    [FN_TO_ZONE] =
        FORMS({"TIMEZONE($2, $1)", .when = has_two_arguments}, {"TIMEZONE($2, TIMEZONE($3, $1))"}),
    [FN_FAIL] = FORMS({"CASE WHEN $1 THEN ERROR($2) ELSE FALSE END"}),
    [FN_ROW_ID] = FORMS({"{qualifier}.rowid"}),
    [FN_LIST] = FORMS({"[{all}]"}),
    [FN_LIST_APPEND] = FORMS({"LIST_APPEND({all})"}),
    [FN_LIST_CONCAT] = FORMS({"LIST_CONCAT({all})"}),
    [FN_LIST_CONTAINS] = FORMS({"LIST_CONTAINS({all})"}),
    [FN_LIST_LENGTH] = FORMS({"LEN($1)"}),
    [FN_LIST_AT] = FORMS({"LIST_EXTRACT($1, GREATEST($2, 0))"}),
    [FN_SPLIT] = FORMS({"CASE WHEN #1 = '' THEN [] ELSE STRING_SPLIT({all}) END"}),
    [FN_QUOTIENT] =
        FORMS({"CAST(CAST($1 AS HUGEINT) // NULLIF(CAST($2 AS HUGEINT), 0) AS DECIMAL(38, 0)) * $4",
               PREC_MULTIPLY, divides_at_once, with_shifted_operands},
              {"CAST(CAST($1 AS HUGEINT) // NULLIF(CAST($2 AS HUGEINT), 0) AS DECIMAL(38, 0)) + "
               "CAST(CAST($1 AS HUGEINT) % NULLIF(CAST($2 AS HUGEINT), 0) * $3 // NULLIF(CAST($2 "
               "AS HUGEINT), 0) AS DECIMAL(38, 0)) * $4",
               PREC_ADD, has_known_scales, with_whole_numbers},
              {"#1 / NULLIF($2, 0)", PREC_MULTIPLY}),

    [FN_COUNT] = FORMS(
        {"COUNT({distinct}CASE WHEN {join IS NOT NULL AND } IS NOT NULL THEN ({all}) END){over}",
         .when = counts_distinct_tuples}),
    [FN_AVG] = FORMS({"AVG({distinct}$1){over}"}),
    [FN_MEDIAN] = FORMS({"MEDIAN({distinct}$1){over}", .when = takes_moment},
                        {"MEDIAN({distinct}$1){over}", .rewrite = with_floats}),
    [FN_MODE] = FORMS({"LIST_MODE(LIST_SORT(LIST({distinct}$1){over}))"}),
    [FN_LISTAGG] = FORMS({"STRING_AGG({distinct}$1, $2{sort}){over}"}),
    [FN_STDDEV] = FORMS({"STDDEV_SAMP({distinct}$1){over}"}),
    [FN_STDDEV_POP] = FORMS({"STDDEV_POP({distinct}$1){over}"}),
    [FN_VARIANCE] = FORMS({"VAR_SAMP({distinct}$1){over}"}),
    [FN_VAR_POP] = FORMS({"VAR_POP({distinct}$1){over}"}),
    [FN_CORR] = FORMS({"NULLIF(CORR({all}){over}, 'NaN')"}),
    [FN_REGR_SLOPE] = FORMS({"NULLIF(REGR_SLOPE({all}){over}, 'NaN')"}),
    [FN_REGR_INTERCEPT] = FORMS({"NULLIF(REGR_INTERCEPT({all}){over}, 'NaN')"}),
};

const Dialect dialect_duckdb = {
    .name = "duckdb",
    .title = "DuckDB",
    .capabilities = CAN_RECURSE | CAN_RECURSE_DISTINCT | CAN_RECURSE_WINDOWS |
                    CAN_RECURSE_BRANCHES | CAN_CORRELATE_RECURSION | CAN_LATERAL | CAN_FULL_JOIN |
                    CAN_GROUPING_SETS | CAN_LISTS | CAN_UNNEST | CAN_MATERIALIZE,
    .names = {.quote = '"', .ignores_case = true},
    .types = {.cast = {[TYPE_BOOLEAN] = "BOOLEAN",
                       [TYPE_INTEGER] = "BIGINT",
                       [TYPE_DECIMAL] = "DECIMAL(38, 9)",
                       [TYPE_FLOAT] = "DOUBLE",
                       [TYPE_NUMBER] = "DOUBLE",
                       [TYPE_TEXT] = "VARCHAR",
                       [TYPE_DATE] = "DATE",
                       [TYPE_TIME] = "TIME",
                       [TYPE_TIMESTAMP] = "TIMESTAMP",
                       [TYPE_TIMESTAMP_TZ] = "TIMESTAMPTZ",
                       [TYPE_JSON] = "JSON"},
              .small_integer = "INTEGER",
              .decimal = "DECIMAL",
              .most_digits = 38,
              .list_open = "",
              .list_close = "[]"},
    .functions = functions,
    .binding = FORMS({"LIST_TRANSFORM([$1], LAMBDA $2: $3)[1]"}),
    .unnest.source = FORMS({"UNNEST($1) AS @2(@3)", .when = has_three_arguments},
                           {"UNNEST($1) WITH ORDINALITY AS @2(@3, @4)"}),
    .unshared = " TABLESAMPLE 100 PERCENT",
    .parameter_prefix = "$",
    .sorts_by_settings = true,
    .has_filter = true,
    .filter_is_slow = true,
    .has_distinct_windows = true,
    .has_materialized = true,
    .emulations = EMULATIONS(emulate_empty_values, emulate_grouping, untype_widening_nulls,
                             widen_recursive_columns, nest_recursive_branches),
};
