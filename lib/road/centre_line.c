#include "road/centre_line.h"

static bool is_size(double value) {
    return value > 0 && value <= WG_MAX_COORDINATE;
}

static wg_status check_settings(wg_context *context, const wg_road *road) {
    const char *fault = NULL;
    if (!road->points && road->point_count > 0)
        fault = "points is NULL";
    else if (!road->widths && !is_size(road->width))
        fault = "width must be above 0, and at most 1e9";
    else if (road->margin != WG_AUTO && road->margin != 0 && !is_size(road->margin))
        fault = "margin must be from 0 to 1e9, or WG_AUTO";
    else if (!(road->max_cut > 0 && road->max_cut <= 1))
        fault = "max_cut must be a share above 0 and at most 1, such as 0.1";
    else if (!v3_within(road->up, WG_MAX_COORDINATE) || v3_is_zero(v3_unit(road->up)))
        fault = "up must be a direction";
    return fault ? wg_fail(context, WG_ERROR_INVALID, "the road's %s", fault) : WG_OK;
}

static wg_status read_section(wg_context *context, const wg_road *road, size_t index,
                              wg_section *section) {
    double width = road->widths ? road->widths[index] : road->width;
    double left = road->left_widths ? road->left_widths[index] : width / 2;
    if (!v3_within(road->points[index], WG_MAX_COORDINATE))
        return wg_fail(context, WG_ERROR_INVALID,
                       "the road's points[%zu] must have coordinates from -1e9 to 1e9", index);
    if (!is_size(width))
        return wg_fail(context, WG_ERROR_INVALID,
                       "the road's widths[%zu] is %g, expected a number above 0 and at most 1e9",
                       index, width);
    if (!(left >= 0 && left <= width))
        return wg_fail(context, WG_ERROR_INVALID,
                       "the road's left_widths[%zu] is %g, expected from 0 to its width, %g", index,
                       left, width);
    *section = (wg_section){.position = road->points[index], .left = left, .right = width - left};
    return WG_OK;
}

static void extend(wg_centre_line *line, wg_section section) {
    size_t count = line->sections.count;
    section.along = line->length;
    if (count > 0)
        section.along += wg_apart(line->sections.items[count - 1].position, section.position);
    if (count == 0 || section.along > line->length)
        line->sections.items[line->sections.count++] = section;
    line->length = section.along;
}

wg_status wg_centre_line_measure(wg_context *context, const wg_road *road, wg_centre_line *line) {
    *line = (wg_centre_line){.road = road};
    WG_TRY(check_settings(context, road));
    if (road->point_count == SIZE_MAX ||
        !WG_RESERVE(context, line->sections, road->point_count + 1))
        return wg_fail_memory(context);
    for (size_t i = 0; i < road->point_count; i++) {
        wg_section section;
        WG_TRY(read_section(context, road, i, &section));
        extend(line, section);
    }
    size_t distinct = line->sections.count;
    if (!road->open && distinct > 1) {
        extend(line, line->sections.items[0]);
        distinct = line->sections.count - 1;
    }
    if (distinct < (road->open ? 2 : 3))
        return wg_fail(context, WG_ERROR_INVALID, "too few points: %s, and this has %zu",
                       road->open ? "a road needs 2 that differ" : "a lap needs 3 that differ",
                       distinct);
    return WG_OK;
}

static bool is_at_or_before(const void *section, const void *along) {
    return ((const wg_section *)section)->along <= *(const double *)along;
}

size_t wg_section_after(const wg_centre_line *line, double along) {
    return WG_SEARCH(line->sections, &along, is_at_or_before);
}

wg_section wg_section_at(const wg_centre_line *line, double along) {
    if (!line->road->open)
        along -= line->length * floor(along / line->length);
    along = greater(along, 0);
    size_t after = wg_section_after(line, along);
    wg_section from = line->sections.items[after - 1];
    if (after == line->sections.count)
        return from;
    wg_section to = line->sections.items[after];
    double share = (along - from.along) / (to.along - from.along);
    return (wg_section){v3_lerp(from.position, to.position, share), along,
                        from.left + (to.left - from.left) * share,
                        from.right + (to.right - from.right) * share};
}

wg_vec3 wg_direction_at(const wg_centre_line *line, double along, double reach) {
    reach = lesser(reach, line->length / 8);
    wg_vec3 behind = wg_section_at(line, along - reach).position;
    wg_vec3 way = wg_heading(behind, wg_section_at(line, along + reach).position);
    if (v3_is_zero(way)) /* the road turns straight back here */
        way = wg_heading(behind, wg_section_at(line, along).position);
    return v3_is_zero(way) ? v3(0, 0, 1) : way;
}
