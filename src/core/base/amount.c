#include "base/amount.h"

double gmbi_power(double base, double exponent)
{
    if (exponent != gmbi_truncate(exponent)) return gmbi_min(pow(base, exponent), GMB_MAX_AMOUNT);
    double result = 1;
    for (uint64_t left = (uint64_t)exponent; left > 0; left /= 2) {
        if (left % 2) result = gmbi_min(result * base, GMB_MAX_AMOUNT);
        base = gmbi_min(base * base, GMB_MAX_AMOUNT);
    }
    return result;
}

double gmbi_without_last_bits(double amount)
{
    enum { KEPT_BITS = 36 };
    if (amount > GMB_MAX_AMOUNT || amount == gmbi_truncate(amount)) return amount;
    int exponent = 0;
    const double kept = round(ldexp(frexp(amount, &exponent), KEPT_BITS));
    return ldexp(kept, exponent - KEPT_BITS);
}
