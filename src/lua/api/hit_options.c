#include "api/hit_options.h"

#include <string.h>

#include "bridge/vectors.h"

/* The name is on top of the stack. */
static unsigned read_bypass_name(lua_State *L)
{
    enum { MAX_STEPS = 16 };
    const char *name = gmbl_check_text(L, -1, "each entry of bypass");
    const char *known[MAX_STEPS];
    int count = 0;
    for (; count < MAX_STEPS && gmb_bypass_name(count); count++) {
        known[count] = gmb_bypass_name(count);
        if (strcmp(name, known[count]) == 0) return 1U << count;
    }
    gmbl_raise_unknown(L, lua_gettop(L), "step", "bypass", known, (size_t)count);
}

static unsigned read_bypass(lua_State *L, const gmbl_link *link, int index)
{
    size_t count = gmbl_check_list(L, index, "bypass");
    gmbl_charge_link(L, link, (double)count * GMBL_FIELD_COST);
    unsigned steps = 0;
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        steps |= read_bypass_name(L);
        lua_pop(L, 1);
    }
    return steps;
}

void gmbl_read_attack_options(lua_State *L, gmbl_link *link, const gmbl_options *given,
                              gmbl_hit_details *details)
{
    const int *at = given->at;
    gmb_hit_options *options = &details->options;
    *options = (gmb_hit_options)GMB_HIT_OPTIONS_INIT;
    options->source = gmbl_optional_actor(L, link, at[GMBL_ATTACK_SOURCE], "the source");
    options->item = gmbl_optional_item(L, link, at[GMBL_ATTACK_ITEM], "the item");
    options->penetration = gmbl_optional_number(L, at[GMBL_ATTACK_PENETRATION], "the penetration",
                                                &details->penetration);
    options->flat_penetration = gmbl_optional_number(
        L, at[GMBL_ATTACK_FLAT_PENETRATION], "the flat penetration", &details->flat_penetration);
    if (at[GMBL_ATTACK_TEAM] != GMBL_ABSENT)
        options->team = gmbl_optional_name(L, link, at[GMBL_ATTACK_TEAM], "the team");
    if (at[GMBL_ATTACK_BYPASS] != GMBL_ABSENT)
        options->bypass = read_bypass(L, link, at[GMBL_ATTACK_BYPASS]);
    if (at[GMBL_ATTACK_DATA] != GMBL_ABSENT) {
        details->data = gmbl_read_argument(&details->reader, L, link, at[GMBL_ATTACK_DATA]);
        options->data = &details->data;
    }
}

void gmbl_read_hit_options(lua_State *L, gmbl_link *link, int index, gmbl_hit_details *details)
{
    gmbl_options given;
    gmbl_push_options(L, link, index, &gmbl_hit_options, &given);
    const int *at = given.at;
    details->bone = gmbl_optional_name(L, link, at[GMBL_HIT_BONE], "the bone");
    gmbl_read_attack_options(L, link, &given, details);
    gmb_hit_options *options = &details->options;
    options->direction =
        gmbl_optional_vector(L, link, at[GMBL_HIT_DIRECTION], "direction", &details->direction);
    options->location =
        gmbl_optional_vector(L, link, at[GMBL_HIT_LOCATION], "location", &details->location);
    options->impulse =
        gmbl_optional_number(L, at[GMBL_HIT_IMPULSE], "the impulse", &details->impulse);
}
