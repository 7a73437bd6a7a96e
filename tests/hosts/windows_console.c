/* gambeson.exe in Wine's console, which draws spaces and prompts its own way. GAMBESON_COMMAND is a
 * script that starts it. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "../cli/screen.h"

static screen *open_prompt(void **state)
{
    screen_start(*state, (const char *[]){NULL});
    screen_expect(*state, "leaves.");
    screen_expect(*state, ">");
    return *state;
}

static void press(screen *self, const char *keys, const char *answer)
{
    screen_type(self, keys);
    screen_expect(self, answer);
}

static void enter(screen *self, const char *keys, const char *answer)
{
    press(self, keys, answer);
    screen_expect(self, ">");
}

static void leave_by_ctrl_d(screen *self)
{
    screen_type(self, "\004");
    assert_int_equal(screen_finish(self), 0);
}

static void text_is_utf8_in_both_directions(void **state)
{
    screen *self = open_prompt(state);
    enter(self, "#'é' * 111\r", "222");
    enter(self, "world:spawn()\r", "████");
    enter(self, "error('\\u{436}')\r", "ж");
    leave_by_ctrl_d(self);
    assert_null(strstr(self->output, "[32m"));
}

static void there_is_color(void **state)
{
    ((screen *)*state)->color = true;
    screen *self = open_prompt(state);
    enter(self, "world:spawn()\r", "[32m");
    leave_by_ctrl_d(self);
}

static void tab_completes_and_lists(void **state)
{
    screen *self = open_prompt(state);
    press(self, "world:spa\t", "wn(");
    enter(self, "'ut_\t", "ut_brute");
    press(self, "mon\t", "ster");
    enter(self, ").name:upper()\r", "UT_MONSTER");
    leave_by_ctrl_d(self);
}

static void ctrl_c_stops_a_line(void **state)
{
    screen *self = open_prompt(state);
    press(self, "io.write(('running'):upper()) while true do end\r", "RUNNING");
    enter(self, "\003", "interrupted");
    enter(self, "6 * 7\r", "42");
    leave_by_ctrl_d(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(text_is_utf8_in_both_directions),
        TEST(there_is_color),
        TEST(tab_completes_and_lists),
        TEST(ctrl_c_stops_a_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
