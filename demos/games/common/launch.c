/* The command line, and the loop with a window or without. */
#include "app.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>

enum {
    EXIT_USAGE = 2,
    KEEP_GOING = -1
};

typedef struct options {
    settings chosen;
    bool self_play, headless;
    double seconds;
    const char *screenshot;
} options;

static void print_usage(const game *which) {
    printf("Usage: %s [OPTION]...\n"
           "Play a game made with waygate. Its keys are on the screen, and its events are\n"
           "printed.\n\n"
           "  --self-play        let the game press its own keys\n"
           "  --headless         open no window and run at full speed; needs --seconds\n"
           "  --seconds S        stop after S seconds of play\n"
           "  --screenshot FILE  write the last frame as a BMP\n"
           "  --seed N           vary the self-play\n%s"
           "  --help             show this\n",
           which->name, which->saves ? "  --save-file FILE   where the quick save goes\n" : "");
}

static int wrong_usage(const game *which, const char *cause) {
    if (cause)
        fprintf(stderr, "%s: %s\n", which->name, cause);
    fprintf(stderr, "Try '%s --help'.\n", which->name);
    return EXIT_USAGE;
}

/* NaN unless the whole text is a number. */
static double number(const char *text) {
    char *end = NULL;
    double value = strtod(text, &end);
    return end == text || *end ? NAN : value;
}

/* Returns an exit status, or KEEP_GOING. */
static int parse(const game *which, int argc, char **argv, options *given) {
    const struct option known[] = {
        {"self-play", no_argument, NULL, 'p'},
        {"headless", no_argument, NULL, 'n'},
        {"seconds", required_argument, NULL, 't'},
        {"screenshot", required_argument, NULL, 'o'},
        {"seed", required_argument, NULL, 'r'},
        {"help", no_argument, NULL, 'h'},
        {which->saves ? "save-file" : NULL, required_argument, NULL, 'f'},
        {0},
    };
    double seed = 1;
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1;) {
        switch (option) {
        case 'p':
            given->self_play = true;
            break;
        case 'n':
            given->headless = true;
            break;
        case 't':
            given->seconds = number(optarg);
            break;
        case 'o':
            given->screenshot = optarg;
            break;
        case 'r':
            seed = number(optarg);
            break;
        case 'f':
            given->chosen.save_path = optarg;
            break;
        case 'h':
            print_usage(which);
            return EXIT_SUCCESS;
        default:
            return wrong_usage(which, NULL);
        }
    }
    if (optind < argc)
        return wrong_usage(which, "it takes options only");
    if (!(given->seconds > 0))
        return wrong_usage(which, "--seconds needs a number above 0");
    if (!(seed >= 0 && seed <= UINT32_MAX && seed == floor(seed)))
        return wrong_usage(which, "--seed needs a whole number from 0 to 4294967295");
    if (given->headless && isinf(given->seconds))
        return wrong_usage(which, "--headless needs --seconds");
    given->chosen.seed = (uint32_t)seed;
    return KEEP_GOING;
}

static bool running(const app *self, double seconds) {
    return !self->quit && self->log.time + TICK / 2 < seconds;
}

static double clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static void play(app *self, SDL_Renderer *renderer, double seconds) {
    SDL_RenderSetLogicalSize(renderer, SCREEN_WIDTH, SCREEN_HEIGHT);
    double played_until = clock_seconds();
    while (running(self, seconds)) {
        double now = clock_seconds();
        played_until = fmax(played_until, now - 0.1); /* a stall is skipped, not caught up */
        while (played_until < now && running(self, seconds)) {
            app_tick(self);
            played_until += TICK;
        }
        app_draw(self, renderer);
        SDL_RenderPresent(renderer);
        if (clock_seconds() < played_until) /* there is no vertical sync to wait for */
            SDL_Delay(1);
    }
}

/* With no display SDL falls back to a driver that shows nothing, and the game would seem hung. */
static bool has_display(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    bool unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    if (!unseen || SDL_getenv("SDL_VIDEODRIVER"))
        return true;
    SDL_SetError("there is no display");
    return false;
}

static bool play_in_window(app *self, double seconds) {
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0 || !has_display())
        return false;
    char title[64];
    SDL_snprintf(title, sizeof title, "waygate %s", self->game->name);
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    SDL_Window *window =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, SCREEN_WIDTH,
                         SCREEN_HEIGHT, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!window)
        return false;
    SDL_StopTextInput(); /* or an input method would take held keys for typing */
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, 0);
    bool opened = renderer != NULL;
    if (opened) {
        play(self, renderer, seconds);
        SDL_DestroyRenderer(renderer);
    }
    SDL_DestroyWindow(window);
    return opened;
}

static SDL_Surface *new_surface(int scale) {
    return must_exist(SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH * scale, SCREEN_HEIGHT * scale,
                                                     32, SDL_PIXELFORMAT_RGB888));
}

/* SDL's software renderer snaps corners to whole pixels, so draw at twice the size and shrink. */
static bool write_screenshot(app *self, const char *path) {
    SDL_Surface *large = new_surface(2);
    SDL_Surface *picture = new_surface(1);
    SDL_Renderer *renderer = must_exist(SDL_CreateSoftwareRenderer(large));
    SDL_RenderSetScale(renderer, 2, 2);
    app_draw(self, renderer);
    SDL_RenderPresent(renderer);
    SDL_DestroyRenderer(renderer);
    bool written =
        SDL_SoftStretchLinear(large, NULL, picture, NULL) == 0 && SDL_SaveBMP(picture, path) == 0;
    SDL_FreeSurface(picture);
    SDL_FreeSurface(large);
    return written;
}

static int run(app *self, const options *given) {
    const char *name = self->game->name;
    if (given->headless) {
        while (running(self, given->seconds))
            app_tick(self);
    } else if (!play_in_window(self, given->seconds)) {
        fprintf(stderr,
                "%s: cannot open a window: %s\n"
                "To run without one: %s --headless --self-play --seconds 60\n",
                name, SDL_GetError(), name);
        return EXIT_FAILURE;
    }
    if (given->screenshot && !write_screenshot(self, given->screenshot)) {
        fprintf(stderr, "%s: cannot write %s: %s\n", name, given->screenshot, SDL_GetError());
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

int launch(const game *which, int argc, char **argv) {
    options given = {.seconds = INFINITY};
    int status = parse(which, argc, argv, &given);
    if (status != KEEP_GOING)
        return status;
    if (SDL_Init(SDL_INIT_EVENTS) != 0) {
        fprintf(stderr, "%s: %s\n", which->name, SDL_GetError());
        return EXIT_FAILURE;
    }
    app self;
    app_open(&self, which, &given.chosen, stdout);
    self.self_playing = given.self_play;
    status = run(&self, &given);
    app_close(&self);
    SDL_Quit();
    return status;
}
