/* The bytes of a file or of the caller's memory. Readers see them through a small window, so a
 * load needs little more memory than its result. */
#ifndef RP_IO_LOAD_SOURCE_H
#define RP_IO_LOAD_SOURCE_H

#include "io/load/table.h"

#ifndef WINDOW_BYTES
#define WINDOW_BYTES (1u << 17)
#endif

typedef struct byte_source {
    loader *load;
    FILE *file; /* NULL for memory */
    const uint8_t *data;
    uint64_t size;
    bool reports_progress;
} byte_source;

/* Opens the file that the load is named after. A pipe is read to its end first. */
byte_source rpio_source_open(loader *load);

/* Reads the whole of a file that a model refers to into scratch memory, with a zero after it.
 * Returns NULL or, if it is not a readable regular file, why. */
const char *rpio_source_open_side(loader *load, const char *path, byte_source *source);

/* The files that a model refers to, each read once. Start with all zeros. */
typedef struct side_files {
    key_table paths;
    ARRAY(byte_source) contents;
} side_files;

/* Finds or reads a file. Returns NULL, or why it cannot. */
const char *rpio_side_file(loader *load, side_files *files, const char *path, byte_source *source);
void rpio_add_side_file(side_files *files, const char *path, const byte_source *source);

/* A URI with each %XX replaced by its byte, in scratch memory. */
char *rpio_decode_percents(loader *load, const char *uri);

/* The path of `reference`, which may be relative to the model's folder, in scratch memory. */
char *rpio_side_path(loader *load, const char *reference, size_t length);

/* Reads `bytes`, or what is left if that is less, and returns how many. */
size_t rpio_source_read(const byte_source *source, uint64_t offset, void *out, size_t bytes);

/* All of it. A file is read into scratch memory. */
const uint8_t *rpio_source_whole(const byte_source *source);

/* For reading here and there in one source. Start with all zeros. */
typedef struct byte_window {
    ARRAY(uint8_t) bytes;
    uint64_t offset;
} byte_window;

/* These bytes, which the source must have. They last until the window is used again. */
const uint8_t *rpio_source_view(const byte_source *source, byte_window *window, uint64_t offset,
                                size_t bytes);

/* Binary data, in order. */
typedef struct byte_stream {
    const byte_source *source;
    uint8_t *window;
    const uint8_t *at, *end;
    uint64_t end_offset;
} byte_stream;

byte_stream rpio_stream_open(const byte_source *source, uint64_t offset);
bool rpio_stream_refill(byte_stream *stream, size_t bytes);
bool rpio_stream_skip(byte_stream *stream, uint64_t bytes);

static inline uint64_t stream_offset(const byte_stream *stream) {
    return stream->end_offset - (uint64_t)(stream->end - stream->at);
}

/* The next `bytes`, at most WINDOW_BYTES, or NULL if the source ends first. */
static inline const uint8_t *stream_take(byte_stream *stream, size_t bytes) {
    if ((size_t)(stream->end - stream->at) < bytes && !rpio_stream_refill(stream, bytes)) {
        return NULL;
    }
    stream->at += bytes;
    return stream->at - bytes;
}

static inline uint32_t little_endian_32(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
