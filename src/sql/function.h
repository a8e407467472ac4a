/* The catalogue of operators and functions. Each has one meaning, stated here or in
 * docs/functions.md, and the printer makes every engine give it or refuses. */
#pragma once

#include "sql/type.h"

typedef enum Function {
    /* Operators. Text compares by code point, so case matters. */
    FN_OR,  /* Two or more arguments. */
    FN_AND, /* Likewise. */
    FN_NOT,
    FN_EQUAL,
    FN_NOT_EQUAL,
    FN_LESS,
    FN_LESS_EQUAL,
    FN_GREATER,
    FN_GREATER_EQUAL,
    FN_NOT_DISTINCT, /* Equal, or both NULL. Usable as a join condition on every engine. */
    FN_IS_NULL,
    FN_IS_NOT_NULL,
    FN_BETWEEN, /* (x, low, high) */
    FN_IN,      /* (x, value, ...) */
    FN_LIKE,    /* (x, pattern[, escape]); with no escape, a backslash is an ordinary character. */
    FN_ADD,     /* Also a date plus a number of days. */
    FN_SUBTRACT,
    FN_MULTIPLY,
    FN_DIVIDE, /* Never truncates; NULL on a zero divisor. */
    FN_NEGATE,

    /* The portable functions of OBML, in its argument order. A time unit is a text literal. */
    FN_SUBSTRING,
    FN_CONCAT, /* Also the operator ||. */
    FN_UPPER,
    FN_LOWER,
    FN_TRIM,
    FN_LTRIM,
    FN_RTRIM,
    FN_LENGTH,
    FN_REPLACE,
    FN_POSITION,
    FN_SPLIT_PART,
    FN_LPAD,
    FN_RPAD,
    FN_STARTS_WITH,
    FN_ENDS_WITH,
    FN_ABS,
    FN_SIGN,
    FN_FLOOR,
    FN_CEIL,
    FN_SQRT,
    FN_LN,
    FN_EXP,
    FN_POWER,
    FN_ROUND,
    FN_TRUNC,
    FN_MOD, /* Also the operator %. */
    FN_DIV,
    FN_LOG,
    FN_COALESCE,
    FN_NULLIF,
    FN_GREATEST,
    FN_LEAST,
    FN_DATE_TRUNC, /* Weeks start on Monday. Keeps its argument's type. */
    FN_DATE_ADD,   /* A date stays a date under a unit of a day or more. */
    FN_DATE_DIFF,
    FN_EXTRACT,
    FN_LAST_DAY,
    FN_CURRENT_DATE,
    FN_JSON_VALUE,

    /* Scalar functions that only the compiler writes. */
    FN_CONTAINS,     /* (text, part), taking the part literally. */
    FN_REGEX_SEARCH, /* (text, pattern): true if it matches anywhere. */
    FN_TO_ZONE,      /* (instant, zone) or (timestamp, zone, from zone): the local timestamp. */
    FN_FIELD,        /* (struct, name): a member, by a text literal. */
    FN_FAIL,         /* (condition, message): an error if the condition is true, else FALSE. */
    FN_ROW_ID,       /* The engine's own id of a row: its argument is a column with no name. */
    FN_LIST,         /* Zero or more items. */
    FN_LIST_APPEND,
    FN_LIST_CONCAT,
    FN_LIST_CONTAINS,
    FN_LIST_LENGTH,
    FN_LIST_AT, /* From 1; NULL outside the list. */
    FN_SPLIT,   /* (text, separator): a list of text, empty for an empty text. */

    /* Scalar functions that only the printer writes. */
    FN_EXACT_TEXT, /* Its argument, comparing by code point whatever its collation. */
    /* (a, b, 10^n, 10^-n[, digits]) of exact numbers: a / b, right to n places at least. The caller
     * has room for so many digits before the point. */
    FN_QUOTIENT,

    /* Aggregates, which are also window functions. On no values a count is 0, the rest NULL. */
    FN_COUNT, /* With no argument, rows. With several, tuples that hold no NULL. */
    FN_SUM,   /* Exact for integers and decimals; it never wraps. */
    FN_AVG,
    FN_MIN,
    FN_MAX,
    FN_ANY_VALUE,
    FN_MEDIAN,  /* Interpolates. */
    FN_MODE,    /* The least of the most frequent values. */
    FN_LISTAGG, /* (x, separator) */
    FN_STDDEV,
    FN_STDDEV_POP,
    FN_VARIANCE,
    FN_VAR_POP,
    FN_CORR,
    FN_COVAR_POP,
    FN_COVAR_SAMP,
    FN_REGR_SLOPE,
    FN_REGR_INTERCEPT,
    FN_GROUPING,
    FN_LIST_OF, /* Its values, in any order. Only the compiler writes it. */

    /* Functions that need a window. */
    FN_ROW_NUMBER,
    FN_RANK,
    FN_DENSE_RANK,
    FN_NTILE,
    FN_LAG, /* (x[, offset[, default]]) */
    FN_LEAD,
    FN_FIRST_VALUE,
    FN_LAST_VALUE,

    FUNCTION_COUNT
} Function;

typedef enum FunctionClass {
    CLASS_OPERATOR,
    CLASS_PORTABLE,
    CLASS_INTERNAL,
    CLASS_AGGREGATE,
    CLASS_WINDOW
} FunctionClass;

/* How the type of a call follows from its arguments. */
typedef enum ResultRule {
    RESULT_FIXED,      /* FunctionInfo.result. */
    RESULT_FIRST,      /* That of the first argument. */
    RESULT_LAST,       /* That of the last. */
    RESULT_COMMON,     /* One that holds them all. */
    RESULT_ARITHMETIC, /* Of their common kind, and of unknown width. */
    RESULT_LIST,       /* A list of them. */
    RESULT_ELEMENT     /* An item of the first. */
} ResultRule;

enum { ANY_NUMBER = UINT8_MAX };

typedef struct FunctionInfo {
    const char *name; /* In lower case; for an operator, its symbol. */
    FunctionClass class;
    uint8_t least_args, most_args; /* most_args may be ANY_NUMBER. */
    ResultRule rule;
    TypeKind result;
    bool strict;    /* A NULL argument makes the result NULL. */
    bool is_hidden; /* From users, though its class is not. */
} FunctionInfo;

const FunctionInfo *function_info(Function function);

/* Finds a function that users may call, by its name or a common synonym, in any letter case. */
bool function_find(const char *name, Function *out);
