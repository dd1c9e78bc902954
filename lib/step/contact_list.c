#include "step/contact_list.h"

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

/* An engine sends a body off a contact as if no force acted in that step, so that it would hop for
 * ever. This takes the forces off the restitution. */
static double weighed_bounce(const wg_contact *contact, double seconds) {
    const wg_body *other = wg_mover_of(contact->b);
    double restitution = contact->a->collider.restitution * contact->b->restitution;
    double weight = -v3_dot(contact->a->acceleration, contact->normal);
    double other_weight = other ? v3_dot(other->acceleration, contact->normal) : 0;
    double rebound = contact->speed * restitution;
    /* A hop lower than the slop would only keep a stack from settling. */
    if (contact->bend ||
        rebound <= sqrt(2 * greater(fabs(weight), fabs(other_weight)) * (WG_SLOP * contact->size)))
        return 0;
    if (weight + other_weight <= 0)
        return restitution;
    return greater(rebound - (weight + other_weight) * seconds, 0) / contact->speed;
}

void wg_list_pairs(wg_stepper *stepper, double seconds) {
    stepper->pairs.count = stepper->contacts.count;
    WG_EACH (i, stepper->contacts) {
        const wg_contact *contact = &stepper->contacts.items[i];
        const wg_collider *a = &contact->a->collider;
        stepper->pairs.items[i] = (wg_pair){.a = a->handle,
                                            .b = contact->b->handle,
                                            .friction = a->friction * contact->b->friction,
                                            .restitution = weighed_bounce(contact, seconds),
                                            .slop = WG_SLOP * contact->size};
    }
}
