/* The type of a value, as far as it is known. */
#pragma once

#include "base/buf.h"

typedef enum TypeKind {
    TYPE_UNKNOWN,
    TYPE_BOOLEAN,
    TYPE_INTEGER,
    TYPE_DECIMAL,
    TYPE_FLOAT,
    TYPE_NUMBER, /* One of the three above: OBML's `float` says no more. */
    TYPE_TEXT,
    TYPE_DATE,
    TYPE_TIME,
    TYPE_TIMESTAMP,
    TYPE_TIMESTAMP_TZ,
    TYPE_JSON,
    TYPE_LIST,
    TYPE_OTHER, /* An engine's own, such as UUID or a struct. */
    TYPE_KIND_COUNT
} TypeKind;

typedef struct Type {
    TypeKind kind : 8;
    TypeKind element : 7; /* Of a list. */
    bool peculiar : 1;    /* A cast to its kind would change it: an enum's order, or nanoseconds. */
    uint8_t precision;    /* Digits of a decimal, bits of an integer or float; 0 if not known. */
    uint8_t scale;

} Type;

static inline Type type_of(TypeKind kind)
{
    return (Type){.kind = kind};
}

static inline Type type_decimal(unsigned precision, unsigned scale)
{
    return (Type){.kind = TYPE_DECIMAL, .precision = (uint8_t)precision, .scale = (uint8_t)scale};
}

static inline bool type_is_numeric(Type type)
{
    return type.kind >= TYPE_INTEGER && type.kind <= TYPE_NUMBER;
}

/* A date or a timestamp. */
static inline bool type_is_temporal(Type type)
{
    return type.kind == TYPE_DATE || type.kind == TYPE_TIMESTAMP || type.kind == TYPE_TIMESTAMP_TZ;
}

bool type_equal(Type a, Type b);

/* Whether values of the two can be compared. An unknown type is comparable with any. */
bool type_comparable(Type a, Type b);

/* Whether a cast to the portable type of its kind keeps each value, and their order. */
bool type_survives_cast(Type type);

/* The type that holds values of both, as in the branches of a CASE or a UNION. */
Type type_common(Type a, Type b);

/* The type that a standard or common SQL name stands for ("bigint", "VARCHAR"), or TYPE_UNKNOWN. */
Type type_find(const char *name);

/* For people: "integer", "decimal(18, 2)", "text". */
const char *type_name(Arena *arena, Type type);
