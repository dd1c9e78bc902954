/* A shape as corners and a radius, in its body's frame. A circle has one corner. The kind of a
 * shape is private. */
#ifndef WG_CHIPMUNK_SHAPES_H
#define WG_CHIPMUNK_SHAPES_H

#include "shared.h"

static inline int corner_count_of(const cpShape *shape) {
    if (shape->klass->type == CP_POLY_SHAPE)
        return cpPolyShapeGetCount(shape);
    return shape->klass->type == CP_SEGMENT_SHAPE ? 2 : 1;
}

static inline wg_vec3 corner_of(const cpShape *shape, int index) {
    if (shape->klass->type == CP_POLY_SHAPE)
        return from_plane(cpPolyShapeGetVert(shape, index));
    if (shape->klass->type == CP_SEGMENT_SHAPE)
        return from_plane(index == 0 ? cpSegmentShapeGetA(shape) : cpSegmentShapeGetB(shape));
    return from_plane(cpCircleShapeGetOffset(shape));
}

static inline double radius_of(const cpShape *shape) {
    if (shape->klass->type == CP_POLY_SHAPE)
        return cpPolyShapeGetRadius(shape);
    return shape->klass->type == CP_SEGMENT_SHAPE ? cpSegmentShapeGetRadius(shape)
                                                  : cpCircleShapeGetRadius(shape);
}

#endif
