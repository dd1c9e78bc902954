/* Components that name other entities. */
#ifndef WG_WORLD_REFERENCES_H
#define WG_WORLD_REFERENCES_H

#include "store/store.h"

/* Call these before and after giving the entities new ids. In between, a reference holds the order
 * of its entity. */
void wg_references_to_orders(wg_store *store);
void wg_references_to_ids(wg_store *store);

#endif
