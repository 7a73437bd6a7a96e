/* Times several ways of doing one job side by side: interleaved, and the best of several rounds. */
#ifndef BENCH_RACE_H
#define BENCH_RACE_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct runner {
    const char *name;
    /* Does the job `count` times, and returns a total that shows what it did. */
    double (*run)(struct runner *self, long count);
    void *subject;
    const char *argument; /* for a script on LuaJIT; may be NULL */
    size_t twin;          /* the position of the runner whose total it must reach */
    double own_seconds;   /* set by a `run` that times itself */

    double nanoseconds; /* for one job, in the best round */
    double total;
} runner;

/* Set for a run that only checks that the benchmark works. */
extern bool quick_run;

double seconds_now(void);

/* Ends the program if a runner's total is not its twin's. */
void race(runner *runners, size_t runner_count, long count);

void print_heading(const char *text);
void print_time(const char *name, double nanoseconds);

/* Prints the time with its ratio to `baseline`'s. */
void print_ratio(const char *name, double nanoseconds, const runner *baseline);

_Noreturn void give_up(const char *what, const char *why);

#endif
