/* A row for each type of event. */
#include <waygate/events.h>

enum {
    MOST_KEYS = 8
};

typedef struct event_type {
    const char *name;
    wg_event_key keys[MOST_KEYS];
} event_type;

#define KEY(name, type, member)                                                                    \
    { (name), WG_KEY_##type, offsetof(wg_event, member) }
#define GATE KEY("entityId", ENTITY, entity)
#define BALL KEY("ballId", ENTITY, ball)
#define RACER KEY("playerId", ENTITY, player)
#define TOTAL KEY("total", INTEGER, total)
#define AT_WAYPOINT                                                                                \
    GATE, RACER, KEY("index", INTEGER, index), TOTAL, KEY("x", NUMBER, position.x),                \
        KEY("y", NUMBER, position.y), KEY("z", NUMBER, position.z)

static const event_type types[] = {
    [WG_EVENT_PASSED] = {"pinballGate.passed", {GATE, BALL, KEY("crossed", BOOL, crossed)}},
    [WG_EVENT_REACHED] = {"wingman.waypoint.reached", {AT_WAYPOINT}},
    [WG_EVENT_MISSED] = {"wingman.waypoint.missed",
                         {AT_WAYPOINT, KEY("missedBy", NUMBER, missed_by)}},
    [WG_EVENT_LAP_COMPLETED] = {"wingman.lap.completed",
                                {RACER, KEY("lap", INTEGER, lap), KEY("lapTime", NUMBER, lap_time),
                                 KEY("clean", BOOL, clean)}},
    [WG_EVENT_TRACK_COMPLETED] = {"wingman.track.completed",
                                  {RACER, TOTAL, KEY("raceTime", NUMBER, race_time),
                                   KEY("penalty", NUMBER, penalty)}},
    [WG_EVENT_BLOCKED] = {"pinballGate.blocked", {GATE, BALL, KEY("speed", NUMBER, speed)}},
    [WG_EVENT_PLACE_CHANGED] = {"wingman.place.changed", {RACER, KEY("place", INTEGER, place)}},
    [WG_EVENT_WRONG_WAY_CHANGED] = {"wingman.wrongWay.changed",
                                    {RACER, KEY("wrongWay", BOOL, wrong_way)}},
    [WG_EVENT_FALSE_START] = {"wingman.race.falseStart", {RACER, KEY("penalty", NUMBER, penalty)}},
};

const char *wg_event_name(wg_event_type type) {
    return (size_t)type < sizeof types / sizeof *types ? types[type].name : NULL;
}

const wg_event_key *wg_event_key_at(wg_event_type type, size_t index) {
    bool exists = wg_event_name(type) && index < MOST_KEYS && types[type].keys[index].name;
    return exists ? &types[type].keys[index] : NULL;
}
