/* The command on a pseudo-terminal of 24 rows and 80 columns, as a person would use it. */
#pragma once

#include <sys/types.h>

#include "support/scratch.h"

typedef struct Terminal {
    Context *cx;
    pid_t process;
    int descriptor;
    Buf screen;  /* All that has been printed, without carriage returns. */
    size_t seen; /* How much of it earlier waits have used up. */
} Terminal;

/* `settings` are shell assignments, such as "NO_COLOR=1". The process ends with the test. */
Terminal *terminal_start(Context *cx, const char *settings, const char *arguments);

void terminal_type(Terminal *terminal, const char *keys);

/* Waits for the text, and returns what was printed from the last wait up to its end. */
const char *terminal_wait(Terminal *terminal, const char *text);

/* Waits until the process sleeps. A signal that comes just before it reads a key does not end the
 * read. */
void terminal_wait_idle(const Terminal *terminal);

/* Waits for the process to end, and returns its exit status. */
int terminal_finish(Terminal *terminal);
