/* What a component may hold. Nothing reaches an engine without passing here. */
#include "world/world.h"

#include <string.h>

#define INVALID(format, ...) wg_fail(world, WG_ERROR_INVALID, "%s." format, __VA_ARGS__)

/* Gives the first number of the field that is out of range. */
static bool find_stray(const wg_field *field, const void *member, double *stray) {
    const double *numbers = member;
    size_t count = 0;
    switch (field->type) {
    case WG_FIELD_INTEGER:
        *stray = *(const int32_t *)member;
        return *stray < field->min || *stray > field->max;
    case WG_FIELD_NUMBER:
        count = !((field->flags & WG_FIELD_AUTO) && *numbers == WG_AUTO);
        break;
    case WG_FIELD_VEC2:
        count = 2;
        break;
    case WG_FIELD_VEC3:
    case WG_FIELD_COLOR:
        count = 3;
        break;
    case WG_FIELD_POINTS:
        numbers = (const double *)*(const wg_vec2 *const *)member;
        count = numbers ? 2 * *(const size_t *)((const wg_vec2 *const *)member + 1) : 0;
        break;
    default:
        break;
    }
    for (size_t i = 0; i < count; i++) {
        *stray = numbers[i];
        if (!(*stray >= field->min && *stray <= field->max))
            return true;
    }
    return false;
}

static bool is_choice(const wg_field *field, int value) {
    for (int i = 0; field->choices[i]; i++)
        if (i == value)
            return true;
    return false;
}

wg_status wg_validate_fields(wg_world *world, const char *owner, const wg_table *table,
                             const void *value) {
    for (const wg_field *field = table->fields; field < table->fields + table->field_count;
         field++) {
        const void *member = (const char *)value + field->offset;
        double stray;
        if (find_stray(field, member, &stray))
            return INVALID("%s.%s: found %.15g, expected a number from %g to %g", owner,
                           table->name, field->name, stray, field->min, field->max);
        if (field->type == WG_FIELD_ENUM && !is_choice(field, *(const int *)member))
            return INVALID("%s.%s: found %d, which is not one of its choices", owner, table->name,
                           field->name, *(const int *)member);
        if (field->type == WG_FIELD_TEXT &&
            !(*(const char *const *)member && wg_is_utf8(*(const char *const *)member)))
            return INVALID("%s.%s: expected UTF-8 text", owner, table->name, field->name);
    }
    return WG_OK;
}

static wg_status validate_gate(wg_world *world, const char *name, const wg_gate *gate) {
    if (hypot(gate->to.x - gate->from.x, gate->to.z - gate->from.z) < 1e-6)
        return INVALID("PinballGate.to: found the same point as from, expected another", name);
    if (gate->pass_dir.x == 0 && gate->pass_dir.z == 0)
        return INVALID("PinballGate.passDir: found zero, expected a direction", name);
    if (isnan(wg_gate_side(gate->from, gate->to, gate->pass_dir, gate->from)))
        return INVALID("PinballGate.passDir: found a direction parallel to the gate, expected one "
                       "that points to a side",
                       name);
    return WG_OK;
}

static wg_status validate_waypoint(wg_world *world, const wg_node *node,
                                   const wg_waypoint *waypoint) {
    if (!node->components[WG_TRANSFORM])
        return INVALID("Waypoint: found no Transform6DOF, which gives the gate its centre",
                       node->name);
    if (v3_length(waypoint->forward) < 1e-100)
        return INVALID("Waypoint.fx: found a zero forward vector (fx, fy, fz), expected a "
                       "direction",
                       node->name);
    if (waypoint->shape == WG_WAYPOINT_RECT &&
        v3_length(v3_cross(v3_unit(waypoint->forward), v3_unit(waypoint->up))) < 1e-6)
        return INVALID("Waypoint.ux: found an up vector (ux, uy, uz) that is zero or parallel to "
                       "the way the rect faces, expected one across it",
                       node->name);
    return WG_OK;
}

wg_status wg_validate_component(wg_world *world, const wg_node *node, wg_component component,
                                const wg_any_component *value) {
    const char *name = node->name;
    if (component == WG_WALL && (!value->wall.points || value->wall.point_count < 2))
        return INVALID("PinballWall.points: found %zu points, expected at least 2", name,
                       value->wall.points ? value->wall.point_count : 0);
    if (component == WG_WALL && value->wall.point_count > 500000)
        return wg_fail(world, WG_ERROR_LIMIT,
                       "%s.PinballWall.points: an entity holds at most 1,000,000 values", name);
    WG_TRY(wg_validate_fields(world, name, &wg_components[component], value));

    if (component == WG_TRANSFORM && quat_norm_squared(value->transform.rotation) < 1e-100)
        return INVALID("Transform6DOF.qw: found a zero quaternion, expected a rotation", name);
    if (component == WG_PHYSICS && value->physics.motion_type == WG_DYNAMIC &&
        value->physics.mass < 1e-9)
        return INVALID("Physics.mass: found %g, expected at least 1e-09 for a dynamic body", name,
                       value->physics.mass);
    if (component == WG_GATE)
        return validate_gate(world, name, &value->gate);
    if (component == WG_WAYPOINT)
        return validate_waypoint(world, node, &value->waypoint);
    return WG_OK;
}
