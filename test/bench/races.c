/* What a race costs. */
#include "allocations.h"
#include "bench.h"

#include <malloc.h>
#include <math.h>
#include <ode/ode.h>
#include <stdio.h>
#include <stdlib.h>
#include <waygate/ode.h>

enum {
    SHIPS = 100,
    RECORDED_RACERS = 16,
    FRAMES = 64
};
static const wg_vec3 ship_size = {2, 1, 4};
static const wg_vec3 thrust = {0, 0, 0.5};
static const wg_vec3 twist = {0.01, 0.02, 0};

static wg_vec3 grid_place(int ship, int count) {
    int columns = (int)ceil(sqrt(count));
    int row = ship / columns;
    return (wg_vec3){10.0 * (ship % columns), 10.0 * row, 0};
}

static void place(wg_world *world, wg_entity entity, wg_vec3 position) {
    wg_transform transform = wg_transform_default();
    transform.position = position;
    must(world, wg_set_transform(world, entity, &transform));
}

/* Ships fly side by side down a straight track, whose gates are wide enough for them all. */
static wg_world *race_of(const wg_backend *backend, int ships, int gates) {
    wg_world *world = make_world(backend);
    for (int i = 0; i < ships; i++) {
        wg_entity ship = make_entity(world, i ? "racer" : "player");
        place(world, ship, grid_place(i, ships));
        wg_track track = wg_track_default();
        must(world, wg_set_track(world, ship, &track));
        if (!backend)
            continue;
        wg_mesh mesh = wg_mesh_default();
        mesh.width = ship_size.x, mesh.height = ship_size.y, mesh.depth = ship_size.z;
        must(world, wg_set_mesh(world, ship, &mesh));
        wg_physics physics = wg_physics_default();
        physics.shape = WG_SHAPE_BOX;
        physics.velocity.z = 50;
        must(world, wg_set_physics(world, ship, &physics));
    }
    for (int i = 0; i < gates; i++) {
        wg_entity gate = make_entity(world, "waypoint");
        place(world, gate, (wg_vec3){0, 0, 600 + 200.0 * i});
        wg_waypoint waypoint = wg_waypoint_default();
        waypoint.index = i;
        waypoint.radius = 500;
        must(world, wg_set_waypoint(world, gate, &waypoint));
        wg_renderable renderable = wg_renderable_default();
        renderable.shape = "waypoint";
        must(world, wg_set_renderable(world, gate, &renderable));
    }
    must(world, wg_check(world));
    return world;
}

static void fly(wg_world *world) {
    size_t ships = wg_entity_count(world) - 20;
    for (int frame = 0; frame < FRAMES; frame++) {
        for (size_t i = 0; i < ships; i++) {
            wg_entity ship = wg_entity_at(world, i);
            must(world, wg_apply_force(world, ship, thrust));
            must(world, wg_apply_torque(world, ship, twist));
        }
        run_frame(world);
    }
}

typedef struct bare_race {
    dWorldID world;
    dSpaceID space;
    dBodyID ships[SHIPS];
} bare_race;

static void start_bare_race(bare_race *race) {
    race->world = dWorldCreate();
    race->space = dHashSpaceCreate(NULL);
    for (int i = 0; i < SHIPS; i++) {
        dBodyID body = race->ships[i] = dBodyCreate(race->world);
        dMass mass;
        dMassSetBoxTotal(&mass, 1, ship_size.x, ship_size.y, ship_size.z);
        dBodySetMass(body, &mass);
        dBodySetPosition(body, grid_place(i, SHIPS).x, grid_place(i, SHIPS).y, 0);
        dBodySetLinearVel(body, 0, 0, 50);
        dGeomSetBody(dCreateBox(race->space, ship_size.x, ship_size.y, ship_size.z), body);
    }
}

static void narrow_phase(void *data, dGeomID a, dGeomID b) {
    (void)data;
    dContactGeom point;
    dCollide(a, b, 1, &point, sizeof point);
}

static double fly_bare(const bare_race *race, bool collide) {
    double start = cpu_time();
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int i = 0; i < SHIPS; i++) {
            dBodyAddForce(race->ships[i], thrust.x, thrust.y, thrust.z);
            dBodyAddTorque(race->ships[i], twist.x, twist.y, twist.z);
        }
        if (collide)
            dSpaceCollide(race->space, NULL, narrow_phase);
        dWorldQuickStep(race->world, FRAME);
    }
    return cpu_time() - start;
}

void bench_ships(void) {
    wg_world *world = race_of(wg_ode_backend(), SHIPS, 20);
    bare_race bare;
    start_bare_race(&bare);
    fly(world);
    long before = allocations;
    double with_collision[ROUNDS];
    double without[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_time();
        fly(world);
        double ours = cpu_time() - start;
        with_collision[round] = ours / fly_bare(&bare, true);
        without[round] = ours / fly_bare(&bare, false);
    }
    report("100 ODE ships on a track, over a bare collide and step", median(with_collision, ROUNDS),
           "x", AT_MOST, 1.3);
    printf("  and %.2fx over a bare step that looks for no collisions\n", median(without, ROUNDS));
    report("Allocations by waygate in those frames", (double)(allocations - before), "", AT_MOST,
           0);
    dSpaceDestroy(bare.space);
    dWorldDestroy(bare.world);
    wg_world_destroy(world);

    report(
        "Cost per racer, 1,000 over 100",
        time_ratio(fly, race_of(wg_ode_backend(), 1000, 20), race_of(wg_ode_backend(), 100, 20)) /
            10,
        "x", AT_MOST, 1.5);
}

/* Over all the rounds the ship takes the first nine gates. */
static void move_ship(wg_world *world) {
    wg_entity ship = wg_entity_at(world, 0);
    for (int frame = 0; frame < 20000; frame++) {
        wg_vec3 position = {0, 0, (double)wg_frame(world) * 1800 / (20000 * ROUNDS)};
        must(world, wg_move(world, ship, position, NULL));
        run_frame(world);
    }
}

static void add_race(wg_world *world) {
    wg_race race = wg_race_default();
    must(world, wg_set_race(world, make_entity(world, "race"), &race));
}

/* Each racer reads what a HUD shows. They overtake each other all the time. */
static void race_frames(wg_world *world, int racers, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        double z = (double)wg_frame(world) * 1800 / (frames * ROUNDS);
        for (int i = 0; i < racers; i++) {
            wg_vec3 position = {3, 1, z + 20 * sin(z / 50 + i)};
            must(world, wg_move(world, wg_entity_at(world, (size_t)i), position, NULL));
        }
        run_frame(world);
        for (int i = 0; i < racers; i++) {
            wg_entity racer = wg_entity_at(world, (size_t)i);
            wg_progress progress;
            int32_t place;
            must(world, wg_get_progress(world, racer, &progress, sizeof progress));
            must(world, wg_get_place(world, racer, &place));
        }
    }
}

static void race_two(wg_world *world) {
    race_frames(world, 2, 2000);
}

static void race_all(wg_world *world) {
    size_t racers = 0;
    must(world, wg_get_standings(world, NULL, 0, &racers));
    race_frames(world, (int)racers, 20);
}

static wg_world *field_of(int racers, int gates, bool is_race) {
    wg_world *world = race_of(NULL, racers, gates);
    if (is_race)
        add_race(world);
    run_frame(world);
    return world;
}

/* One gate, with a winding route that has this many points over this length. */
static wg_world *route_of(size_t points, double length) {
    wg_world *world = race_of(NULL, 2, 1);
    wg_entity gate = wg_waypoint_at(world, 0);
    wg_vec3 *via = malloc(points * sizeof *via);
    if (!via)
        abort();
    for (size_t i = 0; i < points; i++) {
        double z = length * (double)i / (double)points;
        via[i] = (wg_vec3){5 * sin(z / 60), 0, z};
    }
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.radius = 10;
    waypoint.via = via;
    waypoint.via_count = points;
    must(world, wg_set_waypoint(world, gate, &waypoint));
    must(world, wg_teleport(world, gate, (wg_vec3){0, 0, length}, NULL));
    free(via);
    add_race(world);
    run_frame(world);
    return world;
}

static void bench_race(void) {
    report("A racer's frame with distance, gap and place, 100,000 gates over 100",
           time_ratio(race_two, field_of(2, 100000, true), field_of(2, 100, true)), "x", AT_MOST,
           1.3);
    report("The same, 100,000 route points over 100, on a longer route",
           time_ratio(race_two, route_of(100000, 2e6), route_of(100, 2000)), "x", AT_MOST, 1.3);
    report("The same, on a denser route",
           time_ratio(race_two, route_of(100000, 2000), route_of(100, 2000)), "x", AT_MOST, 1.3);
    report("Cost per racer that reads its place, 1,000 over 100, in a race",
           time_ratio(race_all, field_of(1000, 20, true), field_of(100, 20, true)) / 10, "x",
           AT_MOST, 2);
    report("The same, on a plain track",
           time_ratio(race_all, field_of(1000, 20, false), field_of(100, 20, false)) / 10, "x",
           AT_MOST, 2);

    wg_world *world = field_of(100, 20, true);
    long before = allocations;
    double start = cpu_time();
    for (int round = 0; round < ROUNDS; round++)
        race_all(world);
    double each = (cpu_time() - start) / (ROUNDS * 20 * 100);
    report("Allocations by waygate in a race's frames", (double)(allocations - before), "", AT_MOST,
           0);
    printf("  and a racer's frame takes %.2f microseconds\n", each * 1e6);
    wg_world_destroy(world);
}

/* An autopilot's loop: each racer reads where it stands, and then moves. */
static void read_and_move(wg_world *world) {
    size_t racers = 0;
    must(world, wg_get_standings(world, NULL, 0, &racers));
    for (size_t i = 0; i < racers; i++) {
        wg_entity racer = wg_entity_at(world, i);
        wg_progress progress;
        wg_motion now;
        must(world, wg_get_progress(world, racer, &progress, sizeof progress));
        must(world, wg_get_motion(world, racer, &now));
        now.position.z += 1;
        must(world, wg_move(world, racer, now.position, NULL));
    }
    run_frame(world);
}

/* All of them go through the first gate in one lane, so each must queue behind the others. */
static void respawn_field(wg_world *world) {
    size_t racers = 0;
    must(world, wg_get_standings(world, NULL, 0, &racers));
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < racers; i++)
            must(world,
                 wg_move(world, wg_entity_at(world, i), (wg_vec3){0, 0, 200.0 * pass}, NULL));
        run_frame(world);
    }
    for (size_t i = 0; i < racers; i++)
        must(world, wg_respawn(world, wg_entity_at(world, i)));
}

static wg_world *endless_road(int gates) {
    wg_world *world = field_of(1, gates, true);
    wg_track track = wg_track_default();
    track.endless = true;
    must(world, wg_set_track(world, wg_entity_at(world, 0), &track));
    return world;
}

/* In each frame the racer takes a gate. That gate is removed, and another is added at the end. */
static void stream_road(wg_world *world) {
    wg_entity racer = wg_entity_at(world, 0);
    int32_t gates = (int32_t)wg_entity_count(world) - 2;
    for (int frame = 0; frame < 200; frame++) {
        wg_progress progress;
        wg_waypoint waypoint;
        must(world, wg_get_progress(world, racer, &progress, sizeof progress));
        must(world, wg_get_waypoint(world, progress.gate, &waypoint));
        must(world, wg_move(world, racer, (wg_vec3){0, 0, 150 + 200.0 * waypoint.index}, NULL));
        run_frame(world);
        must(world, wg_entity_remove(world, progress.gate));
        waypoint.index += gates;
        waypoint.reached = false;
        wg_entity gate = make_entity(world, "waypoint");
        place(world, gate, (wg_vec3){0, 0, 600 + 200.0 * waypoint.index});
        must(world, wg_set_waypoint(world, gate, &waypoint));
    }
}

static void bench_between_frames(void) {
    report("Cost per racer that is read and then moved, 2,000 over 200",
           time_ratio(read_and_move, field_of(2000, 20, true), field_of(200, 20, true)) / 10, "x",
           AT_MOST, 2);
    report("Cost per racer of respawning the field, 2,000 over 200",
           time_ratio(respawn_field, field_of(2000, 20, true), field_of(200, 20, true)) / 10, "x",
           AT_MOST, 2);
    report("A gate in and out of an endless race, and its frame, 10,000 gates over 100",
           time_ratio(stream_road, endless_road(10000), endless_road(100)), "x", AT_MOST, 2);
}

void bench_track(void) {
    bench_race();
    bench_between_frames();
    report("Track update, 100,000 gates over 10",
           time_ratio(move_ship, race_of(NULL, 1, 100000), race_of(NULL, 1, 10)), "x", AT_MOST,
           1.2);
}

void bench_snapshot(void) {
    static unsigned char buffer[1 << 16];
    wg_world *world = race_of(wg_ode_backend(), 8, 20);
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = cpu_time();
        fly(world);
        double middle = cpu_time();
        for (int frame = 0; frame < FRAMES; frame++) {
            must(world, wg_snapshot(world, buffer, sizeof buffer, NULL));
            must(world, wg_restore(world, buffer, sizeof buffer));
        }
        ratios[round] = (cpu_time() - middle) / (middle - start);
    }
    report("Snapshot and restore of an 8-ship race, over its frame", median(ratios, ROUNDS), "x",
           AT_MOST, 1);
    wg_world_destroy(world);
}

/* Seconds spent in wg_update alone, over ten seconds of a race with overtaking. */
static double time_updates(wg_world *world) {
    static wg_vec3 places[600][RECORDED_RACERS];
    for (int frame = 0; frame < 600; frame++) {
        double z = (double)(wg_frame(world) + (uint64_t)frame) / 2;
        for (int i = 0; i < RECORDED_RACERS; i++)
            places[frame][i] = (wg_vec3){3, 1, z + 20 * sin(z / 50 + i)};
    }
    double spent = 0;
    for (int frame = 0; frame < 600; frame++) {
        for (size_t i = 0; i < RECORDED_RACERS; i++)
            must(world, wg_move(world, wg_entity_at(world, i), places[frame][i], NULL));
        double start = wall_time();
        run_frame(world);
        spent += wall_time() - start;
    }
    return spent;
}

static void bench_recorded(const char *measure, bool is_race) {
    wg_world *plain = field_of(RECORDED_RACERS, 50, is_race);
    wg_world *recorded = field_of(RECORDED_RACERS, 50, is_race);
    must(recorded, wg_record(recorded, 60));
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        ratios[round] = time_updates(recorded) / time_updates(plain);
    report(measure, median(ratios, ROUNDS), "x", AT_MOST, 1.25);
    void *bytes;
    size_t size;
    must(recorded, wg_save_recording_memory(recorded, &bytes, &size));
    report("  A minute of that, saved", (double)size / 1e6, " MB", AT_MOST, 2);
    wg_free(bytes);
    wg_world_destroy(plain);
    wg_world_destroy(recorded);
}

void bench_recording(void) {
    bench_recorded("wg_update of a 16-ship race, recorded over not", true);
    bench_recorded("The same without a WaypointRace", false);
}

static double heap_in_use(void) {
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

void bench_memory(void) {
    wg_world *source = race_of(NULL, 1, 100000);
    char *text;
    size_t length;
    must(source, wg_save_memory(source, &text, &length));
    wg_world_destroy(source);

    double before = heap_in_use();
    wg_world *world = wg_world_create(); /* the counting allocator pads its blocks */
    must(world, wg_load_memory(world, text, length, NULL));
    report("Memory per waypoint gate, after loading 100,000", (heap_in_use() - before) / 100000,
           " bytes", AT_MOST, 512);
    wg_world_destroy(world);
    wg_free(text);
}
