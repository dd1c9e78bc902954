/* The track system's state. A racer's track component holds its active waypoint, and the waypoint
 * components hold the player's latches; everything else is here. */
#ifndef WG_TRACK_COURSE_H
#define WG_TRACK_COURSE_H

#include "body/bodies.h"
#include "track/index.h"

enum {
    WG_DISARMED_SLOTS = 4,
    WG_MOST_UNRANKED = 8,
    WG_ENDLESS_LAP = INT32_MAX, /* more waypoints than there are indices */
};

/* What every track needs of a racer. Times are running times, so the clock can be set freely. */
typedef struct wg_run {
    wg_vec3 last;   /* where the next sweep begins */
    wg_vec3 placed; /* where it was last placed */
    wg_vec3 origin; /* where its run began, or began again */
    wg_vec3 start;
    wg_quat start_rotation;
    double time;
    double lap_start;
    double best_lap;
    double lag; /* how long before the next frame the racer was at `last` */
    int32_t lap;
    int32_t timed_lap; /* the lap of the latest lap time */
    int32_t beside;    /* on a loop, how many waypoints on from its previous one it is nearest */
    int32_t disarmed[WG_DISARMED_SLOTS]; /* indices taken and not yet left, or WG_NO_WAYPOINT */
    bool missed;  /* the active waypoint; the player goes by the waypoints' latches */
    bool started; /* a frame has run, so placing no longer moves the start */
} wg_run;

/* A place on the route. A choice is one of an index's waypoints: 0, or an alternative from 1. */
typedef struct wg_cursor {
    int32_t legs_back;      /* from the leg that leads to the active waypoint */
    int32_t origin, choice; /* the choices that this leg leads from and to */
    double along;           /* it is negative before the route, and too long past the waypoint */

    /* Branches differ in length. At this fraction of its own, it had done this share of the leg. */
    double fork_fraction, fork_share;
} wg_cursor;

/* What a race adds to a run. It starts as zero. */
typedef struct wg_standing {
    wg_cursor cursor;
    double distance;
    double arrived;     /* the race's clock when that last changed */
    wg_vec3 taken_at;   /* where it took its last waypoint, if `has_taken` */
    double clock_start; /* the race's clock when its own started */
    double penalty;
    double against, still; /* seconds of going against the route, and of not moving */
    double crossed;        /* the clock when it crossed the finish's plane, if `has_crossed` */
    double crossed_off;    /* how far from the finish's centre */
    int32_t last_choice;   /* of the index before the active one */
    int32_t skipped;       /* waypoints since the last that it took */
    int32_t told_place;    /* by the latest event */
    bool told_wrong_way;
    bool located; /* the cursor and the distance are where the racer is */
    bool has_taken;
    bool has_crossed; /* since it last came by a waypoint */
    bool spoiled;     /* this lap is not clean */
    bool false_start;
    bool flown_in; /* it has taken the finish, for a flying start */
    bool retired;
} wg_standing;

/* One frame of one racer's path. */
typedef struct wg_frame_path {
    wg_vec3 from, to;
    double time_from, time_to;   /* the world's */
    double clock_from, clock_to; /* the race's, or without one the racer's own */
    double judged;               /* the fraction that lies before the latest waypoint passed */
    int32_t passed;
} wg_frame_path;

typedef enum wg_entry {
    WG_ENTRY_NONE, /* it lacks a tag or a transform */
    WG_ENTRY_PLAYER,
    WG_ENTRY_RIVAL,
} wg_entry;

/* A racer's place in the crowd's grid. */
typedef struct wg_crowd_link {
    uint64_t cell;
    const wg_node *previous, *next;
} wg_crowd_link;

/* A cache of the leg that a racer is on, for telling quickly that nothing happens in a frame. */
typedef struct wg_clear_way {
    uint64_t revision;
    bool is_simple; /* it leads to one waypoint, which stands still */
    wg_vec3 center, middle;
    wg_vec3 forward;
    double radius_squared; /* of a sphere; 0 for a flat waypoint */
    double reach_squared;  /* of the ball round the middle */
} wg_clear_way;

typedef struct wg_stretch wg_stretch;
typedef struct wg_history wg_history;

struct wg_racer {
    wg_run run;
    wg_entry entry;
    int32_t place;    /* while the course is `ranked` */
    uint64_t settled; /* the revision at which `disarmed` last agreed with `last`, or 0 */
    bool owes_path;   /* `path` has not been judged to its end */

    /* The running times of the latest waypoints, ending with the one before the active waypoint. */
    WG_LIST(double) splits;

    /* The latest laps' seconds, with a minus sign for a lap that was not clean. */
    WG_LIST(double) lap_times;
    wg_standing standing;
    wg_stretch *stretch; /* these two are there in a race that is prepared */
    wg_history *history;
    wg_frame_path path;
    wg_crowd_link in_crowd;
    wg_clear_way way;
};

/* A racer's claim to a place in the standings, weightiest first. */
typedef struct wg_rank {
    const wg_node *node;
    bool is_out;
    int64_t half_laps;
    double finish; /* infinite until it finishes */
    double track_distance;
    int64_t waypoints_taken;
    double arrived; /* at that distance */
    double waypoint_distance;
} wg_rank;

/* Where a waypoint that may have moved was when the frame began. */
typedef struct wg_moving_waypoint {
    wg_node *node;
    wg_pose last;
} wg_moving_waypoint;

/* What a race remembers for all its racers. */
typedef struct wg_race_state {
    double clock;        /* from the start, so negative in the countdown */
    double first_finish; /* on that clock, if `is_won` */
    bool begun;          /* a frame has run */
    bool is_won;

    /* The indices that were written since the last frame, from the first up to the second. Until
     * the next, their lengths follow a move. */
    int32_t edited_from, edited_to;
} wg_race_state;

/* A run of indices whose waypoints have been removed from an endless track. */
typedef struct wg_removed {
    double first, last;      /* doubles, so that the list can be stored as numbers */
    wg_vec3 center, heading; /* of the route at the last */
    double length;           /* of all its legs */
} wg_removed;

enum {
    WG_REMOVED_NUMBERS = sizeof(wg_removed) / sizeof(double)
};

/* Where the racers are, as a hash grid. */
typedef struct wg_crowd {
    wg_map cells;
    double radius;        /* of the largest racer; 0 if the grid must be filled again */
    const wg_node *moved; /* its cell may be out of date */
} wg_crowd;

typedef struct wg_course {
    wg_context *context;
    wg_store *store;
    wg_bodies *bodies;

    wg_node *race; /* the entity with the WaypointRace, or NULL */
    wg_race_state state;
    wg_index index;
    uint64_t layout;             /* the sum of a hash for each waypoint */
    WG_LIST(wg_removed) removed; /* by rising index */
    WG_LIST(wg_moving_waypoint) moving;
    uint64_t revision; /* rises whenever the route may have moved */
    bool owes_paths;   /* memory ran out before the last frame was judged to its end */
    bool loading;      /* so an alternative may come before its index's own waypoint */

    /* Derived by wg_course_prepare. Until then they may point to removed nodes. */
    int32_t unbroken;          /* how many indices there are before the first that is missing */
    int32_t circuit;           /* how many make a lap that comes round again; 0 if none does */
    bool endless;              /* for any racer */
    WG_LIST(wg_node *) racers; /* all with a track and a pose, entered or not */
    wg_node *player;           /* NULL unless it can race */
    wg_crowd crowd;

    WG_LIST(wg_rank) ranks; /* the standings, while `ranked` */
    bool ranked;
    const wg_node *unranked[WG_MOST_UNRANKED]; /* those whose place in them is out of date */
    size_t unranked_count;
} wg_course;

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `number`
#define WG_EACH_INDEX(number, course)                                                              \
    for (int32_t number = wg_next_index(course, 0); number != WG_NO_WAYPOINT;                      \
         number = wg_next_index(course, number + 1))
// NOLINTEND(bugprone-macro-parentheses)

static inline wg_track *track_of(const wg_node *node) {
    return node->components[WG_TRACK];
}

/* A track that is no race has rules under which nothing is counted down, skipped or cut off. */
static inline const wg_race *rules_of(const wg_course *course) {
    static const wg_race no_race = {.miss_range = INFINITY};
    return course->race ? course->race->components[WG_RACE] : &no_race;
}

static inline int32_t waypoints_in_lap(const wg_course *course, const wg_track *track) {
    if (track->endless)
        return WG_ENDLESS_LAP;
    return track->total_count ? track->total_count : (int32_t)course->index.count;
}

static inline void fill_total(const wg_course *course, wg_track *track) {
    if (!track->endless)
        track->total_count = waypoints_in_lap(course, track);
}

/* What the game is told of the waypoints in a lap. */
static inline int32_t told_total(const wg_course *course, const wg_track *track) {
    return track->endless ? 0 : waypoints_in_lap(course, track);
}

static inline int64_t waypoints_taken(const wg_course *course, const wg_node *node) {
    const wg_track *track = track_of(node);
    return (int64_t)(node->racer->run.lap - 1) * waypoints_in_lap(course, track) +
           track->current_index;
}

static inline double time_into_lap(const wg_node *node) {
    return node->racer->run.time - node->racer->run.lap_start;
}

static inline bool is_finish_next(const wg_course *course, const wg_node *node) {
    return track_of(node)->current_index + 1 == waypoints_in_lap(course, track_of(node));
}

static inline bool has_stopped(const wg_node *node) {
    return track_of(node)->completed || node->racer->standing.retired;
}

/* A game may mark a racer as completed before it has been round. */
static inline bool has_finished(const wg_course *course, const wg_node *node) {
    const wg_track *track = track_of(node);
    return track->completed && track->current_index >= waypoints_in_lap(course, track);
}

static inline bool is_out(const wg_course *course, const wg_node *node) {
    return has_stopped(node) && !has_finished(course, node);
}

/* It is on its way to the finish, to begin a flying start. */
static inline bool is_flying_in(const wg_course *course, const wg_node *node) {
    return rules_of(course)->start == WG_START_FLYING && !node->racer->standing.flown_in &&
           !track_of(node)->endless && waypoints_taken(course, node) == 0;
}

static inline int32_t active_index(const wg_course *course, const wg_node *node) {
    const wg_track *track = track_of(node);
    return is_flying_in(course, node) ? waypoints_in_lap(course, track) - 1 : track->current_index;
}

/* NULL if there are none. A choice that an edit has removed gives the first. */
static inline wg_node *wg_choice(wg_choices choices, int32_t choice) {
    return choices.count ? choices.items[choice < choices.count ? choice : 0] : NULL;
}

/* Brings the course up to date. It never calls the engine, so it works while that is locked. */
wg_status wg_course_prepare(wg_course *course);

/* Ends `loading`, and refuses what could not be judged until every entity was there. */
wg_status wg_race_loaded(wg_course *course);

/* Adds the track's warnings. The world is prepared. */
wg_status wg_course_check(wg_course *course);

void wg_course_free(wg_course *course);

/* The lowest index from this one on that has a waypoint, or WG_NO_WAYPOINT. */
static inline int32_t wg_next_index(const wg_course *course, int32_t index) {
    return wg_stop_at(&course->index, index) ? index : wg_index_next_used(&course->index, index);
}

/* Each of these gives none, or NULL, if there is no such waypoint. */
static inline wg_choices wg_choices_at(const wg_course *course, int32_t index) {
    const wg_stop *stop = wg_stop_at(&course->index, index);
    return stop ? wg_choices_of_stop(stop) : (wg_choices){0};
}

wg_choices wg_active_choices(const wg_course *course, const wg_node *racer);
wg_node *wg_main_choice(const wg_course *course, int32_t index);
wg_node *wg_previous_waypoint(const wg_course *course, const wg_node *racer);

/* Where the racer's leg begins: at its previous waypoint, even one that has been removed. False,
 * and where its run began, if it has none. */
bool wg_leg_origin(const wg_course *course, const wg_node *racer, wg_vec3 *origin);

/* Which of its index's choices a waypoint is, or -1 if it does not count. */
int32_t wg_choice_of(const wg_course *course, const wg_node *target);

/* Assigns a chore from the index before this one to so many after it, round the lap if need be. */
void wg_assign_round(wg_course *course, int32_t index, int32_t after, wg_chore chore);

/* Whether the racer has missed its active waypoint. */
bool wg_has_missed(const wg_course *course, const wg_node *racer);

/* Clears the latches of every waypoint from this index on. */
void wg_clear_latches(wg_course *course, int32_t first_index);

#endif
