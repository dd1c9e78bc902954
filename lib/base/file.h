/* Whole files. */
#ifndef WG_BASE_FILE_H
#define WG_BASE_FILE_H

#include "base/text.h"

wg_status wg_read_file(wg_context *context, const char *path, wg_text *text);

/* A reader finds the old contents or the new, never a part. */
wg_status wg_replace_file(wg_context *context, const char *path, const wg_text *text);

#endif
