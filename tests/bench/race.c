#define _POSIX_C_SOURCE 200809L
#include "race.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { ROUNDS = 40, QUICK_DIVISOR = 100 };

bool quick_run;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

_Noreturn void give_up(const char *what, const char *why)
{
    fprintf(stderr, "bench: %s: %s\n", what, why);
    exit(EXIT_FAILURE);
}

void race(runner *runners, size_t runner_count, long count)
{
    if (quick_run) count = count / QUICK_DIVISOR + 1;
    for (int round = 0; round < (quick_run ? 1 : ROUNDS); round++) {
        for (runner *each = runners; each < runners + runner_count; each++) {
            double start = seconds_now();
            each->total = each->run(each, count);
            double seconds = each->own_seconds > 0 ? each->own_seconds : seconds_now() - start;
            double nanoseconds = seconds * 1e9 / (double)count;
            if (round == 0 || nanoseconds < each->nanoseconds) each->nanoseconds = nanoseconds;
            if (!(fabs(each->total - runners[each->twin].total) <= 1e-9 * fabs(each->total)))
                give_up(each->name, "its total differs");
        }
    }
}

void print_heading(const char *text)
{
    printf("\n%s\n", text);
}

static void start_row(const char *name, double nanoseconds)
{
    if (nanoseconds >= 1e7)
        printf("  %-38s %8.1f ms", name, nanoseconds / 1e6);
    else if (nanoseconds >= 1e4)
        printf("  %-38s %8.1f us", name, nanoseconds / 1e3);
    else
        printf("  %-38s %8.1f ns", name, nanoseconds);
}

void print_time(const char *name, double nanoseconds)
{
    start_row(name, nanoseconds);
    printf("\n");
}

void print_ratio(const char *name, double nanoseconds, const runner *baseline)
{
    double ratio = nanoseconds / baseline->nanoseconds;
    start_row(name, nanoseconds);
    printf("  %7.*f x %s\n", ratio < 100 ? 2 : 0, ratio, baseline->name);
    fflush(stdout);
}
