/* MySQL, 8.0.31 and later. A list is a JSON array. */
#include "dialect/emulate/emulate.h"
#include "dialect/forms.h"

/* The one collation that minds case, accents and trailing spaces. */
#define BY_CODE_POINT " COLLATE utf8mb4_0900_bin"

/* Nothing in a query raises an error on demand, but this function quotes a text that it rejects. */
#define FAILS(condition, message) "UUID_TO_BIN(IF(" condition ", " message ", NULL)) IS NOT NULL"

static bool allows_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if ((unsigned char)*at >= 0xF0 || (unsigned char)*at < ' ')
            return false;
    return *name != ' ' && !text_ends_with(name, " ");
}

static void write_hints(Printer *printer)
{
    Buf *out = &printer->out;
    const char *rest = text_copy(printer->arena, buf_text(out) + printer->main_select);
    out->length = printer->main_select;
    put(printer, " /*+");
    for (size_t i = 0; i < printer->settings.count; i++)
        buf_format(out, " SET_VAR(%s)", printer->settings.items[i]);
    put(printer, " */");
    put(printer, rest);
}

/* Otherwise the connection's character set would decide what its bytes mean. */
static bool needs_character_set(const Expr *literal)
{
    for (const char *at = literal->literal; *at; at++)
        if ((unsigned char)*at > '~' || *at == '\\')
            return true;
    return false;
}

static bool takes_plain_literal(const Expr *call)
{
    const Expr *text = call->args[0];
    return text->kind == EXPR_LITERAL && text->literal && !needs_character_set(text);
}

static bool is_marked_column(const Expr *expr)
{
    return expr_is_call(expr, FN_EXACT_TEXT) && expr->args[0]->kind == EXPR_COLUMN;
}

static bool is_text_literal(const Expr *expr)
{
    return expr->kind == EXPR_LITERAL && expr->literal && expr->type.kind == TYPE_TEXT;
}

static bool seeks_literal(const Expr *call)
{
    return is_marked_column(call->args[0]) && is_text_literal(call->args[1]);
}

/* An index can serve a column that is left as it is. */
static const Expr *with_mark_on_literal(Arena *arena, const Expr *call)
{
    const Expr *marked =
        with_argument(arena, call, 1, expr_call(arena, FN_EXACT_TEXT, call->args[1]));
    return with_argument(arena, marked, 0, call->args[0]->args[0]);
}

static const Expr *unmarked(const Expr *expr)
{
    return is_marked_column(expr) ? expr->args[0] : expr;
}

static bool joins_text_columns(const Expr *call)
{
    return (is_marked_column(call->args[0]) || is_marked_column(call->args[1])) &&
           unmarked(call->args[0])->kind == EXPR_COLUMN &&
           unmarked(call->args[1])->kind == EXPR_COLUMN;
}

/* The loose equality finds rows by an index, and the exact one then checks them. */
static const Expr *with_bare_columns(Arena *arena, const Expr *call)
{
    const Expr *args[] = {call->args[0], call->args[1], unmarked(call->args[0]),
                          unmarked(call->args[1])};
    return with_arguments(arena, call, args, COUNT_OF(args));
}

static void write_group_concat(Printer *printer, const Expr *call)
{
    const Expr *separator = call->args[1];
    if (expr_is_window(call) || !is_text_literal(separator) || printer->options.nested)
        printer_refuse(
            printer, call->span,
            "listagg over a window, with a computed separator, or inside another statement");
    print_template(printer, "GROUP_CONCAT({distinct}$1{sort} SEPARATOR ", call);
    print_text(printer, is_text_literal(separator) ? separator->literal : "");
    put(printer, ")");
}

/* JSON_VALUE gives SQL's NULL for JSON's, and can give long text. */
static void write_from_json(Printer *printer, const Expr *expr, const char *arguments)
{
    TypeKind kind = expr->type.kind;
    if (kind == TYPE_UNKNOWN || kind >= TYPE_JSON) {
        put(printer, "JSON_EXTRACT(");
        print_template(printer, arguments, expr);
        put(printer, ")");
        return;
    }
    put(printer, "(JSON_VALUE(");
    print_template(printer, arguments, expr);
    if (kind == TYPE_BOOLEAN)
        put(printer, ") IN ('true', '1'))");
    else if (kind == TYPE_TEXT)
        put(printer, " RETURNING CHAR ERROR ON ERROR)" BY_CODE_POINT ")");
    else
        print_template(printer, " RETURNING {type} ERROR ON ERROR))", expr);
}

static void write_field(Printer *printer, const Expr *call)
{
    Buf path = {.arena = printer->arena};
    buf_add(&path, "$.");
    buf_json_string(&path, call->args[1]->literal, strlen(call->args[1]->literal));
    const Expr *text = expr_literal(printer->arena, type_of(TYPE_OTHER), buf_text(&path));
    const Expr *args[] = {call->args[0], text};
    write_from_json(printer, &(Expr){.type = call->type, .count = 2, .args = args}, "$1, $2");
}

static void write_list_at(Printer *printer, const Expr *call)
{
    write_from_json(printer, call,
                    "JSON_EXTRACT($1, CONCAT('$[', NULLIF(GREATEST($2, 0), 0) - 1, ']')), '$'");
}

static void write_item(Printer *printer, const Expr *unnest)
{
    write_from_json(printer, unnest, "@2.@3, '$'");
}

/* A cast would bring the connection's collation with it. */
static bool is_text_null(const Expr *null)
{
    return null->type.kind == TYPE_TEXT;
}

static bool is_small(const Expr *cast)
{
    return cast->type.precision && cast->type.precision <= 32;
}

static bool fits_as_it_is(const Expr *cast)
{
    return takes_boolean(cast) || (takes_integer(cast) && !may_overflow(cast));
}

#define NUMERAL "'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'"
#define FROM_TEXT(cast)                                                              \
    {                                                                                \
        "IF(" FAILS("#1 NOT REGEXP " NUMERAL, "'not a number'") ", NULL, " cast ")", \
            .when = takes_text                                                       \
    }
#define MOMENT_FROM_TEXT                                                                  \
    FORMS({"IF(" FAILS("CAST($1 AS {type}) IS NULL", "$1") ", NULL, CAST($1 AS {type}))", \
           .when = takes_text})

/* CAST saturates, where DIV and * raise an error. */
#define TO_BIGINT "CAST($1 AS DECIMAL(65, 0)) DIV 1"

/* ROUND takes a float's ties to even. One that is too large for a decimal has no fraction. */
#define ROUNDING(name)                                                           \
    FORMS({name "($1, $2)", .when = takes_exact_number, .rewrite = with_places}, \
          {"IF(ABS($1) < 1e34, " name "(CAST($1 AS DECIMAL(65, 30)), $2), $1)",  \
           .rewrite = with_places})

#define TRUNCATED(format, unit)                                         \
    {                                                                   \
        "CAST(DATE_FORMAT($2, '" format "') AS {type})", .when = (unit) \
    }

/* CONVERT_TZ gives NULL for a zone that the server has not loaded. */
#define CONVERTED(from)                                           \
    "IF(" FAILS("CONVERT_TZ('2000-01-01', " from ", $2) IS NULL", \
                "'unknown time zone'") ", NULL, CONVERT_TZ($1, " from ", $2))"

static const Form *const functions[FUNCTION_COUNT] = {
    [FN_EQUAL] = FORMS({"#1 = #2", PREC_COMPARE, seeks_literal, with_mark_on_literal},
                       {"$3 = $4 AND $1 = $2", PREC_AND, joins_text_columns, with_bare_columns}),
    [FN_IN] = FORMS({"#1 IN ({rest})", PREC_COMPARE, seeks_literal, with_mark_on_literal}),
    [FN_NOT_DISTINCT] = FORMS({"#1 <=> #2", PREC_COMPARE}),
    [FN_LIKE] =
        FORMS({"#1 LIKE #2", PREC_COMPARE, has_plain_pattern},
              {"#1 LIKE REPLACE($2, '|', '||') ESCAPE '|'", PREC_COMPARE, has_two_arguments}),
    [FN_CONCAT] = FORMS({"CONCAT({all})"}),
    [FN_LENGTH] = FORMS({"CHAR_LENGTH($1)"}),
    [FN_SPLIT_PART] =
        FORMS({"SUBSTRING_INDEX(SUBSTRING_INDEX(CONCAT($1, REPEAT($2, $3)), $2, $3), $2, -1)",
               .when = counts_parts_forward},
              {"SUBSTRING_INDEX(SUBSTRING_INDEX(CONCAT(REPEAT($2, -#3), $1, REPEAT($2, $3)), $2, "
               "$3), $2, -SIGN($3))"}),
    [FN_LPAD] = FORMS({"LPAD({all})"}),
    [FN_RPAD] = FORMS({"RPAD({all})"}),
    [FN_STARTS_WITH] = FORMS({"LOCATE($2, $1) = 1", PREC_COMPARE}),
    [FN_ENDS_WITH] = FORMS({"RIGHT($1, CHAR_LENGTH($2)) = #2", PREC_COMPARE}),
    [FN_SIGN] = FORMS({"SIGN($1)"}),
    [FN_ROUND] = ROUNDING("ROUND"),
    [FN_TRUNC] = ROUNDING("TRUNCATE"),
    [FN_DIV] = FORMS({"#1 DIV NULLIF($2, 0)", PREC_MULTIPLY}),
    [FN_GREATEST] = FORMS({"GREATEST({all})"}),
    [FN_LEAST] = FORMS({"LEAST({all})"}),
    [FN_DATE_TRUNC] =
        FORMS(TRUNCATED("%Y-01-01", by_year),
              {"CAST(MAKEDATE(YEAR($2), 1) + INTERVAL QUARTER($2) - 1 QUARTER AS {type})",
               .when = by_quarter},
              TRUNCATED("%Y-%m-01", by_month),
              {"CAST(DATE($2) - INTERVAL WEEKDAY($2) DAY AS {type})", .when = by_week},
              TRUNCATED("%Y-%m-%d", by_day), TRUNCATED("%Y-%m-%d %H:00:00", by_hour),
              TRUNCATED("%Y-%m-%d %H:%i:00", by_minute), TRUNCATED("%Y-%m-%d %H:%i:%s", by_second)),
    [FN_EXTRACT] = FORMS({"WEEK($2, 3)", .when = by_week}),
    [FN_JSON_VALUE] = FORMS({"IF(JSON_TYPE(JSON_EXTRACT($1, $2)) IN ('OBJECT', 'ARRAY', 'NULL'), "
                             "NULL, JSON_UNQUOTE(JSON_EXTRACT($1, $2)))" BY_CODE_POINT,
                             PREC_OTHER}),
    [FN_CONTAINS] = FORMS({"LOCATE($2, $1) > 0", PREC_COMPARE}),
    [FN_REGEX_SEARCH] = FORMS({"REGEXP_LIKE($1, $2, 'c')"}),
    [FN_TO_ZONE] =
        FORMS({CONVERTED("@@session.time_zone"), .when = has_two_arguments}, {CONVERTED("$3")}),
    [FN_FIELD] = FORMS({.write = write_field}),
    [FN_FAIL] = FORMS({FAILS("$1", "$2"), PREC_COMPARE}),
    [FN_LIST] = FORMS({"JSON_ARRAY({all})"}),
    [FN_LIST_APPEND] = FORMS({"JSON_ARRAY_APPEND($1, '$', $2)"}),
    [FN_LIST_CONCAT] = FORMS({"JSON_MERGE_PRESERVE({all})"}),
    [FN_LIST_CONTAINS] = FORMS({"#2 MEMBER OF ($1)", PREC_COMPARE}),
    [FN_LIST_LENGTH] = FORMS({"JSON_LENGTH($1)"}),
    [FN_LIST_AT] = FORMS({.write = write_list_at}),
    [FN_SPLIT] = FORMS({"CAST(CONCAT('[', IF(#1 = '', '', REPLACE(JSON_QUOTE($1), TRIM(BOTH '\"' "
                        "FROM JSON_QUOTE($2)), '\",\"')), ']') AS JSON)"}),
    [FN_EXACT_TEXT] = FORMS({"_utf8mb4 $1" BY_CODE_POINT, PREC_OTHER, takes_plain_literal},
                            {"CONVERT($1 USING utf8mb4)" BY_CODE_POINT, PREC_OTHER}),
    [FN_QUOTIENT] = FORMS({"#1 * 1.00000000000000000000000000 / NULLIF($2, 0)", PREC_MULTIPLY}),

    [FN_MEDIAN] = FORMS({.when = takes_moment, .refusal = "median of dates"}, {.emulated = true}),
    [FN_LISTAGG] =
        FORMS({.write = write_group_concat, .setting = "group_concat_max_len = 4294967295"}),
    [FN_COVAR_POP] = FORMS({.emulated = true}),
    [FN_COVAR_SAMP] = FORMS({.emulated = true}),
};

const Dialect dialect_mysql = {
    .name = "mysql",
    .title = "MySQL",
    .capabilities = CAN_RECURSE | CAN_RECURSE_DISTINCT | CAN_RECURSE_BRANCHES | CAN_LATERAL |
                    CAN_LISTS | CAN_UNNEST | CAN_MATERIALIZE,
    .names = {.quote = '`',
              .ignores_case = true,
              .two_parts = true,
              .most_bytes = 64,
              .allows = allows_name},
    .types = {.cast = {[TYPE_BOOLEAN] = "SIGNED",
                       [TYPE_INTEGER] = "SIGNED",
                       [TYPE_DECIMAL] = "DECIMAL(65, 20)",
                       [TYPE_FLOAT] = "DOUBLE",
                       [TYPE_NUMBER] = "DOUBLE",
                       [TYPE_TEXT] = "CHAR",
                       [TYPE_DATE] = "DATE",
                       [TYPE_TIME] = "TIME(6)",
                       [TYPE_TIMESTAMP] = "DATETIME(6)",
                       [TYPE_TIMESTAMP_TZ] = "DATETIME(6)",
                       [TYPE_JSON] = "JSON",
                       [TYPE_LIST] = "JSON"},
              .column = {[TYPE_UNKNOWN] = "TEXT",
                         [TYPE_BOOLEAN] = "BOOLEAN",
                         [TYPE_INTEGER] = "BIGINT",
                         [TYPE_TEXT] = "TEXT",
                         [TYPE_TIMESTAMP_TZ] = "TIMESTAMP(6)",
                         [TYPE_OTHER] = "TEXT"},
              .decimal = "DECIMAL",
              .most_digits = 65},
    .text_escaping = ESCAPE_HEX,
    .functions = functions,
    .casts =
        {[TYPE_BOOLEAN] = FORMS(
             {"CASE LOWER($1) WHEN 'true' THEN TRUE WHEN 'false' THEN FALSE ELSE NULLIF(" FAILS(
                  "TRUE", "$1") ", FALSE) END",
              .when = takes_text},
             {"#1 <> 0", PREC_COMPARE}),
         [TYPE_INTEGER] = FORMS({"CAST($1 AS SIGNED)", .when = fits_as_it_is}, FROM_TEXT(TO_BIGINT),
                                {TO_BIGINT " * 4294967296 DIV 4294967296", PREC_MULTIPLY, is_small},
                                {TO_BIGINT, PREC_MULTIPLY}),
         [TYPE_DECIMAL] = FORMS({"IF($2, NULL, CAST($1 AS {type}))", .when = may_overflow,
                                 .rewrite = with_range_check, .repeats = true},
                                FROM_TEXT("CAST($1 AS {type})")),
         [TYPE_FLOAT] = FORMS(FROM_TEXT("CAST($1 AS DOUBLE)")),
         [TYPE_TEXT] =
             FORMS({"IF($1, _utf8mb4 'true', IF(NOT #1, _utf8mb4 'false', NULL))" BY_CODE_POINT,
                    PREC_OTHER, takes_boolean},
                   {"CAST($1 AS CHAR(5000000) CHARACTER SET utf8mb4)" BY_CODE_POINT, PREC_OTHER,
                    gives_long_text},
                   {"CAST($1 AS CHAR CHARACTER SET utf8mb4)" BY_CODE_POINT, PREC_OTHER}),
         [TYPE_DATE] = MOMENT_FROM_TEXT,
         [TYPE_TIME] = MOMENT_FROM_TEXT,
         [TYPE_TIMESTAMP] = MOMENT_FROM_TEXT,
         [TYPE_TIMESTAMP_TZ] = MOMENT_FROM_TEXT},
    .literals = {[TYPE_TEXT] = FORMS({"_utf8mb4 {literal}", .when = needs_character_set})},
    .null = FORMS({"CAST(NULL AS CHAR(5000000) CHARACTER SET utf8mb4)" BY_CODE_POINT, PREC_OTHER,
                   gives_long_text},
                  {"NULL", .when = is_text_null}),
    .binding = FORMS({"(SELECT $3 FROM (SELECT $1 AS $2 LIMIT 1) AS `_bound`)"}),
    .unnest = {.source = FORMS(
                   {"JSON_TABLE($1, '$[*]' COLUMNS (@3 JSON PATH '$')) AS @2",
                    .when = has_three_arguments},
                   {"JSON_TABLE($1, '$[*]' COLUMNS (@3 JSON PATH '$', @4 FOR ORDINALITY)) AS @2"}),
               .item = FORMS({.write = write_item}),
               .position = FORMS({"CAST(@2.@4 AS SIGNED)"})},
    .null_sorting = NULLS_SORT_FIXED,
    .null_sorting_in_calls = NULLS_SORT_FIXED,
    /* Otherwise it may skip the sort, trusting an index that it built on a CTE for another reader.
     */
    .regrouping = " SQL_BIG_RESULT",
    .groups_by_number = true,
    .ranges_need_values = true,
    .no_limit = "LIMIT 9223372036854775807",
    .settings = {.recursion = "cte_max_recursion_depth = 4294967295",
                 .wide_join = "optimizer_search_depth = 3",
                 .write = write_hints},
    .emulations =
        EMULATIONS(emulate_values, emulate_full_joins, emulate_grouping, compare_text_exactly,
                   emulate_aggregates, order_outside, untype_widening_nulls, name_computed_keys,
                   widen_recursive_columns, check_recursion),
};
