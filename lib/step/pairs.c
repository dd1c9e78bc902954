#include "step/pairs.h"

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
