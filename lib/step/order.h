/* Contacts go in scene order, which a save keeps and a tree's order does not. */
#ifndef WG_STEP_ORDER_H
#define WG_STEP_ORDER_H

#include "step/stepper.h"

/* It also lists the touched bodies, and tells each where its contacts are. */
void wg_order_contacts(wg_stepper *stepper);

#endif
