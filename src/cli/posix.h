/* Asks the C library for POSIX, so it comes before every other header. */
#ifndef GAMBESON_CLI_POSIX_H
#define GAMBESON_CLI_POSIX_H

#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

/* macOS would hide the size of the terminal. */
#if defined(__APPLE__) && !defined(_DARWIN_C_SOURCE)
#define _DARWIN_C_SOURCE
#endif

#endif
