/* The one clock that the library reads, for `mod_seconds`. */
#ifndef GMBL_CLOCK_H
#define GMBL_CLOCK_H

/* Seconds since some fixed moment. They never run backwards. */
double gmbl_read_clock(void);

#endif
