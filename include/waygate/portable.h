/** @file
 * Functions whose last bit differs from one C library to the next. These give the same bits on
 * every platform, so waygate uses them, and so can a backend or a game that runs in lockstep.
 *
 * Each is within two units in the last place of the true value; for sine and cosine, that holds up
 * to 1e9 radians. */
#ifndef WAYGATE_PORTABLE_H
#define WAYGATE_PORTABLE_H

#include <waygate/base.h>

WG_BEGIN_DECLS

/** The sine of an angle in radians. */
WG_API double wg_sin(double angle);

/** The cosine of an angle in radians. */
WG_API double wg_cos(double angle);

/** The angle that has this sine, from -pi/2 to pi/2. */
WG_API double wg_asin(double sine);

/** The angle that has this cosine, from 0 to pi. */
WG_API double wg_acos(double cosine);

/** The angle of the point (x, y), from -pi to pi. */
WG_API double wg_atan2(double y, double x);

/** e to a power. */
WG_API double wg_exp(double power);

/** The length of the vector (x, y). */
WG_API double wg_hypot(double x, double y);

WG_END_DECLS

#endif
