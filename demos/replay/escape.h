/* Writes a scene's text so that it stays text. Broken UTF-8 becomes U+FFFD. */
#ifndef REPLAY_ESCAPE_H
#define REPLAY_ESCAPE_H

#include <stdio.h>
#include <waygate/base.h>

/* A JSON string, quotes included, that is safe inside a script element. */
void put_json_string(FILE *file, const char *text);

/* XML character data, cut with an ellipsis if it has over `limit` characters. */
void put_xml_text(FILE *file, const char *text, size_t limit);

/* The same, but what is cut out spares the byte at `telling`, which tells it from other texts. */
void put_xml_text_about(FILE *file, const char *text, size_t limit, size_t telling);

/* "#rrggbb", without the quotes, mixed with this share of white. */
void put_color(FILE *file, wg_color color, double white);

#endif
