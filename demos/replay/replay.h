/* Records a run, and writes it as a page that plays or as a still picture.
 *
 * Memory and file size are bounded: a long run is thinned, evenly from start to end. */
#ifndef REPLAY_H
#define REPLAY_H

#include <stdio.h>
#include <waygate/waygate.h>

typedef struct replay replay;

/* For a loaded world, which must outlive the replay and keep its entities. `title`, which is
 * copied, stands in when the scene has no name. It enables the opt-in events that pictures show.
 * NULL if memory is short. */
replay *replay_create(wg_world *world, const char *title);

/* Accepts NULL. */
void replay_destroy(replay *recording);

/* Call it once at the start, with the clock set and racers placed, and then after every frame.
 * Recording cannot fail: if memory runs short, writing reports it. Both accept a NULL replay. */
void replay_record_frame(replay *recording);
void replay_record_event(replay *recording, const wg_event *event);

/* False, with errno set, if memory was short or a write failed. The caller closes the file. */
bool replay_write_html(replay *recording, FILE *file);
bool replay_write_svg(replay *recording, FILE *file);

#endif
