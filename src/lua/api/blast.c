/* world:blast. From a hook it is queued, and returns nil. */
#include "api/hit_options.h"
#include "api/methods.h"
#include "api/world.h"
#include "bridge/parts.h"
#include "bridge/vectors.h"

static void read_targets(gmbl_reader *reader, int index, gmb_blast_options *blast)
{
    lua_State *L = reader->L;
    size_t count = gmbl_check_list(L, index, "targets");
    gmbl_charge_link(L, reader->link, (double)count * GMBL_FIELD_COST);

    gmb_actor *targets = gmbl_reader_allocate(reader, count * sizeof *targets);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        targets[i] = gmbl_check_actor(L, reader->link, -1, "each of the targets");
        lua_pop(L, 1);
    }
    blast->targets = targets;
    blast->target_count = count;
}

static void read_damage(lua_State *L, gmbl_link *link, const int *at, gmb_blast_options *blast,
                        gmb_part parts[GMB_MAX_PARTS])
{
    if (!gmbl_can_hold_parts(L, at[GMBL_BLAST_AMOUNT])) {
        blast->amount = gmbl_check_number(L, at[GMBL_BLAST_AMOUNT], "the blast's 'amount'");
        blast->type = gmbl_optional_name(L, link, at[GMBL_BLAST_TYPE], "the damage type");
        return;
    }
    if (at[GMBL_BLAST_TYPE] != GMBL_ABSENT)
        gmbl_raise_message(L, "a blast with parts takes no 'type': each part has its own");
    blast->part_count = gmbl_read_parts(L, link, at[GMBL_BLAST_AMOUNT], parts);
    blast->parts = parts;
}

static void take_attack_options(gmb_blast_options *blast, const gmb_hit_options *options)
{
    blast->source = options->source;
    blast->item = options->item;
    blast->penetration = options->penetration;
    blast->flat_penetration = options->flat_penetration;
    blast->team = options->team;
    blast->bypass = options->bypass;
    blast->data = options->data;
}

int gmbl_world_blast(lua_State *L)
{
    gmbl_link *link = gmbl_self_world(L);
    gmbl_options given;
    gmbl_push_options(L, link, 2, &gmbl_blast_options, &given);
    const int *at = given.at;

    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    if (!gmbl_optional_vector(L, link, at[GMBL_BLAST_AT], "at", &blast.at))
        gmbl_raise_wrong_type(L, at[GMBL_BLAST_AT], "the blast's 'at'", "a vector");
    blast.radius = gmbl_check_number(L, at[GMBL_BLAST_RADIUS], "the blast's 'radius'");
    gmb_part parts[GMB_MAX_PARTS];
    read_damage(L, link, at, &blast, parts);
    gmbl_hit_details details;
    gmbl_read_attack_options(L, link, &given, &details);
    take_attack_options(&blast, &details.options);
    gmbl_optional_number(L, at[GMBL_BLAST_INNER], "the blast's 'inner'", &blast.inner);
    gmbl_optional_number(L, at[GMBL_BLAST_MIN], "the blast's 'min'", &blast.min);
    gmbl_optional_number(L, at[GMBL_BLAST_FALLOFF], "the blast's 'falloff'", &blast.falloff);
    gmbl_reader reader;
    gmbl_start_reader(&reader, L, link);
    if (at[GMBL_BLAST_TARGETS] != GMBL_ABSENT)
        read_targets(&reader, at[GMBL_BLAST_TARGETS], &blast);

    size_t hit_count = 0;
    gmbl_call call = gmbl_enter(L, link);
    gmbl_leave(L, call, gmb_blast(call.world, &blast, &hit_count));
    if (gmb_in_hook(call.world))
        lua_pushnil(L);
    else
        lua_pushinteger(L, (lua_Integer)hit_count);
    return 1;
}
