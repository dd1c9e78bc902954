/* Private to box2d3.h: the pre-solve callback, and the report of each step.
 *
 * Box2D has one pre-solve callback and no way to read it, so two mistakes can only be seen by their
 * effects. If the game's callback has replaced ours, a platform has contacts while ours is not
 * called. If ours has replaced the game's, it is called for two ordinary shapes. */
#ifndef WAYGATE_ATTACH_BOX2D3_STEP_H
#define WAYGATE_ATTACH_BOX2D3_STEP_H

#include <waygate/attach/box2d3_engine.h>

/* Reading first keeps threads from fighting over the flag's cache line. */
static inline void wg_b2_raise(volatile bool *flag) {
#ifdef __GNUC__
    if (!__atomic_load_n(flag, __ATOMIC_RELAXED))
        __atomic_store_n(flag, true, __ATOMIC_RELAXED);
#else
    if (!*flag)
        *flag = true;
#endif
}

/* Without a manifold, the pair is one of the continuous pass. */
static inline bool wg_b2_collides(wg_b2_engine *engine, b2ShapeId a, b2ShapeId b,
                                  b2BodyId second_body, const b2Manifold *manifold) {
    wg_touch touch = {{b2StoreShapeId(a), b2StoreShapeId(b)},
                      {b2StoreBodyId(b2Shape_GetBody(a)), b2StoreBodyId(second_body)},
                      WG_TOUCH_SWEEP,
                      {0, 0, 0},
                      0};
    if (manifold) {
        touch.kind = WG_TOUCH_CONTACT;
        touch.normal = wg_b2_from(manifold->normal.x, manifold->normal.y);
        touch.gap = b2MinFloat(manifold->points[0].separation,
                               manifold->points[manifold->pointCount - 1].separation);
    }
    const wg_touch_ruling ruling = wg_judge_touch(engine->world, &touch);
    wg_b2_raise(&engine->called);
    if (ruling == WG_ORDINARY)
        wg_b2_raise(&engine->called_for_ordinary);
    return ruling != WG_PASSES;
}

#ifdef WG_BOX2D3_DEVELOPMENT

static inline void wg_b2_pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *record) {
    wg_b2_engine *engine = (wg_b2_engine *)record;
    if (!wg_b2_collides(engine, a, b, b2Shape_GetBody(b), manifold))
        manifold->pointCount = 0;
    else if (engine->game.pre_solve)
        engine->game.pre_solve(a, b, manifold, engine->game.context);
}

static inline bool wg_b2_pre_continuous(b2ShapeId a, b2ShapeId b, b2Pos point, b2Vec2 normal,
                                        void *record) {
    wg_b2_engine *engine = (wg_b2_engine *)record;
    const wg_b2_callbacks *game = &engine->game;
    return wg_b2_collides(engine, a, b, b2Shape_GetBody(b), NULL) &&
           (!game->pre_continuous || game->pre_continuous(a, b, point, normal, game->context));
}

static inline void wg_b2_install(wg_b2_engine *engine) {
    const wg_b2_callbacks ours = {wg_b2_pre_solve, wg_b2_pre_continuous, engine};
    const wg_b2_callbacks *chosen = engine->hooked ? &ours : &engine->game;
    b2World_SetPreSolveCallback(engine->physics, chosen->pre_solve, chosen->pre_continuous,
                                chosen->context);
}

#else

/* Box2D 3.1 calls this from its continuous pass too, and does not say so. There the second body is
 * already at the end of its step, while the manifold is empty or was made at the time of impact. */
static inline bool wg_b2_is_sweep(const wg_b2_engine *engine, b2BodyId second_body,
                                  const b2Manifold *manifold) {
    if (manifold->pointCount == 0)
        return true;
    const b2Vec2 made_at = b2Sub(manifold->points[0].point, manifold->points[0].anchorB);
    const b2Vec2 now = b2Body_GetPosition(second_body);
    const float rounding = 2 * FLT_EPSILON * (fabsf(now.x) + fabsf(now.y));
    return fabsf(now.x - made_at.x) + fabsf(now.y - made_at.y) > engine->slop + rounding;
}

static inline bool wg_b2_pre_solve(b2ShapeId a, b2ShapeId b, b2Manifold *manifold, void *record) {
    wg_b2_engine *engine = (wg_b2_engine *)record;
    const b2BodyId second_body = b2Shape_GetBody(b);
    const bool sweep = wg_b2_is_sweep(engine, second_body, manifold);
    return wg_b2_collides(engine, a, b, second_body, sweep ? NULL : manifold) &&
           (!engine->game.pre_solve ||
            engine->game.pre_solve(a, b, manifold, engine->game.context));
}

static inline void wg_b2_install(wg_b2_engine *engine) {
    const wg_b2_callbacks ours = {wg_b2_pre_solve, engine};
    const wg_b2_callbacks *chosen = engine->hooked ? &ours : &engine->game;
    b2World_SetPreSolveCallback(engine->physics, chosen->pre_solve, chosen->context);
}

#endif

/* Has Box2D ask about each of a shape's contacts in every step. */
static inline void wg_b2_hook(wg_b2_engine *engine, b2ShapeId shape) {
    b2Shape_EnablePreSolveEvents(shape, true);
#ifdef WG_BOX2D3_DEVELOPMENT
    b2Body_EnableContactRecycling(b2Shape_GetBody(shape), false); /* it skips the callback */
#endif
    if (engine->hooked)
        return;
    engine->hooked = true;
    wg_b2_install(engine);
}

/* After a step. */

/* Lists the body's contacts that stood in engine->contacts. Gives -1 if memory is short. */
static inline int wg_b2_list_contacts(wg_b2_engine *engine, b2BodyId body) {
    const int most = b2Body_GetContactCapacity(body);
    if (most > engine->contact_room) {
        void *grown = wg_reallocate_from(wg_world_allocator(engine->world), engine->contacts,
                                         2 * (size_t)most * sizeof(b2ContactData));
        if (!grown)
            return -1;
        engine->contacts = (b2ContactData *)grown;
        engine->contact_room = 2 * most;
    }
    return most ? b2Body_GetContactData(body, engine->contacts, most) : 0;
}

static inline wg_handle wg_b2_other_shape(const b2ContactData *contact, b2BodyId body) {
    const b2BodyId first = b2Shape_GetBody(contact->shapeIdA);
    return b2StoreShapeId(B2_ID_EQUALS(first, body) ? contact->shapeIdB : contact->shapeIdA);
}

static inline wg_status wg_b2_report_bodies(wg_b2_engine *engine) {
    const b2BodyEvents events = b2World_GetBodyEvents(engine->physics);
    for (int i = 0; i < events.moveCount; i++) {
        const b2BodyId body = events.moveEvents[i].bodyId;
        if (!b2Body_IsValid(body))
            continue;
        const int count = wg_b2_list_contacts(engine, body);
        if (count < 0)
            return wg_report(engine->world, WG_ERROR_MEMORY, NULL);
        /* The event's pose will not do, since the game may have moved the body after the step. */
        const wg_b2_pose pose = b2Body_GetTransform(body);
        const wg_handle handle = b2StoreBodyId(body);
        wg_see_body(engine->world, handle, wg_b2_from(pose.p.x, pose.p.y),
                    wg_plane_rotation(pose.q.c, pose.q.s));
        for (int j = 0; j < count; j++)
            wg_see_contact(engine->world, handle, wg_b2_other_shape(&engine->contacts[j], body));
    }
    return WG_OK;
}

static inline double wg_b2_speed_lost(void *record, wg_handle handle) {
    wg_b2_engine *engine = (wg_b2_engine *)record;
    const b2BodyId body = b2LoadBodyId(handle);
    double impulse = 0;
    for (int i = wg_b2_list_contacts(engine, body); i-- > 0;)
        for (int j = 0; j < engine->contacts[i].manifold.pointCount; j++)
            impulse += engine->contacts[i].manifold.points[j].totalNormalImpulse;
    return impulse > 0 ? impulse / b2Body_GetMass(body) : 0;
}

static inline bool wg_b2_touches_platform(wg_b2_engine *engine, b2BodyId body) {
    for (int i = b2Body_IsValid(body) ? wg_b2_list_contacts(engine, body) : 0; i-- > 0;)
        if (wg_is_platform(engine->world, wg_b2_other_shape(&engine->contacts[i], body)))
            return true;
    return false;
}

/* After a step in which our callback was not called. One such step proves nothing, since a body
 * that wakes in a step is not asked about until the next. */
static inline void wg_b2_note_silence(wg_b2_engine *engine) {
    const wg_b2_silence last = engine->silence;
    const b2BodyEvents events = b2World_GetBodyEvents(engine->physics);
    engine->silence.body = 0;
    for (int i = 0; i < events.moveCount; i++) {
        const b2BodyMoveEvent *moved = &events.moveEvents[i];
        if (!wg_b2_touches_platform(engine, moved->bodyId))
            continue;
        const wg_b2_silence now = {b2StoreBodyId(moved->bodyId), moved->transform,
                                   b2World_GetProfile(engine->physics).step};
        if (now.body == last.body &&
            (now.duration != last.duration || now.pose.p.x != last.pose.p.x ||
             now.pose.p.y != last.pose.p.y))
            engine->replaced = true;
        engine->silence = now;
        return;
    }
}

static inline wg_status wg_b2_report_step(void *record, bool bodies) {
    wg_b2_engine *engine = (wg_b2_engine *)record;
    if (!b2World_IsValid(engine->physics))
        return wg_b2_check_world(engine->world);
    if (!engine->hooked)
        return WG_OK;
    const bool called = engine->called, called_for_ordinary = engine->called_for_ordinary;
    engine->called = engine->called_for_ordinary = false;
    engine->frame++;
    if (called) {
        engine->silence.body = 0;
        engine->replaced = false;
    } else {
        wg_b2_note_silence(engine);
    }
    const wg_status status = bodies ? wg_b2_report_bodies(engine) : WG_OK;
    if (engine->replaced)
        return wg_report(engine->world, WG_ERROR_STATE,
                         "waygate's pre-solve callback has been replaced, so platforms are solid: "
                         "call wg_box2d3_set_pre_solve in place of b2World_SetPreSolveCallback");
    if (called_for_ordinary && !engine->game.pre_solve)
        return wg_report(
            engine->world, WG_ERROR_STATE,
            "a shape of the game's has pre-solve events, but the callback is waygate's: "
            "hand yours to wg_box2d3_set_pre_solve, or turn those events off");
    return status;
}

#endif
