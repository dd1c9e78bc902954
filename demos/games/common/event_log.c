#include "event_log.h"

#include "paint.h"

#include <string.h>

void event_log_add(event_log *log, const char *format, ...) {
    memmove(log->lines[1], log->lines[0], sizeof log->lines - sizeof log->lines[0]);
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(log->lines[0], LINE_LENGTH, format, arguments);
    va_end(arguments);
    fprintf(log->out, "%8.3f %s\n", log->time, log->lines[0]);
}

void event_log_announce(event_log *log, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(log->banner, LINE_LENGTH, format, arguments);
    va_end(arguments);
    log->banner_until = log->time + 2;
}

void event_log_draw_lines(const event_log *log, SDL_Renderer *renderer, SDL_FPoint at) {
    for (int i = 0; i < EVENT_LOG_LINES; i++)
        paint_text(renderer, (SDL_FPoint){at.x, at.y + 19 * (float)i}, 8, ALIGN_LEFT,
                   mixed(WHITE, SLATE, (float)i / EVENT_LOG_LINES), "%.44s", log->lines[i]);
}

void event_log_draw_banner(const event_log *log, SDL_Renderer *renderer, SDL_FPoint center) {
    float opacity = SDL_min(1, 3 * (float)(log->banner_until - log->time));
    if (opacity <= 0)
        return;
    float width = text_width(log->banner, 20) + 36;
    paint_rect(renderer, (SDL_FRect){center.x - width / 2, center.y - 22, width, 44},
               faded(NIGHT, 0.6F * opacity));
    paint_text(renderer, (SDL_FPoint){center.x, center.y - 10}, 20, ALIGN_CENTER,
               faded(GOLD, opacity), "%s", log->banner);
}
