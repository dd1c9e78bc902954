#include "base/sized.h"

#include <string.h>

void wg_copy_out(void *theirs, size_t their_size, const void *ours, size_t our_size) {
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
    if (their_size > our_size)
        memset((char *)theirs + our_size, 0, their_size - our_size);
}

void wg_copy_in(void *ours, size_t our_size, const void *theirs) {
    size_t their_size;
    memcpy(&their_size, theirs, sizeof their_size);
    memcpy(ours, theirs, their_size < our_size ? their_size : our_size);
    memcpy(ours, &our_size, sizeof our_size);
}
