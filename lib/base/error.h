/* Status codes, and the message that goes with one. */
#ifndef WG_BASE_ERROR_H
#define WG_BASE_ERROR_H

#include "base/context.h"
#include <stdarg.h>
#include <waygate/base.h>

#if defined(__MINGW32__) && !defined(__clang__) /* where plain printf means one without %zu */
#define WG_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#elif defined(__GNUC__)
#define WG_PRINTF(string, first) __attribute__((format(printf, string, first)))
#else
#define WG_PRINTF(string, first)
#endif

/* Returns from the calling function unless the status is WG_OK. */
#define WG_TRY(call)                                                                               \
    do {                                                                                           \
        wg_status tried = (call);                                                                  \
        if (tried != WG_OK)                                                                        \
            return tried;                                                                          \
    } while (0)

void wg_set_error(wg_context *context, const char *format, ...) WG_PRINTF(2, 3);

/* Sets the error message and gives `status`. `context` may be NULL. */
#define wg_fail(context, status, ...) (wg_set_error(context, __VA_ARGS__), (status))
#define wg_fail_memory(context) wg_fail(context, WG_ERROR_MEMORY, "out of memory")

wg_status wg_refuse_sizeof(wg_context *context, const char *name, size_t size, size_t ours);

/* Refuses a game's struct, called `name` in the message, whose size is not that of ours. */
static inline wg_status wg_check_sizeof(wg_context *context, const char *name, size_t size,
                                        size_t ours) {
    return size == ours ? WG_OK : wg_refuse_sizeof(context, name, size, ours);
}

/* Text that is too long is cut between characters, so that it stays UTF-8. */
void wg_print_list(char *text, size_t size, const char *format, va_list arguments);

/* Prints the calling function's variable arguments into an array. */
#define WG_PRINT_ARGUMENTS(text, format)                                                           \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        wg_print_list(text, sizeof(text), format, arguments);                                      \
        va_end(arguments);                                                                         \
    } while (0)

#endif
