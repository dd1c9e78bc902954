/* The index of waypoints and racers, derived from the entities. */
#include "track/course.h"

#include "base/error.h"
#include "track/advance.h"
#include "track/edit.h"
#include "track/racer.h"
#include "track/route.h"

static bool comes_before(const void *left, const void *right) {
    const wg_node *a = *(wg_node *const *)left;
    const wg_node *b = *(wg_node *const *)right;
    if (waypoint_of(a)->index != waypoint_of(b)->index)
        return waypoint_of(a)->index < waypoint_of(b)->index;
    if (waypoint_of(a)->alternative != waypoint_of(b)->alternative)
        return waypoint_of(b)->alternative;
    return a->order < b->order;
}

static bool begins_index(wg_node *const *waypoints, size_t place) {
    return !place ||
           waypoint_of(waypoints[place])->index != waypoint_of(waypoints[place - 1])->index;
}

static bool list_waypoints(wg_course *course) {
    size_t count = 0;
    WG_EACH (i, course->store->nodes)
        count += waypoint_of(course->store->nodes.items[i]) != NULL;
    course->waypoint_count = course->listed_count = course->index_count = 0;
    if (!count)
        return true;

    /* Sized exactly, where a list's slack could double what a waypoint costs. */
    wg_node **waypoints =
        wg_reallocate(course->context, course->waypoints, count * sizeof(wg_node *));
    if (!waypoints)
        return false;
    course->waypoints = waypoints;

    size_t filled = 0;
    bool sorted = true;
    WG_EACH (i, course->store->nodes) {
        wg_node *node = course->store->nodes.items[i];
        if (!waypoint_of(node))
            continue;
        if (filled && comes_before(&node, &waypoints[filled - 1]))
            sorted = false;
        waypoints[filled++] = node;
    }
    if (!sorted)
        wg_sort(waypoints, filled, sizeof(wg_node *), comes_before);

    size_t kept = 0;
    for (size_t i = 0; i < filled; i++) {
        wg_node *node = waypoints[i];
        bool is_first =
            !kept || waypoint_of(node)->index != waypoint_of(waypoints[kept - 1])->index;
        course->index_count += is_first;
        if (is_first || waypoint_of(node)->alternative) {
            waypoints[i] = waypoints[kept];
            waypoints[kept++] = node;
        }
    }
    course->waypoint_count = kept;
    course->listed_count = filled;
    return true;
}

static int32_t index_in_place(const wg_course *course, size_t place) {
    return waypoint_of(choices_in_place(course, place).items[0])->index;
}

static bool group_waypoints(wg_course *course) {
    wg_release(course->context, course->firsts);
    course->firsts = NULL;
    if (course->index_count < course->waypoint_count) {
        course->firsts = wg_allocate(course->context, (course->index_count + 1) * sizeof(uint32_t));
        if (!course->firsts)
            return false;
        for (size_t i = 0, place = 0; i <= course->waypoint_count; i++)
            if (i == course->waypoint_count || begins_index(course->waypoints, i))
                course->firsts[place++] = (uint32_t)i;
    }
    course->unbroken = (int32_t)course->index_count;
    while (course->unbroken &&
           index_in_place(course, (size_t)course->unbroken - 1) >= course->unbroken)
        course->unbroken--;
    return true;
}

/* A rival has become the player, so the waypoints' latches now tell its race. */
static void hand_over_latches(const wg_course *course, const wg_node *player) {
    int32_t current = track_of(player)->current_index;
    for (size_t i = 0; i < course->waypoint_count; i++) {
        wg_stored_waypoint *waypoint = waypoint_of(course->waypoints[i]);
        bool is_first = begins_index(course->waypoints, i);
        waypoint->reached = is_first && waypoint->index < current;
        waypoint->missed = is_first && waypoint->index == current && player->racer->run.missed;
    }
}

static bool enter_racers(wg_course *course) {
    const wg_node *first_player = NULL;
    course->player = NULL;
    course->racers.count = 0;
    WG_EACH (i, course->store->nodes) {
        wg_node *node = course->store->nodes.items[i];
        if (!first_player && (node->tags & WG_TAG_PLAYER))
            first_player = node;
        if (!node->racer || !track_of(node) || !wg_node_has_pose(node))
            continue;
        if (!WG_RESERVE(course->context, course->racers, course->racers.count + 1))
            return false;
        course->racers.items[course->racers.count++] = node;

        wg_racer *racer = node->racer;
        if (node == first_player) {
            if (racer->entry == WG_ENTRY_RIVAL)
                hand_over_latches(course, node);
            racer->entry = WG_ENTRY_PLAYER;
            course->player = node;
        } else {
            racer->entry = (node->tags & WG_TAG_RACER) ? WG_ENTRY_RIVAL : WG_ENTRY_NONE;
        }
        if (!wg_racer_reserve(course, node))
            return false;
    }
    course->ranks.count = 0;
    course->ranked = false;
    return WG_RESERVE(course->context, course->ranks, course->racers.count);
}

static uint64_t hash_layout(const wg_course *course) {
    uint64_t hash = wg_hash(course->waypoint_count, !course->race);
    for (size_t i = 0; i < course->listed_count; i++) {
        const wg_node *target = course->waypoints[i];
        hash = wg_hash(wg_hash(hash, target->key), (uint64_t)waypoint_of(target)->index);
    }
    return hash;
}

wg_status wg_course_prepare(wg_course *course) {
    bool outdated = course->store->outdated & WG_OUTDATED_TRACK;
    if (outdated && !(list_waypoints(course) && group_waypoints(course) && enter_racers(course) &&
                      wg_plan_route(course)))
        return wg_fail_memory(course->context);
    if (!course->state.measured)
        wg_measure_route(course);
    if (!outdated)
        return WG_OK;
    course->layout = hash_layout(course);
    course->checked = false;
    WG_TRY(wg_course_catch_up(course));
    course->store->outdated &= ~(unsigned)WG_OUTDATED_TRACK;
    return WG_OK;
}

wg_status wg_race_loaded(wg_course *course) {
    course->loading = false;
    WG_TRY(wg_course_prepare(course));
    for (size_t place = 0; place < course->index_count; place++) {
        const wg_node *first = choices_in_place(course, place).items[0];
        if (waypoint_of(first)->alternative)
            return wg_refuse_lone_alternative(course, first, waypoint_of(first)->index);
    }
    return WG_OK;
}

void wg_course_free(wg_course *course) {
    WG_EACH (i, course->store->nodes)
        wg_racer_free(course, course->store->nodes.items[i]->racer);
    wg_release(course->context, course->leg_ends.items);
    wg_release(course->context, course->moving.items);
    wg_release(course->context, course->waypoints);
    wg_release(course->context, course->firsts);
    wg_release(course->context, course->racers.items);
    wg_release(course->context, course->ranks.items);
}

static bool has_lower_index(const void *waypoint, const void *index) {
    return waypoint_of(*(wg_node *const *)waypoint)->index < *(const int32_t *)index;
}

wg_choices wg_choices_past_gap(const wg_course *course, int32_t index) {
    size_t first = wg_search(course->waypoints, course->waypoint_count, sizeof(wg_node *), &index,
                             has_lower_index);
    size_t end = first;
    while (end < course->waypoint_count && waypoint_of(course->waypoints[end])->index == index)
        end++;
    return end > first ? (wg_choices){course->waypoints + first, (int32_t)(end - first)}
                       : (wg_choices){0};
}

wg_node *wg_main_choice(const wg_course *course, int32_t index) {
    return wg_choice(wg_choices_at(course, index), 0);
}

int32_t wg_choice_of(const wg_course *course, const wg_node *target) {
    wg_choices choices = wg_choices_at(course, waypoint_of(target)->index);
    for (int32_t choice = 0; choice < choices.count; choice++)
        if (choices.items[choice] == target)
            return choice;
    return -1;
}

wg_choices wg_active_choices(const wg_course *course, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    int32_t total = waypoints_in_lap(course, track);
    if (has_stopped(racer) || track->current_index >= total)
        return (wg_choices){0};
    return wg_choices_at(course, is_flying_in(course, racer) ? total - 1 : track->current_index);
}

wg_node *wg_previous_waypoint(const wg_course *course, const wg_node *racer) {
    const wg_track *track = track_of(racer);
    const wg_standing *standing = &racer->racer->standing;
    bool wraps = track->current_index == 0 && (racer->racer->run.lap > 1 || standing->flown_in);
    int32_t index = (wraps ? waypoints_in_lap(course, track) : track->current_index) - 1;
    return wg_choice(wg_choices_at(course, index), standing->last_choice);
}

bool wg_has_missed(const wg_course *course, const wg_node *racer) {
    wg_choices active = wg_active_choices(course, racer);
    if (racer->racer->entry != WG_ENTRY_PLAYER)
        return active.count && racer->racer->run.missed;
    for (int32_t choice = 0; choice < active.count; choice++)
        if (waypoint_of(active.items[choice])->missed)
            return true;
    return false;
}

void wg_clear_latches(wg_course *course, int32_t first_index) {
    WG_EACH (i, course->store->nodes) {
        wg_stored_waypoint *waypoint = waypoint_of(course->store->nodes.items[i]);
        if (waypoint && waypoint->index >= first_index)
            waypoint->reached = waypoint->missed = false;
    }
}
