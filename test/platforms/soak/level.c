/* Draws a level, and what the game does in it. */
#include "random.h"
#include "shot.h"

#include <stdio.h>
#include <waygate/internal/vec.h>

static bool chance(shot *s, double odds) {
    return random_between(&s->random, 0, 1) < odds;
}

static double between(shot *s, double low, double high) {
    return random_between(&s->random, low, high);
}

wg_vec3 in_engine(const shot *s, double x, double z) {
    return v3(x * s->unit, 0, z * s->unit);
}

wg_motion motion_in_tiles(const shot *s, void *body) {
    wg_motion motion;
    s->host->get_motion(s->physics, body, &motion);
    motion.position = v3_scale(motion.position, 1 / s->unit);
    motion.velocity = v3_scale(motion.velocity, 1 / s->unit);
    return motion;
}

double height_of(const level_floor *floor, double x) {
    const wg_vec2 *joint = floor->joints;
    x = clamp(x - floor->origin.x, joint->x, joint[floor->tile_count].x);
    while (joint[1].x < x)
        joint++;
    return floor->origin.z + joint->z +
           (joint[1].z - joint->z) * (x - joint->x) / (joint[1].x - joint->x);
}

/* Its top runs from one point to the other. */
static host_part tile_def(const shot *s, host_part_kind kind, wg_vec3 *ends, double thickness) {
    wg_vec3 along = v3_sub(ends[1], ends[0]), way = v3_unit(along);
    wg_vec3 down = v3_scale(v3(way.z, 0, -way.x), thickness / 2);
    double angle = atan2(way.z, way.x);
    for (int i = 0; kind == HOST_CAPSULE && i < 2; i++)
        ends[i].z -= thickness / 2;
    return (host_part){.kind = kind,
                       .half_extent = v3(v3_length(along) / 2, 40 * s->unit, thickness / 2),
                       .offset = v3_add(v3_madd(ends[0], along, 0.5), down),
                       .rotation = {0, -sin(angle / 2), 0, cos(angle / 2)},
                       .radius = kind == HOST_CAPSULE ? thickness / 2 : 0,
                       .points = ends,
                       .point_count = 2,
                       .friction = 0.5};
}

static void *add_one_way(shot *s, void *body, host_part def) {
    void *part = s->host->add_part(s->physics, body, &def);
    s->failed |= s->host->one_way(s->world, part, v3(0, 0, 1)) != WG_OK;
    return part;
}

/* All the floors move together, so that none crushes a body against another. */
static void add_floor(shot *s, level_floor *floor, double height, wg_vec3 velocity) {
    static const host_part_kind kinds[] = {HOST_BOX, HOST_SEGMENT, HOST_CAPSULE, HOST_CHAIN};
    host_part_kind kind = kinds[s->host->planar ? random_below(&s->random, 4) : 0];
    host_body def = {.type = v3_is_zero(velocity) ? WG_STATIC : WG_KINEMATIC,
                     .motion = {.rotation = QUAT_IDENTITY, .velocity = velocity}};
    *floor = (level_floor){.body = s->host->add_body(s->physics, &def),
                           .tile_count = 3 + random_below(&s->random, MOST_TILES - 2),
                           .joints = {{between(s, -9, -2), height}}};
    double steepest = chance(s, 0.5) ? 0 : 0.5, thickness = between(s, 0.1, 0.4) * s->unit;
    floor->radius = kind == HOST_CAPSULE ? thickness / 2 / s->unit : 0;
    wg_vec3 points[MOST_TILES + 1] = {in_engine(s, floor->joints->x, height)};
    for (int i = 1; i <= floor->tile_count; i++) {
        wg_vec2 last = floor->joints[i - 1];
        double width = between(s, 0.5, 3), z = last.z + width * between(s, -steepest, steepest);
        floor->joints[i] = (wg_vec2){last.x + width, clamp(z, height - 0.6, height + 0.6)};
        points[i] = in_engine(s, floor->joints[i].x, floor->joints[i].z);
    }
    host_part chain = {
        .kind = kind, .points = points, .point_count = floor->tile_count + 1, .friction = 0.5};
    void *whole = kind == HOST_CHAIN ? add_one_way(s, floor->body, chain) : NULL;
    for (int i = 0; i < floor->tile_count; i++) {
        wg_vec3 ends[] = {points[i], points[i + 1]};
        floor->parts[i] =
            whole ? whole : add_one_way(s, floor->body, tile_def(s, kind, ends, thickness));
    }
    for (int i = 0; s->verbose && i <= floor->tile_count; i++)
        printf("%.2f,%.2f%s", floor->joints[i].x, floor->joints[i].z,
               i < floor->tile_count ? " " : "");
    if (s->verbose)
        printf(": kind %d, %.2f thick\n", kind, thickness / s->unit);
}

static bool lets_touch(void *data, void *first, void *second, wg_vec3 normal) {
    (void)normal;
    const shot *s = data;
    const void *ghost = s->actors[0].body;
    for (const level_floor *floor = s->floors; floor < s->floors + s->floor_count; floor++)
        if ((first == ghost && second == floor->body) || (second == ghost && first == floor->body))
            return false;
    return true;
}

void build_level(shot *s) {
    static const double rates[] = {30, 60, 60, 120};
    s->unit = s->host->largest_unit > 32 && chance(s, 0.3) ? 32 : 1;
    s->seconds = 1 / rates[random_below(&s->random, 4)];
    host_world def = {in_engine(s, 0, -GRAVITY), 0.4 * s->unit, chance(s, 0.3), false};
    s->physics = s->host->create(&def);
    s->world = wg_world_create();
    s->failed |= s->host->attach(s->physics, s->world) != WG_OK;
    if (chance(s, 0.3)) {
        s->host->set_contact_test(s->physics, s->world, lets_touch, s);
        s->actors[0].ghost = true;
    }
    wg_vec3 velocity =
        chance(s, 0.25) ? in_engine(s, between(s, -2, 2), between(s, -2, 2)) : V3_ZERO;
    s->floor_count = 1 + random_below(&s->random, MOST_FLOORS);
    if (s->verbose)
        printf("%g Hz, unit %g, floors at %.2f,%.2f\n", 1 / s->seconds, s->unit,
               velocity.x / s->unit, velocity.z / s->unit);
    double height = 0;
    for (int i = 0; i < s->floor_count; i++) {
        add_floor(s, &s->floors[i], height, velocity);
        height += between(s, 1.8, 4);
    }
}

static void give_shape(shot *s, actor *who) {
    wg_vec3 ends[] = {in_engine(s, 0, who->half.x - who->half.z),
                      in_engine(s, 0, who->half.z - who->half.x)};
    host_part def = {.kind = who->kind,
                     .half_extent = v3_scale(v3(who->half.x, who->half.x, who->half.z), s->unit),
                     .radius = who->kind == HOST_BOX ? 0 : who->half.x * s->unit,
                     .points = ends,
                     .point_count = 2,
                     .friction = chance(s, 0.5) ? 0 : 0.6,
                     .restitution = chance(s, 0.8) ? 0 : 0.5};
    who->part = s->host->add_part(s->physics, who->body, &def);
}

/* Anywhere, which may be astride a floor, or else standing on one. */
static wg_motion draw_place(shot *s, const actor *who) {
    const level_floor *floor = &s->floors[random_below(&s->random, s->floor_count)];
    double x = floor->origin.x + between(s, -6, 6);
    double z = height_of(floor, x) + (chance(s, 0.4) ? who->half.z : between(s, -3, 3));
    return (wg_motion){.position = in_engine(s, x, z), .rotation = QUAT_IDENTITY};
}

static void spawn(shot *s, actor *who) {
    static const host_part_kind kinds[] = {HOST_BOX, HOST_CAPSULE, HOST_BALL};
    who->kind = kinds[random_below(&s->random, 3)];
    who->half.x = between(s, 0.2, 0.5);
    who->half.z = who->half.x * (who->kind == HOST_BALL ? 1 : between(s, 1.1, 2.2));
    who->tumbles = chance(s, 0.4);
    double mass = between(s, 1, 10), arm = who->half.z * s->unit;
    host_body def = {.type = WG_DYNAMIC,
                     .motion = draw_place(s, who),
                     .mass = mass,
                     .inertia = who->tumbles ? mass * arm * arm / 2 : INFINITY};
    who->body = s->host->add_body(s->physics, &def);
    give_shape(s, who);
    forget(who);
}

static void launch(shot *s, actor *who) {
    double speed = chance(s, 0.8) ? 15 : lesser(100, s->host->max_travel / s->seconds / 2);
    s->host->set_velocity(s->physics, who->body,
                          in_engine(s, between(s, -8, 8), between(s, -speed, speed)));
    who->must_leave = -1;
}

/* About its centre, as when a hero stands up from a crouch. */
static void resize(shot *s, actor *who) {
    s->host->remove_part(s->physics, s->world, who->part);
    who->half.z = who->half.x * between(s, 1.1, 2.2);
    give_shape(s, who);
    for (int i = 0; i < MOST_FLOORS; i++)
        who->below[i] = false;
    who->must_leave = -1;
}

static const char *choose_and_act(shot *s, actor *who) {
    if (!who->body) {
        spawn(s, who);
        return "spawn";
    }
    const void *ground = s->host->standing_on(s->physics, s->world, who->body);
    int choice = random_below(&s->random, 10);
    if (choice == 0) {
        s->host->remove_body(s->physics, who->body);
        who->body = NULL;
        return "remove";
    }
    if (choice == 1) {
        wg_motion place = draw_place(s, who);
        wg_vec3 from = motion_in_tiles(s, who->body).position;
        s->host->set_motion(s->physics, who->body, &place);
        note_place(who, v3_length(v3_sub(motion_in_tiles(s, who->body).position, from)));
        return "place";
    }
    if (choice < 4 && ground && who->kind != HOST_BALL && !who->tumbles) {
        resize(s, who);
        return "resize";
    }
    if (choice < 7 && ground) {
        s->failed |= s->host->drop(s->world, who->body) != WG_OK;
        note_drop(s, who, ground);
        return "drop";
    }
    launch(s, who);
    return "launch";
}

void act(shot *s, actor *who) {
    if (!chance(s, (who->body ? 2.5 : 8) * s->seconds))
        return;
    const char *what = choose_and_act(s, who);
    if (s->verbose)
        printf("  %d: %s; kind %d, half %.2f,%.2f%s%s\n", (int)(who - s->actors), what, who->kind,
               who->half.x, who->half.z, who->tumbles ? ", tumbles" : "",
               who->ghost ? ", a ghost" : "");
}
