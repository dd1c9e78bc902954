/* The list of a step's contacts, on its way to the backend. */
#ifndef WG_STEP_CONTACT_LIST_H
#define WG_STEP_CONTACT_LIST_H

#include "step/stepper.h"

/* Puts the contacts in scene order, which a save keeps and a tree's order does not. It also lists
 * the touched bodies, and tells each where its contacts are. */
void wg_order_contacts(wg_stepper *stepper);

/* Fills the pairs from the contacts, for a step of this length. */
void wg_list_pairs(wg_stepper *stepper, double seconds);

#endif
