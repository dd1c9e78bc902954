/* The ghost of the player's best lap. It belongs to no world, so it outlasts restarts and loads. */
#include "race.h"

void ghost_enter(race *self) {
    /* The player may have edited a quick save. */
    if (wg_keep_laps(self->world, self->ships[0].entity, true) == WG_OK &&
        wg_check_ghost(self->world, self->ghost) == WG_OK)
        return;
    wg_ghost_free(self->ghost);
    self->ghost = NULL;
}

void ghost_update(race *self) {
    wg_ghost *best = NULL;
    if (wg_get_ghost(self->world, self->ships[0].entity, WG_BEST_LAP, &best) != WG_OK ||
        (self->ghost && wg_ghost_lap_time(self->ghost) <= wg_ghost_lap_time(best))) {
        wg_ghost_free(best);
        return;
    }
    wg_ghost_free(self->ghost);
    self->ghost = best;
    event_log_add(self->log, "race.newGhost %.3f", wg_ghost_lap_time(best));
}

void ghost_draw(const race *self, const camera *lens) {
    static const float corners[][3] = {
        {0, 0, 0.5F}, {0.5F, -0.2F, -0.5F}, {0, 0.5F, -0.3F}, {-0.5F, -0.2F, -0.5F}};
    wg_progress progress = progress_of(self->world, self->ships[0].entity);
    if (!self->ghost || progress.countdown > 0 || progress.completed)
        return;
    wg_motion at;
    double gap = 0;
    must(self->world, wg_get_ghost_motion(self->world, self->ghost, progress.lap_time, &at));
    must(self->world, wg_get_ghost_gap(self->world, self->ghost, self->ships[0].entity, &gap));

    vec3s points[COUNT_OF(corners)];
    for (int i = 0; i < COUNT_OF(corners); i++)
        points[i] =
            placed(from_wg(at.position), from_wg_quat(at.rotation),
                   glms_vec3_mul(xyz(corners[i][0], corners[i][1], corners[i][2]), SHIP_SIZE));
    for (int from = 0; from < COUNT_OF(corners); from++)
        for (int to = 0; to < from; to++)
            draw_line(lens, points[from], points[to], 0.1F, faded(WHITE, 0.6F), 1);
    paint_text(lens->renderer, (SDL_FPoint){SCREEN_WIDTH / 2.0F, 28}, 14, ALIGN_CENTER,
               gap > 0 ? PINK : GREEN, "ghost %+.2f", gap);
}
