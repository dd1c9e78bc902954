/* The course, built by calls: a figure of eight that passes over itself, among rocks. */
#include "race.h"

const char *const ship_names[SHIPS] = {"You", "Vega", "Lyra", "Rigel"};

static const wg_vec3 centers[WAYPOINTS] = {
    {0, 5, 190},       {45, 25, 370},     {170, 50, 490},   {340, 55, 480},  {430, 45, 330},
    {370, 60, 160},    {190, 80, 70},     {-30, 85, 40},    {-240, 55, -10}, {-380, 10, -140},
    {-370, -30, -320}, {-210, -45, -390}, {-50, -25, -250}, {0, 0, -20},
};

/* Inside the western bend, and so small that it takes a steady hand. */
static const wg_vec3 shortcut_center = {-300, 10, -160};
enum {
    SHORTCUT_INDEX = 9,
    BOBBING_INDEX = 4,
};
#define BOB_HEIGHT 18.0
#define BOB_SECONDS 7.0

static vec3s center_of(int index) {
    return from_wg(centers[(index + WAYPOINTS) % WAYPOINTS]);
}

static wg_entity add_entity(wg_world *world, const char *name, vec3s position) {
    wg_entity entity = WG_NO_ENTITY;
    must(world, wg_entity_create(world, name, &entity));
    wg_transform transform = wg_transform_default();
    transform.position = to_wg(position);
    must(world, wg_set_transform(world, entity, &transform));
    return entity;
}

static void add_waypoint(wg_world *world, int index, bool shortcut) {
    char name[16] = "Shortcut";
    if (!shortcut)
        SDL_snprintf(name, sizeof name, "Gate_%d", index + 1);
    wg_entity entity =
        add_entity(world, name, shortcut ? from_wg(shortcut_center) : center_of(index));
    wg_waypoint waypoint = wg_waypoint_default();
    waypoint.index = index;
    waypoint.alternative = shortcut;
    waypoint.shape = index == WAYPOINTS - 1 ? WG_WAYPOINT_RECT : WG_WAYPOINT_RING;
    waypoint.radius = shortcut ? GATE_RADIUS / 2 : GATE_RADIUS;
    waypoint.forward =
        to_wg(glms_vec3_normalize(glms_vec3_sub(center_of(index + 1), center_of(index - 1))));
    must(world, wg_set_waypoint(world, entity, &waypoint));
    wg_renderable renderable = wg_renderable_default();
    renderable.shape = "waypoint";
    must(world, wg_set_renderable(world, entity, &renderable));
}

static void add_ship(wg_world *world, int index) {
    static const struct {
        wg_vec3 start;
        wg_color color;
        const char *autopilot;
    } grid[SHIPS] = {
        {{0, 0, 0}, {0.24, 0.84, 1}, NULL},
        {{-15, 3, 22}, {1, 0.28, 0.66}, "{\"maxSpeed\": 104, \"maxAcceleration\": 130}"},
        {{15, 3, 14}, {1, 0.58, 0.2}, "{\"maxSpeed\": 92, \"maxAcceleration\": 110}"},
        {{2, 9, 34}, {0.66, 0.5, 1}, "{\"maxSpeed\": 76, \"maxAcceleration\": 90}"},
    };
    wg_entity entity = add_entity(world, ship_names[index], from_wg(grid[index].start));
    must(world, wg_add_tag(world, entity, index == 0 ? "player" : "racer"));
    if (grid[index].autopilot)
        must(world, wg_set_json(world, entity, "Autopilot", NULL, grid[index].autopilot));

    wg_mesh mesh = wg_mesh_default();
    mesh.width = SHIP_SIZE.x;
    mesh.height = SHIP_SIZE.y;
    mesh.depth = SHIP_SIZE.z;
    mesh.color = grid[index].color;
    must(world, wg_set_mesh(world, entity, &mesh));
    wg_physics physics = wg_physics_default();
    physics.shape = WG_SHAPE_BOX;
    physics.friction = 0.1;
    must(world, wg_set_physics(world, entity, &physics));
    wg_track track = wg_track_default();
    track.laps = LAPS;
    must(world, wg_set_track(world, entity, &track));
}

static float distance_to_leg(vec3s point, vec3s from, vec3s to) {
    vec3s leg = glms_vec3_sub(to, from);
    vec3s offset = glms_vec3_sub(point, from);
    float along = glm_clamp_zo(glms_vec3_dot(offset, leg) / glms_vec3_norm2(leg));
    return glms_vec3_distance(offset, glms_vec3_scale(leg, along));
}

static float distance_to_course(vec3s point) {
    vec3s shortcut = from_wg(shortcut_center);
    float nearest = fminf(distance_to_leg(point, center_of(SHORTCUT_INDEX - 1), shortcut),
                          distance_to_leg(point, shortcut, center_of(SHORTCUT_INDEX + 1)));
    for (int i = 0; i < WAYPOINTS; i++)
        nearest = fminf(nearest, distance_to_leg(point, center_of(i), center_of(i + 1)));
    return nearest;
}

/* Near the course, but clear of it: the autopilot does not steer round things. */
static void add_rock(wg_world *world, int index, uint32_t *random) {
    float radius = 5 + 22 * powf(next_random(random), 2);
    vec3s position = center_of(index);
    while (distance_to_course(position) < radius + 2 * GATE_RADIUS || position.y < FLOOR_Y + radius)
        for (int axis = 0; axis < 3; axis++)
            position.raw[axis] = center_of(index).raw[axis] + 260 * (next_random(random) - 0.5F);

    char name[16];
    SDL_snprintf(name, sizeof name, "Rock_%d", index + 1);
    wg_entity entity = add_entity(world, name, position);
    wg_mesh mesh = wg_mesh_default();
    mesh.primitive = WG_PRIMITIVE_SPHERE;
    mesh.diameter = 2 * radius;
    mesh.color = (wg_color){0.62, 0.45, 0.66};
    must(world, wg_set_mesh(world, entity, &mesh));
    wg_physics physics = wg_physics_default();
    physics.motion_type = WG_STATIC;
    must(world, wg_set_physics(world, entity, &physics));
}

void course_build(wg_world *world) {
    uint32_t random = 7;
    for (int i = 0; i < SHIPS; i++)
        add_ship(world, i);
    for (int i = 0; i < WAYPOINTS; i++)
        add_waypoint(world, i, false);
    for (int i = 0; i < ROCKS; i++)
        add_rock(world, i, &random);
    add_waypoint(world, SHORTCUT_INDEX, true);

    wg_entity entity = WG_NO_ENTITY;
    must(world, wg_entity_create(world, "Rules", &entity));
    wg_race rules = wg_race_default();
    rules.countdown = COUNTDOWN_SECONDS;
    /* However wide a ship goes, the player should be told that it has missed. */
    rules.miss_range = 10;
    must(world, wg_set_race(world, entity, &rules));
}

void course_move(wg_world *world, double time) {
    wg_entity ring = wg_waypoint_at(world, BOBBING_INDEX);
    wg_vec3 center = centers[BOBBING_INDEX];
    center.y += BOB_HEIGHT * sin(2 * GLM_PI * time / BOB_SECONDS);
    if (ring != WG_NO_ENTITY) /* a quick save may have been edited */
        must(world, wg_move(world, ring, center, NULL));
}
