/* Numbers in JSON have a point, whatever the game's locale. */
#ifndef WG_BASE_C_LOCALE_H
#define WG_BASE_C_LOCALE_H

#include "base/context.h"
#include <waygate/base.h>

/* Runs `work` with the C locale's numbers on this thread. */
wg_status wg_in_c_locale(wg_context *context, wg_status (*work)(void *), void *argument);

#endif
