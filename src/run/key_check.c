/* Each key costs one probe, unless the same probe has passed on the same data: in this session, or
 * in any process of this user. */
#include "run/key_check.h"

#include <time.h>

#include "run/key_order.h"
#include "run/user_cache.h"

enum { LARGE_ROWS = 100000 };

/* What is known of the tables that a probe reads. */
typedef struct Subject {
    Connection *connection;
    Fingerprint fingerprint;
    const TableInfo *table; /* The one whose key it is; NULL for a query. */
} Subject;

static void note_tables(Select *select, void *data)
{
    Subject *subject = data;
    for (size_t i = 0; i < select->from.count; i++) {
        const FromItem *item = &select->from.items[i];
        if (item->kind != FROM_TABLE && item->kind != FROM_SQL)
            continue;
        Fingerprint own = item->info ? engine_fingerprint(subject->connection, item->info)
                                     : (Fingerprint){VALID_NEVER};
        if (own.validity < subject->fingerprint.validity)
            subject->fingerprint.validity = own.validity;
        subject->fingerprint.hash = subject->fingerprint.hash * 31 + own.hash;
        subject->table = subject->table ? subject->table : item->info;
    }
    select_each_child(select, note_tables, subject);
}

/* Where a passed probe is noted for other processes. It has no name if the data may change unseen.
 */
static CacheKey record_of(Arena *arena, const Subject *subject, const char *sql)
{
    bool expires = !engine_is_embedded(subject->connection);
    if (!expires && subject->fingerprint.validity != VALID_ALWAYS)
        return (CacheKey){0};
    return (CacheKey){"keys", text_format(arena, "%s\n%s", engine_label(subject->connection), sql),
                      subject->fingerprint.hash, expires ? KEY_CHECK_SECONDS : 0};
}

static bool is_recent(time_t when)
{
    time_t age = time(NULL) - when;
    return age >= 0 && age < KEY_CHECK_SECONDS;
}

/* A table that the engine cannot count is not large: a slow probe may only mean a busy server. */
static bool is_large(const Subject *subject)
{
    Catalog *catalog = engine_catalog(subject->connection);
    return subject->table && catalog->count_rows(catalog, subject->table) >= LARGE_ROWS;
}

static void refuse_duplicate(Context *cx, const UniqueColumns *unique, const Table *found)
{
    Buf key = {.arena = cx->arena};
    for (size_t i = 0; i < unique->columns.count && i < found->column_count; i++) {
        const char *value = table_row(found, 0)[i].text;
        buf_format(&key, "%s\"%s\" = %s", i ? " and " : "", unique->columns.items[i]->name,
                   value ? value : "NULL");
    }
    const Join *join = unique->join;
    Diag *diag = diag_error(cx, "DUPLICATE_JOIN_KEY", join ? join->span : unique->object->span,
                            "data object \"%s\" has more than one row with %s, so %s",
                            unique->object->name, buf_text(&key),
                            join ? text_format(cx->arena,
                                               "the join from \"%s\" to \"%s\" would multiply rows",
                                               join->from->name, join->to->name)
                                 : "its primary key cannot tell its rows apart");
    diag_hint(cx, diag, "remove the duplicates, or %s; --trust-keys skips this check",
              join ? "declare the join many-to-many" : "correct `primaryKey`");
}

/* A check that has passed in this session. */
typedef struct Passed {
    uint64_t fingerprint;
    time_t when;
} Passed;

static bool has_passed(Session *session, const Subject *subject, const char *sql)
{
    const Passed *passed = map_get(&session_passed_checks(session)->by_probe, sql);
    if (!passed || !engine_is_embedded(subject->connection))
        return passed && is_recent(passed->when);
    return subject->fingerprint.validity != VALID_NEVER &&
           passed->fingerprint == subject->fingerprint.hash;
}

/* If memory is short, the check is only made again. */
static void note_passed(Session *session, const Subject *subject, const char *sql)
{
    PassedChecks *checks = session_passed_checks(session);
    Passed *passed = map_get(&checks->by_probe, sql);
    if (!passed) {
        const char *key = text_copy(&checks->arena, sql);
        passed = arena_new(&checks->arena, Passed);
        if (!passed || !map_put(&checks->arena, &checks->by_probe, key, passed))
            return;
    }
    *passed = (Passed){subject->fingerprint.hash, time(NULL)};
}

static bool check_one(Context *cx, Session *session, const UniqueColumns *unique, Select *probe)
{
    Subject subject = {session_connection(session), {VALID_ALWAYS}};
    note_tables(probe, &subject);
    const char *sql = dialect_print(cx, engine_dialect(subject.connection), probe,
                                    (PrintOptions){.compact = true});
    if (!sql || has_passed(session, &subject, sql))
        return sql != NULL;
    CacheKey record = record_of(cx->arena, &subject, sql);
    size_t length;
    if (record.name && user_cache.read(cx->arena, record, &length))
        return true;

    bool rises = engine_is_embedded(subject.connection) && is_large(&subject) &&
                 key_rises(cx, subject.connection, probe);
    const Table *found = rises || !context_ok(cx)
                             ? NULL
                             : rows_collect(cx, engine_query(subject.connection, cx, sql));
    if (found && found->row_count > 0)
        refuse_duplicate(cx, unique, found);
    if (!context_ok(cx))
        return false;
    /* A server does not say when its data changes, and a small table is cheap to check again. */
    if (!engine_is_embedded(subject.connection) && !is_large(&subject))
        return true;
    if (record.name)
        user_cache.write(cx->arena, record, "", 0);
    note_passed(session, &subject, sql);
    return true;
}

bool key_check(Context *cx, Session *session, const Query *query, const Plan *plan,
               const PlanOptions *options)
{
    for (size_t i = 0; i < plan->unique.count; i++) {
        Select *probe = plan_duplicate_probe(cx, query, &plan->unique.items[i], options);
        if (!probe || !check_one(cx, session, &plan->unique.items[i], probe))
            return false;
    }
    return true;
}
