/* Databricks SQL and Apache Spark 4.1, in ANSI mode, which is their default. */
#include "dialect/emulate/emulate.h"
#include "dialect/forms.h"

static bool allows_name(const char *name)
{
    return !strstr(name, "${");
}

/* A decimal keeps 17 places beside the 20 digits of a whole part, and loses most of them if asked
 * for more. */
static const Expr *with_17_places_at_most(Arena *arena, const Expr *call)
{
    if (call->args[3]->type.scale <= 17)
        return call;
    const Expr *args[] = {call->args[0], call->args[1], power_of_ten(arena, 17),
                          power_of_ten(arena, -17)};
    return with_arguments(arena, call, args, COUNT_OF(args));
}

static bool divides_64_bit_integers(const Expr *call)
{
    return takes_integers(call) && digits_of(call->args[0]).whole <= 19;
}

/* DIV wraps a quotient of decimals that does not fit in 64 bits. */
#define WHOLE_QUOTIENT "(#1 - MOD($1, NULLIF($2, 0))) * 1.0 / NULLIF($2, 0)"

/* Of a double, FLOOR and CEIL give a BIGINT that saturates. */
#define WHOLE(name) FORMS({"IF(ABS($1) < 1e18, " name "($1), $1)", .when = may_take_float})

static const Form *const functions[FUNCTION_COUNT] = {
    [FN_LIKE] = FORMS({"#1 LIKE #2 ESCAPE #3", PREC_COMPARE, has_computed_escape},
                      {"#1 LIKE #2", PREC_COMPARE, .rewrite = with_backslash_pattern}),
    [FN_STARTS_WITH] = FORMS({"STARTSWITH({all})"}),
    [FN_ENDS_WITH] = FORMS({"ENDSWITH({all})"}),
    [FN_SIGN] = FORMS({"CAST(SIGN($1) AS INT)"}),
    [FN_FLOOR] = WHOLE("FLOOR"),
    [FN_CEIL] = WHOLE("CEIL"),
    [FN_TRUNC] = FORMS({"IF(#1 < 0, CEIL($1, $2), FLOOR($1, $2))", .rewrite = with_places}),
    [FN_DIV] = FORMS({"#1 DIV NULLIF($2, 0)", PREC_MULTIPLY, divides_64_bit_integers},
                     {"CAST(" WHOLE_QUOTIENT " AS BIGINT)", .when = takes_exact_numbers},
                     {"CAST(#1 / NULLIF($2, 0) AS BIGINT)"}),
    [FN_DATE_TRUNC] = FORMS({"TRUNC($2, '{unit}')", .when = gives_date},
                            {"CAST(DATE_TRUNC('{unit}', $2) AS {type})"}),
    [FN_EXTRACT] =
        FORMS({"SECOND($2)", .when = by_second}, {"CAST(EXTRACT({UNIT} FROM $2) AS INT)"}),
    [FN_JSON_VALUE] =
        FORMS({"IF(SCHEMA_OF_VARIANT(VARIANT_GET(PARSE_JSON($1), $2)) RLIKE '^(OBJECT|ARRAY)', "
               "NULL, VARIANT_GET(PARSE_JSON($1), $2, 'STRING'))"}),
    [FN_REGEX_SEARCH] = FORMS({"REGEXP_LIKE({all})"}),
    [FN_TO_ZONE] = FORMS({"CONVERT_TIMEZONE($2, $1)", .when = has_two_arguments},
                         {"CONVERT_TIMEZONE($3, $2, $1)"}),
    [FN_FAIL] = FORMS({"IF($1, RAISE_ERROR($2), FALSE)"}),
    [FN_LIST] = FORMS({"CAST(ARRAY() AS {type})", .when = has_no_argument}, {"ARRAY({all})"}),
    [FN_LIST_APPEND] = FORMS({"CONCAT($1, ARRAY($2))"}),
    [FN_LIST_CONCAT] = FORMS({"CONCAT({all})"}),
    [FN_LIST_CONTAINS] = FORMS({"ARRAY_CONTAINS({all})"}),
    [FN_LIST_LENGTH] = FORMS({"ARRAY_SIZE($1)"}),
    [FN_LIST_AT] = FORMS({"GET($1, CAST($2 AS INT) - 1)"}),
    [FN_SPLIT] = FORMS({"IF(#1 = '', ARRAY(), SPLIT($1, CONCAT('\\\\Q', $2, '\\\\E')))"}),
    [FN_QUOTIENT] =
        FORMS({"(CAST(" WHOLE_QUOTIENT " AS DECIMAL(20, 0)) + "
               "CAST(MOD($1, NULLIF($2, 0)) * CAST($3 AS DECIMAL(18, 0)) DIV NULLIF($2, 0) "
               "AS DECIMAL(18, 0)) * $4)",
               .rewrite = with_17_places_at_most}),

    [FN_SUM] =
        FORMS({"SUM({distinct}CAST($1 AS DECIMAL(28, 0))){over}", .when = sums_wide_integers}),
    [FN_MODE] = FORMS({"MODE($1, TRUE){over}"}),
    /* LISTAGG ... WITHIN GROUP fails beside two distinct aggregates. */
    [FN_LISTAGG] = FORMS(
        {"IF(COUNT($1){over} = 0, NULL, ARRAY_JOIN(TRANSFORM(SORT_ARRAY(COLLECT_LIST(NAMED_STRUCT("
         "'last', #3 IS NULL, 'key', $3, 'item', CAST($1 AS STRING))){over}), _entry -> "
         "_entry.item), $2))",
         .when = has_simple_order, .rewrite = with_sort_key_argument},
        {.emulated = true}),
};

const Dialect dialect_databricks = {
    .name = "databricks",
    .alias = "spark",
    .title = "Databricks",
    .capabilities = CAN_RECURSE | CAN_RECURSE_EXCEPT | CAN_RECURSE_BRANCHES | CAN_LATERAL |
                    CAN_FULL_JOIN | CAN_LISTS | CAN_UNNEST,
    .names = {.quote = '`',
              .ignores_case = true,
              .outputs_hide_tables = true,
              .most_bytes = 255,
              .allows = allows_name},
    .types = {.cast = {[TYPE_BOOLEAN] = "BOOLEAN",
                       [TYPE_INTEGER] = "BIGINT",
                       [TYPE_DECIMAL] = "DECIMAL(38, 9)",
                       [TYPE_FLOAT] = "DOUBLE",
                       [TYPE_NUMBER] = "DOUBLE",
                       [TYPE_TEXT] = "STRING",
                       [TYPE_DATE] = "DATE",
                       [TYPE_TIME] = "STRING",
                       [TYPE_TIMESTAMP] = "TIMESTAMP_NTZ",
                       [TYPE_TIMESTAMP_TZ] = "TIMESTAMP_LTZ",
                       [TYPE_JSON] = "STRING"},
              .small_integer = "INT",
              .decimal = "DECIMAL",
              .most_digits = 38,
              .list_open = "ARRAY<",
              .list_close = ">"},
    .text_escaping = ESCAPE_BRACES,
    .functions = functions,
    .casts = {[TYPE_INTEGER] =
                  FORMS({"CAST(CAST($1 AS DECIMAL(38, 0)) AS {type})", .when = takes_text})},
    .binding = FORMS({"TRANSFORM(ARRAY($1), $2 -> $3)[0]"}),
    .unnest = {.source = FORMS({"LATERAL EXPLODE($1) AS @2(@3)", .when = has_three_arguments},
                               {"LATERAL POSEXPLODE($1) AS @2(@4, @3)"}),
               .position = FORMS({"@2.@4 + 1", PREC_ADD})},
    .null_sorting = NULLS_SORT_LOW,
    .null_sorting_in_calls = NULLS_SORT_LOW,
    .no_order = "NULL",
    .recursion_clause = " MAX RECURSION LEVEL 2147483647",

    .emulations = EMULATIONS(emulate_empty_values, emulate_grouping, emulate_aggregates,
                             sort_after_having, order_outside, untype_widening_nulls,
                             widen_recursive_columns, check_recursion, nest_recursive_branches),
};
