#include "track/state_tables.h"

#include "track/racer.h"
#include <float.h>

#define OWNER wg_run
#define SECONDS .min = 0, .max = DBL_MAX
#define INSIDE .min = WG_NO_WAYPOINT, .max = 1e9, .help = "A gate taken and not yet left, or -1"
#define ROTATION WG_COORDINATE, WG_LIVE, .help = "Rotation at the start, as a quaternion"

static const wg_field run_fields[] = {
    WG_FIELD("lap", INTEGER, lap, .min = 1, .max = 1e9, WG_LIVE, .help = "The lap being flown"),
    WG_FIELD("timedLap", INTEGER, timed_lap, WG_INDEX, .help = "The lap of the latest lap time"),
    WG_FIELD("beside", INTEGER, beside, .min = -1e9, .max = 1e9,
             .help = "Gates from its previous one to the one that it is nearest"),
    WG_FIELD("time", NUMBER, time, SECONDS, WG_LIVE, .help = "Running time"),
    WG_FIELD("lapStart", NUMBER, lap_start, SECONDS, WG_LIVE,
             .help = "Running time when this lap began"),
    WG_FIELD("missed", BOOL, missed, WG_LIVE, .help = "The active gate has been missed"),
    WG_FIELD("started", BOOL, started, WG_LIVE, .help = "A frame has run, so the start is fixed"),
    WG_FIELD("last", VEC3, last, WG_COORDINATE, WG_LIVE, .help = "Where the next sweep begins"),
    WG_FIELD("lag", NUMBER, lag, SECONDS, .help = "How long ago the racer was there"),
    WG_FIELD("placed", VEC3, placed, WG_COORDINATE, WG_LIVE, .help = "Where it was last placed"),
    WG_FIELD("origin", VEC3, origin, WG_COORDINATE, WG_LIVE, .help = "Where its run began"),
    WG_FIELD("start", VEC3, start, WG_COORDINATE, WG_LIVE, .help = "Where a reset puts it"),
    WG_FIELD("startQx", NUMBER, start_rotation.x, ROTATION),
    WG_FIELD("startQy", NUMBER, start_rotation.y, ROTATION),
    WG_FIELD("startQz", NUMBER, start_rotation.z, ROTATION),
    WG_FIELD("startQw", NUMBER, start_rotation.w, ROTATION),
    WG_FIELD("inside0", INTEGER, disarmed[0], INSIDE),
    WG_FIELD("inside1", INTEGER, disarmed[1], INSIDE),
    WG_FIELD("inside2", INTEGER, disarmed[2], INSIDE),
    WG_FIELD("inside3", INTEGER, disarmed[3], INSIDE),
};

const wg_table wg_run_table = {.name = "race",
                               .help = "A racer's state in a save",
                               .size = sizeof wg_fresh_run,
                               .defaults = &wg_fresh_run,
                               .fields = run_fields,
                               .field_count = sizeof run_fields / sizeof *run_fields};

#undef OWNER
#define OWNER wg_standing
#define ANY .min = -DBL_MAX, .max = DBL_MAX

static const wg_standing standing_defaults = {0};
static const wg_field standing_fields[] = {
    WG_FIELD("retired", BOOL, retired, .help = "It is out of the race"),
    WG_FIELD("flownIn", BOOL, flown_in, .help = "It has taken the finish for a flying start"),
    WG_FIELD("clockStart", NUMBER, clock_start, ANY, .help = "The race's clock at its own start"),
    WG_FIELD("penalty", NUMBER, penalty, SECONDS, .help = "For skipped gates and a false start"),
    WG_FIELD("falseStart", BOOL, false_start, .help = "It left its place in the countdown"),
    WG_FIELD("spoiled", BOOL, spoiled, .help = "This lap is not clean"),
    WG_FIELD("hasCrossed", BOOL, has_crossed, .help = "It has crossed the finish's plane"),
    WG_FIELD("crossed", NUMBER, crossed, ANY, .help = "When, on the race's clock"),
    WG_FIELD("crossedOff", NUMBER, crossed_off, SECONDS, .help = "How far from the finish"),
    WG_FIELD("lastChoice", INTEGER, last_choice, WG_INDEX, .help = "The alternative last taken"),
    WG_FIELD("hasTaken", BOOL, has_taken, .help = "takenAt is set"),
    WG_FIELD("takenAt", VEC3, taken_at, WG_COORDINATE, .help = "Where it took its last gate"),
    WG_FIELD("skipped", INTEGER, skipped, WG_INDEX, .help = "Gates since then"),
    WG_FIELD("located", BOOL, located, .help = "Its place on the route is known"),
    WG_FIELD("distance", NUMBER, distance, ANY, .help = "Along the track"),
    WG_FIELD("arrived", NUMBER, arrived, ANY, .help = "At that distance, on the race's clock"),
    WG_FIELD("legsBack", INTEGER, cursor.legs_back, WG_INDEX, .help = "From the active gate's leg"),
    WG_FIELD("origin", INTEGER, cursor.origin, WG_INDEX, .help = "The alternative it comes from"),
    WG_FIELD("choice", INTEGER, cursor.choice, WG_INDEX, .help = "The alternative it heads for"),
    WG_FIELD("along", NUMBER, cursor.along, .min = -1e20, .max = 1e20, .help = "Its leg"),
    WG_FIELD("forkFraction", NUMBER, cursor.fork_fraction, .min = 0, .max = 1,
             .help = "Where on its branch it came from another"),
    WG_FIELD("forkShare", NUMBER, cursor.fork_share, .min = 0, .max = 1,
             .help = "How much of the leg it had done there"),
    WG_FIELD("against", NUMBER, against, SECONDS, .help = "Time going against the route"),
    WG_FIELD("still", NUMBER, still, SECONDS, .help = "Time not moving"),
    WG_FIELD("toldPlace", INTEGER, told_place, WG_INDEX, .help = "By the latest event"),
    WG_FIELD("toldWrongWay", BOOL, told_wrong_way, .help = "By the latest event"),
};

const wg_table wg_standing_table = {
    .name = "standing", .help = "What a race adds to a racer's state", WG_TABLE_OF(standing)};

#undef OWNER
#define OWNER wg_race_state

static const wg_race_state state_defaults = {0};
static const wg_field state_fields[] = {
    WG_FIELD("begun", BOOL, begun, .help = "A frame has run"),
    WG_FIELD("clock", NUMBER, clock, .min = -1e20, .max = 1e20, .help = "Seconds from the start"),
    WG_FIELD("won", BOOL, is_won, .help = "A racer has finished"),
    WG_FIELD("firstFinish", NUMBER, first_finish, ANY, .help = "When, on that clock"),
    WG_FIELD("editedFrom", INTEGER, edited_from, WG_INDEX,
             .help = "The lowest index written since the last frame"),
    WG_FIELD("editedTo", INTEGER, edited_to, .min = 0, .max = 1e9 + 1,
             .help = "The one after the highest"),
};

const wg_table wg_race_state_table = {
    .name = "raceClock", .help = "A race's state in a save", WG_TABLE_OF(state)};
