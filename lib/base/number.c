#include "base/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DECIDING_DIGITS = 768, /* past these, it matters only whether any digit is not zero */
    MAX_EXPONENT = 99999,  /* far past a double's, whatever the digits */
};

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static long long read_exponent(const char **at) {
    if (**at != 'e' && **at != 'E')
        return 0;
    const char *sign = *at + 1;
    const char *digit = sign + (*sign == '-' || *sign == '+');
    long long exponent = 0;
    for (; is_digit(*digit); *at = ++digit)
        if (exponent < 1000000000000)
            exponent = exponent * 10 + (*digit - '0');
    return *sign == '-' ? -exponent : exponent;
}

static void put_exponent(char *text, long long exponent) {
    long long size = llabs(exponent) < MAX_EXPONENT ? llabs(exponent) : MAX_EXPONENT;
    *text++ = 'e';
    *text++ = exponent < 0 ? '-' : '+';
    for (int place = 10000; place; place /= 10)
        *text++ = (char)('0' + size / place % 10);
    *text = '\0';
}

/* Only the point depends on the locale, so strtod is given 1.25 as 125e-2. */
double wg_parse_number(const char *text, const char **end) {
    char digits[DECIDING_DIGITS + 16];
    size_t count = 0;
    long long exponent = 0;
    bool found = false, in_fraction = false, has_more = false;
    const char *at = text + (*text == '-' || *text == '+');
    for (; is_digit(*at) || (*at == '.' && !in_fraction); at++) {
        if (*at == '.') {
            in_fraction = true;
            continue;
        }
        found = true;
        exponent -= in_fraction;
        if (count == DECIDING_DIGITS) {
            has_more = has_more || *at != '0';
            exponent++;
        } else if (count || *at != '0') {
            digits[count++] = *at;
        }
    }
    if (has_more || !count) {
        digits[count++] = has_more ? '1' : '0';
        exponent--;
    }
    put_exponent(digits + count, exponent + read_exponent(&at));
    if (end)
        *end = found ? at : text;
    double size = strtod(digits, NULL);
    return *text == '-' ? -size : size;
}

/* The locale's mark may be several bytes long. */
static void use_point(char *text) {
    char *mark = text + strspn(text, "-0123456789");
    if (mark == text || !is_digit(mark[-1]) || !*mark || *mark == 'e')
        return;
    const char *fraction = mark + strcspn(mark, "0123456789");
    *mark = '.';
    memmove(mark + 1, fraction, strlen(fraction) + 1);
}

void wg_spell_number(double number, char text[WG_NUMBER_SIZE]) {
    /* Many JSON readers take -0 for the integer, and lose its sign. */
    memcpy(text, "-0.0", sizeof "-0.0");
    for (int precision = 15; precision <= 17 && !(number == 0 && signbit(number)); precision++) {
        (void)snprintf(text, WG_NUMBER_SIZE, "%.*g", precision, number);
        use_point(text);
        if (wg_parse_number(text, NULL) == number)
            break;
    }
}
