/* A session on two small graphs.
 *
 * `g` has enforced keys. Its roads are 1>2 (twice), 2>3, 3>1, 3>3, 3>4 and 4>5, and town 6 has
 * none. `loose` has the same rows and no constraints. */
#pragma once

#include "run/statement.h"
#include "support/testing.h"

/* It runs every match as SQL, and is closed with the test's arena. */
Session *open_network(Context *cx);

Statement statement_of(Context *cx, const char *text);

/* The rows of a statement, as rows_text() spells them. */
const char *answer(Context *cx, Session *session, const char *text);

/* Its SQL on one line and without quotes around names. */
const char *emitted(Context *cx, Session *session, const char *dialect, const char *text);

/* Fails unless the statement fails, at its start or in its rows, as assert_error() says. */
void assert_refused(Context *cx, Session *session, const char *text, const char *code,
                    const char *words);

/* SELECT `outputs` from the GRAPH_TABLE of this match. */
const char *over(Context *cx, const char *outputs, const char *match);

void assert_lacks(const char *text, const char *part);
