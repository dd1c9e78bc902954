/* What the recorder writes in a frame: the poses that have changed, and the racers' standings. */
#include "record/recorder.h"

enum {
    BATCH_BYTES = 2048
};

/* Gathers items into records of a handy size. */
typedef struct record_batch {
    wg_tape *tape;
    wg_record_type type;
    double time;
    wg_vec3 origin;
    wg_byte_writer out;
    unsigned char bytes[BATCH_BYTES];
} record_batch;

static void open_batch(record_batch *batch, wg_tape *tape, wg_record_type type, double time) {
    batch->tape = tape;
    batch->type = type;
    batch->time = time;
    batch->origin = v3(HUGE_VAL, 0, 0);
    batch->out = (wg_byte_writer){batch->bytes, sizeof batch->bytes, 0};
}

static void flush_batch(record_batch *batch) {
    if (batch->out.length)
        wg_tape_write(batch->tape, batch->type, batch->time, &batch->out);
    open_batch(batch, batch->tape, batch->type == WG_RECORD_FRAME ? WG_RECORD_POSES : batch->type,
               batch->time);
}

static void keep_room(record_batch *batch) {
    if (batch->out.length > BATCH_BYTES - WG_MOST_ITEM_BYTES)
        flush_batch(batch);
}

static void drop_unfollowed(wg_recorder *recorder) {
    wg_mover *movers = recorder->movers.items;
    size_t kept = 0;
    WG_EACH (i, recorder->movers) {
        if (!movers[i].node)
            continue;
        if (!kept || movers[kept - 1].node != movers[i].node)
            movers[i].node->recorded = (uint32_t)kept + 1;
        movers[kept++] = movers[i];
    }
    recorder->movers.count = kept;
    recorder->unfollowed = 0;
}

void wg_follow_node(wg_recorder *recorder, wg_node *node) {
    if (node->recorded)
        return;
    if (2 * recorder->unfollowed > recorder->movers.count)
        drop_unfollowed(recorder);
    size_t first = recorder->movers.count;
    if (!WG_RESERVE(&recorder->world->context, recorder->movers, first + WG_PART_COUNT))
        return;
    for (wg_part part = 0; part < WG_PART_COUNT; part++) {
        if (!wg_has_part(node, part) || !wg_part_has_pose(node, part))
            continue;
        recorder->movers.items[recorder->movers.count++] = (wg_mover){
            node, part, wg_new_trail(recorder, wg_taped_pose(recorder->world, node, part))};
        node->recorded = (uint32_t)first + 1;
    }
}

/* The node's movers, one after another, and then NULL. */
static wg_mover *next_mover(const wg_recorder *recorder, const wg_node *node, wg_mover *previous) {
    if (!previous)
        return node->recorded ? &recorder->movers.items[node->recorded - 1] : NULL;
    wg_mover *next = previous + 1;
    return next < recorder->movers.items + recorder->movers.count && next->node == node ? next
                                                                                        : NULL;
}

void wg_unfollow_node(wg_recorder *recorder, wg_node *node) {
    for (wg_mover *mover = NULL; (mover = next_mover(recorder, node, mover));) {
        mover->node = NULL;
        recorder->unfollowed++;
    }
    node->recorded = 0;
}

void wg_unfollow_all(wg_recorder *recorder) {
    WG_EACH (i, recorder->movers)
        if (recorder->movers.items[i].node)
            recorder->movers.items[i].node->recorded = 0;
    recorder->movers.count = recorder->unfollowed = 0;
}

uint32_t wg_path_of(const wg_recorder *recorder, const wg_node *node, wg_part part) {
    for (wg_mover *mover = NULL; (mover = next_mover(recorder, node, mover));)
        if (mover->part == part)
            return mover->trail.path;
    return 0;
}

static inline void put_last_pose(record_batch *batch, const wg_trail *trail, uint32_t flags) {
    wg_put_pose(&batch->out, &batch->origin,
                trail->path << WG_POSE_FLAG_BITS | flags | (trail->last.solid ? WG_POSE_SOLID : 0),
                trail->last.position, trail->last.rotation);
}

/* Gives false, and writes nothing, if it is where it was. */
static inline bool put_move(record_batch *batch, wg_trail *trail, wg_recorded_pose now,
                            uint32_t flags) {
    if (v3_equal(now.position, trail->last.position) &&
        quat_equal(now.rotation, trail->last.rotation) && now.solid == trail->last.solid)
        return false;
    keep_room(batch);
    if (trail->resting)
        put_last_pose(batch, trail, WG_POSE_EARLIER);
    trail->last = now;
    trail->resting = false;
    put_last_pose(batch, trail, flags);
    return true;
}

static inline bool put_mover(record_batch *batch, wg_world *world, wg_mover *mover,
                             uint32_t flags) {
    return put_move(batch, &mover->trail, wg_taped_pose(world, mover->node, mover->part), flags);
}

void wg_write_frame(wg_recorder *recorder, uint32_t flags) {
    if (recorder->unfollowed)
        drop_unfollowed(recorder);
    record_batch batch;
    recorder->sampled = wg_tape_time(recorder);
    open_batch(&batch, &recorder->tape, WG_RECORD_FRAME, recorder->sampled);
    wg_put_varint(&batch.out, recorder->frame);
    wg_mover *movers = recorder->movers.items;
    for (size_t i = 0, count = recorder->movers.count; i < count; i++)
        if (!put_mover(&batch, recorder->world, &movers[i], flags))
            movers[i].trail.resting = true;
    WG_EACH (i, recorder->guests) {
        wg_guest *guest = recorder->guests.items[i];
        if (!put_move(&batch, &guest->trail, guest->now, guest->now.jump ? WG_POSE_JUMP : 0))
            guest->trail.resting = true;
        guest->now.jump = flags; /* the game restores it, so it is seen to jump a frame late */
    }
    flush_batch(&batch);
}

void wg_write_poses_of(wg_recorder *recorder, const wg_node *node, uint32_t flags) {
    record_batch batch;
    open_batch(&batch, &recorder->tape, WG_RECORD_POSES, wg_tape_time(recorder));
    for (wg_mover *mover = NULL; (mover = next_mover(recorder, node, mover));)
        put_mover(&batch, recorder->world, mover, flags);
    flush_batch(&batch);
}

void wg_forget_poses(wg_recorder *recorder) {
    drop_unfollowed(recorder);
    WG_EACH (i, recorder->movers) {
        wg_mover *mover = &recorder->movers.items[i];
        mover->trail.last = wg_taped_pose(recorder->world, mover->node, mover->part);
        mover->trail.resting = true;
    }
}

static wg_recorded_standing standing_of(wg_world *world, const wg_node *racer) {
    wg_progress progress = {0};
    int32_t place = 0;
    (void)wg_get_progress(world, racer->id, &progress, sizeof progress);
    (void)wg_get_place(world, racer->id, &place);
    return (wg_recorded_standing){
        .place = place,
        .lap = progress.lap,
        .laps = progress.laps,
        .index = progress.current_index,
        .total = progress.total_count,
        .gap_to_leader = progress.gap_to_leader,
        .countdown = progress.countdown,
        .penalty = progress.penalty,
        .race_time = progress.finished ? progress.race_time : 0,
        .missed = progress.missed,
        .wrong_way = progress.wrong_way,
        .finished = progress.finished,
        .out = progress.retired || (progress.completed && !progress.finished),
        .before_the_start = progress.gates_taken == 0 && progress.current_index > 0,
    };
}

void wg_write_standings(wg_recorder *recorder, wg_tape *tape) {
    record_batch batch;
    open_batch(&batch, tape, WG_RECORD_STANDINGS, wg_tape_time(recorder));
    WG_EACH (i, recorder->movers) {
        const wg_mover *mover = &recorder->movers.items[i];
        if (!mover->node || mover->part != WG_PART_BODY || !mover->node->racer ||
            mover->node->racer->entry == WG_ENTRY_NONE)
            continue;
        wg_recorded_standing standing = standing_of(recorder->world, mover->node);
        keep_room(&batch);
        wg_put_varint(&batch.out, mover->trail.path);
        wg_put_standing(&batch.out, &standing);
    }
    flush_batch(&batch);
}
