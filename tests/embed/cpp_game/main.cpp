// A C++ game that loads a folder of mods, and bends a zombie's bones by its hit reactions.
// It includes no Lua header: each mod runs in a Lua state that the world owns.
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <stdexcept>

#include <gambeson/gambeson_lua.h>

namespace
{

using World = std::unique_ptr<gmb_world, decltype(&gmb_world_destroy)>;

void check(gmb_world *world, gmb_status status)
{
    if (status != GMB_OK) throw std::runtime_error(gmb_message(world));
}

gmb_name intern(gmb_world *world, const char *text)
{
    gmb_name name = nullptr;
    check(world, gmb_intern(world, text, &name));
    return name;
}

// No exception may leave a hook or a listener.
gmb_value play_sound(gmb_world *world, const gmb_event *event, void *) noexcept
{
    const gmb_value name = gmb_actor_get(world, event->actor, GMB_ACTOR_NAME);
    std::printf("%s groans\n", gmb_to_string(name, "someone"));
    return gmb_nil();
}

void shoot(gmb_world *world, gmb_actor target, const char *bone)
{
    const gmb_vector forward = {1, 0, 0};
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.direction = &forward;

    gmb_outcome outcome;
    check(world, gmb_actor_hit(world, target, 10, intern(world, "bullet"), intern(world, bone),
                               &options, &outcome));
    std::printf("%s takes %g\n", bone, outcome.dealt);
}

void animate(gmb_world *world, gmb_actor actor)
{
    if (const gmb_point_hit *reaction = gmb_actor_reaction(world, actor)) {
        const double push = reaction->impulse * reaction->weight;
        std::printf("  bend %s by %g along x\n", reaction->region, push * reaction->direction.x);
    } else {
        std::puts("  at rest");
    }
}

void play()
{
    const World owner(gmb_world_create(nullptr), gmb_world_destroy);
    gmb_world *world = owner.get();
    if (!world) throw std::bad_alloc();

    check(world, gmb_lua_load_all(world, "mods"));
    check(world, gmb_listen(world, "horde:groan", gmb_callback(play_sound, nullptr), nullptr));

    gmb_actor walker;
    check(world, gmb_spawn(world, "horde:walker", gmb_nil(), &walker));

    for (const char *bone : {"head", "thigh_l"}) {
        shoot(world, walker, bone);
        for (int frame = 0; frame < 4; frame++) {
            check(world, gmb_tick(world, 0.125));
            animate(world, walker);
        }
    }
}

} // namespace

int main()
{
    try {
        play();
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return EXIT_FAILURE;
    }
}
