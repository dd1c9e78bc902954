/* Private to box2d3.h: reads and moves the game's bodies. */
#ifndef WAYGATE_ATTACH_BOX2D3_BODIES_H
#define WAYGATE_ATTACH_BOX2D3_BODIES_H

#include <waygate/attach/box2d3_engine.h>

static inline bool wg_b2_get_motion(void *record, wg_handle handle, wg_motion *motion) {
    const wg_b2_engine *engine = (const wg_b2_engine *)record;
    if (wg_b2_is_lent_mover(engine, handle)) {
        const wg_motion still = {engine->mover->start, {0, 0, 0, 1}, {0, 0, 0}, {0, 0, 0}};
        *motion = still;
        return true;
    }
    const b2BodyId body = b2LoadBodyId(handle);
    if (!wg_b2_has_body(engine, body))
        return false;
    const wg_b2_pose pose = b2Body_GetTransform(body);
    const b2Vec2 velocity = b2Body_GetLinearVelocity(body);
    const wg_vec3 spin = {0, 0 - (double)b2Body_GetAngularVelocity(body), 0};
    motion->position = wg_b2_from(pose.p.x, pose.p.y);
    motion->rotation = wg_plane_rotation(pose.q.c, pose.q.s);
    motion->velocity = wg_b2_from(velocity.x, velocity.y);
    motion->angular_velocity = spin;
    return true;
}

/* Leaves a body that is as it should be asleep. */
static inline void wg_b2_set_motion(void *engine, wg_handle handle, const wg_motion *motion) {
    const b2BodyId body = b2LoadBodyId(handle);
    wg_motion now;
    if (!wg_b2_get_motion(engine, handle, &now))
        return;
    const bool turned =
        now.rotation.y != motion->rotation.y || now.rotation.w != motion->rotation.w;
    if (turned || now.position.x != motion->position.x || now.position.z != motion->position.z) {
        b2Body_SetTransform(body, wg_b2_place(motion->position),
                            turned ? wg_b2_rotation(motion->rotation) : b2Body_GetRotation(body));
        b2Body_SetAwake(body, true);
    }
    b2Body_SetLinearVelocity(body, wg_b2_vector(motion->velocity));
    b2Body_SetAngularVelocity(body, (float)(0 - motion->angular_velocity.y));
}

static inline bool wg_b2_is_body(void *engine, wg_handle handle) {
    return wg_b2_has_body((const wg_b2_engine *)engine, b2LoadBodyId(handle));
}

static inline bool wg_b2_is_dynamic(void *engine, wg_handle body) {
    return wg_b2_is_body(engine, body) && b2Body_GetType(b2LoadBodyId(body)) == b2_dynamicBody;
}

static inline void wg_b2_wake(void *engine, wg_handle body) {
    if (wg_b2_is_body(engine, body))
        b2Body_SetAwake(b2LoadBodyId(body), true);
}

static inline void wg_b2_apply_force(void *engine, wg_handle body, wg_vec3 force, wg_vec3 torque) {
    if (!wg_b2_is_body(engine, body))
        return;
    b2Body_ApplyForceToCenter(b2LoadBodyId(body), wg_b2_vector(force), true);
    b2Body_ApplyTorque(b2LoadBodyId(body), (float)-torque.y, true);
}

static inline size_t wg_b2_get_joined(void *engine, wg_handle handle, wg_handle *others,
                                      size_t most) {
    if (!wg_b2_is_body(engine, handle))
        return 0;
    const b2BodyId body = b2LoadBodyId(handle);
    b2JointId joints[WG_B2_MOST_JOINTS];
    size_t count = 0;
    for (int i = b2Body_GetJoints(body, joints, WG_B2_MOST_JOINTS); i-- > 0;) {
        if (b2Joint_GetType(joints[i]) == b2_filterJoint) /* which ties nothing */
            continue;
        if (count < most)
            others[count] = b2StoreBodyId(wg_b2_other_end(joints[i], body));
        count++;
    }
    return count;
}

#endif
