/* A server and two clients in one process, with lag, rollback and a late joiner.
 *
 *     cc netcode.c $(pkg-config --cflags --libs waygate-ode)
 *
 * A client runs ahead of the server, and guesses that the other player's input has not changed. It
 * keeps the hash of every frame. When the server's hash for a frame arrives and differs, the client
 * restores the server's snapshot, and runs the frames since then again. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <waygate/ode.h>
#include <waygate/waygate.h>

enum {
    PLAYERS = 2,
    FRAMES = 600,
    LAG = 6 /* frames, each way */
};

static const char *const names[PLAYERS] = {"Ann", "Bob"};
static const int joins_at[PLAYERS] = {0, 120};
static const char level[] =
    "{\"Race\": {\"components\": {\"WaypointRace\": {}}},"
    " \"Near\": {\"components\": {\"Transform6DOF\": {\"z\": 40}, \"Waypoint\": {\"radius\": 8}}},"
    " \"Far\": {\"components\": {\"Transform6DOF\": {\"x\": 30, \"z\": 90},"
    "                          \"Waypoint\": {\"index\": 1, \"radius\": 8}}}}";

/* The network. Nobody reads an item until LAG frames after it was written. */
static wg_vec3 inputs[FRAMES][PLAYERS];
static struct packet {
    int players;
    uint64_t hash;
    size_t size;
    unsigned char snapshot[8192];
} packets[FRAMES];

typedef struct client {
    wg_world *world;
    int player, rollbacks;
    wg_vec3 guesses[PLAYERS];
    uint64_t hashes[FRAMES];
} client;

/* Every call gives WG_OK, which is 0, or leaves its cause in wg_error. */
static void check(wg_world *world, bool failed) {
    if (failed) {
        fprintf(stderr, "%s\n", wg_error(world));
        exit(EXIT_FAILURE);
    }
}

static wg_world *load_level(void) {
    wg_world *world = wg_world_create();
    check(world, wg_use_backend(world, wg_ode_backend()));
    check(world, wg_load_memory(world, level, strlen(level), NULL));
    return world;
}

/* A snapshot finds a ship by its name, so each world may add them in its own order. */
static void join(wg_world *world, int player) {
    wg_entity ship = wg_entity_find(world, names[player]);
    if (ship != WG_NO_ENTITY)
        return;
    wg_transform start = wg_transform_default();
    wg_mesh mesh = wg_mesh_default();
    wg_physics physics = wg_physics_default();
    wg_track track = wg_track_default();
    start.position.x = 5 * player;
    check(world, wg_entity_create(world, names[player], &ship));
    check(world, wg_add_tag(world, ship, "racer") || wg_set_transform(world, ship, &start) ||
                     wg_set_mesh(world, ship, &mesh) || wg_set_physics(world, ship, &physics) ||
                     wg_set_track(world, ship, &track));
}

/* The game: the same on the server and the clients. Gives the hash of the state that it leaves. */
static uint64_t run_frame(wg_world *world, const wg_vec3 *thrusts) {
    for (int player = 0; player < PLAYERS; player++) {
        wg_entity ship = wg_entity_find(world, names[player]);
        if (ship != WG_NO_ENTITY)
            check(world, wg_apply_force(world, ship, thrusts[player]));
    }
    uint64_t hash;
    check(world, wg_step(world, 1.0 / 60) || wg_state_hash(world, &hash));
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        continue;
    return hash;
}

static void serve(wg_world *server, int frame) {
    struct packet *out = &packets[frame];
    while (out->players < PLAYERS && frame >= joins_at[out->players])
        join(server, out->players++);
    out->hash = run_frame(server, inputs[frame]);
    check(server, wg_snapshot(server, out->snapshot, sizeof out->snapshot, &out->size));
}

/* The player aims at the next waypoint, three times a second. */
static wg_vec3 read_joystick(const client *self, int frame) {
    if (frame % 20)
        return inputs[frame - 1][self->player];
    wg_entity ship = wg_entity_find(self->world, names[self->player]);
    wg_progress to;
    wg_motion now;
    check(self->world, wg_get_progress(self->world, ship, &to, sizeof to));
    check(self->world, wg_get_motion(self->world, ship, &now));
    return (wg_vec3){2 * (20 * to.direction.x - now.velocity.x), 0,
                     2 * (20 * to.direction.z - now.velocity.z)};
}

static void predict(client *self, int frame) {
    self->guesses[self->player] = inputs[frame][self->player];
    self->hashes[frame] = run_frame(self->world, self->guesses);
}

/* Takes the server's word for a frame. The client has run the frames before `next`. */
static void receive(client *self, int frame, int next) {
    const struct packet *in = &packets[frame];
    for (int player = 0; player < PLAYERS && player < in->players; player++)
        join(self->world, player);
    memcpy(self->guesses, inputs[frame], sizeof self->guesses);
    if (self->hashes[frame] == in->hash)
        return;
    check(self->world, wg_restore(self->world, in->snapshot, in->size));
    self->rollbacks++;
    while (++frame < next)
        predict(self, frame);
}

static void play(client *self, int frame) {
    join(self->world, self->player);
    if (frame >= 2 * LAG)
        receive(self, frame - 2 * LAG, frame < FRAMES ? frame : FRAMES);
    if (frame >= FRAMES)
        return;
    inputs[frame][self->player] = read_joystick(self, frame);
    predict(self, frame);
}

int main(void) {
    wg_world *server = load_level();
    static client clients[PLAYERS];
    for (int player = 0; player < PLAYERS; player++)
        clients[player] = (client){.world = load_level(), .player = player};

    for (int frame = 0; frame < FRAMES + 2 * LAG; frame++) {
        if (frame >= LAG && frame - LAG < FRAMES)
            serve(server, frame - LAG);
        for (int player = 0; player < PLAYERS; player++)
            if (frame >= joins_at[player])
                play(&clients[player], frame);
    }

    bool agreed = true;
    for (const client *self = clients; self < clients + PLAYERS; self++) {
        uint64_t hash;
        wg_progress end;
        wg_entity ship = wg_entity_find(self->world, names[self->player]);
        check(self->world, wg_state_hash(self->world, &hash) ||
                               wg_get_progress(self->world, ship, &end, sizeof end));
        agreed &= hash == packets[FRAMES - 1].hash;
        printf("%s %s, after %d rollbacks, and %s the server's hash\n", names[self->player],
               end.finished ? "finished" : "did not finish", self->rollbacks,
               hash == packets[FRAMES - 1].hash ? "has" : "lacks");
        wg_world_destroy(self->world);
    }
    wg_world_destroy(server);
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
