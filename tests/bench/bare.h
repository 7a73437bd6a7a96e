/* The floor: the workload's rules in bare C, with no handles, names, hooks or checks. */
#ifndef BENCH_BARE_H
#define BENCH_BARE_H

#include "race.h"

runner bare_runner(void);

#endif
