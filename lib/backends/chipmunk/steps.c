/* The adapter's part in the game's step: it asks the world about each contact with a platform, and
 * afterwards reports what the bodies did. It reads the space's private lists of awake bodies and of
 * contacts, since the public calls visit every static and sleeping body too. */
#include "attached.h"

/* The mean velocity at which the last move swung a body's origin about its centre of mass. */
static cpVect swing_velocity(const cpBody *body, cpFloat spin, cpFloat seconds) {
    if (cpveql(body->cog, cpvzero))
        return cpvzero;
    cpVect arm = cpvsub(cpBodyGetPosition(body), body->p);
    return cpvmult(cpvsub(arm, cpvrotate(arm, cpvforangle(-spin * seconds))), 1 / seconds);
}

/* A paused body has just slid on by its bias. That is taken back if the game had placed it. */
static void undo_slide_if_placed(cpBody *body, wg_chipmunk_move *move, const cpSpace *space) {
    cpVect slide = cpvmult(move->bias, space->curr_dt);
    if (cpvdist(cpvsub(body->p, slide), move->paused_at) <=
        space->collisionSlop + cpvlength(slide) / 100)
        return;
    cpBodySetPosition(body, cpvsub(cpBodyGetPosition(body), slide));
    for (cpShape *shape = body->shapeList; shape; shape = shape->next)
        cpShapeCacheBB(shape);
    move->bias = cpvzero;
}

static void note_moves(void *data) {
    wg_chipmunk_game *game = data;
    const cpArray *awake = game->space->dynamicBodies;
    game->veto_count = 0;
    int known = game->move_count;
    game->move_count = awake->num < game->room ? awake->num : game->room;
    for (int i = 0; i < game->move_count; i++) {
        cpBody *body = awake->arr[i];
        wg_chipmunk_move *move = &game->moves[i];
        cpVect velocity = body->v;
        cpFloat spin = body->w;
        if (i < known && move->body == body) {
            if (move->paused)
                undo_slide_if_placed(body, move, game->space);
            velocity = cpvadd(move->paused ? cpvzero : velocity, move->bias);
            spin = (move->paused ? 0 : spin) + move->spin_bias;
        }
        velocity = cpvadd(velocity, swing_velocity(body, spin, game->space->curr_dt));
        *move = (wg_chipmunk_move){.body = body, .velocity = velocity};
    }
}

/* The set's own `distance` has the wrong sign for some pairs of shapes. */
static double gap_of(const cpContactPointSet *contact) {
    double gap = INFINITY;
    for (int i = 0; i < contact->count; i++) {
        cpVect across = cpvsub(contact->points[i].pointB, contact->points[i].pointA);
        gap = cpfmin(gap, cpvdot(across, contact->normal));
    }
    return gap;
}

static bool filters_allow(cpShapeFilter a, cpShapeFilter b) {
    return (a.group == CP_NO_GROUP || a.group != b.group) && (a.categories & b.mask) &&
           (b.categories & a.mask);
}

static bool shapes_allow(const cpShape *a, const cpShape *b) {
    return !a->sensor && !b->sensor && a->body != b->body && filters_allow(a->filter, b->filter);
}

static bool stands(const wg_chipmunk_game *game, const cpShape *a, const cpShape *b, cpVect normal,
                   double gap) {
    wg_touch touch = {{handle_of(a), handle_of(b)},
                      {handle_of(a->body), handle_of(b->body)},
                      WG_TOUCH_CONTACT,
                      from_plane(normal),
                      gap};
    return wg_judge_touch(game->world, &touch) != WG_PASSES;
}

/* Takes back the contact that the engine has just made if the world refuses it, in the way that the
 * engine does when a handler refuses one. */
static void review_last_contact(const wg_chipmunk_game *game) {
    cpArray *contacts = game->space->arbiters;
    cpArbiter *arbiter = contacts->arr[contacts->num - 1];
    cpVect apart = cpvsub(arbiter->body_b->p, arbiter->body_a->p);
    double gap = INFINITY;
    for (const struct cpContact *at = arbiter->contacts; at < arbiter->contacts + arbiter->count;
         at++)
        gap = cpfmin(gap, cpvdot(cpvadd(apart, cpvsub(at->r2, at->r1)), arbiter->n));
    if (stands(game, arbiter->a, arbiter->b, arbiter->n, gap))
        return;
    contacts->num--;
    arbiter->contacts = NULL;
    arbiter->count = 0;
    arbiter->state = CP_ARBITER_STATE_NORMAL;
}

static bool would_stand(const wg_chipmunk_game *game, const cpShape *a, const cpShape *b) {
    cpContactPointSet contact = cpShapesCollide(a, b);
    return contact.count > 0 && stands(game, a, b, contact.normal, gap_of(&contact));
}

static bool rested_on(const wg_world *world, const cpBody *body, const cpShape *shape) {
    return body->m_inv > 0 && wg_rested_on(world, handle_of(body), handle_of(shape));
}

/* The world judges a contact before the engine makes it, so that no handler hears of a body that is
 * passing through. That finds the contact twice, so one that rested here is judged afterwards. */
static cpCollisionID sift(void *data, cpShape *a, cpShape *b, cpCollisionID id) {
    wg_chipmunk_game *game = data;
    const wg_world *world = game->world;
    bool rested = rested_on(world, a->body, b) || rested_on(world, b->body, a);
    if (!shapes_allow(a, b) ||
        !(rested || wg_is_platform(world, handle_of(b)) || wg_is_platform(world, handle_of(a))))
        return wg_sieve_collide(&game->sieve, a, b, id);
    /* Neither can push the other, and the engine may abort on two segments that meet end to end. */
    if (a->body->m_inv == 0 && b->body->m_inv == 0 && wg_is_platform(world, handle_of(a)) &&
        wg_is_platform(world, handle_of(b)))
        return id;
    if (!rested && !would_stand(game, a, b))
        return id;

    int standing = game->space->arbiters->num;
    id = wg_sieve_collide(&game->sieve, a, b, id);
    bool made = game->space->arbiters->num > standing;
    if (made && rested)
        review_last_contact(game);
    if (!made && game->veto_count < game->room && (!rested || would_stand(game, a, b)))
        game->vetoes[game->veto_count++] = (wg_chipmunk_veto){a, b};
    return id;
}

static void forget_shape(void *data, cpShape *shape) {
    wg_forget_platform(((wg_chipmunk_game *)data)->world, handle_of(shape));
}

static bool make_room(wg_chipmunk_game *game) {
    int wanted = game->space->dynamicBodies->num + game->veto_count + 16;
    if (2 * wanted <= game->room)
        return true;
    size_t room = 4 * (size_t)wanted;
    void *moves = wg_reallocate_from(game->allocator, game->moves, room * sizeof *game->moves);
    if (!moves)
        return false;
    game->moves = moves;
    void *vetoes = wg_reallocate_from(game->allocator, game->vetoes, room * sizeof *game->vetoes);
    if (!vetoes)
        return false;
    game->vetoes = vetoes;
    game->room = (int)room;
    return true;
}

bool wg_chipmunk_watch(wg_chipmunk_game *game) {
    if (!game->sieve.data)
        game->sieve =
            (wg_sieve){.moved = note_moves, .sift = sift, .removed = forget_shape, .data = game};
    return wg_sieve_install(&game->sieve, game->space) && make_room(game);
}

void wg_chipmunk_unwatch(wg_chipmunk_game *game) {
    wg_sieve_remove(&game->sieve);
    wg_release_to(game->allocator, game->moves);
    wg_release_to(game->allocator, game->vetoes);
}

static bool joints_allow(const cpBody *body, const cpBody *other) {
    for (const cpConstraint *joint = body->constraintList; joint; joint = next_joint(joint, body))
        if (!joint->collideBodies && (joint->a == other || joint->b == other))
            return false;
    return true;
}

bool wg_chipmunk_may_collide(const wg_chipmunk_game *game, const cpShape *a, const cpShape *b) {
    for (int i = 0; i < game->veto_count; i++) {
        const wg_chipmunk_veto *veto = &game->vetoes[i];
        if ((veto->a == a && veto->b == b) || (veto->a == b && veto->b == a))
            return false;
    }
    return shapes_allow(a, b) && joints_allow(a->body, b->body);
}

/* A body keeps its place in the list unless another fell asleep or left. */
static wg_chipmunk_move *move_of(const wg_chipmunk_game *game, const cpBody *body, int place) {
    if (place < game->move_count && game->moves[place].body == body)
        return &game->moves[place];
    for (int i = game->move_count; i-- > 0;)
        if (game->moves[i].body == body)
            return &game->moves[i];
    return NULL;
}

void wg_chipmunk_clear_bias(wg_chipmunk_game *game, cpBody *body) {
    wg_chipmunk_move *move = cpveql(body->v_bias, cpvzero) ? NULL : move_of(game, body, 0);
    if (move)
        move->bias = cpvzero;
    body->v_bias = cpvzero;
}

static void report_contact(wg_world *world, const cpBody *body, const cpShape *other) {
    if (body->m_inv > 0)
        wg_see_contact(world, handle_of(body), handle_of(other));
}

wg_status wg_chipmunk_report_step(void *engine, bool bodies) {
    wg_chipmunk_game *game = engine;
    const cpArray *awake = game->space->dynamicBodies, *contacts = game->space->arbiters;
    bool watching = !game->sieve.data || wg_chipmunk_watch(game);
    for (int i = 0; bodies && i < awake->num; i++) {
        const cpBody *body = awake->arr[i];
        wg_see_body(game->world, handle_of(body), body_position(body), body_rotation(body));
        wg_chipmunk_move *move = move_of(game, body, i);
        if (move) {
            wg_see_velocity(game->world, handle_of(body), from_plane(move->velocity));
            move->bias = body->v_bias;
            move->spin_bias = body->w_bias;
        }
    }
    for (int i = 0; bodies && i < contacts->num; i++) {
        const cpArbiter *contact = contacts->arr[i];
        report_contact(game->world, contact->body_a, contact->b);
        report_contact(game->world, contact->body_b, contact->a);
    }
    return watching ? WG_OK : wg_report(game->world, WG_ERROR_MEMORY, NULL);
}

/* Moves the body by its bias velocity alone, which the engine clears afterwards. */
static void move_paused(cpBody *body, cpFloat seconds) {
    cpVect velocity = body->v;
    cpFloat spin = body->w;
    body->v = cpvzero;
    body->w = 0;
    cpBodyUpdatePosition(body, seconds);
    body->v = velocity;
    body->w = spin;
    body->position_func = cpBodyUpdatePosition;
}

bool wg_chipmunk_pause(void *engine, wg_handle handle, wg_vec3 velocity) {
    cpBody *body = pointer_of(handle);
    if (body->position_func != cpBodyUpdatePosition && body->position_func != move_paused)
        return false;
    body->position_func = move_paused;
    body->v_bias = to_plane(velocity);
    wg_chipmunk_move *move = move_of(engine, body, 0);
    if (move) {
        move->bias = body->v_bias;
        move->paused = true;
        move->paused_at = body->p;
    }
    return true;
}
