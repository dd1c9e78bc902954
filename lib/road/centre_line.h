/* A road as it was given, checked and measured, so that it can be read at any distance along it. */
#ifndef WG_ROAD_CENTRE_LINE_H
#define WG_ROAD_CENTRE_LINE_H

#include "base/error.h"
#include "base/list.h"
#include "road/opening.h"
#include <waygate/road.h>

/* The road at one place. */
typedef struct wg_section {
    wg_vec3 position;
    double along;       /* from the first point */
    double left, right; /* from `position` to each edge */
} wg_section;

typedef struct wg_centre_line {
    const wg_road *road;
    WG_LIST(wg_section) sections; /* no point twice running; a lap ends with its first again */
    double length;
} wg_centre_line;

/* Release `sections.items` whatever it returns. */
wg_status wg_centre_line_measure(wg_context *context, const wg_road *road, wg_centre_line *line);

/* A lap goes round, and an open road stops at its ends. */
wg_section wg_section_at(const wg_centre_line *line, double along);

/* The place in `sections` of the first that is further on than `along`. */
size_t wg_section_after(const wg_centre_line *line, double along);

/* Unit. It is taken over `reach` to each side, which evens out a noisy line. */
wg_vec3 wg_direction_at(const wg_centre_line *line, double along, double reach);

#endif
