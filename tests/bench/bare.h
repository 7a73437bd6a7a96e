/* The floor: the workload's rules in bare C, with no handles, names, hooks or checks. */
#ifndef BENCH_BARE_H
#define BENCH_BARE_H

#include "race.h"

/* Its armor rounds down. */
runner bare_runner(void);

/* The total that the workload deals without rounding. It is there to check others, not to race. */
runner unrounded_total_runner(void);

#endif
