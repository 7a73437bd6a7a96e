/* A game with no Lua: its armor is defined in C, and one piece has a hook written in C. */
#include <stdio.h>
#include <stdlib.h>

#include <gambeson/gambeson.h>

static void check(gmb_world *world, gmb_status status)
{
    if (status != GMB_OK) fprintf(stderr, "%s\n", gmb_message(world));
    if (!gmb_carried_out(status)) exit(EXIT_FAILURE);
}

/* Leaves its owner with 25 health instead of dead, once. */
static gmb_value rise_again(gmb_world *world, const gmb_event *event, void *context)
{
    (void)context;
    if (gmb_item_remove(world, event->item) != GMB_OK) return gmb_failure(gmb_message(world));
    return gmb_number(25);
}

static void count_death(gmb_world *world, const gmb_event *event, void *context)
{
    int *deaths = context;
    *deaths += 1;
    const gmb_value name = gmb_actor_get(world, event->actor, GMB_ACTOR_NAME);
    printf("%s died of %s\n", gmb_to_string(name, "someone"), event->hit->type);
}

static void define_rules(gmb_world *world)
{
    check(world, gmb_define(world, GMB_KIND_DAMAGE_TYPE, "arrow", gmb_nil(), GMB_HERE));

    const gmb_field mail[] = {{"absorption", gmb_number(50)}, {"charge", gmb_number(30)}};
    check(world, gmb_define(world, GMB_KIND_ITEM, "mail", GMB_MAP_OF(mail), GMB_HERE));

    const gmb_field feather[] = {{"rescue", gmb_function(rise_again, NULL)}};
    check(world, gmb_define(world, GMB_KIND_ITEM, "feather", GMB_MAP_OF(feather), GMB_HERE));
}

static gmb_actor spawn_knight(gmb_world *world)
{
    gmb_actor knight;
    const gmb_field options[] = {{"name", gmb_string("knight")}};
    check(world, gmb_spawn(world, "default", GMB_MAP_OF(options), &knight));
    check(world, gmb_actor_give(world, knight, "mail", gmb_nil(), NULL));
    check(world, gmb_actor_give(world, knight, "feather", gmb_nil(), NULL));
    return knight;
}

static void print_health(gmb_world *world, gmb_actor actor)
{
    printf("health %g\n", gmb_actor_health(world, actor));
}

static void explain(gmb_world *world, gmb_actor knight, gmb_name arrow)
{
    const gmb_hit *hit;
    check(world, gmb_actor_preview(world, knight, 80, arrow, NULL, NULL, &hit));
    for (size_t i = 0; i < hit->step_count; i++) {
        const gmb_step *step = gmb_hit_step(hit, i);
        printf("%s would turn %g into %g\n", step->by, step->before, step->after);
    }
    gmb_hit_release(world, hit);
}

int main(void)
{
    gmb_world *world = gmb_world_create(NULL);
    if (!world) return EXIT_FAILURE;
    define_rules(world);

    int deaths = 0;
    check(world, gmb_on(world, "death", count_death, &deaths, NULL));

    gmb_name arrow;
    check(world, gmb_intern(world, "arrow", &arrow));
    const gmb_actor knight = spawn_knight(world);
    explain(world, knight, arrow);

    const void *bytes;
    size_t size;
    check(world, gmb_save(world, &bytes, &size));

    while (!gmb_actor_dead(world, knight)) {
        check(world, gmb_actor_hit(world, knight, 80, arrow, NULL, NULL, NULL));
        print_health(world, knight);
    }
    printf("deaths %d\n", deaths);

    check(world, gmb_restore(world, bytes, size, NULL));
    print_health(world, knight);

    gmb_world_destroy(world);
    return EXIT_SUCCESS;
}
