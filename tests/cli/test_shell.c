/* The shell, colour and progress, on a terminal. */
#include <poll.h>
#include <signal.h>
#include <termios.h>

#include "cli/terminal.h"

#define SHOP "sql --db examples/shop/data --model examples/shop/model.yaml"
#define ENDLESS "SELECT count(*) FROM range(9999999999999) r(i) WHERE i % 7 = 9;"
#define CTRL_C "\003"
#define CTRL_D "\004"
#define CTRL_U "\025"
#define UP "\033[A"

/* The editor prints its prompt a moment before it is ready for single keys. */
static const char *wait_for_prompt(Terminal *shell, const char *prompt)
{
    const char *before = terminal_wait(shell, prompt);
    for (struct termios mode; tcgetattr(shell->descriptor, &mode) == 0 && mode.c_lflag & ICANON;)
        poll(NULL, 0, 1);
    return before;
}

static Terminal *start_shell(Context *cx, const char *settings, const char *arguments)
{
    Terminal *shell = terminal_start(cx, settings, arguments);
    wait_for_prompt(shell, "sextant> ");
    return shell;
}

/* Types the keys and Enter, and returns all that is printed up to the next prompt. */
static const char *enter(Terminal *shell, const char *keys)
{
    terminal_type(shell, text_format(shell->cx->arena, "%s\r", keys));
    terminal_wait(shell, "\n");
    return wait_for_prompt(shell, "sextant> ");
}

TEST(a_statement_may_span_lines_and_gives_a_formatted_table)
{
    Terminal *shell = start_shell(cx, "", SHOP);
    terminal_type(shell, "SELECT Country, Revenue FROM shop -- not the end;\r");
    wait_for_prompt(shell, "     ... ");
    assert_contains(enter(shell, "WHERE Country IN ('France', ';');"),
                    "┌─────────┬──────────┐\n│ Country │  Revenue │\n├─────────┼──────────┤\n"
                    "│ France  │ 1,297.30 │\n└─────────┴──────────┘\n");
    assert_contains(enter(shell, "SELECT nope;"), "\033[1;31minput:1:1: error[QUERY_FAILED]");
    assert_contains(enter(shell, "help"), "Ctrl-R");
    terminal_type(shell, CTRL_D);
    assert_int_equal(terminal_finish(shell), 0);
}

TEST(history_outlives_a_shell_that_is_killed)
{
    const char *settings = text_format(cx->arena, "XDG_STATE_HOME=%s", scratch_folder(cx));
    Terminal *shell = start_shell(cx, settings, "sql");
    assert_contains(enter(shell, "SELECT 6\r* 7 AS n;"), "42");
    assert_int_equal(kill(shell->process, SIGKILL), 0);

    shell = start_shell(cx, settings, "sql");
    assert_contains(enter(shell, UP), "42");
    terminal_type(shell, "quit;\r");
    assert_int_equal(terminal_finish(shell), 0);
}

TEST(tab_completes_names)
{
    static const char *const cases[][2] = {
        {"FROM order_l", "FROM order_lines"},
        {"SELECT c.list_p", "c.list_price"},
        {"SELECT \"Revenue L", "SELECT \"Revenue Last Year\""},
        {"SELECT 'é', \"Refund R", "SELECT 'é', \"Refund Rate\""},
        {"SELECT Revenue", "Revenue  Revenue YTD  Revenue Last Year\n"},
        {"FROM graph_t", "FROM GRAPH_TABLE"},
    };
    Terminal *shell = start_shell(cx, "", SHOP);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        terminal_type(shell, text_format(cx->arena, CTRL_U "%s\t", cases[i][0]));
        assert_contains(terminal_wait(shell, cases[i][1]), cases[i][0]);
    }
}

TEST(what_is_pasted_or_typed_arrives_unchanged)
{
    Terminal *shell = start_shell(cx, "LC_ALL=C", "sql -f csv");
    assert_contains(enter(shell, "SELECT\thex('é\t') AS\tx;"), "x\nC3A909\n");
}

TEST(ctrl_c_drops_a_statement_or_cancels_it)
{
    Terminal *shell = start_shell(cx, "NO_COLOR=1", "sql -f csv");
    terminal_type(shell, "SELECT 'never\r");
    wait_for_prompt(shell, "     ... ");
    terminal_type(shell, "closed");
    terminal_wait(shell, "closed");
    terminal_wait_idle(shell);
    terminal_type(shell, CTRL_C);
    wait_for_prompt(shell, "sextant> ");

    terminal_type(shell, ENDLESS "\r");
    terminal_wait(shell, "running for ");
    terminal_type(shell, CTRL_C);
    assert_null(strstr(terminal_wait(shell, "error[CANCELLED]"), "\033[1;31m"));
    assert_null(strstr(wait_for_prompt(shell, "sextant> "), "running for "));
    assert_contains(enter(shell, "SELECT 6 * 7 AS n;"), "n\n42\n");

    terminal_type(shell, ENDLESS "\r");
    terminal_wait(shell, "running for ");
    assert_int_equal(kill(shell->process, SIGTERM), 0);
    assert_int_equal(terminal_finish(shell), 0);
}

/* Unlike `read`, `wait` runs the trap of a signal that came just before it. */
TEST(a_long_result_goes_to_the_pager)
{
    Terminal *shell = start_shell(cx,
                                  "PAGER='trap \"echo ignored\" INT; read -r key </dev/tty & wc "
                                  "-l; until wait $!; do :; done'",
                                  "sql -f csv");
    assert_contains(enter(shell, "FROM range(3);"), "range\n0\n1\n2\n");
    terminal_type(shell, "FROM range(100);\r");
    terminal_wait(shell, "101\n");
    for (int i = 0; i < 2; i++) {
        terminal_type(shell, CTRL_C);
        terminal_wait(shell, "ignored");
    }
    enter(shell, "q");
    assert_contains(enter(shell, "SELECT 6 * 7 AS n;"), "n\n42\n");
}

RUN_TESTS(CASE(a_statement_may_span_lines_and_gives_a_formatted_table),
          CASE(history_outlives_a_shell_that_is_killed), CASE(tab_completes_names),
          CASE(what_is_pasted_or_typed_arrives_unchanged),
          CASE(ctrl_c_drops_a_statement_or_cancels_it), CASE(a_long_result_goes_to_the_pager))
