#include "army.h"

#include <stdio.h>
#include <stdlib.h>

static void define_gear(army *troops, gmb_value rounding)
{
    static const char *const types[TYPES] = {"shot", "burned", "shredded", "jolted"};
    for (int i = 0; i < TYPES; i++) {
        must(troops,
             gmb_define(troops->world, GMB_KIND_DAMAGE_TYPE, types[i], gmb_nil(), GMB_HERE));
        must(troops, gmb_intern(troops->world, types[i], &troops->types[i]));
    }

    const gmb_field bones[BONES] = {{"head", gmb_number(5)},       {"spine_03", gmb_number(2)},
                                    {"thigh_l", gmb_number(0.75)}, {"upperarm_l", gmb_number(0.5)},
                                    {"hand_l", gmb_number(0.25)},  {"pelvis", gmb_number(1)},
                                    {"neck", gmb_number(4)},       {"calf_r", gmb_number(0.75)}};
    const gmb_field body[] = {{"bones", GMB_MAP_OF(bones)}};
    must(troops, gmb_define(troops->world, GMB_KIND_SKELETON, "body", GMB_MAP_OF(body), GMB_HERE));
    for (int i = 0; i < BONES; i++)
        must(troops, gmb_intern(troops->world, bones[i].key, &troops->bones[i]));

    const gmb_field pieces[] = {
        {"plate", gmb_number(75)}, {"mail", gmb_number(50)}, {"cloth", gmb_number(30)}};
    gmb_value worn[COUNT_OF(pieces)];
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        const gmb_field piece[] = {{"absorption", pieces[i].value},
                                   {"priority", pieces[i].value},
                                   {"charge", gmb_number(1e12)},
                                   {"rounding", rounding}};
        must(troops,
             gmb_define(troops->world, GMB_KIND_ITEM, pieces[i].key, GMB_MAP_OF(piece), GMB_HERE));
        worn[i] = gmb_string(pieces[i].key);
    }

    const gmb_field health[] = {{"max", gmb_number(1e12)}};
    const gmb_field vitals[] = {{"health", GMB_MAP_OF(health)}};
    const gmb_field soldier[] = {{"skeleton", gmb_string("body")},
                                 {"vitals", GMB_MAP_OF(vitals)},
                                 {"items", GMB_LIST_OF(worn)}};
    must(troops,
         gmb_define(troops->world, GMB_KIND_TEMPLATE, "soldier", GMB_MAP_OF(soldier), GMB_HERE));
}

static army *new_army(long size, gmb_value rounding)
{
    army *troops = calloc(1, sizeof *troops);
    if (troops) troops->world = gmb_world_create(NULL);
    if (!troops || !troops->world) give_up("an army", "out of memory");
    define_gear(troops, rounding);

    double before = gmb_world_get(troops->world, GMB_WORLD_MEMORY).number;
    for (long i = 0; i < size; i++) {
        long target = i / (size / TARGETS);
        bool is_target = i % (size / TARGETS) == 0;
        char name[32];
        snprintf(name, sizeof name, "s%ld", target);
        const gmb_field options[] = {{"name", is_target ? gmb_string(name) : gmb_nil()},
                                     {"position", gmb_xyz((double)target, 0, 0)}};
        must(troops, gmb_spawn(troops->world, "soldier", GMB_MAP_OF(options),
                               is_target ? &troops->targets[target] : NULL));
    }
    double after = gmb_world_get(troops->world, GMB_WORLD_MEMORY).number;
    troops->bytes_per_soldier = (after - before) / (double)size;
    return troops;
}

army *raise_army(long size)
{
    return new_army(size, gmb_string("down"));
}

army *raise_unrounded_army(void)
{
    return new_army(TARGETS, gmb_nil());
}

void disband(army *troops)
{
    gmb_world_destroy(troops->world);
    free(troops);
}

double run_hits(runner *self, long count)
{
    const army *troops = self->subject;
    double total = 0;
    for (long i = 1; i <= count; i++)
        total += strike(troops, i);
    return total;
}
