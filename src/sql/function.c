#include "sql/function.h"

static const FunctionInfo functions[FUNCTION_COUNT] = {
    [FN_OR] = {"or", CLASS_OPERATOR, 2, ANY_NUMBER, RESULT_FIXED, TYPE_BOOLEAN, false},
    [FN_AND] = {"and", CLASS_OPERATOR, 2, ANY_NUMBER, RESULT_FIXED, TYPE_BOOLEAN, false},
    [FN_NOT] = {"not", CLASS_OPERATOR, 1, 1, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_EQUAL] = {"=", CLASS_OPERATOR, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_NOT_EQUAL] = {"<>", CLASS_OPERATOR, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_LESS] = {"<", CLASS_OPERATOR, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_LESS_EQUAL] = {"<=", CLASS_OPERATOR, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_GREATER] = {">", CLASS_OPERATOR, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_GREATER_EQUAL] = {">=", CLASS_OPERATOR, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_NOT_DISTINCT] = {"is not distinct from", CLASS_OPERATOR, 2, 2, RESULT_FIXED, TYPE_BOOLEAN,
                         false},
    [FN_IS_NULL] = {"is null", CLASS_OPERATOR, 1, 1, RESULT_FIXED, TYPE_BOOLEAN, false},
    [FN_IS_NOT_NULL] = {"is not null", CLASS_OPERATOR, 1, 1, RESULT_FIXED, TYPE_BOOLEAN, false},
    [FN_BETWEEN] = {"between", CLASS_OPERATOR, 3, 3, RESULT_FIXED, TYPE_BOOLEAN, false},
    [FN_IN] = {"in", CLASS_OPERATOR, 2, ANY_NUMBER, RESULT_FIXED, TYPE_BOOLEAN, false},
    [FN_LIKE] = {"like", CLASS_OPERATOR, 2, 3, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_ADD] = {"+", CLASS_OPERATOR, 2, 2, RESULT_ARITHMETIC, TYPE_UNKNOWN, true},
    [FN_SUBTRACT] = {"-", CLASS_OPERATOR, 2, 2, RESULT_ARITHMETIC, TYPE_UNKNOWN, true},
    [FN_MULTIPLY] = {"*", CLASS_OPERATOR, 2, 2, RESULT_ARITHMETIC, TYPE_UNKNOWN, true},
    [FN_DIVIDE] = {"/", CLASS_OPERATOR, 2, 2, RESULT_FIXED, TYPE_NUMBER, true},
    [FN_NEGATE] = {"-", CLASS_OPERATOR, 1, 1, RESULT_FIRST, TYPE_UNKNOWN, true},

    [FN_SUBSTRING] = {"substring", CLASS_PORTABLE, 2, 3, RESULT_FIXED, TYPE_TEXT, true},
    [FN_CONCAT] = {"concat", CLASS_PORTABLE, 2, ANY_NUMBER, RESULT_FIXED, TYPE_TEXT, true},
    [FN_UPPER] = {"upper", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_TEXT, true},
    [FN_LOWER] = {"lower", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_TEXT, true},
    [FN_TRIM] = {"trim", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_TEXT, true},
    [FN_LTRIM] = {"ltrim", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_TEXT, true},
    [FN_RTRIM] = {"rtrim", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_TEXT, true},
    [FN_LENGTH] = {"length", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_INTEGER, true},
    [FN_REPLACE] = {"replace", CLASS_PORTABLE, 3, 3, RESULT_FIXED, TYPE_TEXT, true},
    [FN_POSITION] = {"position", CLASS_PORTABLE, 2, 2, RESULT_FIXED, TYPE_INTEGER, true},
    [FN_SPLIT_PART] = {"split_part", CLASS_PORTABLE, 3, 3, RESULT_FIXED, TYPE_TEXT, true},
    [FN_LPAD] = {"lpad", CLASS_PORTABLE, 3, 3, RESULT_FIXED, TYPE_TEXT, true},
    [FN_RPAD] = {"rpad", CLASS_PORTABLE, 3, 3, RESULT_FIXED, TYPE_TEXT, true},
    [FN_STARTS_WITH] = {"starts_with", CLASS_PORTABLE, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_ENDS_WITH] = {"ends_with", CLASS_PORTABLE, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_ABS] = {"abs", CLASS_PORTABLE, 1, 1, RESULT_FIRST, TYPE_UNKNOWN, true},
    [FN_SIGN] = {"sign", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_INTEGER, true},
    [FN_FLOOR] = {"floor", CLASS_PORTABLE, 1, 1, RESULT_ARITHMETIC, TYPE_UNKNOWN, true},
    [FN_CEIL] = {"ceil", CLASS_PORTABLE, 1, 1, RESULT_ARITHMETIC, TYPE_UNKNOWN, true},
    [FN_SQRT] = {"sqrt", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_FLOAT, true},
    [FN_LN] = {"ln", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_FLOAT, true},
    [FN_EXP] = {"exp", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_FLOAT, true},
    [FN_POWER] = {"power", CLASS_PORTABLE, 2, 2, RESULT_FIXED, TYPE_FLOAT, true},
    [FN_ROUND] = {"round", CLASS_PORTABLE, 1, 2, RESULT_ARITHMETIC, TYPE_UNKNOWN, true},
    [FN_TRUNC] = {"trunc", CLASS_PORTABLE, 1, 2, RESULT_ARITHMETIC, TYPE_UNKNOWN, true},
    [FN_MOD] = {"mod", CLASS_PORTABLE, 2, 2, RESULT_ARITHMETIC, TYPE_UNKNOWN, true},
    [FN_DIV] = {"div", CLASS_PORTABLE, 2, 2, RESULT_FIXED, TYPE_INTEGER, true},
    [FN_LOG] = {"log", CLASS_PORTABLE, 2, 2, RESULT_FIXED, TYPE_FLOAT, true},
    [FN_COALESCE] = {"coalesce", CLASS_PORTABLE, 2, ANY_NUMBER, RESULT_COMMON, TYPE_UNKNOWN, false},
    [FN_NULLIF] = {"nullif", CLASS_PORTABLE, 2, 2, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_GREATEST] = {"greatest", CLASS_PORTABLE, 2, ANY_NUMBER, RESULT_COMMON, TYPE_UNKNOWN, true},
    [FN_LEAST] = {"least", CLASS_PORTABLE, 2, ANY_NUMBER, RESULT_COMMON, TYPE_UNKNOWN, true},
    [FN_DATE_TRUNC] = {"date_trunc", CLASS_PORTABLE, 2, 2, RESULT_LAST, TYPE_UNKNOWN, true},
    [FN_DATE_ADD] = {"date_add", CLASS_PORTABLE, 3, 3, RESULT_LAST, TYPE_UNKNOWN, true},
    [FN_DATE_DIFF] = {"date_diff", CLASS_PORTABLE, 3, 3, RESULT_FIXED, TYPE_INTEGER, true},
    [FN_EXTRACT] = {"extract", CLASS_PORTABLE, 2, 2, RESULT_FIXED, TYPE_INTEGER, true},
    [FN_LAST_DAY] = {"last_day", CLASS_PORTABLE, 1, 1, RESULT_FIXED, TYPE_DATE, true},
    [FN_CURRENT_DATE] = {"current_date", CLASS_PORTABLE, 0, 0, RESULT_FIXED, TYPE_DATE, true},
    [FN_JSON_VALUE] = {"json_value", CLASS_PORTABLE, 2, 2, RESULT_FIXED, TYPE_TEXT, true},

    [FN_CONTAINS] = {"contains", CLASS_INTERNAL, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_REGEX_SEARCH] = {"regex_search", CLASS_INTERNAL, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, true},
    [FN_TO_ZONE] = {"to_zone", CLASS_INTERNAL, 2, 3, RESULT_FIXED, TYPE_TIMESTAMP, true},
    [FN_FIELD] = {"field", CLASS_INTERNAL, 2, 2, RESULT_FIXED, TYPE_UNKNOWN, true},
    [FN_FAIL] = {"fail", CLASS_INTERNAL, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, false},
    [FN_ROW_ID] = {"row_id", CLASS_INTERNAL, 1, 1, RESULT_FIXED, TYPE_INTEGER, true},
    [FN_LIST] = {"list", CLASS_INTERNAL, 0, ANY_NUMBER, RESULT_LIST, TYPE_UNKNOWN, false},
    [FN_LIST_APPEND] = {"list_append", CLASS_INTERNAL, 2, 2, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_LIST_CONCAT] = {"list_concat", CLASS_INTERNAL, 2, 2, RESULT_COMMON, TYPE_UNKNOWN, false},
    [FN_LIST_CONTAINS] = {"list_contains", CLASS_INTERNAL, 2, 2, RESULT_FIXED, TYPE_BOOLEAN, false},
    [FN_LIST_LENGTH] = {"list_length", CLASS_INTERNAL, 1, 1, RESULT_FIXED, TYPE_INTEGER, true},
    [FN_LIST_AT] = {"list_at", CLASS_INTERNAL, 2, 2, RESULT_ELEMENT, TYPE_UNKNOWN, true},
    [FN_SPLIT] = {"split", CLASS_INTERNAL, 2, 2, RESULT_LIST, TYPE_UNKNOWN, true},
    [FN_EXACT_TEXT] = {"exact_text", CLASS_INTERNAL, 1, 1, RESULT_FIXED, TYPE_TEXT, true},
    [FN_QUOTIENT] = {"quotient", CLASS_INTERNAL, 4, 5, RESULT_FIXED, TYPE_DECIMAL, true},

    [FN_COUNT] = {"count", CLASS_AGGREGATE, 0, ANY_NUMBER, RESULT_FIXED, TYPE_INTEGER, false},
    [FN_SUM] = {"sum", CLASS_AGGREGATE, 1, 1, RESULT_ARITHMETIC, TYPE_UNKNOWN, false},
    [FN_AVG] = {"avg", CLASS_AGGREGATE, 1, 1, RESULT_FIXED, TYPE_NUMBER, false},
    [FN_MIN] = {"min", CLASS_AGGREGATE, 1, 1, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_MAX] = {"max", CLASS_AGGREGATE, 1, 1, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_ANY_VALUE] = {"any_value", CLASS_AGGREGATE, 1, 1, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_MEDIAN] = {"median", CLASS_AGGREGATE, 1, 1, RESULT_FIXED, TYPE_NUMBER, false},
    [FN_MODE] = {"mode", CLASS_AGGREGATE, 1, 1, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_LISTAGG] = {"listagg", CLASS_AGGREGATE, 2, 2, RESULT_FIXED, TYPE_TEXT, false},
    [FN_STDDEV] = {"stddev", CLASS_AGGREGATE, 1, 1, RESULT_FIXED, TYPE_FLOAT, false},
    [FN_STDDEV_POP] = {"stddev_pop", CLASS_AGGREGATE, 1, 1, RESULT_FIXED, TYPE_FLOAT, false},
    [FN_VARIANCE] = {"variance", CLASS_AGGREGATE, 1, 1, RESULT_FIXED, TYPE_FLOAT, false},
    [FN_VAR_POP] = {"var_pop", CLASS_AGGREGATE, 1, 1, RESULT_FIXED, TYPE_FLOAT, false},
    [FN_CORR] = {"corr", CLASS_AGGREGATE, 2, 2, RESULT_FIXED, TYPE_FLOAT, false},
    [FN_COVAR_POP] = {"covar_pop", CLASS_AGGREGATE, 2, 2, RESULT_FIXED, TYPE_FLOAT, false},
    [FN_COVAR_SAMP] = {"covar_samp", CLASS_AGGREGATE, 2, 2, RESULT_FIXED, TYPE_FLOAT, false},
    [FN_REGR_SLOPE] = {"regr_slope", CLASS_AGGREGATE, 2, 2, RESULT_FIXED, TYPE_FLOAT, false},
    [FN_REGR_INTERCEPT] = {"regr_intercept", CLASS_AGGREGATE, 2, 2, RESULT_FIXED, TYPE_FLOAT,
                           false},
    [FN_LIST_OF] = {"list_of", CLASS_AGGREGATE, 1, 1, RESULT_LIST, .is_hidden = true},
    [FN_GROUPING] = {"grouping", CLASS_AGGREGATE, 1, 1, RESULT_FIXED, TYPE_INTEGER, false},

    [FN_ROW_NUMBER] = {"row_number", CLASS_WINDOW, 0, 0, RESULT_FIXED, TYPE_INTEGER, false},
    [FN_RANK] = {"rank", CLASS_WINDOW, 0, 0, RESULT_FIXED, TYPE_INTEGER, false},
    [FN_DENSE_RANK] = {"dense_rank", CLASS_WINDOW, 0, 0, RESULT_FIXED, TYPE_INTEGER, false},
    [FN_NTILE] = {"ntile", CLASS_WINDOW, 1, 1, RESULT_FIXED, TYPE_INTEGER, false},
    [FN_LAG] = {"lag", CLASS_WINDOW, 1, 3, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_LEAD] = {"lead", CLASS_WINDOW, 1, 3, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_FIRST_VALUE] = {"first_value", CLASS_WINDOW, 1, 1, RESULT_FIRST, TYPE_UNKNOWN, false},
    [FN_LAST_VALUE] = {"last_value", CLASS_WINDOW, 1, 1, RESULT_FIRST, TYPE_UNKNOWN, false},
};

static const struct {
    const char *name;
    Function function;
} synonyms[] = {
    {"char_length", FN_LENGTH}, {"character_length", FN_LENGTH},
    {"substr", FN_SUBSTRING},   {"ceiling", FN_CEIL},
    {"pow", FN_POWER},          {"string_agg", FN_LISTAGG},
    {"stddev_samp", FN_STDDEV}, {"var_samp", FN_VARIANCE},
};

const FunctionInfo *function_info(Function function)
{
    return &functions[function];
}

bool function_find(const char *name, Function *out)
{
    for (Function function = 0; function < FUNCTION_COUNT; function++) {
        const FunctionInfo *info = &functions[function];
        if (info->class != CLASS_OPERATOR && info->class != CLASS_INTERNAL && !info->is_hidden &&
            text_equal_fold(name, info->name)) {
            *out = function;
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        if (text_equal_fold(name, synonyms[i].name)) {
            *out = synonyms[i].function;
            return true;
        }
    }
    return false;
}
