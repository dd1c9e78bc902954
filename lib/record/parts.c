#include "record/parts.h"

#include "body/pose.h"
#include "draw/subjects.h"

bool wg_has_part(const wg_node *node, wg_part part) {
    if (node->is_flap)
        return false;
    if (part == WG_PART_BODY) /* a waypoint's mesh is the game's picture of the same opening */
        return node->body || (!node->components[WG_WAYPOINT] && wg_node_has_pose(node));
    if (part == WG_PART_WAYPOINT)
        return node->components[WG_WAYPOINT];
    return node->components[part == WG_PART_WALL ? WG_WALL : WG_GATE];
}

static wg_entity carrier_of(const wg_node *gate) {
    return ((const wg_gate *)gate->components[WG_GATE])->carrier;
}

bool wg_part_has_pose(const wg_node *node, wg_part part) {
    return part == WG_PART_GATE ? carrier_of(node) != WG_NO_ENTITY : part != WG_PART_WALL;
}

bool wg_moves_by_itself(const wg_node *node) {
    return !node->is_flap && (wg_body_moves(node->body) || node->racer ||
                              (node->tags & WG_TAG_BALL) || node->components[WG_GATE]);
}

static wg_flap flap_of(wg_world *world, const wg_node *gate) {
    wg_flap flap = {.rotation = QUAT_IDENTITY};
    (void)wg_get_flap(world, gate->id, &flap, sizeof flap);
    return flap;
}

/* Of its centre. It never calls the engine, in which the game may have moved the body already. */
static wg_pose body_pose(const wg_world *world, const wg_node *node) {
    const wg_body *body = node->body;
    if (wg_body_moves(body) || (body && body->bound))
        return (wg_pose){body->motion.position, body->built
                                                    ? quat_mul(body->motion.rotation, body->tilt)
                                                    : body->motion.rotation};
    wg_motion motion = wg_node_motion(&world->bodies, node);
    if (body)
        motion.position.y += body->form.lift;
    else if (node->components[WG_MESH])
        motion.position.y += wg_mesh_lift(node->components[WG_MESH]);
    return (wg_pose){motion.position, motion.rotation};
}

wg_recorded_pose wg_part_pose(wg_world *world, const wg_node *node, wg_part part) {
    wg_pose pose = {V3_ZERO, QUAT_IDENTITY};
    bool solid = false;
    if (part == WG_PART_BODY) {
        pose = body_pose(world, node);
    } else if (part == WG_PART_WAYPOINT) {
        pose = wg_target_pose(node);
        if (!waypoint_of(node)->turns)
            pose.rotation = QUAT_IDENTITY;
    } else if (part == WG_PART_FLAP) {
        wg_flap flap = flap_of(world, node);
        pose = (wg_pose){flap.position, flap.rotation};
        solid = flap.solid;
    } else if (wg_part_has_pose(node, part)) {
        pose = (wg_pose){node->gate->carried.position, node->gate->carried.rotation};
    }
    return (wg_recorded_pose){.position = pose.position, .rotation = pose.rotation, .solid = solid};
}

typedef struct tracing {
    wg_shape_sink *sink;
    void *user;
    wg_model model;
} tracing;

static void trace(tracing *traced, const wg_draw_style *style, wg_model_shape shape) {
    shape.guide = style->guide;
    traced->model.kind = style->kind;
    traced->model.color = style->color;
    traced->model.shape_count++;
    traced->sink(traced->user, &shape);
}

static void trace_line(void *user, wg_vec3 from, wg_vec3 to, const wg_draw_style *style) {
    trace(user, style, (wg_model_shape){.type = WG_MODEL_LINE, .at = from, .vector = to});
}

static void trace_circle(void *user, wg_vec3 center, wg_vec3 normal, double radius,
                         const wg_draw_style *style) {
    trace(user, style,
          (wg_model_shape){
              .type = WG_MODEL_CIRCLE, .at = center, .vector = normal, .radius = radius});
}

static void trace_box(void *user, wg_vec3 center, wg_quat rotation, wg_vec3 extent,
                      const wg_draw_style *style) {
    trace(user, style,
          (wg_model_shape){
              .type = WG_MODEL_BOX, .at = center, .vector = extent, .rotation = rotation});
}

static wg_canvas tracing_canvas(tracing *traced) {
    return (wg_canvas){sizeof(wg_canvas), traced,       WG_NO_ENTITY,
                       trace_line,        trace_circle, trace_box};
}

wg_model wg_describe_platform(const wg_platform *platform, wg_shape_sink *sink, void *user) {
    tracing traced = {sink, user, {0}};
    wg_canvas canvas = tracing_canvas(&traced);
    wg_draw_platform_shape(&canvas, platform);
    return traced.model;
}

wg_model wg_describe_part(wg_world *world, const wg_node *node, wg_part part, wg_shape_sink *sink,
                          void *user) {
    tracing traced = {sink, user, {.entity = node->id}};
    wg_canvas canvas = tracing_canvas(&traced);
    if (part == WG_PART_BODY) {
        wg_draw_body_shape(&canvas, node);
    } else if (part == WG_PART_WAYPOINT) {
        wg_draw_waypoint_shape(&canvas, node);
        traced.model.index = waypoint_of(node)->index;
        traced.model.alternative = waypoint_of(node)->alternative;
    } else if (part == WG_PART_FLAP) {
        wg_flap flap = flap_of(world, node);
        const wg_gate *gate = node->components[WG_GATE];
        trace_box(&traced, V3_ZERO, QUAT_IDENTITY, flap.extent,
                  &(wg_draw_style){.kind = WG_DRAW_FLAP, .color = gate->color});
        traced.model.entity = flap.entity;
        traced.model.parent = node->id;
    } else if (part == WG_PART_GATE) {
        wg_draw_gate_shape(&canvas, node);
        traced.model.parent = carrier_of(node);
    } else {
        wg_draw_wall(&canvas, node);
    }
    return traced.model;
}
