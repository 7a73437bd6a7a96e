/* Checks of the values that callers pass in. In each, `what` names the value for the message. */
#ifndef GMBI_VALUE_H
#define GMBI_VALUE_H

#include "base/messages.h"

#include <math.h>

#define MAX_STACKS 1e6

typedef enum range {
    RANGE_AMOUNT,
    RANGE_POSITIVE,
    RANGE_SIGNED,
    RANGE_PERCENT,
    RANGE_RESISTANCE,
    RANGE_FRACTION,
    RANGE_SECONDS,
    RANGE_PERIOD,
    RANGE_STACKS,
    RANGE_COUNT
} range;

/* Says that `what` must be `wanted`, and what it is instead. */
SELDOM_CALLED void gmbi_report_mismatch(report *errors, gmb_value value, const char *what,
                                        const char *wanted);

#define MISMATCH(errors, value, what, wanted) \
    (gmbi_report_mismatch((errors), (value), (what), (wanted)), GMB_INVALID)

/* A number as it is stored: an amount is snapped, and none is a negative zero. */
double gmbi_tidy(double number, range allowed);

bool gmbi_in_range(double number, range allowed);
gmb_status gmbi_check_range(report *errors, double number, range allowed, const char *what);
gmb_status gmbi_check_number(report *errors, gmb_value value, range allowed, const char *what);
gmb_status gmbi_check_boolean(report *errors, gmb_value value, const char *what);
gmb_status gmbi_check_name_value(report *errors, gmb_value value, const char *what);
SELDOM_CALLED gmb_status gmbi_refuse_vector(report *errors, const gmb_vector *vector,
                                            const char *what);

static inline gmb_status gmbi_check_vector(report *errors, const gmb_vector *vector,
                                           const char *what)
{
    bool is_finite = fabs(vector->x) <= GMB_MAX_AMOUNT && fabs(vector->y) <= GMB_MAX_AMOUNT &&
                     fabs(vector->z) <= GMB_MAX_AMOUNT;
    return is_finite ? GMB_OK : gmbi_refuse_vector(errors, vector, what);
}

gmb_status gmbi_read_vector(report *errors, gmb_value value, const char *what, gmb_vector *vector);

/* Nil and an empty list pass as an empty map: read `count` only after this, through the pointer. */
gmb_status gmbi_check_map(report *errors, gmb_value *value, const char *what);

/* The value under `key`, or NULL. */
const gmb_value *gmbi_map_find(gmb_value map, const char *key);

static inline bool gmbi_is_false(gmb_value value)
{
    return value.type == GMB_BOOLEAN && !value.boolean;
}

#endif
