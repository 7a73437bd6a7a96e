/* An engine whose entities had a health field before it had Gambeson. The field stays, as a copy
 * that the rest of the engine reads. */
#include <stdio.h>
#include <stdlib.h>

#include <gambeson/gambeson_lua.h>

typedef struct entity {
    const char *name;
    int health;
    gmb_actor actor;
    uint64_t revision; /* the actor's, when `health` was copied */
} entity;

typedef struct rocket {
    gmb_actor shooter;
    gmb_name team; /* the shooter's, at the launch */
} rocket;

enum { MARINE, SERGEANT, DEMON, ENTITY_COUNT };

static entity entities[ENTITY_COUNT];
static gmb_world *world;

static void check(gmb_status status)
{
    if (status != GMB_OK) fprintf(stderr, "%s\n", gmb_message(world));
    if (!gmb_carried_out(status)) exit(EXIT_FAILURE);
}

static void spawn(entity *self, const char *name, const char *team)
{
    const gmb_field options[] = {{"team", gmb_string(team)}};
    self->name = name;
    check(gmb_spawn(world, NULL, GMB_MAP_OF(options), &self->actor));
    check(gmb_actor_set_pointer(world, self->actor, self));
}

static void start_dying(gmb_world *from, const gmb_event *event, void *context)
{
    (void)context;
    const entity *victim = gmb_actor_pointer(from, event->actor);
    const entity *killer = gmb_actor_pointer(from, event->hit->killer);
    printf("%s %s, by %s\n", victim->name, event->hit->overkill > 50 ? "bursts" : "falls",
           killer ? killer->name : "nobody");
}

static void mirror_health(void)
{
    for (entity *self = entities; self < entities + ENTITY_COUNT; self++) {
        const uint64_t revision = gmb_actor_revision(world, self->actor);
        if (revision == self->revision) continue;
        self->revision = revision;
        self->health = (int)gmb_actor_health(world, self->actor);
        printf("  %s has %d health\n", self->name, self->health);
    }
}

static void strike(const rocket *shot, const entity *target, double amount)
{
    gmb_hit_options options = {.team = shot->team};
    if (gmb_actor_valid(world, shot->shooter)) options.source = shot->shooter;

    gmb_outcome outcome;
    check(gmb_actor_hit(world, target->actor, amount, NULL, NULL, &options, &outcome));
    printf("%s takes %g, and armor saves %g\n", target->name, outcome.dealt, outcome.absorbed);
    mirror_health();
}

int main(void)
{
    world = gmb_world_create(NULL);
    if (!world) return EXIT_FAILURE;
    check(gmb_lua_load_all(world, "mods"));
    check(gmb_on(world, "death", start_dying, NULL, NULL));

    spawn(&entities[MARINE], "marine", "humans");
    spawn(&entities[SERGEANT], "sergeant", "humans");
    spawn(&entities[DEMON], "demon", "hell");
    check(gmb_actor_give(world, entities[DEMON].actor, "thorns:mail", gmb_nil(), NULL));
    check(gmb_actor_set(world, entities[MARINE].actor, GMB_ACTOR_HEALTH, gmb_number(50)));
    check(gmb_world_set(world, GMB_WORLD_FRIENDLY_FIRE, gmb_number(0)));
    mirror_health();

    rocket shot = {.shooter = entities[MARINE].actor};
    check(gmb_intern(world, "humans", &shot.team));
    strike(&shot, &entities[DEMON], 40);
    strike(&shot, &entities[DEMON], 80);

    check(gmb_actor_destroy(world, entities[MARINE].actor));
    strike(&shot, &entities[SERGEANT], 80);
    strike(&shot, &entities[DEMON], 200);

    gmb_world_destroy(world);
    return EXIT_SUCCESS;
}
