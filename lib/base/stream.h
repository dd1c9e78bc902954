/* One walk over the running state measures, writes or reads a snapshot, so they cannot disagree. */
#ifndef WG_BASE_STREAM_H
#define WG_BASE_STREAM_H

#include "base/map.h"
#include <string.h>

/* With neither buffer it only counts. */
typedef struct wg_stream {
    unsigned char *out;
    const unsigned char *in;
    size_t at;
} wg_stream;

static inline void wg_transfer(wg_stream *stream, void *value, size_t size) {
    if (stream->out && size)
        memcpy(stream->out + stream->at, value, size);
    else if (stream->in && size)
        memcpy(value, stream->in + stream->at, size);
    stream->at += size;
}

#define WG_TRANSFER(stream, lvalue) wg_transfer(stream, &(lvalue), sizeof(lvalue))

#endif
