#include "graph/network.h"

static const char *const set_up[] = {
    "CREATE TABLE towns (id BIGINT PRIMARY KEY, name TEXT NOT NULL, size INTEGER)",
    "CREATE TABLE roads (id BIGINT PRIMARY KEY, src BIGINT NOT NULL REFERENCES towns (id), "
    "dst BIGINT NOT NULL REFERENCES towns (id), km INTEGER, toll DECIMAL(6, 2))",
    "INSERT INTO towns VALUES (1, 'Ash', 10), (2, 'Birch', 20), (3, 'Cedar', NULL), "
    "(4, 'Dale', 20), (5, 'Elm', 5), (6, 'Fern', 1)",
    "INSERT INTO roads VALUES (1, 1, 2, 2, 0.5), (2, 1, 2, 5, NULL), (3, 2, 3, 1, 1.25), "
    "(4, 3, 1, 4, NULL), (5, 3, 3, 0, 0.25), (6, 3, 4, 2, 2.5), (7, 4, 5, 1, 0.75)",
    "CREATE VIEW loose_towns AS FROM towns",
    "CREATE VIEW loose_roads AS FROM roads",
    "CREATE PROPERTY GRAPH g VERTEX TABLES (towns LABEL Town) EDGE TABLES (roads "
    "SOURCE KEY (src) REFERENCES towns DESTINATION KEY (dst) REFERENCES towns LABEL Road)",
    "CREATE PROPERTY GRAPH loose VERTEX TABLES (loose_towns AS towns KEY (id)) EDGE TABLES "
    "(loose_roads SOURCE KEY (src) REFERENCES towns DESTINATION KEY (dst) REFERENCES towns)"};

static void close_session(void *session)
{
    session_close(session);
}

Session *open_network(Context *cx)
{
    Session *session = session_open(
        cx, NULL,
        (SessionOptions){.connect = {.writable = true, .threads = 1}, .backend = BACKEND_SQL});
    assert_ok(cx);
    arena_defer(cx->arena, close_session, session);
    for (size_t i = 0; i < COUNT_OF(set_up); i++)
        answer(cx, session, set_up[i]);
    return session;
}

Statement statement_of(Context *cx, const char *text)
{
    return (Statement){.text = text, .length = strlen(text), .start = test_span(cx, text)};
}

const char *answer(Context *cx, Session *session, const char *text)
{
    return rows_text(cx, statement_run(session, cx, statement_of(cx, text)));
}

const char *emitted(Context *cx, Session *session, const char *dialect, const char *text)
{
    const char *sql = statement_emit(session, cx, statement_of(cx, text), dialect_find(dialect));
    assert_ok(cx);
    Buf plain = {.arena = cx->arena};
    for (; *sql; sql++) {
        bool blank = *sql == ' ' || *sql == '\n';
        if (*sql != '"' && *sql != '`' && !(blank && (sql[1] == ' ' || sql[1] == '\n')))
            buf_char(&plain, blank ? ' ' : *sql);
    }
    return buf_text(&plain);
}

void assert_refused(Context *cx, Session *session, const char *text, const char *code,
                    const char *words)
{
    assert_null(rows_collect(cx, statement_run(session, cx, statement_of(cx, text))));
    assert_error(cx, code, words);
}

const char *over(Context *cx, const char *outputs, const char *match)
{
    return text_format(cx->arena, "SELECT %s FROM GRAPH_TABLE (%s) AS t", outputs, match);
}

void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        fail_test("found \"%s\" in:\n%s", part, text);
}
