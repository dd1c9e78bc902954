/* Functions whose last bit differs from one C library to the next. These give the same bits on
 * every platform, so waygate uses them, and so can a backend or a game that runs in lockstep.
 *
 * Each is within two units in the last place of the true value; for sine and cosine, that holds up
 * to 1e9 radians. */
#ifndef WAYGATE_PORTABLE_H
#define WAYGATE_PORTABLE_H

#include <waygate/base.h>

WG_BEGIN_DECLS

WG_API double wg_sin(double angle);
WG_API double wg_cos(double angle);
WG_API double wg_asin(double sine);
WG_API double wg_acos(double cosine);
WG_API double wg_atan2(double y, double x);
WG_API double wg_exp(double power);
WG_API double wg_hypot(double x, double y);

WG_END_DECLS

#endif
