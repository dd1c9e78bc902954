/* Linked into a copy of the command, this gives the library one more type of event, as a later
 * release might: once enabled, a "test.echo" follows each waypoint reached. */
#include <stddef.h>
#include <stdlib.h>
#include <waygate/waygate.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
const char *__real_wg_event_name(wg_event_type type);
const char *__wrap_wg_event_name(wg_event_type type);
const wg_event_key *__real_wg_event_key_at(wg_event_type type, size_t index);
const wg_event_key *__wrap_wg_event_key_at(wg_event_type type, size_t index);
wg_status __real_wg_enable_event(wg_world *world, wg_event_type type, bool enabled);
wg_status __wrap_wg_enable_event(wg_world *world, wg_event_type type, bool enabled);
bool __real_wg_poll_event(wg_world *world, wg_event *event, size_t size);
bool __wrap_wg_poll_event(wg_world *world, wg_event *event, size_t size);
wg_status __real_wg_get_recording(wg_world *world, wg_recording **recording);
wg_status __wrap_wg_get_recording(wg_world *world, wg_recording **recording);

static const wg_event_key keys[] = {
    {.name = "playerId", .type = WG_KEY_ENTITY, .offset = offsetof(wg_event, player)},
    {.name = "ballId", .type = WG_KEY_ENTITY, .offset = offsetof(wg_event, ball)},
    {.name = "loud", .type = WG_KEY_BOOL, .offset = offsetof(wg_event, crossed)},
    {.name = "index", .type = WG_KEY_INTEGER, .offset = offsetof(wg_event, index)},
    {.name = "z", .type = WG_KEY_NUMBER, .offset = offsetof(wg_event, position.z)},
};

static bool echoing;

static wg_event_type echo_type(void) {
    int type = 0;
    while (__real_wg_event_name((wg_event_type)type))
        type++;
    return (wg_event_type)type;
}

const char *__wrap_wg_event_name(wg_event_type type) {
    return type == echo_type() ? "test.echo" : __real_wg_event_name(type);
}

const wg_event_key *__wrap_wg_event_key_at(wg_event_type type, size_t index) {
    if (type != echo_type())
        return __real_wg_event_key_at(type, index);
    return index < sizeof keys / sizeof *keys ? &keys[index] : NULL;
}

wg_status __wrap_wg_enable_event(wg_world *world, wg_event_type type, bool enabled) {
    if (type != echo_type())
        return __real_wg_enable_event(world, type, enabled);
    echoing = enabled;
    return WG_OK;
}

bool __wrap_wg_poll_event(wg_world *world, wg_event *event, size_t size) {
    static wg_event latest;
    if (echoing && latest.type == WG_EVENT_REACHED) {
        latest.type = echo_type();
        latest.crossed = true;
    } else if (!__real_wg_poll_event(world, &latest, size)) {
        return false;
    }
    *event = latest;
    return true;
}

wg_status __wrap_wg_get_recording(wg_world *world, wg_recording **recording) {
    static wg_recorded_event *echoed;
    wg_status status = __real_wg_get_recording(world, recording);
    if (status != WG_OK || !echoing)
        return status;
    wg_recording *part = *recording;
    free(echoed);
    echoed = calloc(2 * part->event_count + 1, sizeof *echoed);
    size_t count = 0;
    for (size_t i = 0; echoed && i < part->event_count; i++) {
        echoed[count++] = part->events[i];
        if (part->events[i].event.type != WG_EVENT_REACHED)
            continue;
        echoed[count] = part->events[i];
        echoed[count].event.type = echo_type();
        echoed[count++].event.crossed = true;
    }
    part->events = echoed;
    part->event_count = count;
    return WG_OK;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
