/* Random inventories against a model of Unreal Tournament's armor: a chain with the newest pickup
 * first, sorted by recursion from its far end, in whole numbers. */
#include "support.h"

enum { KINDS = 24, MOST_WORN = 12, ROUNDS = 3000, PROTECTING = 1000000 };

static const char *const types[] = {"generic", "burned", "corroded", "drowned"};
enum { GENERIC, BURNED, CORRODED, DROWNED };

/* What a piece covers, and where a hit lands. The shin lies in the region "legs". */
static const char *const areas[] = {NULL, "no_bone", "head", "legs"};
static const char *const bones[] = {NULL, "head", "shin", "tail"};
enum { EVERYWHERE, AREAS = 4 };

typedef struct piece {
    bool is_armor;
    int priority, absorption, charge;
    int protects; /* GENERIC for nothing */
    int covers;   /* an index into `areas` */
    gmb_item handle;
    struct piece *older, *behind;
} piece;

/* ---- The model ------------------------------------------------------------------------------- */

static bool stops(const piece *item, int type)
{
    return type != GENERIC && item->protects == type;
}

static int rank(const piece *item, int type)
{
    return stops(item, type) ? PROTECTING : item->priority;
}

/* `tail` with the item in front of the first that is not strictly higher. */
static piece *slip_in(piece *item, piece *tail, int type)
{
    if (tail && rank(tail, type) > rank(item, type)) {
        tail->behind = slip_in(item, tail->behind, type);
        return tail;
    }
    item->behind = tail;
    return item;
}

static piece *sorted(piece *newest, int type, int bone)
{
    if (!newest) return NULL;
    piece *head = sorted(newest->older, type, bone);
    if (newest->covers != EVERYWHERE && newest->covers != bone + 1) return head;
    if (!newest->is_armor || (type == DROWNED && !stops(newest, type))) return head;
    if (!head || rank(newest, type) > rank(head, type)) {
        newest->behind = head;
        return newest;
    }
    head->behind = slip_in(newest, head->behind, type);
    return head;
}

/* A piece that is used up is no armor any more. */
static int reduced(piece *armor, int damage, int type)
{
    if (!armor || damage == 0) return damage;
    if (stops(armor, type)) return 0;
    int taken = damage * armor->absorption / 100;
    if (taken >= armor->charge) taken = armor->charge;
    armor->charge -= taken;
    armor->is_armor = armor->charge > 0;
    return reduced(armor->behind, damage - taken, type);
}

/* ---- The comparison -------------------------------------------------------------------------- */

typedef struct trial {
    gmb_world *world;
    piece kinds[KINDS], worn[MOST_WORN];
    int worn_count;
    gmb_actor actor;
    int ties, breaks;
} trial;

static int draw(gmb_world *world, int low, int high)
{
    int64_t number = 0;
    OK(gmb_random_between(world, low, high, &number));
    return (int)number;
}

static void invent_kind(gmb_world *world, piece *kind, const char *name)
{
    kind->is_armor = draw(world, 0, 5) > 0;
    kind->priority = draw(world, -1, 2);
    kind->absorption = draw(world, 0, 100);
    kind->charge = draw(world, 1, 150);
    kind->protects = draw(world, 0, 3) ? GENERIC : draw(world, BURNED, DROWNED);
    DEFINE(ITEM, name, NUMBER("priority", kind->priority), NUMBER("charge", kind->charge),
           TEXT("rounding", "down"), TEXT("stacking", "separate"));
    kind->covers = draw(world, 0, 1) ? EVERYWHERE : draw(world, 1, AREAS - 1);
    if (kind->covers) PATCH(ITEM, name, ONLY("covers", areas[kind->covers]));
    if (!kind->is_armor) return;
    PATCH(ITEM, name, NUMBER("absorption", kind->absorption));
    if (kind->protects) PATCH(ITEM, name, ONLY("protects", types[kind->protects]));
}

static void pick_up(trial *run)
{
    const int which = draw(run->world, 0, KINDS - 1);
    piece *item = &run->worn[run->worn_count];
    *item = run->kinds[which];
    item->older = run->worn_count++ ? item - 1 : NULL;
    item->handle = give(run->world, run->actor, (char[]){(char)('a' + which), '\0'});
}

static void change_a_piece(trial *run)
{
    gmb_world *world = run->world;
    piece *item = &run->worn[draw(world, 0, run->worn_count - 1)];
    if (!item->is_armor) return;
    if (draw(world, 0, 1)) {
        item->priority = draw(world, -1, 2);
        OK(gmb_item_set(world, item->handle, GMB_ITEM_PRIORITY, gmb_number(item->priority)));
    } else {
        item->is_armor = false;
        OK(gmb_item_remove(world, item->handle));
    }
}

static void compare_a_hit(trial *run)
{
    gmb_world *world = run->world;
    const int type = draw(world, GENERIC, DROWNED);
    const int damage = draw(world, 1, 200);
    const int bone = draw(world, 0, LENGTH(bones) - 1);
    const gmb_name type_name = name_of(world, types[type]);
    const gmb_name bone_name = name_of(world, bones[bone]);
    piece *first = sorted(&run->worn[run->worn_count - 1], type, bone);

    gmb_item_list list;
    OK(gmb_actor_armor(world, run->actor, type_name, bone_name, &list));
    size_t place = 0;
    for (const piece *item = first; item; item = item->behind, place++) {
        assert_true(place < list.count && gmb_item_equal(list.items[place], item->handle));
        run->ties += item->behind && rank(item, type) == rank(item->behind, type);
    }
    assert_int_equal(list.count, place);

    gmb_outcome outcome;
    OK(gmb_actor_hit(world, run->actor, damage, type_name, bone_name, NULL, &outcome));
    assert_exactly(outcome.dealt, reduced(first, damage, type));
    for (const piece *item = first; item; item = item->behind) {
        assert_int_equal(gmb_item_valid(world, item->handle), item->is_armor);
        if (item->is_armor) assert_number(charge_of(world, item->handle), item->charge);
        run->breaks += !item->is_armor;
    }
}

static void random_inventories_sort_and_absorb_as_the_model_does(void **state)
{
    gmb_world *world = *state;
    DEFINE_PLAIN(DAMAGE_TYPE, "burned");
    DEFINE_PLAIN(DAMAGE_TYPE, "corroded");
    DEFINE(SKELETON, "body", TABLE("bones", NUMBER("head", 1), NUMBER("tail", 1)),
           TABLE("regions", ONLY("legs", "shin")));
    PATCH(TEMPLATE, "default", TEXT("skeleton", "body"));
    trial run = {.world = world};
    for (int i = 0; i < KINDS; i++)
        invent_kind(world, &run.kinds[i], (char[]){(char)('a' + i), '\0'});

    /* Hits come between the changes, so that an order kept from an earlier hit would show. */
    for (int round = 0; round < ROUNDS; round++) {
        OK(gmb_spawn(world, NULL, MAP(NUMBER("health", 1e6)), &run.actor));
        for (run.worn_count = 0; run.worn_count < MOST_WORN;) {
            pick_up(&run);
            if (draw(world, 0, 2) == 0) compare_a_hit(&run);
            if (draw(world, 0, 5) == 0) change_a_piece(&run);
            if (draw(world, 0, 5) == 0) compare_a_hit(&run);
        }
        OK(gmb_actor_destroy(world, run.actor));
    }
    assert_true(run.ties > ROUNDS && run.breaks > ROUNDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(random_inventories_sort_and_absorb_as_the_model_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
