/* PostgreSQL, 14 and later. */
#include "dialect/emulate/emulate.h"
#include "dialect/forms.h"

static bool may_divide_integers(const Expr *call)
{
    for (size_t i = 0; i < 2; i++)
        if (call->args[i]->type.kind == TYPE_DECIMAL || call->args[i]->type.kind == TYPE_FLOAT)
            return false;
    return true;
}

static bool has_no_order(const Expr *call)
{
    return call->args[0]->type.kind == TYPE_OTHER;
}

static const Expr *with_text_steps(Arena *arena, const Expr *call)
{
    call = with_path_steps(arena, call);
    for (size_t i = 1; i < call->count; i++)
        call = with_argument(arena, call, i, expr_text(arena, call->args[i]->literal));
    return call;
}

/* A float's own cast to NUMERIC keeps only 15 digits, and its own rounding goes to even. */
#define EXACTLY(value) "CAST(CAST(" value " AS TEXT) AS NUMERIC)"

#define ROUNDING(name)                                                           \
    FORMS({name "($1, $2)", .when = takes_exact_number, .rewrite = with_places}, \
          {name "(" EXACTLY("$1") ", $2)", .rewrite = with_places})
#define MONTHS(moment) "(EXTRACT(YEAR FROM " moment ") * 12 + EXTRACT(MONTH FROM " moment "))"
#define TIME_BETWEEN(seconds) "CAST(EXTRACT(EPOCH FROM #3 - #2) / " seconds " AS BIGINT)"
#define EXTREME(of_booleans, direction)                                                       \
    FORMS({of_booleans "({distinct}$1){over}", .when = takes_boolean},                        \
          {"(ARRAY_REMOVE(ARRAY_AGG({distinct}$1 ORDER BY $1" direction "){over}, NULL))[1]", \
           .when = has_no_order})

static const Form *const functions[FUNCTION_COUNT] = {
    [FN_NOT_DISTINCT] =
        FORMS({.when = has_stand_in_for_null, .rewrite = equal_with_stand_in, .repeats = true}),
    [FN_LIKE] = FORMS({"#1 LIKE #2", PREC_COMPARE, has_plain_pattern},
                      {"#1 LIKE #2 ESCAPE ''", PREC_COMPARE, has_two_arguments}),
    [FN_DIVIDE] =
        FORMS({"#1 / NULLIF($2, 0)", PREC_MULTIPLY, takes_single_float, with_floats},
              {"#1 * 1.0 / NULLIF($2, 0)", PREC_MULTIPLY, may_divide_integers},
              {"#1 / #2", PREC_MULTIPLY, has_safe_divisor}, {"#1 / NULLIF($2, 0)", PREC_MULTIPLY}),
    [FN_SUBSTRING] = FORMS({"SUBSTRING({all})", .rewrite = with_small_integers}),
    [FN_ENDS_WITH] = FORMS({"STARTS_WITH(REVERSE($1), REVERSE($2))"}),
    [FN_FLOOR] = FORMS({"FLOOR(#1 + 0.0)", .when = may_take_float}),
    [FN_CEIL] = FORMS({"CEIL(#1 + 0.0)", .when = may_take_float}),
    [FN_ROUND] = ROUNDING("ROUND"),
    [FN_TRUNC] = ROUNDING("TRUNC"),
    [FN_MOD] = FORMS({"MOD($1, NULLIF($2, 0))", .when = takes_exact_numbers},
                     {"MOD(" EXACTLY("$1") ", NULLIF(" EXACTLY("$2") ", 0))"}),
    [FN_DIV] = FORMS({"DIV($1, NULLIF($2, 0))", .when = takes_exact_numbers},
                     {"DIV(" EXACTLY("$1") ", NULLIF(" EXACTLY("$2") ", 0))"}),
    [FN_DATE_TRUNC] =
        FORMS({"CAST(DATE_TRUNC('{unit}', CAST($2 AS TIMESTAMP)) AS DATE)", .when = gives_date}),
    [FN_DATE_ADD] = FORMS({"CAST(#3 + #2 * INTERVAL '3 month' AS {type})", .when = by_quarter},
                          {"CAST(#3 + #2 * INTERVAL '1 {unit}' AS DATE)", .when = gives_date},
                          {"(#3 + #2 * INTERVAL '1 {unit}')"}),
    [FN_DATE_DIFF] =
        FORMS({"CAST(EXTRACT(YEAR FROM $3) - EXTRACT(YEAR FROM $2) AS INTEGER)", .when = by_year},
              {"CAST((" MONTHS("$3") " - " MONTHS("$2") ") / 3 AS INTEGER)", .when = by_quarter,
               .rewrite = with_truncated_ends},
              {"CAST(" MONTHS("$3") " - " MONTHS("$2") " AS INTEGER)", .when = by_month},
              {"CAST($3 AS DATE) - CAST($2 AS DATE)", PREC_ADD, by_day},
              {TIME_BETWEEN("3600"), .when = by_hour, .rewrite = with_truncated_ends},
              {TIME_BETWEEN("60"), .when = by_minute, .rewrite = with_truncated_ends},
              {TIME_BETWEEN("1"), .rewrite = with_truncated_ends}),
    [FN_EXTRACT] = FORMS({"CAST(FLOOR(EXTRACT(SECOND FROM $2)) AS INTEGER)", .when = by_second},
                         {"CAST(EXTRACT({UNIT} FROM $2) AS INTEGER)"}),
    [FN_LAST_DAY] = FORMS(
        {"CAST(DATE_TRUNC('month', CAST($1 AS TIMESTAMP)) + INTERVAL '1 month - 1 day' AS DATE)"}),
    [FN_JSON_VALUE] = FORMS({"CASE WHEN JSON_TYPEOF(JSON_EXTRACT_PATH(CAST($1 AS JSON), {rest})) "
                             "NOT IN ('object', 'array') "
                             "THEN JSON_EXTRACT_PATH_TEXT(CAST($1 AS JSON), {rest}) END",
                             .rewrite = with_text_steps}),
    [FN_CONTAINS] = FORMS({"STRPOS({all}) > 0", PREC_COMPARE}),
    [FN_REGEX_SEARCH] = FORMS({"#1 ~ #2", PREC_OTHER}),
    [FN_TO_ZONE] =
        FORMS({"TIMEZONE($2, $1)", .when = has_two_arguments}, {"TIMEZONE($2, TIMEZONE($3, $1))"}),
    [FN_FIELD] = FORMS({"($1).@2"}),
    [FN_FAIL] = FORMS({"CAST(CASE WHEN $1 THEN $2 ELSE 'false' END AS BOOLEAN)"}),
    [FN_ROW_ID] = FORMS({"CAST((CAST(CAST({qualifier}.ctid AS TEXT) AS POINT))[0] * 65536 + "
                         "(CAST(CAST({qualifier}.ctid AS TEXT) AS POINT))[1] AS BIGINT)"}),
    [FN_LIST] =
        FORMS({"CAST(ARRAY[{all}] AS {type})", .when = has_no_argument}, {"(ARRAY[{all}])"}),
    [FN_LIST_APPEND] = FORMS({"ARRAY_APPEND({all})"}),
    [FN_LIST_CONCAT] = FORMS({"ARRAY_CAT({all})"}),
    [FN_LIST_CONTAINS] = FORMS({"#2 = ANY ($1)", PREC_COMPARE}),
    [FN_LIST_LENGTH] = FORMS({"CARDINALITY($1)"}),
    [FN_LIST_AT] = FORMS({"($1)[$2]"}),
    [FN_SPLIT] = FORMS({"STRING_TO_ARRAY({all})"}),
    [FN_EXACT_TEXT] = FORMS({"CAST($1 AS TEXT) COLLATE \"C\"", PREC_OTHER}),
    [FN_QUOTIENT] =
        FORMS({"#1 * 1.0000000000000000000000000000000000000000 / NULLIF($2, 0)", PREC_MULTIPLY}),

    [FN_COUNT] = FORMS(
        {"COUNT({distinct}CASE WHEN {join IS NOT NULL AND } IS NOT NULL THEN ({all}) END){over}",
         .when = counts_distinct_tuples}),
    [FN_SUM] =
        FORMS({"SUM({distinct}$1){over}", .when = takes_single_float, .rewrite = with_floats}),
    [FN_AVG] = FORMS({"AVG({distinct}$1){over}"}),
    [FN_MIN] = EXTREME("BOOL_AND", ""),
    [FN_MAX] = EXTREME("BOOL_OR", " DESC"),
    [FN_MEDIAN] = FORMS({.when = takes_moment, .refusal = "median of dates"},
                        {.when = expr_is_window, .refusal = "median over a window"},
                        {"PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY $1){over}"}),
    [FN_MODE] = FORMS({.when = expr_is_window, .refusal = "mode over a window"},
                      {"MODE() WITHIN GROUP (ORDER BY $1){over}"}),
    [FN_LIST_OF] = FORMS({"ARRAY_AGG($1){over}"}),
    [FN_CORR] = FORMS({"CORR({all}){over}"}),
    [FN_REGR_SLOPE] = FORMS({"REGR_SLOPE({all}){over}"}),
    [FN_REGR_INTERCEPT] = FORMS({"REGR_INTERCEPT({all}){over}"}),
};

const Dialect dialect_postgres = {
    .name = "postgres",
    .alias = "postgresql",
    .title = "PostgreSQL",
    .capabilities = CAN_RECURSE | CAN_RECURSE_DISTINCT | CAN_RECURSE_WINDOWS |
                    CAN_RECURSE_BRANCHES | CAN_CORRELATE_RECURSION | CAN_LATERAL | CAN_FULL_JOIN |
                    CAN_GROUPING_SETS | CAN_LISTS | CAN_UNNEST | CAN_MATERIALIZE |
                    CAN_RECURSE_LATERAL,
    .names = {.quote = '"', .unquoted = CASE_LOWER, .two_parts = true, .most_bytes = 63},
    .types = {.cast = {[TYPE_BOOLEAN] = "BOOLEAN",
                       [TYPE_INTEGER] = "BIGINT",
                       [TYPE_DECIMAL] = "NUMERIC",
                       [TYPE_FLOAT] = "DOUBLE PRECISION",
                       [TYPE_NUMBER] = "DOUBLE PRECISION",
                       [TYPE_TEXT] = "TEXT",
                       [TYPE_DATE] = "DATE",
                       [TYPE_TIME] = "TIME",
                       [TYPE_TIMESTAMP] = "TIMESTAMP",
                       [TYPE_TIMESTAMP_TZ] = "TIMESTAMPTZ",
                       [TYPE_JSON] = "JSONB"},
              .small_integer = "INTEGER",
              .decimal = "NUMERIC",
              .most_digits = 1000,
              .list_open = "",
              .list_close = "[]"},
    .text_escaping = ESCAPE_PREFIX,
    .functions = functions,
    .casts =
        {[TYPE_INTEGER] = FORMS({"CAST(" EXACTLY("$1") " AS {type})", .when = may_take_float},
                                {"CAST(CAST($1 AS INTEGER) AS {type})", .when = takes_boolean},
                                {"CAST(CAST($1 AS NUMERIC) AS {type})", .when = takes_text},
                                {"CAST($1 AS {type})"}),
         [TYPE_DECIMAL] = FORMS({"CAST(CAST($1 AS TEXT) AS {type})", .when = may_take_float}),
         /* The branches of a recursion must agree on a collation, and indexes have this one. */
         [TYPE_TEXT] = FORMS({"CAST($1 AS TEXT) COLLATE \"default\"", PREC_OTHER, gives_long_text}),
         [TYPE_BOOLEAN] = FORMS({"#1 <> 0", PREC_COMPARE, takes_exact_number})},
    .literals = {[TYPE_FLOAT] = FORMS({"CAST({literal} AS {type})"})},
    .binding = FORMS({"(SELECT $3 FROM (SELECT $1 AS $2 OFFSET 0) AS \"_bound\")"}),
    /* In FROM, UNNEST would spread a struct over several columns. */
    .unnest.source = FORMS(
        {"LATERAL (SELECT UNNEST($1) AS @3) AS @2", .when = has_three_arguments},
        {"LATERAL (SELECT UNNEST($1) AS @3, GENERATE_SERIES(1, CARDINALITY($1)) AS @4) AS @2"}),
    .null_sorting = NULLS_SORT_HIGH,
    .null_sorting_in_calls = NULLS_SORT_HIGH,
    .parameter_prefix = "$",
    .has_filter = true,
    .has_materialized = true,
    .emulations =
        EMULATIONS(emulate_empty_values, emulate_full_joins, emulate_grouping, emulate_aggregates,
                   order_outside, untype_widening_nulls, type_leading_nulls, order_text_exactly,
                   widen_recursive_columns, read_recursion_once),
};
