#include "combat/hit_parts.h"

#include "state/call.h"
#include "state/running.h"

#include <string.h>

/* ---- Sharing an amount ----------------------------------------------------------------------- */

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

/* ---- Reading a list -------------------------------------------------------------------------- */

gmb_status gmbi_refuse_part_count(gmb_world *world, size_t count)
{
    return FAIL(&world->errors, count ? GMB_LIMIT : GMB_INVALID,
                "a hit has from 1 to %d parts, not %.0f; %s", GMB_MAX_PARTS, (double)count,
                count ? "add up those of one type" : "give at least one, with its amount and type");
}

/* `type` is NULL for "generic". */
static gmb_status read_part(gmb_world *world, gmb_value amount, const char *type, range allowed,
                            gmb_part *part)
{
    const definition *found =
        type ? gmbi_require(&world->catalog, SPACE_TYPE, type) : world->generic;
    if (!found || !gmbi_read_type(world, found->name)) return gmbi_failed(world);
    *part = (gmb_part){amount.number, found->name};
    if (amount.type == GMB_NUMBER && gmbi_in_range(amount.number, allowed)) return GMB_OK;
    char what[GMB_MAX_NAME * 4 + 32];
    gmbi_format(what, sizeof what, "the amount of '%s'", found->name->text);
    return gmbi_check_number(&world->errors, amount, allowed, what);
}

static gmb_status read_entry(gmb_world *world, gmb_value entry, range allowed, gmb_part *part)
{
    gmb_value amount = gmb_nil();
    gmb_value type = gmb_nil();
    if (entry.type == GMB_LIST && entry.list && entry.count > 0 && entry.count <= 2) {
        amount = entry.list[0];
        if (entry.count == 2) type = entry.list[1];
    } else if (entry.type == GMB_MAP) {
        CHECK(gmbi_check_map(&world->errors, &entry, "a part"));
        for (size_t i = 0; i < entry.count; i++) {
            const gmb_field *given = &entry.map[i];
            if (strcmp(given->key, "amount") == 0)
                amount = given->value;
            else if (strcmp(given->key, "type") == 0)
                type = given->value;
            else if (strcmp(given->key, "dealt") != 0) /* which the entries of hit.parts have */
                return FAIL(&world->errors, GMB_INVALID,
                            "unknown field '%.80s' in a part, which has 'amount' and 'type'",
                            given->key);
        }
    } else {
        return MISMATCH(
            &world->errors, entry, "each part in a list",
            "a list of an amount and a type, or a map with the keys 'amount' and 'type'");
    }
    if (type.type == GMB_NIL) return read_part(world, amount, NULL, allowed, part);
    CHECK(gmbi_check_name_value(&world->errors, type, "the type of a part, after its amount,"));
    return read_part(world, amount, type.string, allowed, part);
}

static bool comes_before(const gmb_part *left, const gmb_part *right)
{
    if (left->amount != right->amount) return left->amount > right->amount;
    return gmbi_compare_names(left->type->text, right->type->text) < 0;
}

static gmb_status read_part_map(gmb_world *world, gmb_value map, range allowed, part_list *list)
{
    CHECK(gmbi_check_map(&world->errors, &map, "the parts"));
    for (size_t i = 0; i < map.count; i++) {
        if (map.map[i].value.type == GMB_NIL) continue;
        gmb_part part = {0};
        CHECK(read_part(world, map.map[i].value, map.map[i].key, allowed, &part));
        size_t index = list->count++;
        for (; index > 0 && comes_before(&part, &list->at[index - 1]); index--)
            list->at[index] = list->at[index - 1];
        list->at[index] = part;
    }
    return GMB_OK;
}

gmb_status gmbi_read_part_list(gmb_world *world, gmb_value value, range allowed, part_list *list)
{
    list->count = 0;
    if (value.type != GMB_MAP && (value.type != GMB_LIST || (value.count && !value.list)))
        return MISMATCH(
            &world->errors, value, "the parts",
            "a map from damage types to amounts, or a list of pairs of amount and type");
    if (value.count > GMB_MAX_PARTS) return gmbi_refuse_part_count(world, value.count);
    if (value.type == GMB_MAP) return read_part_map(world, value, allowed, list);
    for (; list->count < value.count; list->count++)
        CHECK(read_entry(world, value.list[list->count], allowed, &list->at[list->count]));
    return GMB_OK;
}

gmb_status gmb_read_parts(gmb_world *world, gmb_value value, gmb_part parts[GMB_MAX_PARTS],
                          size_t *part_count)
{
    CHECK(gmbi_check_output(world, parts));
    CHECK(gmbi_check_output(world, part_count));
    *part_count = 0;
    part_list list;
    CHECK(gmbi_read_part_list(world, value, RANGE_AMOUNT, &list));
    if (list.count == 0) return gmbi_refuse_part_count(world, 0);
    memcpy(parts, list.at, list.count * sizeof *parts);
    *part_count = list.count;
    return GMB_OK;
}
