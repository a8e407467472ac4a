#include "sql/type.h"

enum { MAX_DECIMAL_DIGITS = 38 };

bool type_equal(Type a, Type b)
{
    return a.kind == b.kind && a.element == b.element && a.precision == b.precision &&
           a.scale == b.scale;
}

bool type_comparable(Type a, Type b)
{
    return a.kind == b.kind || a.kind == TYPE_UNKNOWN || b.kind == TYPE_UNKNOWN ||
           (type_is_numeric(a) && type_is_numeric(b)) ||
           (type_is_temporal(a) && type_is_temporal(b));
}

static unsigned larger(unsigned a, unsigned b)
{
    return a > b ? a : b;
}

static unsigned whole_digits(Type exact)
{
    return exact.kind == TYPE_INTEGER ? exact.precision * 3U / 10 + 1
                                      : (unsigned)(exact.precision - exact.scale);
}

static Type common_number(Type a, Type b)
{
    if (a.kind == TYPE_FLOAT || b.kind == TYPE_FLOAT)
        return (Type){.kind = TYPE_FLOAT, .precision = 64};
    if (a.kind == TYPE_NUMBER || b.kind == TYPE_NUMBER)
        return type_of(TYPE_NUMBER);
    bool known = a.precision && b.precision;
    if (a.kind == TYPE_INTEGER && b.kind == TYPE_INTEGER)
        return (Type){.kind = TYPE_INTEGER,
                      .precision = known ? larger(a.precision, b.precision) : 0};
    unsigned scale = larger(a.scale, b.scale);
    unsigned digits = larger(whole_digits(a), whole_digits(b)) + scale;
    return known && digits <= MAX_DECIMAL_DIGITS ? type_decimal(digits, scale)
                                                 : type_of(TYPE_DECIMAL);
}

static Type common_kind(Type a, Type b)
{
    if (b.kind == TYPE_UNKNOWN || type_equal(a, b))
        return a;
    if (a.kind == TYPE_UNKNOWN)
        return b;
    if (type_is_numeric(a) && type_is_numeric(b))
        return common_number(a, b);
    if (type_is_temporal(a) && type_is_temporal(b))
        return a.kind > b.kind ? a : b;
    if (a.kind == TYPE_LIST && b.kind == TYPE_LIST)
        return (Type){TYPE_LIST, type_common(type_of(a.element), type_of(b.element)).kind};
    return type_of(a.kind == b.kind ? a.kind : TYPE_UNKNOWN);
}

bool type_survives_cast(Type type)
{
    bool is_single = type.kind == TYPE_FLOAT && type.precision == 32;
    return type.kind < TYPE_JSON && !type.peculiar && !is_single;
}

Type type_common(Type a, Type b)
{
    Type common = common_kind(a, b);
    common.peculiar = a.peculiar || b.peculiar;
    return common;
}

Type type_find(const char *name)
{
    static const struct {
        const char *name;
        TypeKind kind;
        uint8_t bits;
    } names[] = {
        {"boolean", TYPE_BOOLEAN},
        {"bool", TYPE_BOOLEAN},
        {"smallint", TYPE_INTEGER, 16},
        {"integer", TYPE_INTEGER, 32},
        {"int", TYPE_INTEGER, 32},
        {"bigint", TYPE_INTEGER, 64},
        {"decimal", TYPE_DECIMAL},
        {"numeric", TYPE_DECIMAL},
        {"real", TYPE_FLOAT, 32},
        {"float", TYPE_FLOAT, 64},
        {"double", TYPE_FLOAT, 64},
        {"varchar", TYPE_TEXT},
        {"text", TYPE_TEXT},
        {"string", TYPE_TEXT},
        {"date", TYPE_DATE},
        {"time", TYPE_TIME},
        {"timestamp", TYPE_TIMESTAMP},
        {"datetime", TYPE_TIMESTAMP},
        {"timestamptz", TYPE_TIMESTAMP_TZ},
        {"json", TYPE_JSON},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (text_equal_fold(name, names[i].name))
            return (Type){.kind = names[i].kind, .precision = names[i].bits};
    return type_of(TYPE_UNKNOWN);
}

const char *type_name(Arena *arena, Type type)
{
    static const char *const names[TYPE_KIND_COUNT] = {
        [TYPE_UNKNOWN] = "unknown",
        [TYPE_BOOLEAN] = "boolean",
        [TYPE_INTEGER] = "integer",
        [TYPE_DECIMAL] = "decimal",
        [TYPE_FLOAT] = "float",
        [TYPE_NUMBER] = "number",
        [TYPE_TEXT] = "text",
        [TYPE_DATE] = "date",
        [TYPE_TIME] = "time",
        [TYPE_TIMESTAMP] = "timestamp",
        [TYPE_TIMESTAMP_TZ] = "timestamp with time zone",
        [TYPE_JSON] = "json",
        [TYPE_LIST] = "list",
        [TYPE_OTHER] = "other",
    };
    if (type.kind == TYPE_DECIMAL && type.precision)
        return text_format(arena, "decimal(%u, %u)", type.precision, type.scale);
    return names[type.kind];
}
