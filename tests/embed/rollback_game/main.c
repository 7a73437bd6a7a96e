/* A duel between two peers with rollback. Each hears the other's input late, guesses it meanwhile,
 * and replays after a wrong guess. Both must end as a run that knew every input in time. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <gambeson/gambeson_lua.h>

enum { PLAYERS = 2, FRAMES = 1200, MAX_DELAY = 8, WINDOW = MAX_DELAY + 1 };

typedef enum input { IDLE, SHOOT, TAKE_ARMOR } input;

/* The engine's own entity. */
typedef struct fighter {
    int player;
    gmb_actor actor;
} fighter;

/* What a peer keeps about each frame that it may have to replay. */
typedef struct frame_record {
    void *save; /* the world before the frame */
    size_t save_size;
    input inputs[PLAYERS];
    int deaths[PLAYERS]; /* heard in the frame, and not shown yet */
} frame_record;

typedef struct peer {
    gmb_world *world;
    fighter fighters[PLAYERS];
    frame_record records[WINDOW];
    frame_record *running;
    int next_frame;
    int confirmed; /* the frames before this have every real input */
    input guess;
    int deaths_shown[PLAYERS];
    int deaths_heard, rollbacks, destroys_undone;
} peer;

static const char *const names[PLAYERS] = {"left", "right"};

static void require(bool condition, const char *complaint)
{
    if (condition) return;
    fprintf(stderr, "%s\n", complaint);
    exit(EXIT_FAILURE);
}

static void check(gmb_world *world, gmb_status status)
{
    require(status == GMB_OK, gmb_message(world));
}

/* ---- The game -------------------------------------------------------------------------------- */

/* A restore that undoes a destroy brings the actor back without its pointer, so this sets it. */
static void attach_fighters(peer *self)
{
    for (int player = 0; player < PLAYERS; player++) {
        fighter *entity = &self->fighters[player];
        *entity = (fighter){player, gmb_find_by_name(self->world, names[player])};
        check(self->world, gmb_actor_set_pointer(self->world, entity->actor, entity));
    }
}

/* A listener fires again in each replay, so it only writes into the frame's record. */
static gmb_value note_death(gmb_world *world, const gmb_event *event, void *context)
{
    peer *self = context;
    const fighter *entity = gmb_actor_pointer(world, event->actor);
    self->running->deaths[entity->player]++;
    self->deaths_heard++;
    return gmb_nil();
}

static void spawn(gmb_world *world, int player)
{
    const gmb_field options[] = {{"name", gmb_string(names[player])}};
    gmb_actor actor;
    check(world, gmb_spawn(world, "ut_player", GMB_MAP_OF(options), &actor));
}

static void start(peer *self)
{
    gmb_world *world = gmb_world_create(NULL);
    require(world != NULL, "not enough memory");
    *self = (peer){.world = world};
    check(world, gmb_lua_use(world, "ut99"));
    check(world, gmb_listen(world, "death", gmb_callback(note_death, self), NULL));
    for (int player = 0; player < PLAYERS; player++) {
        spawn(world, player);
    }
    attach_fighters(self);
}

static void stop(peer *self)
{
    for (int i = 0; i < WINDOW; i++) {
        free(self->records[i].save);
    }
    gmb_world_destroy(self->world);
}

static void simulate(peer *self, const input inputs[PLAYERS])
{
    gmb_world *world = self->world;
    for (int player = 0; player < PLAYERS; player++) {
        const gmb_actor own = self->fighters[player].actor;
        const gmb_actor other = self->fighters[1 - player].actor;
        if (inputs[player] == TAKE_ARMOR) {
            check(world, gmb_actor_give(world, own, "body_armor", gmb_nil(), NULL));
        } else if (inputs[player] == SHOOT) {
            int64_t amount;
            check(world, gmb_random_between(world, 5, 30, &amount));
            check(world, gmb_actor_hit(world, other, (double)amount, NULL, NULL, NULL, NULL));
        }
        if (gmb_actor_dead(world, other)) {
            check(world, gmb_actor_destroy(world, other));
            spawn(world, 1 - player);
            attach_fighters(self);
        }
    }
    check(world, gmb_tick(world, 1.0 / 60));
}

/* ---- Rollback -------------------------------------------------------------------------------- */

static void run_frame(peer *self, frame_record *record)
{
    const void *bytes;
    check(self->world, gmb_save(self->world, &bytes, &record->save_size));
    free(record->save);
    record->save = malloc(record->save_size);
    require(record->save != NULL, "not enough memory");
    memcpy(record->save, bytes, record->save_size);

    memset(record->deaths, 0, sizeof record->deaths);
    self->running = record;
    simulate(self, record->inputs);
}

static void advance(peer *self, int own_player, input own_input)
{
    frame_record *record = &self->records[self->next_frame++ % WINDOW];
    record->inputs[own_player] = own_input;
    record->inputs[1 - own_player] = self->guess;
    run_frame(self, record);
}

static void roll_back_to(peer *self, const frame_record *record)
{
    check(self->world, gmb_restore(self->world, record->save, record->save_size, NULL));
    for (int player = 0; player < PLAYERS; player++) {
        self->destroys_undone += !gmb_actor_valid(self->world, self->fighters[player].actor);
    }
    attach_fighters(self);
    self->rollbacks++;
}

/* The other player's inputs arrive in order, one for each frame. */
static void receive(peer *self, int other_player, input real)
{
    frame_record *oldest = &self->records[self->confirmed % WINDOW];
    self->guess = real;
    if (oldest->inputs[other_player] != real) {
        roll_back_to(self, oldest);
        for (int frame = self->confirmed; frame < self->next_frame; frame++) {
            frame_record *record = &self->records[frame % WINDOW];
            record->inputs[other_player] = real;
            run_frame(self, record);
        }
    }
    /* This frame will never be replayed now, so its deaths can reach the scoreboard. */
    for (int player = 0; player < PLAYERS; player++) {
        self->deaths_shown[player] += oldest->deaths[player];
    }
    self->confirmed++;
}

/* ---- The match ------------------------------------------------------------------------------- */

static unsigned scramble(int player, int frame)
{
    const unsigned mixed = (unsigned)(frame * PLAYERS + player) * 2654435761U;
    return (mixed ^ (mixed >> 15U)) * 2246822519U >> 16U;
}

/* Each player holds a key for three frames at a time. */
static input input_of(int player, int frame)
{
    static const input keys[] = {IDLE, IDLE, IDLE, SHOOT, SHOOT, SHOOT, SHOOT, TAKE_ARMOR};
    return keys[scramble(player, frame / 3) % (sizeof keys / sizeof keys[0])];
}

static int arrival_of(int player, int frame)
{
    return frame + 1 + (int)(scramble(player, frame) % MAX_DELAY);
}

static void play_with_delays(peer *self, int own_player)
{
    const int other = 1 - own_player;
    for (int now = 0; self->confirmed < FRAMES; now++) {
        if (now < FRAMES) advance(self, own_player, input_of(own_player, now));
        while (self->confirmed < FRAMES && arrival_of(other, self->confirmed) <= now) {
            receive(self, other, input_of(other, self->confirmed));
        }
    }
}

static bool have_the_same_rules(gmb_world *ours, gmb_world *theirs)
{
    uint64_t our_hash;
    uint64_t their_hash;
    check(ours, gmb_rules_hash(ours, &our_hash));
    check(theirs, gmb_rules_hash(theirs, &their_hash));
    return our_hash == their_hash;
}

static uint64_t hash_of(gmb_world *world)
{
    uint64_t hash;
    check(world, gmb_hash(world, &hash));
    return hash;
}

int main(void)
{
    peer in_time;
    frame_record whole_match = {0};
    start(&in_time);
    in_time.running = &whole_match;
    for (int frame = 0; frame < FRAMES; frame++) {
        simulate(&in_time, (input[PLAYERS]){input_of(0, frame), input_of(1, frame)});
    }
    printf("without rollback: deaths %d and %d\n", whole_match.deaths[0], whole_match.deaths[1]);

    for (int player = 0; player < PLAYERS; player++) {
        peer late;
        start(&late);
        require(have_the_same_rules(late.world, in_time.world), "the peers run other mods");
        play_with_delays(&late, player);
        require(hash_of(late.world) == hash_of(in_time.world), "the peers have diverged");
        printf("%s: the same hash, deaths %d and %d; %d rollbacks, %d deaths heard, %d destroys "
               "undone\n",
               names[player], late.deaths_shown[0], late.deaths_shown[1], late.rollbacks,
               late.deaths_heard, late.destroys_undone);

        check(late.world, gmb_lua_use(late.world, "last_template"));
        require(!have_the_same_rules(late.world, in_time.world), "another pack went unnoticed");
        stop(&late);
    }
    stop(&in_time);
    return EXIT_SUCCESS;
}
