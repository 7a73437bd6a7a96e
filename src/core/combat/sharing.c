#include "combat/sharing.h"

#include "state/parts.h"

typedef struct share {
    hit_part *part;
    double weight, remainder;
} share;

/* Lists the chosen parts that have a weight, and returns how many. */
static size_t list_shares(hit_state *hit, part_mask chosen, const double *weights, share *shares)
{
    size_t count = 0;
    for (unsigned i = 0; i < hit->part_count; i++) {
        const double weight = weights ? weights[i] : hit->parts[i].amount;
        if (chosen >> i & 1U && weight > 0) shares[count++] = (share){&hit->parts[i], weight, 0};
    }
    return count;
}

static void hand_out_remainders(share *shares, size_t count, double points)
{
    for (size_t round = 0; round < count && (double)round + 1 <= points; round++) {
        share *largest = shares;
        for (size_t i = 1; i < count; i++)
            if (shares[i].remainder > largest->remainder + TOLERANCE) largest = &shares[i];
        largest->part->amount++;
        largest->remainder = -1;
    }
}

void gmbi_share_total(hit_state *hit, part_mask chosen, double total, const double *weights,
                      rounding rule)
{
    total = gmbi_bound(total, rule);
    if (hit->part_count == 1) {
        hit->parts->amount = total;
        return;
    }
    share shares[GMB_MAX_PARTS];
    size_t count = list_shares(hit, chosen, weights, shares);
    if (count == 0) count = list_shares(hit, chosen, NULL, shares);
    if (count == 0) shares[count++] = (share){gmbi_first_part(hit, chosen), 1, 0};
    FOR_EACH_PART (part, hit)
        if (chosen & gmbi_part_bit(hit, part)) part->amount = 0;

    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += shares[i].weight;
    double left = total;
    for (size_t i = 0; i < count; i++) {
        const double exact = total * shares[i].weight / sum;
        double *amount = &shares[i].part->amount;
        *amount = gmbi_bound(exact, rule == ROUND_NONE ? ROUND_NONE : ROUND_DOWN);
        if (rule == ROUND_NONE && i + 1 == count) *amount = gmbi_amount(left);
        shares[i].remainder = exact - *amount;
        left -= *amount;
    }
    if (rule != ROUND_NONE) hand_out_remainders(shares, count, left);
}
