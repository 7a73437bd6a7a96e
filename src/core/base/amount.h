/* The arithmetic of amounts and of time. It uses only operations that IEEE 754 rounds exactly. */
#ifndef GMBI_AMOUNT_H
#define GMBI_AMOUNT_H

#include "base/hints.h"

#include <gambeson/gambeson.h>

#include <math.h>
#include <string.h>

/* An amount this near to a whole number is that number. */
#define TOLERANCE 1e-9

typedef enum rounding { ROUND_NONE, ROUND_DOWN, ROUND_UP, ROUND_NEAREST } rounding;

static inline double gmbi_min(double left, double right)
{
    return left < right ? left : right;
}

static inline double gmbi_max(double left, double right)
{
    return left > right ? left : right;
}

static inline uint64_t gmbi_bits_of(double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* These three take numbers that are not negative, and fit an int64_t. Snapping leaves infinity. */

static inline double gmbi_truncate(double number)
{
    return (double)(int64_t)number;
}

static ALWAYS_INLINE double gmbi_snap(double amount)
{
    /* Adding 2^52 leaves no room for a fraction, so it rounds to the nearest whole number. */
    const double no_fraction = 4503599627370496.0;
    const double shifted = amount + no_fraction;
    const double error = shifted - no_fraction - amount;
    /* "Off by more than 0 and at most TOLERANCE" as one test, which almost always fails. So the
     * processor carries on with the amount and does not wait for the answer. */
    if (RARELY(gmbi_bits_of(error) * 2 - 1 < gmbi_bits_of(TOLERANCE) * 2))
        return shifted - no_fraction;
    return amount;
}

static ALWAYS_INLINE double gmbi_round(double amount, rounding rule)
{
    if (USUALLY(rule == ROUND_NONE)) return gmbi_snap(amount);
    if (rule == ROUND_DOWN) return gmbi_truncate(amount + TOLERANCE);
    if (rule == ROUND_NEAREST) return gmbi_truncate(amount + 0.5 + TOLERANCE);
    double whole = gmbi_truncate(amount);
    return amount - whole > TOLERANCE ? whole + 1 : whole;
}

/* Makes an amount of a product, which may be too large. */
static ALWAYS_INLINE double gmbi_bound(double product, rounding rule)
{
    return RARELY(!(product < GMB_MAX_AMOUNT)) ? GMB_MAX_AMOUNT : gmbi_round(product, rule);
}

/* Makes an amount of any result. */
static inline double gmbi_amount(double result)
{
    return gmbi_bound(gmbi_max(result, 0), ROUND_NONE);
}

static inline double gmbi_signed_amount(double result)
{
    return result < 0 ? 0 - gmbi_amount(-result) : gmbi_amount(result);
}

/* Whether `left` is only the rounding error of many subtractions like that of `taken`. */
static inline bool gmbi_is_spent(double left, double taken)
{
    return RARELY(left < 0.001) && (left <= TOLERANCE || left < taken * TOLERANCE);
}

/* For a base that is not negative. It saturates, and only fractional exponents go to libm. */
double gmbi_power(double base, double exponent);

/* Keeps about 11 digits of a fraction. The rest depend on the order of the sums that made it. */
double gmbi_without_last_bits(double amount);

/* 1/705,600,000 s, which divides every common frame rate. */
typedef int64_t flicks;

#define FLICKS_PER_SECOND 705600000.0
#define NEVER INT64_MAX
#define MAX_SECONDS 1.3e10 /* a little less than flicks can count */

static inline flicks gmbi_flicks(double seconds)
{
    return (flicks)(seconds * FLICKS_PER_SECOND + 0.5);
}

static inline double gmbi_seconds(flicks time)
{
    return (double)time / FLICKS_PER_SECOND;
}

static inline flicks gmbi_later(flicks time, flicks delay)
{
    return delay >= NEVER - (time > 0 ? time : 0) ? NEVER : time + delay;
}

/* Unsigned, because a time before 0 can lie further back than flicks can count. */
static inline uint64_t gmbi_time_between(flicks earlier, flicks later)
{
    return (uint64_t)later - (uint64_t)earlier;
}

#endif
