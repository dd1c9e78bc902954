/* Most of an event's or a standing's fields are zero. So a struct is stored as a mask with a bit
 * for each field in its list, and then the fields that are not zero. Add new ones at the end. */
#include "record/format.h"

#include <math.h>

/* Beyond any time or place in a world, and far from overflow in whatever draws it. */
#define LARGEST_VALUE 1e18

typedef enum stored_kind {
    STORED_BOOL, /* its bit in the mask is all of it */
    STORED_INT,  /* an int32_t or an enum */
    STORED_ID,
    STORED_NUMBER,
    STORED_ROUGH, /* a double, kept as a float */
} stored_kind;

typedef struct stored_field {
    stored_kind kind;
    size_t offset;
} stored_field;

#define FIELD(kind, member)                                                                        \
    { kind, offsetof(OWNER, member) }
#define LISTED(fields) fields, sizeof(fields) / sizeof *(fields)

#define OWNER wg_recorded_event
static const stored_field event_layout[] = {
    FIELD(STORED_INT, event.type),
    FIELD(STORED_ID, event.frame),
    FIELD(STORED_NUMBER, event.time),
    FIELD(STORED_ID, event.entity),
    FIELD(STORED_ID, event.ball),
    FIELD(STORED_ID, event.player),
    FIELD(STORED_INT, event.index),
    FIELD(STORED_INT, event.total),
    FIELD(STORED_INT, event.lap),
    FIELD(STORED_NUMBER, event.position.x),
    FIELD(STORED_NUMBER, event.position.y),
    FIELD(STORED_NUMBER, event.position.z),
    FIELD(STORED_NUMBER, split),
    FIELD(STORED_BOOL, event.crossed),
    FIELD(STORED_NUMBER, event.lap_time),
    FIELD(STORED_NUMBER, event.speed),
    FIELD(STORED_NUMBER, event.missed_by),
    FIELD(STORED_NUMBER, event.race_time),
    FIELD(STORED_NUMBER, event.penalty),
    FIELD(STORED_INT, event.place),
    FIELD(STORED_BOOL, event.wrong_way),
    FIELD(STORED_BOOL, event.clean),
    FIELD(STORED_NUMBER, time),
};
#undef OWNER

#define OWNER wg_recorded_standing
static const stored_field standing_layout[] = {
    FIELD(STORED_INT, place),      FIELD(STORED_INT, lap),
    FIELD(STORED_INT, laps),       FIELD(STORED_INT, index),
    FIELD(STORED_INT, total),      FIELD(STORED_ROUGH, gap_to_leader),
    FIELD(STORED_BOOL, missed),    FIELD(STORED_NUMBER, countdown),
    FIELD(STORED_NUMBER, penalty), FIELD(STORED_NUMBER, race_time),
    FIELD(STORED_BOOL, wrong_way), FIELD(STORED_BOOL, finished),
    FIELD(STORED_BOOL, out),       FIELD(STORED_BOOL, before_the_start),
};
#undef OWNER

#define OWNER wg_model_shape
static const stored_field shape_fields[] = {
    FIELD(STORED_INT, type),         FIELD(STORED_BOOL, guide),
    FIELD(STORED_NUMBER, at.x),      FIELD(STORED_NUMBER, at.y),
    FIELD(STORED_NUMBER, at.z),      FIELD(STORED_NUMBER, vector.x),
    FIELD(STORED_NUMBER, vector.y),  FIELD(STORED_NUMBER, vector.z),
    FIELD(STORED_NUMBER, radius),    FIELD(STORED_ROUGH, rotation.x),
    FIELD(STORED_ROUGH, rotation.y), FIELD(STORED_ROUGH, rotation.z),
    FIELD(STORED_ROUGH, rotation.w),
};
#undef OWNER

#define OWNER wg_model
static const stored_field model_fields[] = {
    FIELD(STORED_ID, entity),        FIELD(STORED_INT, kind),       FIELD(STORED_NUMBER, color.r),
    FIELD(STORED_NUMBER, color.g),   FIELD(STORED_NUMBER, color.b), FIELD(STORED_INT, index),
    FIELD(STORED_BOOL, alternative), FIELD(STORED_ID, parent),      FIELD(STORED_BOOL, stays),
};
#undef OWNER

/* Gives false, and writes nothing, for a zero. */
static bool put_field(wg_byte_writer *out, stored_kind kind, const void *value) {
    if (kind == STORED_BOOL)
        return *(const bool *)value;
    if (kind == STORED_INT || kind == STORED_ID) {
        uint64_t whole = kind == STORED_INT ? *(const uint32_t *)value : *(const uint64_t *)value;
        if (whole)
            wg_put_varint(out, whole);
        return whole;
    }
    double number = *(const double *)value;
    if (number == 0)
        return false;
    if (kind == STORED_ROUGH)
        wg_put_f32(out, (float)number);
    else
        wg_put_f64(out, number);
    return true;
}

static void put_fields(wg_byte_writer *out, const void *value, const stored_field *fields,
                       size_t count) {
    wg_byte_writer before = *out;
    uint32_t mask = 0;
    wg_put_u32(out, 0);
    for (size_t i = 0; i < count; i++)
        if (put_field(out, fields[i].kind, (const char *)value + fields[i].offset))
            mask |= 1U << i;
    wg_put_u32(&before, mask);
}

static double in_range(wg_byte_reader *in, double number) {
    return wg_require_bytes(in, fabs(number) <= LARGEST_VALUE) ? number : 0;
}

double wg_take_finite(wg_byte_reader *in) {
    return in_range(in, wg_take_f64(in));
}

static void take_field(wg_byte_reader *in, stored_kind kind, void *value) {
    if (kind == STORED_BOOL) {
        *(bool *)value = true;
    } else if (kind == STORED_INT) {
        uint64_t whole = wg_take_varint(in);
        *(int32_t *)value = wg_require_bytes(in, whole <= INT32_MAX) ? (int32_t)whole : 0;
    } else if (kind == STORED_ID) {
        *(uint64_t *)value = wg_take_varint(in);
    } else {
        *(double *)value =
            kind == STORED_ROUGH ? in_range(in, wg_take_f32(in)) : wg_take_finite(in);
    }
}

static void take_fields(wg_byte_reader *in, void *value, const stored_field *fields, size_t count) {
    uint32_t mask = wg_take_u32(in);
    wg_require_bytes(in, !(mask >> count));
    for (size_t i = 0; i < count; i++)
        if (mask >> i & 1)
            take_field(in, fields[i].kind, (char *)value + fields[i].offset);
}

void wg_put_vec3(wg_byte_writer *out, wg_vec3 vector) {
    wg_put_bytes(out, &vector, sizeof vector);
}

wg_vec3 wg_take_vec3(wg_byte_reader *in) {
    wg_vec3 vector;
    vector.x = wg_take_finite(in);
    vector.y = wg_take_finite(in);
    vector.z = wg_take_finite(in);
    return vector;
}

void wg_put_recorded_event(wg_byte_writer *out, const wg_recorded_event *event) {
    put_fields(out, event, LISTED(event_layout));
}

wg_recorded_event wg_take_recorded_event(wg_byte_reader *in) {
    wg_recorded_event event = {0};
    take_fields(in, &event, LISTED(event_layout));
    wg_require_bytes(in, wg_event_name(event.event.type));
    return event;
}

void wg_put_standing(wg_byte_writer *out, const wg_recorded_standing *standing) {
    put_fields(out, standing, LISTED(standing_layout));
}

wg_recorded_standing wg_take_standing(wg_byte_reader *in) {
    wg_recorded_standing standing = {0};
    take_fields(in, &standing, LISTED(standing_layout));
    return standing;
}

static wg_quat unit_or_identity(wg_quat rotation) {
    return quat_norm_squared(rotation) > 0.01 ? quat_unit(rotation) : QUAT_IDENTITY;
}

void wg_put_shape(wg_byte_writer *out, const wg_model_shape *shape) {
    put_fields(out, shape, LISTED(shape_fields));
}

wg_model_shape wg_take_shape(wg_byte_reader *in) {
    wg_model_shape shape = {0};
    take_fields(in, &shape, LISTED(shape_fields));
    shape.rotation = unit_or_identity(shape.rotation);
    wg_require_bytes(in, shape.type <= WG_MODEL_BOX && shape.radius >= 0);
    return shape;
}

void wg_put_model(wg_byte_writer *out, const wg_model *model) {
    put_fields(out, model, LISTED(model_fields));
}

wg_model wg_take_model(wg_byte_reader *in) {
    wg_model model = {0};
    take_fields(in, &model, LISTED(model_fields));
    wg_require_bytes(in, model.kind <= WG_DRAW_WAYPOINT);
    return model;
}

wg_recorded_pose wg_take_pose(wg_byte_reader *in, wg_vec3 *origin, uint32_t *word) {
    *word = wg_take_u32(in);
    int16_t parts[4] = {0};
    const void *bytes = wg_take_bytes(in, sizeof parts);
    if (bytes)
        memcpy(parts, bytes, sizeof parts);
    wg_vec3 offset = V3_ZERO;
    if (*word & WG_POSE_FAR) {
        *origin = wg_take_vec3(in);
    } else {
        offset.x = in_range(in, wg_take_f32(in));
        offset.y = in_range(in, wg_take_f32(in));
        offset.z = in_range(in, wg_take_f32(in));
    }
    return (wg_recorded_pose){
        .position = v3_add(*origin, offset),
        .rotation = unit_or_identity((wg_quat){parts[0], parts[1], parts[2], parts[3]}),
        .jump = *word & WG_POSE_JUMP,
        .solid = *word & WG_POSE_SOLID};
}
