/* Hints to the compiler, for the path of a hit. They change no result. */
#ifndef GMBI_HINTS_H
#define GMBI_HINTS_H

#ifdef __GNUC__
#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define USUALLY(condition) __builtin_expect(!!(condition), 1)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#define NEVER_INLINE __attribute__((noinline))
#define SELDOM_CALLED __attribute__((cold))
#define PREFETCH(address) __builtin_prefetch(address)
#else
#define RARELY(condition) (condition)
#define USUALLY(condition) (condition)
#define ALWAYS_INLINE inline
#define NEVER_INLINE
#define SELDOM_CALLED
#define PREFETCH(address) ((void)(address))
#endif

#endif
