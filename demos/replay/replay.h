/* Turns the library's recordings into a page that plays, or a still picture.
 *
 * Memory and file size are bounded: a long run is thinned, evenly from start to end. */
#ifndef REPLAY_H
#define REPLAY_H

#include <stdio.h>
#include <waygate/waygate.h>

typedef struct replay replay;

/* The world must outlive the replay. `title`, which is copied, stands in when the scene has no
 * name. `hidden` has a bit for each type of event to leave out. NULL if memory is short. */
replay *replay_create(wg_world *world, const char *title, unsigned hidden);

/* Accepts NULL. */
void replay_destroy(replay *recording);

/* Takes in a recording of that world, which goes on from the last if there was one. It cannot
 * fail: if memory runs short, writing reports it. */
void replay_add(replay *recording, const wg_recording *part);

/* For a world that is running: has the library record it, and takes that in a part at a time. Call
 * it once at the start, with the clock set and racers placed, and then after every frame. It
 * accepts a NULL replay. */
void replay_follow(replay *recording);

/* False, with errno set, if memory was short or a write failed. The caller closes the file. */
bool replay_write_html(replay *recording, FILE *file);
bool replay_write_svg(replay *recording, FILE *file);

#endif
