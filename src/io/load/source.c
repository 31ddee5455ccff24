#include "io/load/source.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <windows.h>

typedef struct _stat64 file_status;
#define status_of(file, status) _fstat64(_fileno(file), status)
#define seek_to(file, offset) _fseeki64(file, (__int64)(offset), SEEK_SET)

static FILE *open_file(const char *path, bool wait_for_pipe) {
    (void)wait_for_pipe;
    wchar_t wide[4096];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, COUNT_OF(wide))) {
        return fopen(path, "rb");
    }
    return _wfopen(wide, L"rb");
}
#else
#include <fcntl.h>
#include <unistd.h>

typedef struct stat file_status;
#define status_of(file, status) fstat(fileno(file), status)
#define seek_to(file, offset) fseeko(file, (off_t)(offset), SEEK_SET)

static FILE *open_file(const char *path, bool wait_for_pipe) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (wait_for_pipe ? 0 : O_NONBLOCK));
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (descriptor >= 0 && !file) {
        (void)close(descriptor);
    }
    return file;
}
#endif

/* Reading is most of a load; triangulating and sorting into parts is the rest. */
static const double READING_SHARE = 0.9;

static byte_source read_pipe(loader *load) {
    ARRAY(uint8_t) bytes = {0};
    while (!feof(load->file)) {
        ARRAY_RESERVE(load, bytes, WINDOW_BYTES);
        bytes.count += fread(bytes.items + bytes.count, 1, WINDOW_BYTES, load->file);
        if (ferror(load->file) && errno != EINTR) {
            rpio_fail(load, 0, "cannot read it: %s", strerror(errno));
        }
        rpio_progress(load, 0);
    }
    return (byte_source){load, NULL, bytes.items, bytes.count, true};
}

byte_source rpio_source_open(loader *load) {
    load->file = open_file(load->name, true);
    file_status status;
    if (!load->file || status_of(load->file, &status) != 0) {
        rpio_fail(load, 0, "cannot open it: %s", strerror(errno));
    }
    if (S_ISFIFO(status.st_mode)) {
        return read_pipe(load);
    }
    if (!S_ISREG(status.st_mode)) {
        rpio_fail(load, 0, "this is a %s, not a model file",
                  S_ISDIR(status.st_mode) ? "directory" : "device");
    }
    (void)setvbuf(load->file, NULL, _IONBF, 0);
    return (byte_source){load, load->file, NULL, (uint64_t)status.st_size, true};
}

static const char *read_side_file(loader *load, byte_source *source) {
    file_status status;
    if (status_of(load->side_file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return "it is not a regular file";
    }
    if ((uint64_t)status.st_size > SIZE_MAX / 2) {
        return strerror(EFBIG);
    }
    uint8_t *data = NEW(load, uint8_t, (size_t)status.st_size + 1);
    size_t size = fread(data, 1, (size_t)status.st_size, load->side_file);
    data[size] = 0;
    load->input_bytes += (double)size;
    *source = (byte_source){load, NULL, data, size, false};
    return ferror(load->side_file) ? strerror(errno) : NULL;
}

const char *rpio_source_open_side(loader *load, const char *path, byte_source *source) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    return "a fuzzer opens no files";
#endif
    /* On Windows such a path names a network share. */
    if (path[0] && strchr("/\\", path[0]) && path[1] && strchr("/\\", path[1]) &&
        strncmp(path, load->name, 2) != 0) {
        return "references to the network are not followed";
    }
    load->side_file = open_file(path, false);
    if (!load->side_file) {
        return strstr(path, "://") ? "references to the network are not followed" : strerror(errno);
    }
    const char *problem = read_side_file(load, source);
    (void)fclose(load->side_file);
    load->side_file = NULL;
    return problem;
}

void rpio_add_side_file(side_files *files, const char *path, const byte_source *source) {
    (void)rpio_table_add(source->load, &files->paths, path, strlen(path));
    *ARRAY_ADD(source->load, files->contents, 1) = *source;
}

const char *rpio_side_file(loader *load, side_files *files, const char *path, byte_source *source) {
    uint32_t known = rpio_table_find(&files->paths, path, strlen(path));
    if (known != NOT_IN_TABLE) {
        *source = files->contents.items[known];
        return NULL;
    }
    const char *problem = rpio_source_open_side(load, path, source);
    if (!problem) {
        rpio_add_side_file(files, path, source);
    }
    return problem;
}

char *rpio_decode_percents(loader *load, const char *uri) {
    char *decoded = rpio_zeroed(load, strlen(uri) + 1, 1);
    for (char *out = decoded; *uri; out++) {
        bool escaped = *uri == '%' && isxdigit((uint8_t)uri[1]) && isxdigit((uint8_t)uri[2]);
        *out = (char)(escaped ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri);
        uri += escaped ? 3 : 1;
    }
    return decoded;
}

char *rpio_side_path(loader *load, const char *reference, size_t length) {
    size_t folder = strlen(load->name);
    while (folder > 0 && !strchr("/\\", load->name[folder - 1])) {
        folder--;
    }
    bool absolute = length > 1 && (reference[0] == '/' || reference[1] == ':');
    folder = absolute ? 0 : folder;
    char *path = rpio_zeroed(load, folder + length + 1, 1);
    memcpy(path, load->name, folder);
    for (size_t i = 0; i < length; i++) {
        path[folder + i] = (char)(reference[i] == '\\' ? '/' : reference[i]);
    }
    return path;
}

size_t rpio_source_read(const byte_source *source, uint64_t offset, void *out, size_t bytes) {
    if (offset >= source->size) {
        return 0;
    }
    if (source->reports_progress) {
        rpio_progress(source->load, READING_SHARE * (double)offset / (double)source->size);
    }
    bytes = bytes < source->size - offset ? bytes : (size_t)(source->size - offset);
    if (!source->file) {
        memcpy(out, source->data + offset, bytes);
    } else if (seek_to(source->file, offset) != 0 || fread(out, 1, bytes, source->file) != bytes) {
        rpio_fail(source->load, 0, "cannot read it: %s",
                  feof(source->file) ? "it shrank while it was being read" : strerror(errno));
    }
    return bytes;
}

const uint8_t *rpio_source_whole(const byte_source *source) {
    if (!source->file) {
        return source->data;
    }
    size_t size = source->size < SIZE_MAX ? (size_t)source->size : SIZE_MAX;
    uint8_t *data = NEW(source->load, uint8_t, size);
    (void)rpio_source_read(source, 0, data, size);
    return data;
}

const uint8_t *rpio_source_view(const byte_source *source, byte_window *window, uint64_t offset,
                                size_t bytes) {
    enum { READ_AHEAD = 4096 };
    if (!source->file) {
        return source->data + offset;
    }
    if (offset < window->offset || offset + bytes > window->offset + window->bytes.count) {
        window->offset = offset;
        window->bytes.count = 0;
        ARRAY_RESERVE(source->load, window->bytes, bytes + READ_AHEAD);
        window->bytes.count =
            rpio_source_read(source, offset, window->bytes.items, bytes + READ_AHEAD);
    }
    return window->bytes.items + (offset - window->offset);
}

byte_stream rpio_stream_open(const byte_source *source, uint64_t offset) {
    uint8_t *window = NEW(source->load, uint8_t, WINDOW_BYTES);
    return (byte_stream){source, window, window, window, offset};
}

bool rpio_stream_refill(byte_stream *stream, size_t bytes) {
    uint64_t offset = stream_offset(stream);
    size_t filled = rpio_source_read(stream->source, offset, stream->window, WINDOW_BYTES);
    stream->at = stream->window;
    stream->end = stream->window + filled;
    stream->end_offset = offset + filled;
    return filled >= bytes;
}

bool rpio_stream_skip(byte_stream *stream, uint64_t bytes) {
    if (bytes <= (uint64_t)(stream->end - stream->at)) {
        stream->at += bytes;
        return true;
    }
    stream->end_offset = stream_offset(stream) + bytes;
    stream->at = stream->end;
    return stream->end_offset <= stream->source->size;
}
