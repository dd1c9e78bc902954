/* The Autopilot component as JSON. waygate keeps its text, and the game gives it a meaning. */
#include "autopilot.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum {
    LIMIT_COUNT = 3,
    KEY_COUNT = 4,
    TEXT_SIZE = 512
};
static const char *const key_names[KEY_COUNT] = {"maxSpeed", "maxAcceleration", "maxTurnRate",
                                                 "takes"};

typedef struct reading {
    wg_world *world;
    autopilot_warn *warn;
    void *user;
    char path[TEXT_SIZE];
} reading;

autopilot autopilot_default(void) {
    return (autopilot){.max_speed = 200, .max_acceleration = 300, .max_turn_rate = 3};
}

static void doubt(const reading *read, wg_warning_code code, const char *message) {
    if (read->warn)
        read->warn(read->user, &(wg_warning){.code = code, .path = read->path, .message = message});
}

static wg_status refuse(const reading *read, const char *expected, const char *found) {
    char message[2 * TEXT_SIZE];
    snprintf(message, sizeof message, "%s: expected %s, found %.60s", read->path, expected, found);
    return wg_report(read->world, WG_ERROR_INVALID, message);
}

/* Ignores letter case and surrounding spaces. KEY_COUNT for an unknown key. */
static int find_key(const char *key) {
    while (isspace((unsigned char)*key))
        key++;
    size_t length = strlen(key);
    while (length && isspace((unsigned char)key[length - 1]))
        length--;
    int limit = 0;
    while (limit < KEY_COUNT &&
           (strlen(key_names[limit]) != length || strncasecmp(key, key_names[limit], length) != 0))
        limit++;
    return limit;
}

static json_t *parse(const char *text) {
    return json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
}

static wg_status read_limit(const reading *read, const json_t *value, double *limit) {
    if (json_is_null(value))
        return WG_OK;
    json_t *unquoted = json_is_string(value) ? parse(json_string_value(value)) : NULL;
    double number = json_number_value(unquoted ? unquoted : value);
    json_decref(unquoted);
    if (number <= 0 || number > WG_MAX_COORDINATE) {
        char found[TEXT_SIZE] = "";
        json_dumpb(value, found, sizeof found - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        return refuse(read, "a number above 0 and at most 1e9", found);
    }
    if (json_is_string(value))
        doubt(read, WG_WARNING_QUOTED, "a number in quotes; remove them");
    *limit = number;
    return WG_OK;
}

static wg_status read_gate(const reading *read, const json_t *value, wg_entity *gate) {
    const char *id = json_string_value(value);
    *gate = id ? wg_entity_find(read->world, id) : WG_NO_ENTITY;
    if (json_is_null(value) || wg_has_component(read->world, *gate, WG_WAYPOINT))
        return WG_OK;
    return refuse(read, "the id of a Waypoint", id ? id : "no string");
}

static wg_status read_keys(reading *read, json_t *component, autopilot *pilot) {
    double *limits[LIMIT_COUNT] = {&pilot->max_speed, &pilot->max_acceleration,
                                   &pilot->max_turn_rate};
    bool seen[KEY_COUNT] = {false};
    size_t stem = strlen(read->path);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(component, key, value) {
        snprintf(read->path + stem, sizeof read->path - stem, ".%s", key);
        int limit = find_key(key);
        if (limit == KEY_COUNT) {
            doubt(read, WG_WARNING_UNKNOWN_NAME,
                  "ignored; the keys are maxSpeed, maxAcceleration, maxTurnRate and takes");
            continue;
        }
        if (seen[limit])
            return refuse(read, "each key once", "a duplicate");
        seen[limit] = true;
        if (strcmp(key, key_names[limit]) != 0)
            doubt(read, WG_WARNING_SPELLING,
                  "write it as maxSpeed, maxAcceleration, maxTurnRate or takes");
        wg_status status = limit < LIMIT_COUNT ? read_limit(read, value, limits[limit])
                                               : read_gate(read, value, &pilot->takes);
        if (status != WG_OK)
            return status;
    }
    return WG_OK;
}

wg_status autopilot_check(wg_world *world, wg_entity ship, autopilot *pilot, autopilot_warn *warn,
                          void *user) {
    /* Looking up a game's component is exact, so try the likely letter cases. */
    static const char *const names[] = {"Autopilot", "AutoPilot", "autoPilot", "autopilot",
                                        "AUTOPILOT"};
    const char *text = NULL;
    wg_status status = WG_ERROR_NOT_FOUND;
    size_t tried = 0;
    while (status == WG_ERROR_NOT_FOUND && tried < sizeof names / sizeof *names)
        status = wg_get_json(world, ship, names[tried++], NULL, &text);
    if (status != WG_OK)
        return status;
    reading read = {.world = world, .warn = warn, .user = user};
    snprintf(read.path, sizeof read.path, "%.200s.%s", wg_entity_name(world, ship),
             names[tried - 1]);
    if (tried > 1)
        doubt(&read, WG_WARNING_SPELLING, "write it as Autopilot");
    *pilot = autopilot_default();
    json_t *component = parse(text);
    if (json_is_object(component))
        status = read_keys(&read, component, pilot);
    else if (!json_is_null(component))
        status = refuse(&read, "an object", text);
    json_decref(component);
    return status;
}

bool has_race(const wg_world *world) {
    bool found = false;
    for (size_t i = 0; i < wg_entity_count(world) && !found; i++)
        found = wg_has_component(world, wg_entity_at(world, i), WG_RACE);
    return found;
}

wg_status autopilot_read(wg_world *world, wg_entity ship, autopilot *pilot) {
    return autopilot_check(world, ship, pilot, NULL, NULL);
}
