/* A stroke font, as SDL2 has no text. */
#include "paint.h"

#include <math.h>
#include <string.h>

enum {
    GLYPH_WIDTH = 4,
    GLYPH_HEIGHT = 6,
    ADVANCE = 6
};

/* Strokes parted by spaces. A stroke is a run of points, each an x and a y digit, y downwards. */
static const char *const glyphs[128] = {
    ['A'] = "0602204246 0444",
    ['B'] = "06003041423303 3344453606",
    ['C'] = "4130100105163645",
    ['D'] = "00304145360600",
    ['E'] = "40000646 0333",
    ['F'] = "400006 0333",
    ['G'] = "41301001051636454323",
    ['H'] = "0006 4046 0343",
    ['I'] = "1030 2026 1636",
    ['J'] = "4045361605",
    ['K'] = "0006 401346 0313",
    ['L'] = "000646",
    ['M'] = "0600234046",
    ['N'] = "06004640",
    ['O'] = "103041453616050110",
    ['P'] = "06003041423303",
    ['Q'] = "103041453616050110 2446",
    ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605",
    ['T'] = "0040 2026",
    ['U'] = "000516364540",
    ['V'] = "002640",
    ['W'] = "0006234640",
    ['X'] = "0046 4006",
    ['Y'] = "002340 2326",
    ['Z'] = "00400646",
    ['0'] = "103041453616050110",
    ['1'] = "112026 1636",
    ['2'] = "0110304142050646",
    ['3'] = "01103041423323 334445361605",
    ['4'] = "36300444",
    ['5'] = "400002324345361605",
    ['6'] = "30100105163645443303",
    ['7'] = "004016",
    ['8'] = "13020110304142331304051636454433",
    ['9'] = "16364541301001021343",
    ['.'] = "26",
    [','] = "2518",
    [':'] = "22 25",
    [';'] = "22 2518",
    ['!'] = "2024 26",
    ['\''] = "2021",
    ['-'] = "0343",
    ['+'] = "0343 2125",
    ['/'] = "0640",
    ['_'] = "0646",
    ['('] = "30212536",
    [')'] = "10212516",
};

static const char *glyph_of(char character) {
    unsigned code = (unsigned char)character;
    return code < SDL_arraysize(glyphs) ? glyphs[SDL_toupper((int)code)] : NULL;
}

bool font_has(char character) {
    return glyph_of(character) != NULL;
}

float text_width(const char *text, float height) {
    return ((float)strlen(text) * ADVANCE - (ADVANCE - GLYPH_WIDTH)) * height / GLYPH_HEIGHT;
}

static void paint_glyph(SDL_Renderer *renderer, const char *strokes, SDL_FPoint at, float unit,
                        SDL_Color color) {
    float width = fmaxf(0.72F * unit - 0.5F, 0.3F);
    SDL_FPoint last = at;
    bool pen_down = false;
    while (*strokes) {
        SDL_FPoint point = {at.x + unit * (float)(strokes[0] - '0'),
                            at.y + unit * (float)(strokes[1] - '0')};
        strokes += 2;
        bool lifts = *strokes == ' ' || !*strokes;
        bool dot = lifts && !pen_down;
        if (pen_down)
            paint_line(renderer, last, point, width, color);
        if (dot || width > 1.5F) /* thin strokes need no round joint */
            paint_disc(renderer, point, width / 2 + (dot ? 0.8F : 0.4F), point, color, color);
        last = point;
        pen_down = !lifts;
        strokes += *strokes == ' ';
    }
}

void paint_text(SDL_Renderer *renderer, SDL_FPoint at, float height, alignment align,
                SDL_Color color, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    SDL_vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    float unit = height / GLYPH_HEIGHT;
    at.x -= text_width(text, height) * (float)align / 2;
    for (const char *character = text; *character; character++) {
        if (font_has(*character))
            paint_glyph(renderer, glyph_of(*character), at, unit, color);
        at.x += ADVANCE * unit;
    }
}
