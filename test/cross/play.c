/* Runs a scene or a save, and prints all that happens to the last bit:
 *
 *     play SCENE none|chipmunk|ode FRAMES SAVE [SNAPSHOT]
 *
 * It first restores SNAPSHOT if that is given, and ends by writing SAVE, and its own snapshot and
 * recording to "snapshot" and "recording.wgr".
 *
 * With no engine it moves the entities itself, by paths that depend only on the world's state. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <waygate/chipmunk.h>
#include <waygate/ode.h>
#include <waygate/waygate.h>

enum {
    MAX_RACERS = 16,
    FRAMES_PER_REPORT = 10,
};

static wg_world *world;

static void must(wg_status status) {
    if (status == WG_OK)
        return;
    fprintf(stderr, "%s\n", wg_error(world));
    exit(EXIT_FAILURE);
}

static void print_bits(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    printf(" %016" PRIx64, bits);
}

static void print_vector(wg_vec3 vector) {
    print_bits(vector.x);
    print_bits(vector.y);
    print_bits(vector.z);
}

static void print_event(const wg_event *event) {
    printf("%" PRIu64 " %s", event->frame, wg_event_name(event->type));
    print_bits(event->time);
    const wg_event_key *key = NULL;
    for (size_t i = 0; (key = wg_event_key_at(event->type, i)); i++) {
        const void *value = (const char *)event + key->offset;
        if (key->type == WG_KEY_NUMBER)
            print_bits(*(const double *)value);
        else if (key->type == WG_KEY_ENTITY)
            printf(" %" PRIu64, *(const wg_entity *)value);
        else
            printf(" %d",
                   key->type == WG_KEY_BOOL ? *(const bool *)value : *(const int32_t *)value);
    }
    putchar('\n');
}

static void print_standings(void) {
    wg_entity racers[MAX_RACERS];
    size_t count = 0;
    must(wg_get_standings(world, racers, MAX_RACERS, &count));
    for (size_t i = 0; i < count && i < MAX_RACERS; i++) {
        wg_progress progress;
        must(wg_get_progress(world, racers[i], &progress, sizeof progress));
        printf("%s %" PRId64, wg_entity_name(world, racers[i]), progress.gates_taken);
        print_vector(progress.direction);
        print_bits(progress.distance);
        print_bits(progress.race_time);
        print_bits(progress.track_distance);
        print_bits(progress.gap_to_leader);
        print_bits(progress.gap_ahead);
        putchar('\n');
    }
}

/* A save holds all of the state, so its hash (FNV-1a) stands for the rest. */
static void print_state(void) {
    char *save = NULL;
    must(wg_save_memory(world, &save, NULL));
    uint64_t hash = 0xCBF29CE484222325U;
    for (const char *at = save; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001B3U;
    printf("%" PRIu64 " state %016" PRIx64, wg_frame(world), hash);
    wg_free(save);
    must(wg_state_hash(world, &hash));
    printf(" %016" PRIx64 "\n", hash);
}

static unsigned char snapshot[1 << 18];

static void restore_from(const char *path) {
    FILE *file = fopen(path, "rb");
    size_t size = file ? fread(snapshot, 1, sizeof snapshot, file) : 0;
    if (file)
        fclose(file);
    must(wg_restore(world, snapshot, size));
}

static bool write_snapshot(const char *path) {
    size_t size = 0;
    must(wg_snapshot(world, snapshot, sizeof snapshot, &size));
    FILE *file = fopen(path, "wb");
    return file && (fwrite(snapshot, 1, size, file) == size) + (fclose(file) == 0) == 2;
}

/* A velocity of up to `speed` along each axis, different for each seed. */
static wg_vec3 weave(double seed, double speed) {
    double phase = wg_time(world) * (1 + seed / 17) + seed;
    return (wg_vec3){speed * wg_sin(1.3 * phase), speed * wg_cos(2.9 * phase) / 8,
                     speed * wg_cos(2.1 * phase)};
}

static wg_vec3 advanced(wg_vec3 position, wg_vec3 velocity, double seconds) {
    return (wg_vec3){position.x + velocity.x * seconds, position.y + velocity.y * seconds,
                     position.z + velocity.z * seconds};
}

static void move(wg_entity entity, size_t index, double seconds) {
    bool is_racer = wg_has_component(world, entity, WG_TRACK);
    bool turns = wg_has_tag(world, entity, "turns");
    if (!is_racer && !turns && !wg_has_tag(world, entity, "ball"))
        return;
    wg_motion motion;
    must(wg_get_motion(world, entity, &motion));
    wg_vec3 position = advanced(motion.position, weave((double)index, turns ? 2 : 12), seconds);
    if (is_racer) {
        wg_progress progress;
        must(wg_get_progress(world, entity, &progress, sizeof progress));
        position = advanced(position, progress.direction, 30 * seconds);
    }
    double half_turn = wg_sin(wg_time(world)) / 3;
    wg_quat yaw = {0, wg_sin(half_turn), 0, wg_cos(half_turn)};
    must(wg_move(world, entity, position, turns ? &yaw : NULL));
    if (is_racer && wg_frame(world) % 701 == 100 + 30 * index)
        must(wg_respawn(world, entity));
}

static void run_frame(void) {
    double seconds = 1.0 / (double)(55 + wg_frame(world) % 11);
    if (wg_backend_name(world)) {
        must(wg_step(world, seconds));
    } else {
        for (size_t i = 0; i < wg_entity_count(world); i++)
            move(wg_entity_at(world, i), i, seconds);
        must(wg_update(world, seconds));
    }
    for (wg_event event; wg_poll_event(world, &event, sizeof event);)
        print_event(&event);
    print_standings();
    if (wg_frame(world) % FRAMES_PER_REPORT == 0)
        print_state();
}

int main(int argc, char **argv) {
    if (argc != 5 && argc != 6)
        return 2;
    world = wg_world_create();
    must(wg_use_backend(world, strcmp(argv[2], "chipmunk") == 0 ? wg_chipmunk_backend()
                               : strcmp(argv[2], "ode") == 0    ? wg_ode_backend()
                                                                : NULL));
    for (wg_event_type type = 0; wg_event_name(type); type++)
        must(wg_enable_event(world, type, true));
    must(wg_load_file(world, argv[1], NULL));
    if (argc == 6)
        restore_from(argv[5]);
    must(wg_record(world, 5));
    for (long frames = strtol(argv[3], NULL, 10); frames > 0; frames--)
        run_frame();
    must(wg_save_file(world, argv[4]));
    must(wg_save_recording(world, "recording.wgr"));
    bool written = write_snapshot("snapshot");
    wg_world_destroy(world);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
