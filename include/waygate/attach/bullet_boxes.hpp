/* Private to bullet.hpp: the geometry of a platform's box. */
#ifndef WAYGATE_ATTACH_BULLET_BOXES_HPP
#define WAYGATE_ATTACH_BULLET_BOXES_HPP

#include <btBulletDynamicsCommon.h>

namespace wg_bullet_private {

/* Null unless the shape is a box, alone or as a compound's one child. */
inline const btBoxShape *box_of(const btCollisionShape *shape) {
    const auto *compound =
        shape->isCompound() ? static_cast<const btCompoundShape *>(shape) : nullptr;
    if (compound && compound->getNumChildShapes() == 1)
        shape = compound->getChildShape(0);
    return shape->getShapeType() == BOX_SHAPE_PROXYTYPE ? static_cast<const btBoxShape *>(shape)
                                                        : nullptr;
}

/* Of a platform's box, in its object's frame. */
inline btTransform box_pose(const btCollisionObject &object) {
    const btCollisionShape *shape = object.getCollisionShape();
    return shape->isCompound() ? static_cast<const btCompoundShape *>(shape)->getChildTransform(0)
                               : btTransform::getIdentity();
}

/* Of a platform's box, in the world. */
inline btTransform box_frame(const btCollisionObject &object) {
    const btTransform &frame = object.getWorldTransform();
    return object.getCollisionShape()->isCompound() ? frame * box_pose(object) : frame;
}

/* The face of a platform's box that is most nearly along a direction. */
inline btVector3 nearest_face(const btCollisionObject &platform, const btVector3 &direction) {
    const btMatrix3x3 axes = box_frame(platform).getBasis();
    const btVector3 axis = axes.getColumn((direction * axes).closestAxis());
    return axis.dot(direction) < 0 ? -axis : axis;
}

/* Bullet can put a contact with a wide box far along it from the body: in floats, or where two
 * edges are nearly parallel. Such a point is brought in line with the body's middle. */
inline void bring_near(const btCollisionObject &body, const btPersistentManifold &manifold,
                       btManifoldPoint &point) {
    const btBroadphaseProxy &bounds = *body.getBroadphaseHandle();
    const btVector3 to_middle =
        (bounds.m_aabbMin + bounds.m_aabbMax) / 2 - point.m_positionWorldOnB;
    const btVector3 reach = (bounds.m_aabbMax - bounds.m_aabbMin) / 2;
    btVector3 shift(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        if (btFabs(to_middle[axis]) > reach[axis] + btFabs(point.getDistance()))
            shift[axis] = to_middle[axis];
    if (shift.isZero())
        return;
    shift -= point.m_normalWorldOnB * shift.dot(point.m_normalWorldOnB);
    point.m_positionWorldOnA += shift;
    point.m_positionWorldOnB += shift;
    /* It may not be on the body, so Bullet must find it too far off to keep for the next step. */
    point.m_localPointA = manifold.getBody0()->getWorldTransform().invXform(
        point.m_positionWorldOnA + point.m_normalWorldOnB * 1000 * reach.length());
}

/* How far a shape reaches along a direction; without limit for a mesh. */
inline btScalar reach_along(const btCollisionShape &shape, const btTransform &pose,
                            const btVector3 &direction) {
    if (shape.isConvex())
        return direction.dot(
            pose(static_cast<const btConvexShape &>(shape).localGetSupportingVertex(
                direction * pose.getBasis())));
    if (!shape.isCompound())
        return BT_LARGE_FLOAT;
    const auto &compound = static_cast<const btCompoundShape &>(shape);
    btScalar most = -BT_LARGE_FLOAT;
    for (int i = 0; i < compound.getNumChildShapes(); i++)
        most = btMax(most, reach_along(*compound.getChildShape(i),
                                       pose * compound.getChildTransform(i), direction));
    return most;
}

/* Bullet keeps a point from step to step. One that was a little off the body swings further off as
 * that turns, and would bear it in mid-air. */
inline bool is_on(const btCollisionObject &body, const btVector3 &point, const btVector3 &outward) {
    return point.dot(outward) <
           reach_along(*body.getCollisionShape(), body.getWorldTransform(), outward) +
               gContactBreakingThreshold;
}

/* The normal of the face that a point is on, or zero if it is near an edge. */
inline btVector3 face_at(const btCollisionObject &platform, const btVector3 &point) {
    btVector3 normal(0, 0, 0);
    const btBoxShape *box = box_of(platform.getCollisionShape());
    if (!box)
        return normal;
    const btTransform frame = box_frame(platform);
    const btVector3 local = frame.invXform(point);
    const btVector3 beyond = local.absolute() - box->getHalfExtentsWithMargin();
    const int axis = beyond.maxAxis();
    if (btMax(beyond[(axis + 1) % 3], beyond[(axis + 2) % 3]) < -2 * box->getMargin())
        normal[axis] = local[axis] < 0 ? -1 : 1;
    return frame.getBasis() * normal;
}

/* A point of a body that is under a face of a box. The depth is 0 if there is none. */
struct FaceContact {
    btVector3 point{0, 0, 0}, normal{0, 0, 0};
    btScalar depth = 0;
};

/* In the frame of a box with these half extents. */
inline FaceContact convex_contact(const btConvexShape &shape, const btTransform &pose,
                                  const btVector3 &half) {
    FaceContact least;
    least.depth = BT_LARGE_FLOAT;
    for (int axis = 0; axis < 3; axis++) {
        btVector3 normal(0, 0, 0);
        normal[axis] = pose.getOrigin()[axis] < 0 ? -1 : 1;
        const btVector3 point = pose(shape.localGetSupportingVertex(-normal * pose.getBasis()));
        const btScalar depth = half[axis] - point.dot(normal);
        if (depth <= 0)
            return {};
        if (depth < least.depth) {
            least.point = point;
            least.normal = normal;
            least.depth = depth;
        }
    }
    for (int axis = 0; axis < 3; axis++)
        if (least.normal[axis] == 0 && btFabs(least.point[axis]) > half[axis])
            return {};
    return least;
}

inline FaceContact deepest_contact(const btCollisionShape &shape, const btTransform &pose,
                                   const btVector3 &half) {
    if (shape.isConvex())
        return convex_contact(static_cast<const btConvexShape &>(shape), pose, half);
    FaceContact deepest;
    const auto *compound =
        shape.isCompound() ? static_cast<const btCompoundShape *>(&shape) : nullptr;
    for (int i = 0; compound && i < compound->getNumChildShapes(); i++) {
        const FaceContact next = deepest_contact(*compound->getChildShape(i),
                                                 pose * compound->getChildTransform(i), half);
        deepest = next.depth > deepest.depth ? next : deepest;
    }
    return deepest;
}

/* Bullet's general test for two convex shapes can miss a box that is much wider than it is thick,
 * above all in floats. This finds a contact with one of its faces, which takes no iteration. */
inline FaceContact face_contact(const btCollisionObject &body, const btCollisionObject &platform) {
    const btBoxShape *box = box_of(platform.getCollisionShape());
    if (!box)
        return {};
    const btTransform frame = box_frame(platform);
    FaceContact contact =
        deepest_contact(*body.getCollisionShape(), frame.inverseTimes(body.getWorldTransform()),
                        box->getHalfExtentsWithMargin());
    contact.point = frame(contact.point);
    contact.normal = frame.getBasis() * contact.normal;
    return contact;
}

/* Adds it as Bullet would have, with the materials and the game's contact callbacks. */
inline void add_contact(btPersistentManifold &manifold, const btCollisionObject &platform,
                        const FaceContact &contact) {
    const btCollisionObject *a = manifold.getBody0(), *b = manifold.getBody1();
    const btCollisionObjectWrapper first(nullptr, a->getCollisionShape(), a, a->getWorldTransform(),
                                         -1, -1);
    const btCollisionObjectWrapper second(nullptr, b->getCollisionShape(), b,
                                          b->getWorldTransform(), -1, -1);
    btManifoldResult result(&first, &second);
    result.setPersistentManifold(&manifold);
    if (b == &platform)
        result.addContactPoint(contact.normal, contact.point + contact.normal * contact.depth,
                               -contact.depth);
    else
        result.addContactPoint(-contact.normal, contact.point, -contact.depth);
}

} // namespace wg_bullet_private

#endif
