#include "step/order.h"

#include <string.h>

/* Most bodies have this few contacts, and moving them into place is quicker than a sort. */
enum {
    FEW = 12
};

static bool is_before(const void *one, const void *other) {
    return wg_collider_before(((const wg_contact *)one)->b, ((const wg_contact *)other)->b);
}

void wg_order_contacts(wg_stepper *stepper) {
    wg_contact *sorted = stepper->contacts.items;
    size_t count = stepper->contacts.count;
    const wg_contact *found = memcpy(stepper->unsorted.items, sorted, count * sizeof *sorted);

    /* Each body gets a run of places for the contacts in which it is `a`. */
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        found[i].a->contact_count++;
    WG_EACH (i, stepper->bodies->movers) {
        wg_body *body = stepper->bodies->movers.items[i];
        if (!body->touching)
            continue;
        stepper->touched.items[stepper->touched.count++] = body;
        body->first_contact = total;
        total += body->contact_count;
        body->contact_count = 0;
    }

    for (size_t i = 0; i < count; i++) {
        wg_contact *run = sorted + found[i].a->first_contact;
        size_t at = found[i].a->contact_count++;
        for (; at > 0 && at < FEW && is_before(&found[i], &run[at - 1]); at--)
            run[at] = run[at - 1];
        run[at] = found[i];
    }
    for (size_t i = 0; i < count; i += sorted[i].a->contact_count)
        if (sorted[i].a->contact_count > FEW)
            wg_sort(sorted + i, sorted[i].a->contact_count, sizeof *sorted, is_before);
}
