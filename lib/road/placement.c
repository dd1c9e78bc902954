/* Sites are laid evenly along the road, and each gets the opening that a waypoint would need there.
 * The waypoints are then a shortest path over the sites, in which a leg costs 1 if it cannot be cut
 * by more than is allowed, and much more if it can. So the path has the fewest waypoints that will
 * do, and where a bend is too tight for any to do, it has the fewest such legs.
 *
 * Given a number of waypoints instead, it finds the least cut that so many can hold. */
#include "road/placement.h"

#include <waygate/entity.h>

enum {
    FEWEST_SITES = 128,
    MOST_SITES = 50000, /* unless a number of waypoints needs more */
    SITES_PER_WAYPOINT = 4,
    STARTS_PER_LEG = 32, /* sites that legs are tried from, which keeps the search linear */
    ROAD_SAMPLES = 8,
    BISECTIONS = 8,
};

/* A leg's cost, beyond the 1 of its waypoint. */
#define COST_OF_INSIDE_LINE 1e3
#define COST_OF_CROWDING 1e4
#define COST_OF_SHORTCUT 1e7

static double margin_at(const wg_road *road, wg_section section) {
    double width = section.left + section.right;
    return road->margin == WG_AUTO ? clamp(2, width / 8, width / 2) : road->margin;
}

static double half_width_at(wg_section section) {
    return greater(section.left, section.right);
}

/* Whether both ends of an opening stand clear of the road, so that no car can slip round them. */
static bool spans_road(const wg_centre_line *line, const wg_site *site, double reach) {
    const wg_opening *opening = &site->opening;
    wg_vec3 arm = v3_scale(opening->right, opening->half.x);
    wg_vec3 behind = V3_ZERO;
    for (int i = -ROAD_SAMPLES; i <= ROAD_SAMPLES; i++) {
        wg_section section = wg_section_at(line, site->along + i * reach / 3);
        wg_span stretch = {i > -ROAD_SAMPLES ? behind : section.position, section.position};
        double needed = 0.99 * half_width_at(section) + 0.75 * margin_at(line->road, section);
        if (wg_span_distance(stretch, v3_add(opening->center, arm)) < needed ||
            wg_span_distance(stretch, v3_sub(opening->center, arm)) < needed)
            return false;
        behind = section.position;
    }
    return true;
}

/* At a corner the opening lies aslant, and has to be wider. False if the bend is too tight. */
static bool fit_site(const wg_centre_line *line, double along, wg_site *site) {
    static const double widenings[] = {1, 1.05, 1.15, 1.3, 1.5, 2};
    wg_section section = wg_section_at(line, along);
    double reach = half_width_at(section) + margin_at(line->road, section);
    *site = (wg_site){.opening = {.shape = WG_WAYPOINT_RECT, .center = section.position},
                      .along = along};
    wg_opening_aim(&site->opening, wg_direction_at(line, along, reach), line->road->up);
    for (size_t i = 0; i < sizeof widenings / sizeof *widenings; i++) {
        site->opening.half = (wg_vec2){reach * widenings[i], reach};
        if (spans_road(line, site, reach))
            return widenings[i] < 2;
    }
    return false;
}

static size_t count_sites(const wg_centre_line *line) {
    double half_widths = 0;
    WG_EACH (i, line->sections)
        half_widths += half_width_at(line->sections.items[i]);
    double spacing = half_widths / (double)line->sections.count / 2;
    return (size_t)greater(clamp(line->length / spacing, FEWEST_SITES, MOST_SITES),
                           SITES_PER_WAYPOINT * (double)line->road->gate_count);
}

static void lay_sites(const wg_centre_line *line, double kept_clear, size_t count, bool choosy,
                      wg_sites *sites) {
    sites->count = 0;
    fit_site(line, 0, &sites->items[sites->count++]);
    for (size_t i = 1; i < count; i++) {
        double along = kept_clear + (line->length - kept_clear) * (double)i / (double)count;
        sites->count += fit_site(line, along, &sites->items[sites->count]) || !choosy;
    }
    fit_site(line, line->length, &sites->items[sites->count++]);
}

/* It is a little stricter than the probe, which looks at every point of the road. */
static bool leaves_road(const wg_site *from, const wg_site *to, wg_span way) {
    double limit = 0.9 * WG_INSIDE_LINE * greater(from->opening.half.x, to->opening.half.x);
    for (ptrdiff_t i = 1; i < ROAD_SAMPLES; i++)
        if (wg_span_distance(way, from[(to - from) * i / ROAD_SAMPLES].opening.center) > limit)
            return true;
    return false;
}

static double cost_of_cut(const wg_site *from, const wg_site *to, double max_cut) {
    wg_span way = wg_shortest_way(&from->opening, &to->opening);
    if (wg_apart(way.from, way.to) >= (1 - max_cut) * (to->along - from->along))
        return 0;
    return leaves_road(from, to, way) ? COST_OF_SHORTCUT : COST_OF_INSIDE_LINE;
}

/* Tries the legs from one site until the road has bent far too much. Returns how many it tried. */
static size_t try_legs(wg_sites *sites, size_t first, double max_cut) {
    const wg_site *from = &sites->items[first];
    size_t last = first + 1;
    for (; last < sites->count; last++) {
        wg_site *to = &sites->items[last];
        double bend =
            1 - wg_apart(from->opening.center, to->opening.center) / (to->along - from->along);
        if (bend > 2 * max_cut && last > first + 1)
            break;
        /* Of paths with as many waypoints, the one whose legs bend most evenly wins. */
        double cost = from->cost + 1 + 1e-3 * bend * bend;
        cost += bend > max_cut ? COST_OF_INSIDE_LINE : 0;
        /* A fan of gates a few steps apart would leave the inside line as short as it was. */
        cost += to->along - from->along < 2 * to->opening.half.x ? COST_OF_CROWDING : 0;
        if (cost < to->cost)
            cost += cost_of_cut(from, to, max_cut);
        if (cost < to->cost) {
            to->cost = cost;
            to->previous = first;
        }
    }
    return last - first - 1;
}

/* Returns how many it chose. */
static size_t choose_fewest(wg_sites *sites, double max_cut) {
    WG_EACH (i, *sites) {
        sites->items[i].cost = i ? HUGE_VAL : 0;
        sites->items[i].chosen = false;
    }
    for (size_t i = 0; i + 1 < sites->count;)
        i += 1 + try_legs(sites, i, max_cut) / (2 * (size_t)STARTS_PER_LEG);
    size_t count = 0;
    for (size_t i = sites->count - 1; i > 0; i = sites->items[i].previous, count++)
        sites->items[i].chosen = true;
    return count;
}

/* Shares them among the legs by length, and spaces them evenly in each. */
static void choose_more(wg_sites *sites, size_t chosen, uint64_t more) {
    uint64_t all_free = sites->count - 1 - chosen;
    uint64_t free_so_far = 0;
    uint64_t added = 0;
    for (size_t first = 0, last = 1; last < sites->count && added < more; last++) {
        if (!sites->items[last].chosen)
            continue;
        free_so_far += last - first - 1;
        uint64_t here = (more * free_so_far + all_free / 2) / all_free - added;
        for (uint64_t i = 1; i <= here; i++)
            sites->items[first + (last - first) * i / (here + 1)].chosen = true;
        added += here;
        first = last;
    }
}

static void choose_exactly(wg_sites *sites, size_t wanted, double max_cut) {
    size_t chosen = choose_fewest(sites, max_cut);
    if (chosen > wanted) {
        double enough = 1; /* which the finish alone holds */
        for (int i = 0; i < BISECTIONS; i++) {
            double middle = (max_cut + enough) / 2;
            *(choose_fewest(sites, middle) > wanted ? &max_cut : &enough) = middle;
        }
        chosen = choose_fewest(sites, enough);
    }
    choose_more(sites, chosen, wanted - chosen);
}

wg_status wg_place_waypoints(wg_context *context, const wg_centre_line *line, double kept_clear,
                             wg_sites *sites) {
    size_t wanted = line->road->gate_count;
    if (wanted > WG_MAX_ENTITIES)
        return wg_fail(context, WG_ERROR_LIMIT,
                       "the road's gate_count is %zu, over the limit of %d", wanted,
                       WG_MAX_ENTITIES);
    size_t count = count_sites(line);
    if (!WG_RESERVE(context, *sites, count + 1))
        return wg_fail_memory(context);
    lay_sites(line, kept_clear, count, true, sites);
    if (sites->count <= wanted || sites->count < count / 8) /* the road is all tight bends */
        lay_sites(line, kept_clear, count, false, sites);
    /* A hair under, so that no rounding takes a leg over. */
    double max_cut = 0.999 * line->road->max_cut;
    if (wanted)
        choose_exactly(sites, wanted, max_cut);
    else
        choose_fewest(sites, max_cut);
    return WG_OK;
}
