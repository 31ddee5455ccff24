/* The file system that Assimp sees. */
#include "io/assimp/convert.h"

#include <string.h>

typedef struct open_file {
    struct aiFile calls;
    byte_source file;
    size_t offset;
} open_file;

static size_t read_items(struct aiFile *calls, char *out, size_t size, size_t count) {
    open_file *open = (open_file *)calls;
    size_t available = size ? (open->file.size - open->offset) / size : 0;
    count = count < available ? count : available;
    memcpy(out, open->file.data + open->offset, size * count);
    open->offset += size * count;
    return count;
}

static size_t tell(struct aiFile *calls) {
    return ((open_file *)calls)->offset;
}

static size_t tell_size(struct aiFile *calls) {
    return ((open_file *)calls)->file.size;
}

/* A step backward arrives as a size_t that wraps. */
static enum aiReturn seek(struct aiFile *calls, size_t step, enum aiOrigin origin) {
    open_file *open = (open_file *)calls;
    size_t from = origin == aiOrigin_SET   ? 0
                  : origin == aiOrigin_CUR ? open->offset
                                           : open->file.size;
    if (from + step > open->file.size) {
        return aiReturn_FAILURE;
    }
    open->offset = from + step;
    return aiReturn_SUCCESS;
}

static struct aiFile *open_path(struct aiFileIO *system, const char *path, const char *mode) {
    converter *convert = (converter *)system->UserData;
    byte_source file;
    if (mode[0] != 'r' || rpio_side_file(convert->load, &convert->files, path, &file)) {
        return NULL;
    }
    rpio_child_note_input(convert->load);
    open_file *open = NEW(convert->load, open_file, 1);
    *open = (open_file){
        {.ReadProc = read_items, .TellProc = tell, .FileSizeProc = tell_size, .SeekProc = seek},
        file,
        0};
    return &open->calls;
}

static void close_file(struct aiFileIO *system, struct aiFile *calls) {
    rpio_free(((converter *)system->UserData)->load, calls);
}

struct aiFileIO rpio_files_for_assimp(converter *convert) {
    return (struct aiFileIO){open_path, close_file, (aiUserData)convert};
}
