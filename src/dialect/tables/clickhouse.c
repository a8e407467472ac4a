/* ClickHouse, 25.6 and later. Its arithmetic wraps, its aggregates of nothing are zero, and its
 * counts are unsigned, so it has the most forms of its own. */
#include "dialect/emulate/emulate.h"
#include "dialect/forms.h"

#define BEFORE_1970 "enable_extended_results_for_datetime_functions = 1"

static void write_settings(Printer *printer)
{
    start_clause(printer, "SETTINGS ");
    for (size_t i = 0; i < printer->settings.count; i++) {
        put(printer, i > 0 ? ", " : "");
        put(printer, printer->settings.items[i]);
    }
}

static unsigned total_digits(const Expr *number)
{
    Digits digits = digits_of(number);
    return digits.whole + digits.scale;
}

static bool is_float(const Expr *number)
{
    return number->type.kind == TYPE_FLOAT || expr_is_call(number, FN_DIVIDE) ||
           expr_is_call(number, FN_AVG);
}

static bool cannot_wrap(const Expr *call)
{
    bool fits =
        call->type.kind == TYPE_INTEGER ? total_digits(call) <= 18 : total_digits(call) <= 9;
    return fits || is_float(call->args[0]) || is_float(call->args[1]) ||
           !type_is_numeric(call->type);
}

static bool fits_128_bits(const Expr *call)
{
    return total_digits(call) <= 38;
}

static bool sums_safely(const Expr *call)
{
    return is_float(call->args[0]) ||
           (takes_integer(call) ? !sums_wide_integers(call) : fits_128_bits(call));
}

/* A column of the narrow Date type cannot reach back before 1970. */
static const Expr *with_wide_date(Arena *arena, const Expr *call)
{
    size_t last = call->count - 1;
    return gives_date(call)
               ? with_argument(arena, call, last, expr_cast(arena, call->args[last], call->type))
               : call;
}

/* A stored text may be a FixedString, whose padding a conversion removes. */
static const Expr *without_padding(Arena *arena, const Expr *call)
{
    ExprList args = {0};
    for (size_t i = 0; i < call->count; i++) {
        const Expr *text = call->args[i];
        vec_push(arena, &args,
                 text->kind == EXPR_COLUMN ? expr_cast(arena, text, text->type) : text);
    }
    return with_arguments(arena, call, args.items, args.count);
}

static bool lists_decimals_or_null(const Expr *call)
{
    for (size_t i = 1; i < call->count; i++)
        if (call->args[i]->kind != EXPR_LITERAL || !call->args[i]->literal ||
            (call->args[i]->type.kind == TYPE_DECIMAL && call->args[0]->type.kind != TYPE_DECIMAL))
            return true;
    return false;
}

/* IN takes only constants of its operand's own type, and ignores a NULL among them. */
static const Expr *as_equalities(Arena *arena, const Expr *call)
{
    ExprList tests = {0};
    for (size_t i = 1; i < call->count; i++)
        vec_push(arena, &tests, expr_call(arena, FN_EQUAL, call->args[0], call->args[i]));
    return tests.count == 1 ? tests.items[0] : expr_apply(arena, FN_OR, tests.items, tests.count);
}

static const Expr *with_steps_from_one(Arena *arena, const Expr *call)
{
    call = with_path_steps(arena, call);
    for (size_t i = 1; i < call->count; i++)
        if (call->args[i]->type.kind == TYPE_INTEGER)
            call = with_argument(arena, call, i,
                                 expr_call(arena, FN_ADD, call->args[i], expr_int(arena, 1)));
    return call;
}

/* A struct cannot be NULL, so that of a row with no item is full of zeros. */
static void write_field(Printer *printer, const Expr *call)
{
    const Expr *value = call->args[0];
    const FromItem *item =
        value->kind == EXPR_COLUMN ? printer_find_item(printer, value->column.table) : NULL;
    if (!item || item->kind != FROM_UNNEST) {
        print_template(printer, "tupleElement({all})", call);
        return;
    }
    const Expr *args[] = {expr_text(printer->arena, table_spelling(printer, item->alias)),
                          call->args[1]};
    if (!arena_failed(printer->arena))
        print_template(printer, "if(@1.2 = 0, NULL, tupleElement(@1.1, $2))",
                       &(Expr){.count = 2, .args = args});
}

static bool exceeds_64_bits(const Expr *literal)
{
    int64_t value;
    return !text_to_int64(literal->literal, &value);
}

static bool is_large(const Expr *literal)
{
    return strlen(literal->literal) > 9;
}

static const Expr *as_text_and_scale(Arena *arena, const Expr *literal)
{
    const Expr *args[] = {expr_text(arena, literal->literal),
                          expr_int(arena, digits_of(literal).scale)};
    return with_arguments(arena, literal, args, COUNT_OF(args));
}

static bool fits_64_bits(const Expr *literal)
{
    return total_digits(literal) <= 18;
}

static bool needs_no_rounding(const Expr *cast)
{
    return !may_overflow(cast) &&
           (takes_boolean(cast) || digits_of(cast->args[0]).scale <= cast->type.scale);
}

/* Adding a wide zero widens an integer or a decimal, and leaves a float as it is. */
#define ARITHMETIC(operator, precedence)                                                             \
    FORMS({"#1 " operator " #2", precedence, cannot_wrap}, \
          {"accurateCast(toInt128($1) " operator " #2, 'Nullable(Int64)')", .when = takes_integers}, \
          {"((#1 + toDecimal128(0, 0)) " operator " #2)", .when = fits_128_bits}, \
          {"((#1 + toDecimal256(0, 0)) " operator " #2)"})

/* Its own conversion of a float multiplies in floating point, and its rounding goes to even. */
#define EXACTLY(value) "toDecimal256(toString(" value "), 30)"
#define ROUNDING(name)                                                                       \
    FORMS({name "(toDecimal256($1, 0), $2)", .when = takes_integer, .rewrite = with_places}, \
          {name "(#1 + toDecimal256(0, 0), $2)", .when = takes_exact_number,                 \
           .rewrite = with_places},                                                          \
          {"if(abs($1) < 1e45, toFloat64(toString(" name                                     \
           "(" EXACTLY("$1") ", $2))), toFloat64($1))",                                      \
           .rewrite = with_places})
#define CHECKED_CAST                                                                \
    {"CAST($1 AS {type})", .when = needs_no_rounding},                              \
        {"if($2, NULL, CAST(round(#1 + toDecimal256(0, 0), $3) AS {type}))",        \
         .when = takes_exact_number, .rewrite = with_range_check, .repeats = true}, \
    {                                                                               \
        "if($2, NULL, CAST(round(toDecimal256(toString($1), $4), $3) AS {type}))",  \
            .rewrite = with_range_check, .repeats = true                            \
    }

/* A text that is not of the type would become NULL. */
#define FROM_TEXT                                                                              \
    {                                                                                          \
        "if(throwIf(#1 IS NOT NULL AND CAST($1 AS {type}) IS NULL, 'cannot convert a text'), " \
        "NULL, CAST($1 AS {type}))",                                                           \
            .when = takes_text                                                                 \
    }

#define FINITE(call) FORMS({"ifNotFinite(" call "{over}, NULL)", .rewrite = with_floats})
#define SIGNED(call) FORMS({"toInt64(" call ")"})

static const Form *const functions[FUNCTION_COUNT] = {
    [FN_IN] = FORMS({.when = lists_decimals_or_null, .rewrite = as_equalities, .repeats = true}),
    [FN_LIKE] = FORMS({.when = has_computed_escape, .refusal = "ESCAPE for a computed pattern"},
                      {"#1 LIKE #2", PREC_COMPARE, .rewrite = with_backslash_pattern}),
    [FN_ADD] = ARITHMETIC("+", PREC_ADD),
    [FN_SUBTRACT] = ARITHMETIC("-", PREC_ADD),
    [FN_MULTIPLY] = ARITHMETIC("*", PREC_MULTIPLY),
    [FN_DIVIDE] = FORMS({"#1 / NULLIF($2, 0)", PREC_MULTIPLY, .rewrite = with_floats}),
    [FN_NEGATE] =
        FORMS({"accurateCast(-toInt128($1), 'Nullable(Int64)')", .when = sums_wide_integers}),
    [FN_CONCAT] = FORMS({"concat({all})", .rewrite = without_padding}),
    [FN_SUBSTRING] = FORMS({"substringUTF8(toString($1), {rest})"}),
    [FN_UPPER] = FORMS({"upperUTF8(toString($1))"}),
    [FN_LOWER] = FORMS({"lowerUTF8(toString($1))"}),
    [FN_TRIM] = FORMS({"trimBoth(toString($1))"}),
    [FN_LTRIM] = FORMS({"trimLeft(toString($1))"}),
    [FN_RTRIM] = FORMS({"trimRight(toString($1))"}),
    [FN_LENGTH] = SIGNED("lengthUTF8(toString($1))"),
    [FN_REPLACE] = FORMS({"replaceAll(toString($1), {rest})"}),
    [FN_POSITION] = SIGNED("positionUTF8(toString($2), $1)"),
    [FN_SPLIT_PART] = FORMS(
        {"if(#1 IS NULL, NULL, splitByString($2, ifNull(toString($1), ''))[materialize($3)])"}),
    [FN_LPAD] = FORMS({"leftPadUTF8(toString($1), {rest})"}),
    [FN_RPAD] = FORMS({"rightPadUTF8(toString($1), {rest})"}),
    [FN_STARTS_WITH] = FORMS({"startsWith({all})"}),
    [FN_ENDS_WITH] = FORMS({"endsWith(toString($1), $2)"}),
    [FN_ABS] = FORMS({"accurateCast(abs($1), 'Nullable(Int64)')", .when = takes_integer}),
    [FN_LN] = FORMS(
        {"log2(NULLIF(GREATEST($1, 0), 0)) / log2(e())", PREC_MULTIPLY, .rewrite = with_floats}),
    [FN_EXP] = FORMS({"pow(e(), $1)", .rewrite = with_floats}),
    [FN_ROUND] = ROUNDING("round"),
    [FN_TRUNC] = ROUNDING("trunc"),
    [FN_MOD] = FORMS({"#1 % NULLIF($2, 0)", PREC_MULTIPLY, takes_integers},
                     {"#1 % NULLIF($2, 0)", PREC_MULTIPLY, takes_float, with_floats},
                     {EXACTLY("$1") " % NULLIF(" EXACTLY("$2") ", 0)", PREC_MULTIPLY}),
    [FN_DIV] = FORMS({"intDiv(toInt64($1), NULLIF($2, 0))", .when = takes_integers},
                     {"accurateCast(trunc(" EXACTLY("$1") " / NULLIF(" EXACTLY(
                         "$2") ", 0)), 'Nullable(Int64)')"}),
    [FN_DATE_TRUNC] = FORMS({"toDate32(date_trunc('{unit}', toDate32($2)))", .when = gives_date},
                            {"toStartOfSecond(toDateTime64($2, 6))", .when = by_second},
                            {"toDateTime64(date_trunc('{unit}', $2), 6)"}),
    [FN_DATE_ADD] = FORMS({"date_add({UNIT}, $2, $3)", .rewrite = with_wide_date}),
    [FN_DATE_DIFF] = FORMS({"date_diff('{unit}', $2, $3)"}),
    [FN_EXTRACT] =
        FORMS({"toInt32(toISOWeek($2))", .when = by_week}, {"toInt32(EXTRACT({UNIT} FROM $2))"}),
    [FN_LAST_DAY] = FORMS({"toLastDayOfMonth(toDate32($1))", .setting = BEFORE_1970}),
    [FN_CURRENT_DATE] = FORMS({"today()"}),
    [FN_JSON_VALUE] =
        FORMS({"if(JSONType({all}) IN ('Object', 'Array', 'Null'), NULL, JSONExtractString({all}))",
               .rewrite = with_steps_from_one}),
    [FN_CONTAINS] = FORMS({"position(toString($1), $2) > 0", PREC_COMPARE}),
    [FN_REGEX_SEARCH] = FORMS({"match({all})"}),
    [FN_TO_ZONE] =
        FORMS({"toDateTime64(toString(toDateTime64($1, 6), $2), 6)", .when = has_two_arguments},
              {"toDateTime64(toString(toDateTime64(toString($1), 6, $3), $2), 6)"}),
    [FN_FIELD] = FORMS({.write = write_field}),
    [FN_FAIL] = FORMS({"throwIf(ifNull($1, 0), $2) = 1", PREC_COMPARE}),
    [FN_LIST] = FORMS({"[{all}]"}),
    [FN_LIST_APPEND] = FORMS({"arrayPushBack({all})"}),
    [FN_LIST_CONCAT] = FORMS({"arrayConcat({all})"}),
    [FN_LIST_CONTAINS] = FORMS({"has({all})"}),
    [FN_LIST_LENGTH] = SIGNED("length($1)"),
    [FN_LIST_AT] = FORMS({"arrayElementOrNull($1, if(#2 > 0, $2, NULL))"}),
    [FN_SPLIT] = FORMS({"if(ifNull($1, '') = '', [], splitByString($2, ifNull($1, '')))"}),
    [FN_QUOTIENT] = FORMS({"toDecimal256($1, 24) / NULLIF($2, 0)", PREC_MULTIPLY}),

    [FN_COUNT] = FORMS({"toInt64(count(){over})", .when = has_no_argument},
                       {"toInt64(count({distinct}{all}){over})"}),
    [FN_SUM] = FORMS({"sumOrNull({distinct}$1){over}", .when = sums_safely},
                     {"sumOrNull({distinct}toDecimal128($1, 0)){over}", .when = takes_integer},
                     {"sumOrNull({distinct}#1 + toDecimal256(0, 0)){over}"}),
    [FN_AVG] = FORMS({"avgOrNull($1){over}", .rewrite = with_floats}),
    [FN_MIN] = FORMS({"minOrNull({distinct}$1){over}"}),
    [FN_MAX] = FORMS({"maxOrNull({distinct}$1){over}"}),
    [FN_MEDIAN] =
        FORMS({.when = takes_moment, .refusal = "median of dates"},
              {"ifNotFinite(quantileExactInclusive(0.5)($1){over}, NULL)", .rewrite = with_floats}),
    [FN_LISTAGG] = FORMS({"if(count($1){over} = 0, NULL, arrayStringConcat(arrayMap(_pair -> "
                          "toString(_pair.2), arraySort(groupArray(($3, $1)){over})), $2))",
                          .when = has_simple_order, .rewrite = with_sort_key_argument},
                         {.emulated = true}),
    [FN_STDDEV] = FINITE("stddevSampStable($1)"),
    [FN_STDDEV_POP] = FINITE("stddevPopStable($1)"),
    [FN_VARIANCE] = FINITE("varSampStable($1)"),
    [FN_VAR_POP] = FINITE("varPopStable($1)"),
    [FN_CORR] = FINITE("corrStable({all})"),
    [FN_COVAR_POP] = FINITE("covarPopStable({all})"),
    [FN_COVAR_SAMP] = FINITE("covarSampStable({all})"),

    [FN_ROW_NUMBER] = SIGNED("row_number(){over}"),
    [FN_RANK] = SIGNED("rank(){over}"),
    [FN_DENSE_RANK] = SIGNED("dense_rank(){over}"),
    [FN_NTILE] = SIGNED("ntile($1){over}"),
    [FN_LAG] = FORMS({"lag(toNullable($1)){over}", .when = has_one_argument},
                     {"lag(toNullable($1), {rest}){over}"}),
    [FN_LEAD] = FORMS({"lead(toNullable($1)){over}", .when = has_one_argument},
                      {"lead(toNullable($1), {rest}){over}"}),
    [FN_FIRST_VALUE] = FORMS({"first_value(toNullable($1)) RESPECT NULLS{over}"}),
    [FN_LAST_VALUE] = FORMS({"last_value(toNullable($1)) RESPECT NULLS{over}"}),
};

const Dialect dialect_clickhouse = {
    .name = "clickhouse",
    .title = "ClickHouse",
    .capabilities = CAN_RECURSE | CAN_RECURSE_WINDOWS | CAN_RECURSE_BRANCHES | CAN_FULL_JOIN |
                    CAN_LISTS | CAN_UNNEST,
    .names = {.quote = '"',
              .escaping = ESCAPE_BACKSLASH,
              .outputs_hide_tables = true,
              .unique_outputs = true,
              .two_parts = true},
    .types = {.cast = {[TYPE_BOOLEAN] = "Bool",
                       [TYPE_INTEGER] = "Int64",
                       [TYPE_DECIMAL] = "Decimal(38, 9)",
                       [TYPE_FLOAT] = "Float64",
                       [TYPE_NUMBER] = "Float64",
                       [TYPE_TEXT] = "String",
                       [TYPE_DATE] = "Date32",
                       [TYPE_TIME] = "String",
                       [TYPE_TIMESTAMP] = "DateTime64(6)",
                       [TYPE_TIMESTAMP_TZ] = "DateTime64(6, 'UTC')",
                       [TYPE_JSON] = "String"},
              .small_integer = "Int32",
              .decimal = "Decimal",
              .most_digits = 76,
              .list_open = "Array(",
              .list_close = ")",
              .says_nullable = true},
    .text_escaping = ESCAPE_BACKSLASH,
    .functions = functions,
    .casts = {[TYPE_INTEGER] =
                  FORMS({"accurateCast($1, '{type}')", .when = takes_integer}, CHECKED_CAST),
              [TYPE_DECIMAL] =
                  FORMS({"toDecimal256(toString($1), 20)", .when = has_no_width}, CHECKED_CAST),
              [TYPE_FLOAT] = FORMS(FROM_TEXT, {"toFloat64($1)"}),
              [TYPE_TEXT] =
                  FORMS({.when = takes_boolean, .rewrite = boolean_in_words, .repeats = true},
                        {"toDecimalString({all})", .when = has_known_scale, .rewrite = with_scale},
                        {"toString($1)"}),
              [TYPE_DATE] = FORMS(FROM_TEXT, {"toDate32($1)"}),
              [TYPE_UNKNOWN] = FORMS(FROM_TEXT)},
    .literals = {[TYPE_INTEGER] = FORMS({"toInt256({literal})", .when = exceeds_64_bits},
                                        {"toInt64({literal})", .when = is_large}),
                 [TYPE_DECIMAL] = FORMS(
                     {"toDecimal64({all})", .when = fits_64_bits, .rewrite = as_text_and_scale},
                     {"toDecimal256({all})", .rewrite = as_text_and_scale}),
                 [TYPE_DATE] = FORMS({"toDate32({literal})"}),
                 [TYPE_TIMESTAMP_TZ] =
                     FORMS({"toDateTime64({literal}, 6, 'UTC')", .rewrite = without_letters})},
    .binding = FORMS({"arrayMap($2 -> $3, [$1])[1]"}),
    /* A row with no item gets the position 0. */
    .unnest = {.source = FORMS({"ARRAY JOIN arrayZip($1, arrayEnumerate($1)) AS @2"}),
               .outer = FORMS({"LEFT ARRAY JOIN arrayZip($1, arrayEnumerate($1)) AS @2"}),
               .item = FORMS({"if(@2.2 = 0, NULL, @2.1)"}),
               .position = FORMS({"toInt64(NULLIF(@2.2, 0))"})},
    .ranges_need_values = true,
    .has_distinct_windows = true,
    .spells_distinct = true,
    .settings = {.outer_join = "join_use_nulls = 1",
                 .recursion = "max_recursive_cte_evaluation_depth = 4294967295",
                 .uncertain_choice = "use_variant_as_common_type = 0",
                 .write = write_settings},
    .emulations = EMULATIONS(emulate_values, emulate_grouping, emulate_aggregates, order_outside,
                             untype_widening_nulls, key_outer_joins, mend_subqueries, unify_choices,
                             widen_recursive_columns, check_recursion),
};
