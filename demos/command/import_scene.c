#include "import_scene.h"

#include "output.h"

#include <string.h>
#include <waygate/internal/vec.h>

#define GRAVITY 9.81

enum {
    UNIT_DECIMALS = 6,
    POINTS_A_LINE = 2
};

/* Without trailing zeros, or a sign on zero. */
static void put_number(FILE *file, const char *before, double value, int decimals) {
    char text[64];
    int length = snprintf(text, sizeof text, "%.*f", decimals, value);
    while (text[length - 1] == '0')
        length--;
    text[length - (text[length - 1] == '.')] = '\0';
    fprintf(file, "%s%s", before, strcmp(text, "-0") == 0 ? "0" : text);
}

/* As the keys x, y and z, each with a prefix. */
static void put_keys(FILE *file, const char *prefix, wg_vec3 vector, int decimals) {
    const double values[] = {vector.x, vector.y, vector.z};
    for (int axis = 0; axis < 3; axis++) {
        fprintf(file, "%s\"%s%c\": ", axis ? ", " : "", prefix, "xyz"[axis]);
        put_number(file, "", values[axis], decimals);
    }
}

static void put_array(FILE *file, wg_vec3 vector, int decimals) {
    put_number(file, "[", vector.x, decimals);
    put_number(file, ", ", vector.y, decimals);
    put_number(file, ", ", vector.z, decimals);
    fputc(']', file);
}

/* Leaves the transform open. */
static void open_entity(FILE *file, const char *name, const char *tag, wg_vec3 position,
                        int decimals) {
    fprintf(file,
            ",\n    \"%s\": {\n      \"tags\": [\"%s\"],\n      \"components\": {\n"
            "        \"Transform6DOF\": { ",
            name, tag);
    put_keys(file, "", position, decimals);
}

static void put_racer(FILE *file, const imported *race, size_t place, int decimals) {
    char name[32];
    snprintf(name, sizeof name, "Racer_%zu", place + 1);
    wg_transform start = race->grid[place];
    open_entity(file, place ? name : "Player", place ? "racer" : "player", start.position,
                decimals);
    fputs(",\n          ", file);
    put_keys(file, "q", v3(start.rotation.x, start.rotation.y, start.rotation.z), UNIT_DECIMALS);
    put_number(file, ", \"qw\": ", start.rotation.w, UNIT_DECIMALS);
    fprintf(file, " },\n        \"WaypointTrack\": { \"laps\": %d }\n      }\n    }", race->laps);
}

static void put_gate(FILE *file, wg_world *world, wg_entity entity, int decimals) {
    wg_transform transform = wg_transform_default();
    wg_waypoint gate = wg_waypoint_default();
    wg_renderable look = wg_renderable_default();
    wg_get_transform(world, entity, &transform);
    wg_get_waypoint(world, entity, &gate);
    wg_get_renderable(world, entity, &look);
    open_entity(file, wg_entity_name(world, entity), "waypoint", transform.position, decimals);
    fputs(" },\n        \"Renderable\": { \"shape\": \"waypoint\", ", file);
    put_keys(file, "s", look.scale, decimals);
    fprintf(file, " },\n        \"Waypoint\": {\n          \"index\": %d, \"shape\": \"rect\"",
            (int)gate.index);
    put_number(file, ", \"width\": ", gate.width, decimals);
    put_number(file, ", \"height\": ", gate.height, decimals);
    fputs(",\n          ", file);
    put_keys(file, "f", gate.forward, UNIT_DECIMALS);
    fputs(", ", file);
    put_keys(file, "u", gate.up, UNIT_DECIMALS);
    fputs(",\n          \"via\": [", file);
    for (size_t i = 0; i < gate.via_count; i++) {
        fprintf(file, "%s%s", i ? "," : "", i % POINTS_A_LINE ? " " : "\n            ");
        put_array(file, gate.via[i], decimals);
    }
    fputs("\n          ]\n        }\n      }\n    }", file);
}

/* Enough for about a ten-millionth of the smallest gate, whatever the unit. */
static int decimals_for(wg_world *world) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < wg_entity_count(world); i++) {
        wg_waypoint gate = wg_waypoint_default();
        wg_get_waypoint(world, wg_entity_at(world, i), &gate);
        least = lesser(least, gate.height);
    }
    return (int)clamp(ceil(7 - log10(least)), 1, 30);
}

void print_imported(FILE *file, const imported *race) {
    int decimals = decimals_for(race->world);
    fputs("{\n  \"name\": ", file);
    print_json_string(file, race->name);
    fputs(",\n  \"physics\": { \"gravity\": ", file);
    put_array(file, v3_scale(race->up, -GRAVITY), UNIT_DECIMALS);
    fputs(" },\n  \"entities\": {\n    \"Race\": { \"components\": { \"WaypointRace\": {} } }",
          file);
    for (size_t place = 0; place < race->racers; place++)
        put_racer(file, race, place, decimals);
    for (size_t i = 0; i < wg_entity_count(race->world); i++)
        put_gate(file, race->world, wg_entity_at(race->world, i), decimals);
    fputs("\n  }\n}\n", file);
}
