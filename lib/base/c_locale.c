#include "base/c_locale.h"

#include "base/error.h"
#include <locale.h>

wg_status wg_in_c_locale(wg_context *context, wg_status (*work)(void *), void *argument) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return wg_fail_memory(context);
    locale_t callers = uselocale(plain);
    wg_status status = work(argument);
    uselocale(callers);
    freelocale(plain);
    return status;
}
