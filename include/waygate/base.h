/** @file
 * The types that every other header uses. waygate.h states the conventions. */
#ifndef WAYGATE_BASE_H
#define WAYGATE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** The first number of these headers' version. */
#define WG_VERSION_MAJOR 2

/** The second number of these headers' version. */
#define WG_VERSION_MINOR 0

/** The third number of these headers' version. */
#define WG_VERSION_PATCH 0

/* On Windows, only the build of a DLL defines WG_BUILDING_DLL. A program needs no definition to
 * link either that or a static library. */
#if defined(_WIN32) && defined(WG_BUILDING_DLL)
#define WG_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WG_API __attribute__((visibility("default")))
#else
#define WG_API
#endif

#ifdef __cplusplus
#define WG_BEGIN_DECLS extern "C" {
#define WG_END_DECLS }
#else
#define WG_BEGIN_DECLS
#define WG_END_DECLS
#endif

WG_BEGIN_DECLS

/** What a call gives. After any value but WG_OK, wg_error has the cause. */
typedef enum wg_status {
    WG_OK = 0,              /**< the call worked */
    WG_ERROR_INVALID = 1,   /**< NULL, or a value that is malformed or out of range */
    WG_ERROR_STALE = 2,     /**< the id names no living entity */
    WG_ERROR_NOT_FOUND = 3, /**< no such component, backend, split or key */
    WG_ERROR_STATE = 4,     /**< the call does not apply to this world or entity as it is now */
    WG_ERROR_LOCKED = 5,    /**< the game's engine is in the middle of a step or a query */
    WG_ERROR_LIMIT = 6,     /**< something is too large, or a buffer too small */
    WG_ERROR_MEMORY = 7,    /**< memory is short */
    WG_ERROR_IO = 8,        /**< a file could not be read or written */
    WG_ERROR_VERSION = 9,   /**< a save, snapshot or engine build that this library cannot use */
} wg_status;

/** Holds a game's platforms, gates, track and entities. Make one with wg_world_create. */
typedef struct wg_world wg_world;

/** The id of an entity. That of a removed entity is refused, and is never used again. */
typedef uint64_t wg_entity;

/** The id that names no entity. */
#define WG_NO_ENTITY ((wg_entity)0)

/** The largest magnitude of a coordinate, a size or a velocity. */
#define WG_MAX_COORDINATE 1e9

/** A point or a direction on the table, which is the XZ plane. A 2D engine's y is its z. */
typedef struct wg_vec2 {
    double x; /**< along X */
    double z; /**< along Z, which is a 2D engine's y */
} wg_vec2;

/** A point or a direction in space. */
typedef struct wg_vec3 {
    double x; /**< along X */
    double y; /**< along Y */
    double z; /**< along Z */
} wg_vec3;

/** A rotation, as a unit quaternion. The identity is {0, 0, 0, 1}. */
typedef struct wg_quat {
    double x; /**< the axis's x, times the sine of half the angle */
    double y; /**< the axis's y, times the sine of half the angle */
    double z; /**< the axis's z, times the sine of half the angle */
    double w; /**< the cosine of half the angle */
} wg_quat;

/** A colour. Each part runs from 0 to 1, or higher for glow. */
typedef struct wg_color {
    double r; /**< red */
    double g; /**< green */
    double b; /**< blue */
} wg_color;

/** Where a thing is and how it moves, in world axes. */
typedef struct wg_motion {
    wg_vec3 position;         /**< of its origin */
    wg_quat rotation;         /**< from its own axes to the world's */
    wg_vec3 velocity;         /**< units/s */
    wg_vec3 angular_velocity; /**< rad/s */
} wg_motion;

/** Gives the running library's version, as "major.minor.patch". */
WG_API const char *wg_version(void);

/** Gives a few fixed words for a status. wg_error has the particular cause. */
WG_API const char *wg_status_text(wg_status status);

WG_END_DECLS

#endif
