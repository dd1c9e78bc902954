/* As much of iconv as the decoder uses, since Windows has none: to UTF-8, from UTF-16, UTF-32 and
 * Windows-1252. A conversion stops at the first bytes that are not a whole character. */
#ifndef WINDOWS_ICONV_H
#define WINDOWS_ICONV_H

#include <stddef.h>

typedef void *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **from, size_t *left, char **to, size_t *room);
int iconv_close(iconv_t converter);

#endif
