#include "cli/terminal.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "run/file.h"

enum { PATIENCE_MS = 60000 };

static void close_terminal(void *resource)
{
    const Terminal *terminal = resource;
    close(terminal->descriptor);
    if (terminal->process > 0 && kill(terminal->process, SIGKILL) == 0)
        waitpid(terminal->process, NULL, 0);
}

Terminal *terminal_start(Context *cx, const char *settings, const char *arguments)
{
    const char *line = text_format(cx->arena,
                                   "unset SEXTANT_DB NO_COLOR; export TERM=xterm PAGER= "
                                   "XDG_STATE_HOME='%s' %s; exec $SEXTANT %s",
                                   scratch_folder(cx), settings, arguments);
    Terminal *terminal = arena_new(cx->arena, Terminal);
    if (!terminal)
        fail_test("out of memory");
    *terminal = (Terminal){cx, .screen.arena = cx->arena};
    terminal->process = forkpty(&terminal->descriptor, NULL, NULL, &(struct winsize){24, 80});
    if (terminal->process == 0) {
        execl("/bin/sh", "sh", "-c", line, NULL);
        _exit(127);
    }
    if (terminal->process < 0 || !arena_defer(cx->arena, close_terminal, terminal))
        fail_test("cannot open a pseudo-terminal");
    return terminal;
}

void terminal_type(Terminal *terminal, const char *keys)
{
    assert_true(file_send(terminal->descriptor, keys, strlen(keys)));
}

/* Returns false once the process has gone. */
static bool read_more(Terminal *terminal)
{
    char bytes[4096];
    if (poll(&(struct pollfd){terminal->descriptor, POLLIN}, 1, PATIENCE_MS) <= 0)
        fail_test("nothing follows: %s", buf_text(&terminal->screen));
    ssize_t count = read(terminal->descriptor, bytes, sizeof bytes);
    for (ssize_t i = 0; i < count; i++)
        if (bytes[i] != '\r')
            buf_char(&terminal->screen, bytes[i]);
    return count > 0;
}

const char *terminal_wait(Terminal *terminal, const char *text)
{
    const char *found;
    while (!(found = strstr(buf_text(&terminal->screen) + terminal->seen, text)))
        if (!read_more(terminal))
            fail_test("it ended without \"%s\": %s", text, buf_text(&terminal->screen));
    const char *start = terminal->screen.data + terminal->seen;
    size_t length = (size_t)(found - start) + strlen(text);
    terminal->seen += length;
    return text_slice(terminal->cx->arena, start, length);
}

int terminal_finish(Terminal *terminal)
{
    while (read_more(terminal))
        continue;
    int status;
    assert_int_equal(waitpid(terminal->process, &status, 0), terminal->process);
    terminal->process = 0;
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static bool is_asleep(const char *path)
{
    char status[256] = "";
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    bool has_line = fgets(status, sizeof status, file) != NULL;
    fclose(file);
    return has_line && strstr(status, ") S ");
}

void terminal_wait_idle(const Terminal *terminal)
{
    const char *path = text_format(terminal->cx->arena, "/proc/%d/stat", (int)terminal->process);
    for (int waited_ms = 0; !is_asleep(path); waited_ms++) {
        assert_true(waited_ms < 60000);
        poll(NULL, 0, 1);
    }
}
