/* Judges by its own geometry, and leaves alone what is too close to call. */
#include "random.h"
#include "shot.h"

#include <waygate/internal/vec.h>

#define CLOSE 0.15              /* tiles */
#define DROP_SECONDS 0.55       /* for which a drop may wait */
#define LEAST_DROP_SECONDS 0.45 /* for which it must */

static double reach_of(const actor *who) {
    return who->kind == HOST_BOX ? hypot(who->half.x, who->half.z) : who->half.z;
}

/* How far it reaches above or below its centre, as it is turned after the step. */
static double present_half_height(const actor *who) {
    wg_vec3 up = quat_rotate(quat_inverse(who->after.rotation), v3(0, 0, 1));
    return who->kind == HOST_BOX
               ? (fabs(up.x) + fabs(up.y)) * who->half.x + fabs(up.z) * who->half.z
               : who->half.x + fabs(up.z) * (who->half.z - who->half.x);
}

/* The most that it may reach as it turns. In 3D a blow can also tip it out of the level's plane. */
static double half_height(const actor *who) {
    return who->tumbles ? greater(reach_of(who), present_half_height(who)) : who->half.z;
}

/* How far a point is from the nearer end of a floor. It is below 0 beyond them. */
static double inset(const level_floor *floor, double x) {
    x -= floor->origin.x;
    return lesser(x - floor->joints->x, floor->joints[floor->tile_count].x - x);
}

/* The least and the most that a floor's height is, between two places. */
static wg_vec2 heights_near(const level_floor *floor, double from, double to) {
    double left = height_of(floor, from), right = height_of(floor, to);
    wg_vec2 range = {lesser(left, right), greater(left, right)};
    for (const wg_vec2 *joint = floor->joints; joint <= floor->joints + floor->tile_count; joint++)
        if (joint->x + floor->origin.x > from && joint->x + floor->origin.x < to)
            range = (wg_vec2){lesser(range.x, joint->z + floor->origin.z),
                              greater(range.z, joint->z + floor->origin.z)};
    return range;
}

/* Of its feet over a floor, and of its head under it. Each is the least that it can be. */
static double gap_above(const level_floor *floor, const actor *who, wg_vec3 at) {
    double reach = reach_of(who);
    return at.z - half_height(who) - heights_near(floor, at.x - reach, at.x + reach).z;
}

static double gap_below(const level_floor *floor, const actor *who, wg_vec3 at) {
    double reach = reach_of(who);
    return heights_near(floor, at.x - reach, at.x + reach).x - at.z - half_height(who);
}

/* How far the line of a floor's first or last tile has fallen, at a place beyond its end. */
static double fall_beyond(const level_floor *floor, double x) {
    bool is_left = x - floor->origin.x < floor->joints->x;
    const wg_vec2 *end = floor->joints + (is_left ? 0 : floor->tile_count);
    const wg_vec2 *next = end + (is_left ? 1 : -1);
    return greater(-inset(floor, x), 0) * greater(next->z - end->z, 0) / fabs(next->x - end->x);
}

/* Its feet cannot have reached the floor's top, or the line of a slope that it is about to meet. */
static bool is_surely_astride(const level_floor *floor, const actor *who, wg_vec3 at) {
    double reach = reach_of(who), least = who->tumbles ? who->half.x : who->half.z;
    double fall = lesser(fall_beyond(floor, at.x), reach);
    return at.z - least < heights_near(floor, at.x - reach, at.x + reach).x - fall - CLOSE;
}

void forget(actor *who) {
    for (int i = 0; i < MOST_FLOORS; i++)
        who->above[i] = who->below[i] = false;
    who->must_leave = -1;
    who->dropped_at = -1;
}

/* A move of under a quarter of its width cannot be told from a push, so a drop goes on. */
void note_place(actor *who, double distance) {
    double dropped_at = who->dropped_at;
    forget(who);
    if (distance < who->half.x / 2)
        who->dropped_at = dropped_at;
}

static int floor_of(const shot *s, const void *part) {
    for (int i = 0; i < s->floor_count; i++)
        for (int tile = 0; tile < s->floors[i].tile_count; tile++)
            if (s->floors[i].parts[tile] == part)
                return i;
    return -1;
}

void note_drop(shot *s, actor *who, const void *ground) {
    who->must_leave = floor_of(s, ground);
    who->above[who->must_leave] = false;
    who->dropped_at = s->time;
    who->flies = true;
    s->tally->drops++;
}

static bool is_crowded(const shot *s, const actor *who) {
    for (const actor *other = s->actors; other < s->actors + MOST_ACTORS; other++) {
        if (other == who || !other->body)
            continue;
        double travel =
            s->seconds * (v3_length(who->before.velocity) + v3_length(other->before.velocity) +
                          v3_length(other->after.velocity));
        if (v3_length(v3_sub(who->before.position, other->before.position)) <
            hypot(who->half.x, who->half.z) + hypot(other->half.x, other->half.z) + travel + CLOSE)
            return true;
    }
    return false;
}

/* An engine may keep a contact between two bodies after one of them is placed far away. */
static bool is_jostled(const shot *s, actor *who) {
    bool lingers =
        who->jostled && s->host->other_impulse && s->host->other_impulse(s->physics, who->body) > 0;
    return who->jostled = lingers || is_crowded(s, who);
}

static fault judge_holding(shot *s, actor *who, int index, bool stands) {
    const level_floor *floor = &s->floors[index];
    wg_vec3 from = who->before.position, to = who->after.position;
    bool inside = lesser(inset(floor, from.x), inset(floor, to.x)) > CLOSE;
    if (who->above[index] && inside && to.z < height_of(floor, to.x) - who->half.x)
        return FELL_THROUGH;
    double gap = gap_above(floor, who, to);
    s->tally->holds += who->above[index] && inside && gap < CLOSE;
    bool may_drop = s->time < who->dropped_at + DROP_SECONDS;
    who->above[index] = !who->ghost && inside &&
                        (who->above[index] || (stands && gap > -0.1) ||
                         (gap > s->host->skin / s->unit && !may_drop));
    return NO_FAULT;
}

/* Whether no floor can have touched it in this step. */
static bool is_free(shot *s, actor *who) {
    bool crosses = false, free = true;
    wg_vec3 from = who->before.position, aim = v3_madd(from, who->before.velocity, s->seconds);
    for (int i = 0; i < s->floor_count; i++) {
        const level_floor *floor = &s->floors[i];
        double travel = v3_length(v3_sub(aim, from)) + 3 * s->seconds;
        who->below[i] = (who->below[i] || gap_below(floor, who, from) > CLOSE) &&
                        is_surely_astride(floor, who, from) && is_surely_astride(floor, who, aim);
        bool far = gap_above(floor, who, from) > travel + CLOSE;
        free = free && (who->below[i] || far || who->ghost);
        crosses |= !far && gap_below(floor, who, aim) < 0 && inset(floor, aim.x) > 0;
    }
    free = !is_jostled(s, who) && free && !s->host->is_asleep(s->physics, who->body) &&
           v3_length(who->before.velocity) + 2 < speed_limit(s->host, s->seconds) / s->unit;
    s->tally->free_crossings += free && crosses;
    return free;
}

static bool kept_its_speed(const shot *s, const actor *who) {
    wg_vec3 expected = v3_madd(who->before.velocity, v3(0, 0, -GRAVITY), s->seconds);
    return v3_length(v3_sub(who->after.velocity, expected)) <= 0.01 + 1e-4 * v3_length(expected);
}

static fault judge_drop(shot *s, actor *who, int ground) {
    if (who->must_leave < 0)
        return NO_FAULT;
    const level_floor *floor = &s->floors[who->must_leave];
    wg_vec3 at = who->after.position;
    bool is_on_lower_floor = ground >= 0 && ground < who->must_leave;
    /* Off the top of a ramp, it may get clear of the floor, or fly over it until the drop ends. */
    who->flies = who->flies && kept_its_speed(s, who);
    bool took_off =
        gap_above(floor, who, at) + half_height(who) - present_half_height(who) > CLOSE ||
        (who->flies && s->time > who->dropped_at + LEAST_DROP_SECONDS);
    if (is_crowded(s, who) || inset(floor, at.x) < CLOSE || at.z < height_of(floor, at.x) ||
        is_on_lower_floor || took_off)
        who->must_leave = -1;
    return who->must_leave >= 0 && s->time > who->dropped_at + DROP_SECONDS ? DROP_FAILED
                                                                            : NO_FAULT;
}

fault judge_step(shot *s, actor *who) {
    if (is_free(s, who) && !kept_its_speed(s, who))
        return SLOWED;
    int ground = floor_of(s, s->host->standing_on(s->physics, s->world, who->body));
    for (int i = 0; i < s->floor_count; i++)
        if (judge_holding(s, who, i, i == ground))
            return FELL_THROUGH;
    return judge_drop(s, who, ground);
}

static bool rays_are_right(shot *s, const level_floor *floor) {
    double x = floor->origin.x + random_between(&s->random, -6, 6), z = height_of(floor, x);
    if (inset(floor, x) < CLOSE)
        return true;
    wg_vec3 high = in_engine(s, x, z + 0.1), low = in_engine(s, x, z - 0.5);
    double down = s->host->cast_ray(s->physics, s->world, high, low);
    double depth = down * 0.6 - 0.1;
    return depth > -0.05 && depth < 0.05 + floor->radius &&
           isinf(s->host->cast_ray(s->physics, s->world, low, high));
}

fault judge_queries(shot *s) {
    const level_floor *floor = &s->floors[random_below(&s->random, s->floor_count)];
    const actor *who = &s->actors[random_below(&s->random, MOST_ACTORS)];
    s->tally->queries++;
    if (!rays_are_right(s, floor))
        return WRONG_QUERY;
    if (!who->body || inset(floor, who->after.position.x) < 0 ||
        s->time < who->dropped_at + DROP_SECONDS)
        return NO_FAULT;
    int tile = 0;
    while (floor->origin.x + floor->joints[tile + 1].x < who->after.position.x &&
           tile + 1 < floor->tile_count)
        tile++;
    bool stops = s->host->stops_body(s->world, floor->parts[tile], who->body);
    bool is_chain = floor->parts[0] == floor->parts[1];
    bool must_stop = gap_above(floor, who, who->after.position) > CLOSE && !who->ghost;
    bool must_pass = gap_below(floor, who, who->after.position) > CLOSE && !is_chain;
    return (stops ? must_pass : must_stop) ? WRONG_QUERY : NO_FAULT;
}
