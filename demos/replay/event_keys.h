/* Reads events through the library's description of their types, whichever those are. */
#ifndef REPLAY_EVENT_KEYS_H
#define REPLAY_EVENT_KEYS_H

#include <waygate/events.h>

static inline size_t event_type_count(void) {
    size_t count = 1;
    while (wg_event_name((wg_event_type)count))
        count++;
    return count;
}

/* For a WG_KEY_ENTITY. */
static inline wg_entity event_entity(const wg_event *event, const wg_event_key *key) {
    return *(const wg_entity *)((const char *)event + key->offset);
}

/* For any other key. A bool is 0 or 1. */
static inline double event_number(const wg_event *event, const wg_event_key *key) {
    const void *value = (const char *)event + key->offset;
    if (key->type == WG_KEY_BOOL)
        return *(const bool *)value;
    return key->type == WG_KEY_INTEGER ? *(const int32_t *)value : *(const double *)value;
}

#endif
