#include "store/store.h"

#include "store/entities.h"
#include "store/warnings.h"

void wg_store_free(wg_store *store) {
    WG_EACH (i, store->nodes)
        wg_node_free(store, store->nodes.items[i]);
    wg_drop_warnings(store);
    WG_DEQUE_FREE(store->context, store->nodes);
    wg_release(store->context, store->slots.items);
    wg_map_free(store->context, &store->names);
    wg_release(store->context, store->events.queue.items);
    wg_release(store->context, store->warnings.items);
}
