/* An event as one line, for people or for programs. */
#ifndef EVENT_TEXT_H
#define EVENT_TEXT_H

#include <stdio.h>
#include <waygate/waygate.h>

void print_event_line(FILE *stream, const wg_world *world, const wg_event *event);
void print_event_json(FILE *stream, const wg_world *world, const wg_event *event);

#endif
