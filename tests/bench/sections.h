/* The parts of the benchmark. Each prints its own rows. */
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

void measure_c(void);
void measure_lua(void);
void measure_match(void);
void measure_luajit(void);
void measure_growth(void);
void measure_items(void);
void measure_definitions(void);
void measure_frame(void);
void measure_horde(void);
void measure_odds(void);
void measure_threads(void);

#endif
