#include "combat/bones.h"

#include "state/hooks.h"

void gmbi_warn_about_bone(gmb_world *world, const hit_state *hit, const definition *skeleton)
{
    if (world->try_depth || world->bone_warning_count == MAX_BONE_WARNINGS) return;
    for (size_t i = 0; i < world->bone_warning_count; i++)
        if (world->bones_warned_about[i] == hit->bone->key) return;
    world->bones_warned_about[world->bone_warning_count++] = hit->bone->key;

    suggestion search = {.unknown = hit->bone->text};
    const name_list *bones = &skeleton->skeleton.bones;
    for (size_t i = 0; i < bones->count; i++)
        gmbi_consider(&search, bones->at[i].name->text);
    char message[LINE_SIZE];
    gmbi_format(message, sizeof message,
                "bone '%s' is not in skeleton '%s'%s, so it takes plain damage; list it in 'bones'",
                hit->bone->text, skeleton->name->text, gmbi_hint(&search));
    gmbi_warn(world, message);
}
