/* The prompt and the balance report, as someone at a terminal meets them. */
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <termios.h>

#include <cmocka.h>

#include "screen.h"

#define CTRL_C "\003"
#define CTRL_D "\004"
#define CTRL_R "\022"
#define UP "\033[A"
#define LEFT "\033[D"
#define PROMPT "\n> "

static screen *open_prompt(void **state)
{
    screen *self = *state;
    screen_start(self, (const char *[]){NULL});
    screen_expect(self, PROMPT);
    return self;
}

/* Types a line, and waits for its answer and the next prompt. */
static void enter(screen *self, const char *keys, const char *answer)
{
    screen_type(self, keys);
    screen_type(self, "\r");
    screen_expect(self, answer);
    screen_expect(self, PROMPT);
}

static void leave(screen *self)
{
    screen_type(self, ".quit\r");
    assert_int_equal(screen_finish(self), 0);
}

/* `line` prints RUNNING once it is under way, and would never end. */
static void interrupt(screen *self, const char *line)
{
    screen_type(self, line);
    screen_type(self, "\r");
    screen_expect(self, "RUNNING");
    screen_type(self, CTRL_C);
    screen_expect(self, "interrupted");
    screen_expect(self, PROMPT);
}

static void the_lines_of_the_banner_work(void **state)
{
    screen *self = open_prompt(state);
    const char *const lines[][2] = {
        {"p = world:spawn(\"ut_player\")", ""},
        {"p:give(\"body_armor\")", "100/100"},
        {"p:hit(100, \"shot\")", "25\tfalse"},
    };
    const char *banner_end = self->output + self->matched;
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++) {
        const char *suggested = strstr(self->output, lines[i][0]);
        assert_true(suggested && suggested < banner_end);
        enter(self, lines[i][0], lines[i][1]);
    }
    leave(self);
}

static void ctrl_d_leaves_with_success_even_after_an_error(void **state)
{
    screen *self = open_prompt(state);
    enter(self, "error('oh' .. 'no')", "ohno");
    screen_type(self, CTRL_D);
    assert_int_equal(screen_finish(self), 0);
}

static void ctrl_c_cancels_a_line_and_an_unfinished_statement(void **state)
{
    screen *self = open_prompt(state);
    screen_type(self, "os.exit(3) --");
    screen_expect(self, "--");
    screen_type(self, CTRL_C);
    screen_expect(self, PROMPT);
    screen_type(self, "if true then\r");
    screen_expect(self, "\n>> ");
    screen_type(self, CTRL_C);
    screen_expect(self, PROMPT);
    enter(self, "6 * 7", "42");
    leave(self);
}

static void ctrl_c_stops_any_endless_loop(void **state)
{
    screen *self = open_prompt(state);
    enter(self, "function spin() print(('running'):upper()) while true do end end", "");
    interrupt(self, "spin()");
    interrupt(self, "while true do pcall(spin) end");
    interrupt(self, "while true do coroutine.resume(coroutine.create(spin)) end");
    interrupt(self, "coroutine.wrap(spin)()");
    interrupt(self, "setmetatable({}, { __tostring = spin })");
    enter(self, "6 * 7", "42");
    leave(self);
}

static void ctrl_c_leaves_the_world_sound(void **state)
{
    screen *self = open_prompt(state);
    enter(self, "function spin() print(('running'):upper()) while true do end end", "");
    enter(self, "world:item('tar', { absorb = spin }) p = world:spawn() p:give('tar')", "");
    interrupt(self, "p:hit(30)");
    enter(self, "'health=' .. p.health", "health=70");
    interrupt(self, "world:try(function() p:kill() spin() end)");
    enter(self, "'health=' .. p.health", "health=70");
    enter(self, ".undo", "undid: p:hit(30)");
    enter(self, "'health=' .. p.health", "health=100");
    leave(self);
}

static void ctrl_c_stops_a_mod_in_any_world(void **state)
{
    screen *self = open_prompt(state);
    enter(self,
          "code = [[world:effect('s', { every = 0.1, on_tick = function() "
          "print(('running'):upper()) while true do end end })]]",
          "");
    enter(
        self,
        "function stall(w) w.mod_instructions = 1e15 "
        "w:load({ name = 'm', files = { ['init.lua'] = code } }) w:spawn():give('s') w:tick(6) end",
        "");
    interrupt(self, "stall(world)");
    interrupt(self, "stall(gambeson.world())");
    enter(self, "'time=' .. world.time", "time=6");
    leave(self);
}

static void ctrl_c_ends_a_script(void **state)
{
    screen *self = *state;
    screen_start(self, (const char *[]){"-e", "print('running') while true do end", NULL});
    screen_expect(self, "running");
    screen_type(self, CTRL_C);
    const int status = screen_finish(self);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
}

static void there_is_color_unless_it_is_refused(void **state)
{
    screen *self = open_prompt(state);
    enter(self, "world:spawn()", "100/100");
    leave(self);
    assert_null(strstr(self->output, "\033[32m"));

    self->color = true;
    open_prompt(state);
    enter(self, "world:spawn()", "\033[32m█");
    leave(self);
}

static void a_long_report_shows_progress_and_then_bars(void **state)
{
    /* The clock jumps, so that the run seems long. */
    const char *hurry = "local t = 0 function os.clock() t = t + 1 return t end";
    const char *example = GAMBESON_SOURCE_DIR "/scripts/examples/balance/unreal.lua";
    screen *self = *state;
    self->color = true;
    screen_start(self, (const char *[]){"-e", hurry, "balance", example, NULL});
    screen_expect(self, " 50%\r");
    screen_expect(self, "     \r");
    screen_expect(self, "Hits to kill");
    screen_expect(self, "\033[32m█");
    assert_int_equal(screen_finish(self), 0);
}

static screen *open_editor(void **state)
{
#ifndef GAMBESON_HAVE_LIBEDIT
    skip();
#endif
    return open_prompt(state);
}

static void tab_completes(void **state)
{
    screen *self = open_editor(state);
    enter(self, "hero = wor\t:spa\t\"ut_pl\t)", "");
    enter(self, "her\t:gi\t'BODY_\t).name:upper()", "BODY_ARMOR");
    enter(self, "hero.heal\tt\t + 11", "111");
    enter(self, ".tr\tof\t", "hits are not explained");
    leave(self);
}

static void tab_lists_the_choices_and_keeps_the_line(void **state)
{
    screen *self = open_editor(state);
    screen_type(self, "world:spawn(\"ut_\t");
    screen_expect(self, "ut_brute");
    screen_expect(self, "ut_player");
    screen_expect(self, "> world:spawn(\"ut_");
    enter(self, "m\t).name:upper()", "UT_MONSTER");
    leave(self);
}

static void lines_can_be_edited_also_with_accents(void **state)
{
    screen *self = open_editor(state);
    enter(self, "#'é' + math.flo1.5) + 100" LEFT LEFT LEFT LEFT LEFT LEFT LEFT LEFT LEFT LEFT "\t(",
          "103");
    leave(self);
}

static void history_is_recalled_searched_and_saved(void **state)
{
    screen *self = open_editor(state);
    enter(self, "111 * 2", "222");
    enter(self, "111 * 3", "333");
    enter(self, UP UP, "222");
    leave(self);

    open_prompt(state);
    enter(self, UP UP UP, "333");
    enter(self, CTRL_R " 2", "222");
    leave(self);
}

static void a_statement_of_several_lines_is_recalled_whole(void **state)
{
    screen *self = open_editor(state);
    screen_type(self, "math.max(\r111 *\r");
    enter(self, "5)", "555");
    enter(self, UP, "555");
    leave(self);

    open_prompt(state);
    enter(self, UP UP, "555");
    leave(self);
}

static FILE *open_history_file(const screen *self, const char *mode)
{
    char path[sizeof self->home + 32];
    snprintf(path, sizeof path, "%s/.gambeson_history", self->home);
    FILE *file = fopen(path, mode);
    assert_non_null(file);
    return file;
}

static void two_prompts_keep_the_lines_of_both(void **state)
{
    screen *self = open_editor(state);
    static screen other;
    memcpy(other.home, self->home, sizeof other.home);
    open_prompt(&(void *){&other});
    enter(self, "#'a\\tü b' * 111", "666");
    enter(&other, "111 * 3", "333");
    enter(self, "111 * 4", "444");
    leave(&other);
    leave(self);

    open_prompt(state);
    enter(self, UP UP UP, "333");
    enter(self, CTRL_R "#", "666");
    leave(self);
}

static void a_file_that_is_no_history_is_left_alone(void **state)
{
    screen *self = *state;
    FILE *file = open_history_file(self, "w+");
    fputs("my notes\n", file);
    fflush(file);
    fchmod(fileno(file), 0644);

    open_editor(state);
    assert_non_null(strstr(self->output, "it holds something else"));
    enter(self, "111 * 2", "222");
    enter(self, UP, "222");
    leave(self);

    struct stat status;
    assert_int_equal(fstat(fileno(file), &status), 0);
    assert_int_equal(status.st_size, strlen("my notes\n"));
    assert_int_equal(status.st_mode & 0777, 0644);
    fclose(file);
}

static void the_history_file_drops_its_oldest_lines(void **state)
{
    screen *self = *state;
    FILE *file = open_history_file(self, "w");
    fputs("_HiStOrY_V2_\n", file);
    for (int i = 1; i <= 1500; i++) {
        fprintf(file, "%d*2\n", i);
    }
    fclose(file);

    open_editor(state);
    enter(self, UP, "3000");
    leave(self);

    char start[32] = "";
    file = open_history_file(self, "r");
    assert_int_equal(fread(start, 1, 19, file), 19);
    assert_string_equal(start, "_HiStOrY_V2_\n501*2\n");
    fclose(file);
}

static bool echoes(const screen *self)
{
    struct termios modes;
    assert_int_equal(tcgetattr(self->device, &modes), 0);
    return (modes.c_lflag & ECHO) != 0;
}

static void a_fatal_signal_leaves_the_terminal_with_echo(void **state)
{
    const int signals[] = {SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof signals[0]; i++) {
        screen *self = open_editor(state);
        assert_false(echoes(self));
        kill(self->child, signals[i]);
        siginfo_t ending;
        assert_int_equal(waitid(P_PID, (id_t)self->child, &ending, WEXITED | WNOWAIT), 0);
        assert_true(echoes(self));
        const int status = screen_finish(self);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == signals[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_lines_of_the_banner_work),
        TEST(ctrl_d_leaves_with_success_even_after_an_error),
        TEST(ctrl_c_cancels_a_line_and_an_unfinished_statement),
        TEST(ctrl_c_stops_any_endless_loop),
        TEST(ctrl_c_leaves_the_world_sound),
        TEST(ctrl_c_stops_a_mod_in_any_world),
        TEST(ctrl_c_ends_a_script),
        TEST(there_is_color_unless_it_is_refused),
        TEST(a_long_report_shows_progress_and_then_bars),
        TEST(tab_completes),
        TEST(tab_lists_the_choices_and_keeps_the_line),
        TEST(lines_can_be_edited_also_with_accents),
        TEST(history_is_recalled_searched_and_saved),
        TEST(a_statement_of_several_lines_is_recalled_whole),
        TEST(two_prompts_keep_the_lines_of_both),
        TEST(a_file_that_is_no_history_is_left_alone),
        TEST(the_history_file_drops_its_oldest_lines),
        TEST(a_fatal_signal_leaves_the_terminal_with_echo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
