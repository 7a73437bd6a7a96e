#include "chaos_scene.h"

#define CHECK(call)                            \
    do {                                       \
        gmb_status checked = (call);           \
        if (checked != GMB_OK) return checked; \
    } while (0)

static gmb_actor actor_named(const chaos_scene *scene, const char *name)
{
    return gmb_find_by_name(scene->world, name);
}

/* ---- Hooks ----------------------------------------------------------------------------------- */

static gmb_status act_on_the_bystander(chaos_scene *scene)
{
    gmb_world *world = scene->world;
    const gmb_actor bystander = actor_named(scene, "bystander");
    if (!bystander.serial) return GMB_OK;
    gmb_blast_options blast = GMB_BLAST_OPTIONS_INIT;
    blast.at.x = 1000;
    blast.radius = blast.amount = 1;
    CHECK(gmb_actor_hit(world, bystander, 1, NULL, NULL, NULL, NULL));
    CHECK(gmb_actor_fall(world, bystander, 1, NULL));
    CHECK(gmb_blast(world, &blast, NULL));
    CHECK(gmb_actor_give(world, bystander, "pebble", gmb_nil(), NULL));
    return gmb_data_set(world, gmb_world_data(), "last", gmb_string("acted"));
}

/* It keeps every hit until the world ends, so that the next one needs a new record. */
static gmb_value keep_and_act(gmb_world *world, const gmb_event *event, void *context)
{
    gmb_hit_keep(world, event->hit);
    if (gmb_actor_equal(event->actor, actor_named(context, "bystander"))) return gmb_nil();
    return act_on_the_bystander(context) == GMB_OK ? gmb_nil() : gmb_failure(gmb_message(world));
}

static void release(void *context)
{
    chaos_scene *scene = context;
    assert_true(scene->unreleased-- > 0);
}

static gmb_hook busy_hook(chaos_scene *scene)
{
    return (gmb_hook){keep_and_act, scene, release, GMB_HERE};
}

static gmb_status count_if_taken(chaos_scene *scene, gmb_status status)
{
    scene->unreleased += status == GMB_OK;
    return status;
}

/* ---- Definitions ----------------------------------------------------------------------------- */

static gmb_status define_vital(chaos_scene *scene)
{
    const gmb_field air[] = {{"drain", gmb_number(20)}, {"fatal", gmb_boolean(true)}};
    return gmb_define(scene->world, GMB_KIND_VITAL, "air", GMB_MAP_OF(air), GMB_HERE);
}

static gmb_status define_skeleton(chaos_scene *scene)
{
    const gmb_value legs[] = {gmb_string("Shin")};
    const gmb_field bones[] = {{"head", gmb_number(2)}};
    const gmb_field regions[] = {{"legs", GMB_LIST_OF(legs)}};
    const gmb_field biped[] = {{"bones", GMB_MAP_OF(bones)}, {"regions", GMB_MAP_OF(regions)}};
    return gmb_define(scene->world, GMB_KIND_SKELETON, "biped", GMB_MAP_OF(biped), GMB_HERE);
}

static gmb_status define_template(chaos_scene *scene)
{
    const gmb_value items[] = {gmb_string("vest"), gmb_string("burn")};
    const gmb_field air[] = {{"max", gmb_number(90)}};
    const gmb_field vitals[] = {{"air", GMB_MAP_OF(air)}};
    const gmb_field orc[] = {{"vitals", GMB_MAP_OF(vitals)},
                             {"items", GMB_LIST_OF(items)},
                             {"skeleton", gmb_string("biped")},
                             {"fall", gmb_map(NULL, 0)},
                             {"on_spawn", gmb_hook_value(busy_hook(scene))}};
    return count_if_taken(
        scene, gmb_define(scene->world, GMB_KIND_TEMPLATE, "orc", GMB_MAP_OF(orc), NULL));
}

static gmb_status redefine_pebble(chaos_scene *scene)
{
    const gmb_field pebble[] = {{"stacking", gmb_string("separate")}, {"duration", gmb_number(9)}};
    return gmb_redefine(scene->world, GMB_KIND_ITEM, "pebble", GMB_MAP_OF(pebble), GMB_HERE);
}

/* Live actors need timers for it. */
static gmb_status patch_health(chaos_scene *scene)
{
    const gmb_field health[] = {{"drain", gmb_number(0.5)}};
    return gmb_patch(scene->world, GMB_KIND_VITAL, "health", GMB_MAP_OF(health), GMB_HERE);
}

typedef struct mod_version {
    double absorption, period;
    bool retries; /* a statement that fails is made again, within the same load */
} mod_version;

static gmb_status define_with_hook(chaos_scene *scene, mod_version mod, gmb_kind kind,
                                   const char *name, gmb_value fields)
{
    gmb_status status = gmb_define(scene->world, kind, name, fields, "smith.c:1");
    if (status != GMB_OK && mod.retries)
        status = gmb_define(scene->world, kind, name, fields, "smith.c:1");
    return count_if_taken(scene, status);
}

static gmb_status run_mod(chaos_scene *scene, mod_version mod)
{
    const gmb_value hook = gmb_hook_value(busy_hook(scene));
    const gmb_field data[] = {{"maker", gmb_string("smith")}};
    const gmb_field vest[] = {{"absorption", gmb_number(mod.absorption)},
                              {"charge", gmb_number(30)},
                              {"every", mod.period > 0 ? gmb_number(mod.period) : gmb_nil()},
                              {"slot", gmb_string("Chest")},
                              {"data", GMB_MAP_OF(data)},
                              {"on_remove", hook}};
    const gmb_field mail[] = {{"extends", gmb_string("vest")}, {"priority", hook}};
    const gmb_field burn[] = {
        {"every", gmb_number(1)}, {"tick_damage", gmb_number(2)}, {"on_give", hook}};
    const gmb_field law[] = {{"on_damage", hook}};
    const gmb_field tougher[] = {{"max", gmb_number(150)}};
    CHECK(define_with_hook(scene, mod, GMB_KIND_ITEM, "vest", GMB_MAP_OF(vest)));
    CHECK(define_with_hook(scene, mod, GMB_KIND_ITEM, "mail", GMB_MAP_OF(mail)));
    CHECK(define_with_hook(scene, mod, GMB_KIND_EFFECT, "burn", GMB_MAP_OF(burn)));
    CHECK(define_with_hook(scene, mod, GMB_KIND_RULE, "law", GMB_MAP_OF(law)));
    CHECK(gmb_patch(scene->world, GMB_KIND_VITAL, "health", GMB_MAP_OF(tougher), GMB_HERE));
    CHECK(gmb_warn(scene->world, "held until the load ends"));
    return count_if_taken(scene, gmb_listen(scene->world, "smith:clang", busy_hook(scene), NULL));
}

static gmb_status load(chaos_scene *scene, mod_version mod)
{
    CHECK(count_if_taken(scene, gmb_mod_begin(scene->world, "smith", scene, release)));
    const gmb_status status = run_mod(scene, mod);
    if (status == GMB_OK) return gmb_load_commit(scene->world);
    gmb_load_cancel(scene->world);
    return status;
}

static gmb_status load_mod(chaos_scene *scene)
{
    return load(scene, (mod_version){.absorption = 50});
}

static gmb_status reload_mod(chaos_scene *scene)
{
    return load(scene, (mod_version){.absorption = 60, .period = 2});
}

static gmb_status reload_mod_with_retries(chaos_scene *scene)
{
    return load(scene, (mod_version){.absorption = 70, .retries = true});
}

static gmb_status load_small_mod(chaos_scene *scene)
{
    const gmb_field softer[] = {{"charge", gmb_number(5)}};
    CHECK(gmb_mod_begin(scene->world, "small", NULL, NULL));
    const gmb_status status =
        gmb_patch(scene->world, GMB_KIND_ITEM, "vest", GMB_MAP_OF(softer), GMB_HERE);
    if (status == GMB_OK) return gmb_load_commit(scene->world);
    gmb_load_cancel(scene->world);
    return status;
}

static gmb_status unload_small_mod(chaos_scene *scene)
{
    return gmb_mod_unload(scene->world, "small");
}

static void ignore_problem(void *context, const gmb_problem *problem)
{
    (void)context;
    (void)problem;
}

static gmb_status check(chaos_scene *scene)
{
    return gmb_check(scene->world, ignore_problem, NULL);
}

static gmb_status attach(chaos_scene *scene)
{
    return count_if_taken(scene, gmb_attach(scene->world, scene, scene, release));
}

/* ---- Play ------------------------------------------------------------------------------------ */

static gmb_status spawn_bystander(chaos_scene *scene)
{
    const gmb_field options[] = {{"name", gmb_string("bystander")},
                                 {"position", gmb_xyz(1000, 0, 0)},
                                 {"health", gmb_number(1e6)}};
    return gmb_spawn(scene->world, NULL, GMB_MAP_OF(options), NULL);
}

/* They are named after their ids: orc2, orc3 and so on. */
static gmb_status spawn_orc(chaos_scene *scene)
{
    char name[32];
    snprintf(name, sizeof name, "orc%g", gmb_world_get(scene->world, GMB_WORLD_NEXT_ID).number);
    const gmb_field data[] = {{"cry", gmb_string("waagh")}, {"rank", gmb_number(3)}};
    const gmb_field options[] = {{"name", gmb_string(name)},
                                 {"team", gmb_string(name)},
                                 {"position", gmb_xyz(1, 2, 3)},
                                 {"data", GMB_MAP_OF(data)}};
    return gmb_spawn(scene->world, "orc", GMB_MAP_OF(options), NULL);
}

static gmb_status give_with_data(chaos_scene *scene, const char *name)
{
    const gmb_field data[] = {{"from", gmb_actor_value(actor_named(scene, "orc3"))},
                              {"note", gmb_string(name)}};
    const gmb_field options[] = {{"duration", gmb_number(30)}, {"data", GMB_MAP_OF(data)}};
    return gmb_actor_give(scene->world, actor_named(scene, "orc2"), name, GMB_MAP_OF(options),
                          NULL);
}

static gmb_status refill(chaos_scene *scene)
{
    return give_with_data(scene, "vest");
}

static gmb_status give_in_its_place(chaos_scene *scene)
{
    return give_with_data(scene, "mail");
}

static gmb_item oldest_item(chaos_scene *scene, const char *owner)
{
    gmb_item_list held;
    gmb_actor_items(scene->world, actor_named(scene, owner), NULL, &held);
    return held.count ? held.items[0] : (gmb_item){0};
}

static gmb_status set_remaining(chaos_scene *scene)
{
    return gmb_item_set(scene->world, oldest_item(scene, "orc3"), GMB_ITEM_REMAINING,
                        gmb_number(2.5));
}

static gmb_status soak(chaos_scene *scene)
{
    return gmb_item_soak(scene->world, oldest_item(scene, "orc4"), 500, NULL, NULL);
}

static gmb_status set_drain(chaos_scene *scene)
{
    return gmb_vital_set(scene->world, actor_named(scene, "orc3"), "health", GMB_VITAL_DRAIN,
                         gmb_number(1));
}

static gmb_status erase_datum(chaos_scene *scene)
{
    return gmb_data_set(scene->world, gmb_actor_data(actor_named(scene, "orc3")), "cry", gmb_nil());
}

static gmb_status listen(chaos_scene *scene)
{
    return count_if_taken(scene, gmb_actor_listen(scene->world, actor_named(scene, "orc2"), "death",
                                                  busy_hook(scene), NULL));
}

static gmb_status emit(chaos_scene *scene)
{
    return gmb_emit(scene->world, "smith:clang", actor_named(scene, "orc2"), gmb_nil());
}

static gmb_status list_armor(chaos_scene *scene)
{
    gmb_item_list armor;
    return gmb_actor_armor(scene->world, actor_named(scene, "orc2"), NULL, NULL, &armor);
}

static gmb_status hit(chaos_scene *scene)
{
    const gmb_field fields[] = {{"weapon", gmb_string("axe")}};
    const gmb_value data = GMB_MAP_OF(fields);
    gmb_hit_options options = GMB_HIT_OPTIONS_INIT;
    options.source = actor_named(scene, "orc2");
    options.data = &data;
    gmb_name bone = NULL;
    CHECK(gmb_intern(scene->world, "HEAD", &bone));
    return gmb_actor_hit(scene->world, actor_named(scene, "orc3"), 6, NULL, bone, &options, NULL);
}

/* It passes over those that it has hit already. */
static gmb_status resume_blast(chaos_scene *scene)
{
    gmb_actor targets[8];
    gmb_blast_options options = GMB_BLAST_OPTIONS_INIT;
    options.radius = 100;
    options.amount = 10;
    options.targets = targets;
    options.target_count = 0;
    for (uint64_t id = 2 + scene->victims; gmb_find_by_id(scene->world, id).serial; id++)
        targets[options.target_count++] = gmb_find_by_id(scene->world, id);
    return gmb_blast(scene->world, &options, &scene->victims);
}

static gmb_status blast(chaos_scene *scene)
{
    scene->victims = 0;
    scene->resume = resume_blast;
    return resume_blast(scene);
}

static gmb_status fall(chaos_scene *scene)
{
    return gmb_actor_fall(scene->world, actor_named(scene, "orc4"), 400, NULL);
}

static gmb_status write_zero_health(chaos_scene *scene)
{
    return gmb_actor_set(scene->world, actor_named(scene, "orc2"), GMB_ACTOR_HEALTH, gmb_number(0));
}

static gmb_status destroy(chaos_scene *scene)
{
    return gmb_actor_destroy(scene->world, actor_named(scene, "orc4"));
}

static double now(const chaos_scene *scene)
{
    return gmb_world_get(scene->world, GMB_WORLD_TIME).number;
}

static gmb_status resume_tick(chaos_scene *scene)
{
    return gmb_tick(scene->world, scene->tick_ends_at - now(scene));
}

static gmb_status tick(chaos_scene *scene)
{
    scene->tick_ends_at = now(scene) + 3;
    scene->resume = resume_tick;
    return gmb_tick(scene->world, 3);
}

/* ---- Stats, parts and bags ------------------------------------------------------------------- */

/* Five outgrow the first caches of the actors. */
static gmb_status define_stats(chaos_scene *scene)
{
    const char *const names[] = {"might", "hide", "luck", "wit", "grace"};
    CHECK(gmb_load_begin(scene->world));
    gmb_status status = GMB_OK;
    for (size_t i = 0; i < LENGTH(names) && status == GMB_OK; i++)
        status = gmb_redefine(scene->world, GMB_KIND_STAT, names[i], MAP(NUMBER("base", 1)), NULL);
    if (status == GMB_OK) return gmb_load_commit(scene->world);
    gmb_load_cancel(scene->world);
    return status;
}

static gmb_status define_slash(chaos_scene *scene)
{
    const gmb_value slash =
        MAP(FIELD("offense", LIST(MAP(TEXT("stat", "might")))),
            FIELD("defense", LIST(MAP(TEXT("stat", "hide"), NUMBER("half", 9)))),
            ONLY("formerly", "cut"));
    return gmb_define(scene->world, GMB_KIND_DAMAGE_TYPE, "slash", slash, NULL);
}

static gmb_item first_in_bag(chaos_scene *scene, const char *owner)
{
    return gmb_first_stowed(scene->world, actor_named(scene, owner));
}

static gmb_status give_rolled(chaos_scene *scene, bool stowed)
{
    const gmb_value options =
        MAP(FLAG("stowed", stowed), TABLE("stats", NUMBER("hide", 9 + stowed), NUMBER("wit", 2)),
            TABLE("data", FLAG("rolled", stowed)), NUMBER("tick_heal", 1), NUMBER("duration", 40));
    return gmb_actor_give(scene->world, actor_named(scene, "orc3"), "vest", options, NULL);
}

static gmb_status give_stowed(chaos_scene *scene)
{
    return give_rolled(scene, true);
}

static gmb_status refill_with_stats(chaos_scene *scene)
{
    return give_rolled(scene, false);
}

static gmb_status write_own_stat(chaos_scene *scene)
{
    return gmb_data_set(scene->world, gmb_actor_own_stats(actor_named(scene, "orc2")), "might",
                        gmb_number(now(scene)));
}

static gmb_status write_stowed_stat(chaos_scene *scene)
{
    return gmb_data_set(scene->world, gmb_item_own_stats(first_in_bag(scene, "orc3")), "luck",
                        gmb_number(3));
}

static gmb_status move(chaos_scene *scene)
{
    return gmb_item_move(scene->world, first_in_bag(scene, "orc3"), actor_named(scene, "orc2"));
}

static gmb_status equip(chaos_scene *scene)
{
    return gmb_item_equip(scene->world, first_in_bag(scene, "orc2"), NULL);
}

static gmb_status stow(chaos_scene *scene)
{
    gmb_item_list vests;
    CHECK(gmb_actor_items(scene->world, actor_named(scene, "orc3"), "vest", &vests));
    return gmb_item_stow(scene->world, vests.count ? vests.items[0] : NOTHING);
}

static gmb_status spend_stowed(chaos_scene *scene)
{
    return gmb_item_spend(scene->world, first_in_bag(scene, "orc3"), 500);
}

static gmb_status heal(chaos_scene *scene)
{
    const gmb_heal_options options = {sizeof options, .source = actor_named(scene, "orc2")};
    return gmb_actor_heal_with(scene->world, actor_named(scene, "orc4"), 5, &options, NULL);
}

static gmb_status summon(chaos_scene *scene)
{
    const gmb_value options =
        MAP(ACTOR("master", actor_named(scene, "orc2")), TABLE("stats", NUMBER("might", 4)));
    return gmb_spawn(scene->world, "orc", options, NULL);
}

static gmb_status blast_with_parts(chaos_scene *scene)
{
    gmb_part parts[GMB_MAX_PARTS];
    const gmb_actor target = actor_named(scene, "orc3");
    const gmb_value data = MAP(TEXT("spell", "shards"));
    gmb_blast_options options = {
        sizeof options, .radius = 100,      .source = actor_named(scene, "orc2"),
        .falloff = 1,   .targets = &target, .target_count = 1,
        .parts = parts, .data = &data};
    CHECK(gmb_read_parts(scene->world, MAP(NUMBER("slash", 4), NUMBER("generic", 2)), parts,
                         &options.part_count));
    return gmb_blast(scene->world, &options, NULL);
}

static gmb_status preview_parts(chaos_scene *scene)
{
    gmb_part parts[] = {{3, NULL}, {9, NULL}};
    CHECK(gmb_intern(scene->world, "slash", &parts[0].type));
    const gmb_hit *foreseen = NULL;
    const gmb_status status = gmb_actor_preview_parts(scene->world, actor_named(scene, "orc3"),
                                                      parts, 2, NULL, NULL, &foreseen);
    gmb_hit_release(scene->world, foreseen);
    return status;
}

/* ---- Looking without touching ---------------------------------------------------------------- */

static gmb_status begin_try(chaos_scene *scene)
{
    return gmb_try_begin(scene->world);
}

static gmb_status end_try(chaos_scene *scene)
{
    return gmb_try_end(scene->world);
}

static gmb_status preview_hit(chaos_scene *scene)
{
    const gmb_hit *foreseen = NULL;
    const gmb_status status = gmb_actor_preview(scene->world, actor_named(scene, "orc3"), 80, NULL,
                                                NULL, NULL, &foreseen);
    assert_true((foreseen != NULL) == (status == GMB_OK || status == GMB_HOOK_FAILED));
    gmb_hit_release(scene->world, foreseen);
    return status;
}

static gmb_status hash(chaos_scene *scene)
{
    uint64_t digest = 0;
    return gmb_hash(scene->world, &digest);
}

static gmb_status save(chaos_scene *scene)
{
    return gmb_save(scene->world, &scene->save, &scene->save_size);
}

static gmb_status restore(chaos_scene *scene)
{
    return gmb_restore(scene->world, scene->save, scene->save_size, NULL);
}

/* clang-format off */
#define STEP(function) {#function, function}

const chaos_step chaos_steps[] = {
    STEP(attach), STEP(define_vital), STEP(define_skeleton), STEP(define_template),
    STEP(redefine_pebble), STEP(load_mod), STEP(redefine_pebble), STEP(check),
    STEP(spawn_bystander), STEP(spawn_orc), STEP(spawn_orc), STEP(spawn_orc), STEP(listen),
    STEP(begin_try),
        STEP(erase_datum), STEP(refill), STEP(spawn_orc),
        STEP(begin_try), STEP(blast), STEP(tick), STEP(destroy), STEP(end_try),
    STEP(end_try),
    STEP(define_stats), STEP(define_slash), STEP(give_stowed), STEP(give_stowed), STEP(give_stowed),
    STEP(begin_try),
        STEP(write_stowed_stat), STEP(move), STEP(equip), STEP(stow), STEP(spend_stowed), STEP(heal),
        STEP(summon),
    STEP(end_try),
    STEP(refill_with_stats), STEP(write_own_stat), STEP(write_stowed_stat), STEP(move),
    STEP(blast_with_parts), STEP(preview_parts),
    STEP(preview_hit), STEP(refill), STEP(give_in_its_place), STEP(list_armor), STEP(set_remaining),
    STEP(set_drain), STEP(hit), STEP(blast), STEP(fall), STEP(soak), STEP(emit), STEP(hash),
    STEP(save), STEP(patch_health), STEP(load_small_mod), STEP(tick), STEP(write_zero_health),
    STEP(destroy), STEP(restore), STEP(reload_mod), STEP(unload_small_mod), STEP(hit),
    STEP(reload_mod_with_retries), STEP(tick), STEP(tick),
};
/* clang-format on */

const size_t chaos_step_count = sizeof chaos_steps / sizeof *chaos_steps;
