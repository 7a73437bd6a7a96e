/* Hints to the compiler, for the path of a hit. They change no result. */
#ifndef GMBI_HINTS_H
#define GMBI_HINTS_H

#ifdef __GNUC__
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define RARELY(condition) (condition)
#define ALWAYS_INLINE inline
#endif

#endif
