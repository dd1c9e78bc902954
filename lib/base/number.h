/* Numbers as JSON spells them, whatever the game's locale. That is never changed, because some of
 * Windows's C libraries cannot change it for one thread alone. */
#ifndef WG_BASE_NUMBER_H
#define WG_BASE_NUMBER_H

enum {
    WG_NUMBER_SIZE = 40
};

/* As strtod in the C locale, for decimal numbers only. `end` may be NULL. */
double wg_parse_number(const char *text, const char **end);

/* A short spelling that reads back exactly. */
void wg_spell_number(double number, char text[WG_NUMBER_SIZE]);

#endif
