/* Linked into a copy of the command, this gives the library one more type of event, as a later
 * release might: once enabled, a "test.echo" follows each waypoint reached. */
#include <stddef.h>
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
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
