/* Each draw is a statement of its own: C leaves the order of arguments to the compiler. */
#include "scene.h"

#include "fields.h"

#include <string.h>

enum { FIGHTERS = 12, STEPS_BETWEEN_HASHES = 50 };

typedef struct scene {
    gmb_world *world;
    scene_result result;
} scene;

static const char *const types[] = {"generic", "shot", "fire", "napalm", "drowned", "pulse"};
static const char *const bones[] = {"head", "spine", "thigh", "hand"};
static const char *const templates[] = {"soldier", "brute", "diver"};
static const char *const gear[] = {"belt",  "vest",  "pads",  "helmet",  "suit",
                                   "charm", "ring",  "totem", "grenade", "burning",
                                   "rage",  "salve", "thorns"};

static void must(scene *play, gmb_status status)
{
    play->result.failed_calls += status != GMB_OK;
}

static void digest_word(scene *play, uint64_t word)
{
    uint64_t mixed = (play->result.digest ^ word) * 0x100000001B3U;
    play->result.digest = mixed ^ mixed >> 29U;
}

static void digest_number(scene *play, double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    digest_word(play, bits);
}

static size_t draw(scene *play, size_t count)
{
    int64_t drawn = 0;
    must(play, gmb_random_between(play->world, 0, (int64_t)count - 1, &drawn));
    return (size_t)drawn;
}

static double draw_up_to(scene *play, double most)
{
    double fraction = 0;
    must(play, gmb_random(play->world, &fraction));
    return fraction * most;
}

static gmb_vector draw_place(scene *play)
{
    gmb_vector place;
    place.x = draw_up_to(play, 900);
    place.y = -draw_up_to(play, 900);
    place.z = draw_up_to(play, 90);
    return place;
}

static gmb_name draw_name(scene *play, const char *const *names, size_t count)
{
    gmb_name name = NULL;
    must(play, gmb_intern(play->world, names[draw(play, count)], &name));
    return name;
}

static gmb_actor draw_fighter(scene *play)
{
    gmb_actor actor = gmb_first_actor(play->world);
    for (size_t left = draw(play, FIGHTERS); left > 0; left--)
        actor = gmb_next_actor(play->world, actor);
    return actor;
}

/* ---- The rules ------------------------------------------------------------------------------- */

static gmb_value absorb_by_luck(gmb_world *world, const gmb_event *event, void *context)
{
    const gmb_data data = gmb_item_data(event->item);
    double uses = gmb_to_number(gmb_data_get(world, data, "uses"), 0);
    must(context, gmb_data_set(world, data, "uses", gmb_number(uses + 1)));
    double percent = draw_up_to(context, 60);
    double left = 0;
    must(context, gmb_item_soak(world, event->item, event->hit->amount, &percent, &left));
    return gmb_number(left);
}

static gmb_value rescue_once(gmb_world *world, const gmb_event *event, void *context)
{
    must(context, gmb_item_remove(world, event->item));
    return gmb_number(33.3);
}

static gmb_value strike_back(gmb_world *world, const gmb_event *event, void *context)
{
    if (!gmb_actor_valid(world, event->hit->source) || event->hit->depth > 2) return gmb_nil();
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = event->actor;
    options.item = event->item;
    must(context, gmb_actor_hit(world, event->hit->source, event->hit->dealt / 3, NULL, NULL,
                                &options, NULL));
    return gmb_nil();
}

static gmb_value explode(gmb_world *world, const gmb_event *event, void *context)
{
    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    blast.at = gmb_actor_get(world, event->actor, GMB_ACTOR_POSITION).vector;
    blast.radius = 500;
    blast.inner = 40;
    blast.amount = 120;
    blast.min = 3;
    blast.falloff = 2;
    blast.source = event->actor;
    must(context, gmb_blast(world, &blast, NULL));
    must(context, gmb_item_remove(world, event->item));
    return gmb_nil();
}

static gmb_value watch(gmb_world *world, const gmb_event *event, void *context)
{
    (void)world;
    scene *play = context;
    play->result.deaths += event->kind == GMB_ON_DEATH;
    play->result.breaks += event->kind == GMB_ON_BREAK;
    play->result.periods += event->kind == GMB_ON_TICK;
    if (event->kind != GMB_ON_HIT) return gmb_nil();
    play->result.rescues += event->hit->rescued;
    play->result.followups += event->hit->depth > 0;
    digest_number(play, event->hit->dealt);
    digest_word(play, event->hit->assist_count);
    return gmb_nil();
}

#define RULE(kind, name, ...) \
    must(play, gmb_define(play->world, GMB_KIND_##kind, name, MAP(__VA_ARGS__), GMB_HERE))

static void define_bodies(scene *play)
{
    RULE(VITAL, "shield", NUMBER("max", 40), NUMBER("regen", 3.7), NUMBER("regen_delay", 1.1));
    RULE(VITAL, "air", NUMBER("max", 30), NUMBER("drain", 1.3), FLAG("fatal", true));
    RULE(DAMAGE_TYPE, "shot", NUMBER("impulse", 107), NUMBER("penetration", 12.5));
    RULE(DAMAGE_TYPE, "fire", ONLY("bypass", "team"));
    RULE(DAMAGE_TYPE, "napalm", TEXT("extends", "fire"), NUMBER("penetration", 35));
    RULE(DAMAGE_TYPE, "pulse", TEXT("vital", "shield"));
    RULE(SKELETON, "body", TABLE("regions", ONLY("skull", "head")),
         TABLE("bones", NUMBER("head", 2.7), NUMBER("spine", 1), NUMBER("thigh", 0.8),
               NUMBER("hand", 0.35)));
    RULE(TEMPLATE, "soldier", TEXT("skeleton", "body"), TABLE("vitals", EMPTY("shield")),
         TABLE("fall", NUMBER("exponent", 3)), ONLY("items", "vest"),
         TABLE("reaction", NUMBER("recover", 0.7), NUMBER("impulse_per_damage", 1.9)));
    RULE(TEMPLATE, "brute", TEXT("extends", "soldier"), TEXT("rounding", "down"),
         NUMBER("damage_dealt", 1.45), TABLE("resist", NUMBER("fire", 30), NUMBER("shot", -15)));
    RULE(TEMPLATE, "diver", TEXT("extends", "soldier"), NUMBER("healing", 1.2),
         TABLE("vitals", EMPTY("air"), TABLE("health", NUMBER("regen", 0.9))));
}

static void define_gear(scene *play)
{
    RULE(ITEM, "belt", NUMBER("absorption", 100), NUMBER("charge", 45), NUMBER("priority", 10));
    RULE(ITEM, "vest", TABLE("absorption", NUMBER("default", 66), NUMBER("fire", 21.5)),
         NUMBER("charge", 80), NUMBER("cost", 0.7), NUMBER("priority", 7), TEXT("slot", "chest"));
    RULE(ITEM, "pads", NUMBER("absorption", 33), NUMBER("charge", 25), NUMBER("priority", 7),
         TEXT("rounding", "nearest"), TEXT("stacking", "separate"), NUMBER("duration", 40));
    RULE(ITEM, "helmet", NUMBER("absorption", 77.5), NUMBER("charge", 30), ONLY("covers", "skull"));
    RULE(ITEM, "suit", ONLY("protects", "fire"), TEXT("slot", "chest"), ONLY("blocks", "burning"));
    RULE(ITEM, "charm", NUMBER("charge", 35), HOOK("absorb", absorb_by_luck, play));
    RULE(ITEM, "totem", HOOK("rescue", rescue_once, play));
    RULE(ITEM, "grenade", HOOK("on_death", explode, play));
    RULE(EFFECT, "thorns", NUMBER("duration", 9), HOOK("on_damage", strike_back, play));
    RULE(EFFECT, "ring", NUMBER("duration", 11), TABLE("max_bonus", NUMBER("health", 27.5)),
         TABLE("drain_scale", NUMBER("air", 0.6)), TABLE("recovery_scale", NUMBER("shield", 1.7)));
    RULE(EFFECT, "burning", NUMBER("duration", 5), NUMBER("every", 0.3), NUMBER("tick_damage", 1.1),
         TEXT("tick_type", "fire"), TEXT("stacking", "stack"), NUMBER("max_stacks", 4));
    RULE(EFFECT, "rage", NUMBER("duration", 8), NUMBER("damage_dealt", 1.15),
         NUMBER("damage_taken", 0.93), TEXT("stacking", "stack"));
    RULE(EFFECT, "salve", NUMBER("duration", 6), NUMBER("every", 1.0 / 7),
         NUMBER("tick_heal", 0.4));
}

static void open_stage(scene *play, uint64_t seed)
{
    gmb_world_options options = GMB_WORLD_OPTIONS_INIT;
    options.seed = seed;
    play->world = gmb_world_create(&options);
    define_bodies(play);
    define_gear(play);
    static const char *const events[] = {"hit", "death", "break", "tick"};
    for (size_t i = 0; i < LENGTH(events); i++)
        must(play, gmb_listen(play->world, events[i], gmb_callback(watch, play), NULL));
}

/* ---- The moves ------------------------------------------------------------------------------- */

static void recruit(scene *play)
{
    const char *template_name = templates[draw(play, LENGTH(templates))];
    const char *team = draw(play, 2) ? "red" : "blue";
    const gmb_vector at = draw_place(play);
    const gmb_value options = MAP(TEXT("team", team), FIELD("position", gmb_xyz(at.x, at.y, at.z)));
    must(play, gmb_spawn(play->world, template_name, options, NULL));
}

static void shoot(scene *play, gmb_actor target)
{
    const double amount = draw_up_to(play, 70);
    const gmb_vector location = draw_place(play);
    const gmb_name type = draw_name(play, types, LENGTH(types));
    const gmb_name bone = draw(play, 3) ? draw_name(play, bones, LENGTH(bones)) : NULL;
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = draw_fighter(play);
    options.location = bone ? &location : NULL;

    const gmb_hit *foreseen = NULL;
    must(play, gmb_actor_preview(play->world, target, amount, type, bone, &options, &foreseen));
    for (size_t i = 0; gmb_hit_step(foreseen, i); i++)
        digest_number(play, gmb_hit_step(foreseen, i)->after);
    gmb_hit_release(play->world, foreseen);
    must(play, gmb_actor_hit(play->world, target, amount, type, bone, &options, NULL));
}

static void equip(scene *play, gmb_actor actor)
{
    const char *name = gear[draw(play, LENGTH(gear))];
    const gmb_actor source = draw_fighter(play);
    must(play, gmb_actor_give(play->world, actor, name, MAP(ACTOR("source", source)), NULL));
}

static void recover(scene *play, gmb_actor actor)
{
    must(play, gmb_actor_revive(play->world, actor, NULL, NULL));
    must(play, gmb_actor_heal(play->world, actor, draw_up_to(play, 25), NULL, NULL));
    const gmb_point_hit *reaction = gmb_actor_reaction(play->world, actor);
    if (reaction) digest_number(play, reaction->weight * reaction->impulse);
}

static void take_step(scene *play)
{
    const gmb_actor actor = draw_fighter(play);
    const size_t roll = draw(play, 100);
    if (roll < 35) {
        shoot(play, actor);
    } else if (roll < 60) {
        equip(play, actor);
    } else if (roll < 78) {
        recover(play, actor);
    } else if (roll < 95) {
        must(play, gmb_tick(play->world, draw_up_to(play, 0.9)));
    } else if (roll < 97) {
        must(play, gmb_actor_fall(play->world, actor, draw_up_to(play, 1000), NULL));
    } else if (roll < 99) {
        must(play, gmb_actor_land(play->world, actor, draw_up_to(play, 1400), NULL));
    } else {
        must(play, gmb_actor_destroy(play->world, actor));
        recruit(play);
    }
}

static void move_to_new_world(scene *play)
{
    gmb_world *old = play->world;
    const void *bytes = NULL;
    size_t size = 0;
    must(play, gmb_save(old, &bytes, &size));
    open_stage(play, 0);
    must(play, gmb_restore(play->world, bytes, size, NULL));
    must(play, gmb_world_destroy(old));
}

scene_result play_scene(scene_script script)
{
    scene play = {.world = NULL};
    open_stage(&play, script.seed);
    must(&play, gmb_world_set(play.world, GMB_WORLD_FRIENDLY_FIRE, gmb_number(0.35)));
    for (int i = 0; i < FIGHTERS; i++)
        recruit(&play);

    for (int step = 1; step <= script.steps; step++) {
        take_step(&play);
        if (script.move_every && step % script.move_every == 0) move_to_new_world(&play);
        if (step % STEPS_BETWEEN_HASHES && step < script.steps) continue;
        must(&play, gmb_hash(play.world, &play.result.hash));
        digest_word(&play, play.result.hash);
    }
    must(&play, gmb_world_destroy(play.world));
    return play.result;
}
