/* A verdict as a still, and as a page that plays shots. Both fit output_write. */
#ifndef PROBE_PICTURES_H
#define PROBE_PICTURES_H

#include "verdict.h"

bool write_probe_still(void *found, FILE *file);
bool write_probe_page(void *found, FILE *file);

#endif
