/* The bodies of the game's that no entity stands for: its hero and crates, and whatever carries its
 * platforms. The gates tell of them while they are awake, and never that they have gone. */
#include "record/recorder.h"

#include "gate/riders.h"

enum {
    FEW_GUESTS = 256
};

/* Far below anything that a picture shows, and above the rounding of a shift of the origin. */
#define SAME_PLACE 1e-6

/* A sphere, or else the box round all its shapes. */
static wg_model_shape shape_of_outline(const wg_outline *outline) {
    wg_model_shape shape = {.at = outline->size.center, .rotation = QUAT_IDENTITY};
    if (outline->count == 1) {
        shape.type = WG_MODEL_CIRCLE;
        shape.radius = outline->corners[0].radius;
        return shape;
    }
    const wg_basis own_axes = {V3_ZERO, v3(1, 0, 0), v3(0, 0, 1), v3(0, 1, 0)};
    wg_extent box = wg_extent_of_corners(outline, (wg_pose){V3_ZERO, QUAT_IDENTITY}, &own_axes);
    shape.type = WG_MODEL_BOX;
    shape.vector = v3(box.high.along - box.low.along, box.high.side - box.low.side,
                      box.high.across - box.low.across);
    return shape;
}

static void end_model(wg_recorder *recorder, wg_guest *guest) {
    if (guest->number)
        wg_end_guest_model(recorder, &recorder->tape, guest, false);
}

static void reshape(wg_recorder *recorder, wg_guest *guest, const wg_rider *rider) {
    end_model(recorder, guest);
    wg_outline outline;
    wg_read_outline(&recorder->world->gates, rider, &outline);
    guest->outer = rider->size.outer;
    if (!outline.count) {
        guest->number = 0;
        return;
    }
    guest->shape = shape_of_outline(&outline);
    if (!guest->number)
        guest->number = ++recorder->last_guest & INT32_MAX;
    wg_begin_models(recorder, wg_guest_id(guest->number));
}

static wg_guest *admit(wg_recorder *recorder, wg_handle body, wg_recorded_pose start) {
    const wg_context *context = &recorder->world->context;
    size_t total = recorder->guests.count + 1;
    wg_guest *guest = WG_RESERVE(context, recorder->guests, total) &&
                              wg_map_reserve(context, &recorder->guests_by_body, total)
                          ? wg_allocate(context, sizeof *guest)
                          : NULL;
    if (guest) {
        *guest = (wg_guest){.body = body, .trail = wg_new_trail(recorder, start), .now = start};
        recorder->guests.items[recorder->guests.count++] = guest;
        wg_map_add(&recorder->guests_by_body, body, guest);
    }
    return guest;
}

/* A body that only carries platforms needs no path until it moves, and a shift is no move. */
static wg_guest *admit_mount(wg_recorder *recorder, const wg_sighting *sighting,
                             wg_recorded_pose now) {
    wg_recorded_pose before = {.position = v3_sub(sighting->position_before, recorder->shifted),
                               .rotation = sighting->rotation_before};
    bool only_shifted = v3_length(v3_sub(now.position, before.position)) < SAME_PLACE &&
                        quat_equal(now.rotation, before.rotation);
    return only_shifted ? NULL : admit(recorder, sighting->body, before);
}

void wg_see_guest(wg_recorder *recorder, const wg_sighting *sighting) {
    const wg_world *world = recorder->world;
    wg_recorded_pose now = {.position = v3_sub(sighting->position, world->shifted),
                            .rotation = sighting->rotation};
    wg_guest *guest = wg_map_find(&recorder->guests_by_body, sighting->body);
    if (!guest)
        guest = sighting->rider ? admit(recorder, sighting->body, now)
                                : admit_mount(recorder, sighting, now);
    if (!guest)
        return;
    if (sighting->rider && sighting->rider->size.outer != guest->outer)
        reshape(recorder, guest, sighting->rider);
    now.jump = guest->now.jump || sighting->placed;
    guest->moving = v3_length(v3_sub(now.position, guest->now.position)) > world->gates.slop;
    guest->now = now;
    guest->seen = true;
}

/* The game may have given a new body the address of one that it freed. */
void wg_see_platform(wg_recorder *recorder, const wg_game_platform *platform) {
    const wg_surface *surface = &platform->surface;
    wg_guest *guest = wg_map_find(&recorder->guests_by_body, surface->body);
    if (guest && !platform->next)
        guest->now = (wg_recorded_pose){
            .position = v3_sub(surface->motion.position, recorder->world->shifted),
            .rotation = surface->motion.rotation,
            .jump = true};
    wg_begin_models(recorder, wg_platform_id(surface->id));
}

void wg_hide_guest(wg_recorder *recorder, wg_handle body) {
    wg_guest *guest = wg_map_find(&recorder->guests_by_body, body);
    if (!guest)
        return;
    end_model(recorder, guest);
    guest->number = 0;
    guest->outer = 0;
}

/* A body falls asleep only at rest, so one that is missed while it moves has been destroyed. One
 * that is destroyed at rest stays in the picture until there are many such. */
void wg_review_guests(wg_recorder *recorder) {
    bool crowded = recorder->guests.count >= FEW_GUESTS + recorder->most_guests;
    size_t kept = 0;
    WG_EACH (i, recorder->guests) {
        wg_guest *guest = recorder->guests.items[i];
        if (guest->seen || !(guest->moving || crowded) ||
            wg_map_find(&recorder->world->gates.level.mounts, guest->body)) {
            guest->moving &= guest->seen;
            guest->seen = false;
            recorder->guests.items[kept++] = guest;
            continue;
        }
        end_model(recorder, guest);
        wg_map_remove(&recorder->guests_by_body, guest->body, guest);
        wg_release(&recorder->world->context, guest);
    }
    recorder->guests.count = kept;
    if (crowded)
        recorder->most_guests = 2 * kept;
}

void wg_free_guests(wg_recorder *recorder) {
    const wg_context *context = &recorder->world->context;
    WG_EACH (i, recorder->guests)
        wg_release(context, recorder->guests.items[i]);
    wg_release(context, recorder->guests.items);
    wg_map_free(context, &recorder->guests_by_body);
    recorder->guests.items = NULL;
    recorder->guests.count = recorder->guests.capacity = 0;
}
