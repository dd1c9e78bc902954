/* A race: waygate owns the world, steps it on ODE and keeps the score. Y is up, and a ship's nose
 * is its +Z, which puts its left at +X. */
#ifndef RACE_H
#define RACE_H

#include "app.h"
#include "camera.h"

/* Opposite actions are neighbours. */
enum {
    THRUST,
    BRAKE,
    TURN_LEFT,
    TURN_RIGHT,
    NOSE_UP,
    NOSE_DOWN,
    ROLL_LEFT,
    ROLL_RIGHT,
    SLIDE_LEFT,
    SLIDE_RIGHT,
    RISE,
    SINK,
    RESPAWN,
    QUICK_SAVE,
    QUICK_LOAD,
    RESTART,
};

enum {
    SHIPS = 4,
    WAYPOINTS = 14,
    ROCKS = 70,
    LAPS = 3,
    COUNTDOWN_SECONDS = 3,
    WAKE_LENGTH = 40
};
enum {
    COURSE_ENTITIES = SHIPS + WAYPOINTS + ROCKS + 2 /* the shortcut and the rules */
};

#define GATE_RADIUS 24.0F
#define TOP_SPEED 110.0F
#define SHIP_SIZE xyz(6, 1.6F, 7)
#define FLOOR_Y (-110.0F)

typedef struct pose {
    vec3s position;
    versors rotation;
} pose;

typedef struct ship {
    wg_entity entity;
    vec3s wake[WAKE_LENGTH]; /* newest first */
} ship;

typedef struct race {
    wg_world *world;
    event_log *log;
    ship ships[SHIPS]; /* the player's first */
    wg_ghost *ghost;   /* NULL until the player has flown a clean lap */
    char *save_path;   /* NULL until it is first needed */
    int pause;         /* ticks for which the world waits after a load */
    bool thrusting;
    versors view; /* the chase camera's rotation, which trails the ship's */
    struct {
        actions held, decided;
        int ticks;
        uint32_t random;
    } self_play;
} race;

extern const game race_game;

/* Entities by these names are the ships, the player's first. */
extern const char *const ship_names[SHIPS];

/* Fills an empty world with the ships, gates and rocks. */
void course_build(wg_world *world);

/* Moves the ring that bobs to where it will be at this time. */
void course_move(wg_world *world, double time);

pose pose_of(wg_world *world, wg_entity entity);
wg_progress progress_of(wg_world *world, wg_entity racer);

/* Turns held keys into the force and torque for the next step. */
void fly_by_keys(wg_world *world, wg_entity player, actions held);

/* Call the first for each new world, and the second when the player ends a lap. */
void ghost_enter(race *self);
void ghost_update(race *self);
void ghost_draw(const race *self, const camera *lens);

actions race_self_play(void *state);

/* Returns the camera that it used. */
camera race_draw_scene(const race *self, SDL_Renderer *renderer);
void race_draw_hud(const race *self, const camera *lens);
void draw_sky(const camera *lens);

#endif
