/* The recorder's state. recorder.c follows the world, guests.c follows what is no entity,
 * movers.c writes what moves in a frame, and models.c writes what has ended. */
#ifndef WG_RECORD_RECORDER_H
#define WG_RECORD_RECORDER_H

#include "gate/platform.h"
#include "record/parts.h"
#include "record/tape.h"

/* What the tape says of something that moves. */
typedef struct wg_trail {
    uint32_t path;
    wg_recorded_pose last; /* as last written */
    bool resting;          /* so the tape may no longer say where it is */
} wg_trail;

/* A part that is looked at in every frame. Those of one node stand together. */
typedef struct wg_mover {
    wg_node *node; /* NULL once it is no longer followed */
    wg_part part;
    wg_trail trail;
} wg_mover;

/* A body of the game's that no entity stands for. The game may free it with no word, so all that
 * its model needs is kept here. */
typedef struct wg_guest {
    wg_handle body;
    wg_trail trail;
    wg_recorded_pose now;
    bool seen;   /* since the last frame ended */
    bool moving; /* when it was last seen */

    uint32_t number; /* of its model; 0 if it has none, and only carries platforms */
    wg_model_shape shape;
    double outer; /* its size when that shape was taken */
} wg_guest;

typedef struct wg_recorder {
    wg_observer observer; /* first, so that one is the other */
    wg_world *world;
    wg_tape tape;
    double seconds; /* how many to keep */

    /* The tape's clock is the world's plus `leap`, so it goes on evenly when the world's is set. */
    double leap;
    double world_time; /* when last seen */
    uint64_t world_frame;
    uint64_t frame;
    double unbroken; /* no rollback reaches back past this time: the start, a load or a jump */
    bool in_frame;

    /* A frame's poses are left out while the tape has been filling faster than it should. */
    double bytes_per_second;
    double due;       /* when all that has been written will have been paid for */
    uint64_t charged; /* the place up to which `due` counts */
    bool eventful;    /* this frame has events, so its poses matter more */
    bool decisive;    /* one of those ends a racer's race */
    double frame_start, sampled;

    WG_LIST(wg_mover) movers;
    size_t unfollowed; /* how many of those have no node */
    uint32_t last_path;

    WG_LIST(wg_guest *) guests;
    wg_map guests_by_body;
    size_t most_guests; /* at this many, those that are not awake are let go */
    uint32_t last_guest;
    wg_vec3 shifted; /* the world's after the last frame, which is when platforms follow a shift */

    /* Between the two notices of an edit. */
    uint64_t look, edit_start, edit_end;
} wg_recorder;

/* NULL if the world is not recording. */
wg_recorder *wg_recorder_of(const wg_world *world);

static inline double wg_tape_time(const wg_recorder *recorder) {
    return recorder->world_time + recorder->leap;
}

/* Brings the tape up to the present, if the last frame was left out or the clock has been set. */
void wg_recorder_catch_up(wg_recorder *recorder);

/* On the tape, positions are as they would be if the origin had never shifted. */
static inline wg_recorded_pose wg_taped_pose(wg_world *world, const wg_node *node, wg_part part) {
    const wg_transform *bare = node->body || node->components[WG_MESH] || part != WG_PART_BODY
                                   ? NULL
                                   : node->components[WG_TRANSFORM];
    if (bare) /* a racer that the game moves, for which a call would cost as much as its frame */
        return (wg_recorded_pose){.position = v3_sub(bare->position, world->shifted),
                                  .rotation = bare->rotation};
    wg_recorded_pose pose = wg_part_pose(world, node, part);
    pose.position = v3_sub(pose.position, world->shifted);
    return pose;
}

static inline wg_trail wg_new_trail(wg_recorder *recorder, wg_recorded_pose start) {
    recorder->last_path = recorder->last_path % WG_LAST_PATH + 1;
    return (wg_trail){recorder->last_path, start, true};
}

/* If memory is short, the node is shown standing where it ends. */
void wg_follow_node(wg_recorder *recorder, wg_node *node);
void wg_unfollow_node(wg_recorder *recorder, wg_node *node);
void wg_unfollow_all(wg_recorder *recorder);

/* 0 if the part is not followed. */
uint32_t wg_path_of(const wg_recorder *recorder, const wg_node *node, wg_part part);

/* `flags` is 0 or WG_POSE_JUMP. */
void wg_write_frame(wg_recorder *recorder, uint32_t flags);
void wg_write_poses_of(wg_recorder *recorder, const wg_node *node, uint32_t flags);

/* After a rollback, which has taken back what the movers last wrote. */
void wg_forget_poses(wg_recorder *recorder);

/* The world is prepared. */
void wg_write_standings(wg_recorder *recorder, wg_tape *tape);

/* Changes whenever the node needs new models. */
uint64_t wg_look_of_node(wg_world *world, const wg_node *node);

void wg_begin_models(wg_recorder *recorder, wg_entity id);

/* Ends the node's models, and names it. They `stay` at the end of a save. */
void wg_end_models(wg_recorder *recorder, wg_tape *tape, const wg_node *node, bool stay);

/* The same for a guest that has a model, and for a platform, which moves with a guest or not at
 * all. */
void wg_end_guest_model(wg_recorder *recorder, wg_tape *tape, const wg_guest *guest, bool stays);
void wg_end_platform_model(wg_recorder *recorder, wg_tape *tape, const wg_game_platform *platform,
                           bool stays);

/* The same for everything. */
void wg_end_all_models(wg_recorder *recorder, wg_tape *tape, bool stay);

/* If memory is short, a body is not shown until it is seen again. */
void wg_see_guest(wg_recorder *recorder, const wg_sighting *sighting);
void wg_see_platform(wg_recorder *recorder, const wg_game_platform *platform);

/* For a body that has been bound, so that its entity now stands for it. */
void wg_hide_guest(wg_recorder *recorder, wg_handle body);

/* At the end of a frame, lets go of those that the game has destroyed. */
void wg_review_guests(wg_recorder *recorder);
void wg_free_guests(wg_recorder *recorder);

#endif
