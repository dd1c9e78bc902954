/* The route through a course: which leg leads to each waypoint, and how long a lap is. */
#ifndef WG_TRACK_ROUTE_H
#define WG_TRACK_ROUTE_H

#include "track/course.h"
#include "track/leg.h"

/* The waypoints before an index. `circuit` is as on the course. */
wg_choices wg_origins_of(const wg_course *course, int32_t circuit, int32_t index);

/* Which of its origins a waypoint's leg belongs to. */
int32_t wg_usual_origin(wg_choices origins, const wg_node *target);

/* Which of `targets` carries on from this one of their origins. */
int32_t wg_usual_choice(wg_choices origins, int32_t origin, wg_choices targets);

/* With no origin to come from, the leg leads from the grid. */
void wg_lay_leg(const wg_course *course, int32_t circuit, int32_t origin, const wg_node *target,
                wg_leg *leg);

/* The same, from the usual origin. */
void wg_lay_usual_leg(const wg_course *course, const wg_node *target, wg_leg *leg);

/* Follows a change of waypoints or racers. False if memory is short. */
bool wg_plan_route(wg_course *course);

/* Sets the grid and the marks. */
void wg_measure_route(wg_course *course);

/* Whether measuring now would give the same marks. */
bool wg_marks_are_fresh(const wg_course *course);

#endif
