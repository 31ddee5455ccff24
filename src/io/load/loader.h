/* One load in progress: its memory, messages and progress.
 *
 * Nothing here returns a failure. It jumps back to the call that began the load, which frees both
 * arenas and all that the load holds, so a reader is written as if all went well. */
#ifndef RP_IO_LOAD_LOADER_H
#define RP_IO_LOAD_LOADER_H

#include "io/load/arena.h"

#include <raypick/io.h>
#include <setjmp.h>
#include <stdio.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define RPIO_FORMAT(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#else
#define RPIO_FORMAT(index) __attribute__((format(printf, index, (index) + 1)))
#endif

/* Keeps a rare path out of a hot function. */
#define RPIO_RARE __attribute__((noinline))

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A limit on one file, beside RP_MAX_PRIMITIVES and RP_MAX_OBJECTS. */
#define MAX_VERTICES 3000000000u

/* A growing array in scratch memory. The macros evaluate their arguments more than once. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef void resource_releaser(void *resource);

typedef struct held_resource {
    void *resource;
    resource_releaser *release;
} held_resource;

/* Each becomes one warning at the end. */
typedef struct skipped_counts {
    uint64_t not_finite, short_faces, tangled_faces, bad_channels, lost_bones, lost_images;
    char first_lost_image[256];
} skipped_counts;

typedef struct loader {
    rp_model *model;
    block_arena scratch;
    const char *name; /* as the caller gave it */
    bool appearance, splats;
    double input_bytes, unpacked_bytes;

    char *slab; /* what is left of the block that small kept things share */
    size_t slab_room, slab_bytes;

    bool (*progress)(void *user, double done);
    void *progress_user;
    double done;

    skipped_counts skipped;

    FILE *file, *side_file;
    ARRAY(held_resource) held;

    jmp_buf *escape;
    rp_status status;
    rp_load_error error;
} loader;

/* A line of 0 is left out of the message. */
RPIO_FORMAT(3) _Noreturn void rpio_fail(loader *load, uint32_t line, const char *format, ...);
_Noreturn void rpio_fail_status(loader *load, rp_status status);
_Noreturn void rpio_escape(loader *load, rp_status status); /* with `error` as it stands */
RPIO_FORMAT(2) void rpio_warn(loader *load, const char *format, ...);

/* For what this build cannot read: "`what` needs `library`", and how to get that. */
_Noreturn void rpio_fail_absent(loader *load, const char *what, const char *library);

/* Runs `step`, and returns false in place of jumping past the caller. */
bool rpio_try(loader *load, void (*step)(void *context), void *context);

/* Holds what another library made until rpio_release or the end of the load, and returns it. NULL
 * stands for a lack of memory. */
void *rpio_hold(loader *load, void *resource, resource_releaser *release);

/* Releases, newest first, all that was held since `held.count` was `mark`. */
void rpio_release(loader *load, size_t mark);

/* Counts bytes that unpacking or copying is about to make, and fails once there are far more than
 * the input has. `cause` begins the message: "its blocks". */
void rpio_count_unpacked(loader *load, double bytes, const char *cause);

/* The ending of a plural noun. */
static inline const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Tells the caller, who may cancel. `done` never falls. */
void rpio_progress(loader *load, double done);

/* Memory is scratch, freed when the load ends, until rpio_keep gives it to the model. */
void *rpio_resize(loader *load, void *block, size_t count, size_t size);
void *rpio_zeroed(loader *load, size_t count, size_t size);
void rpio_free(loader *load, void *block);
void *rpio_keep(loader *load, void *block);

/* Zeroed memory of the model's. Small pieces share a block, and so cost nothing extra. */
void *rpio_new_kept(loader *load, size_t count, size_t size);

/* rpio_keep for the first `bytes` of a block, which may move. */
void *rpio_keep_trimmed(loader *load, void *block, size_t bytes);

#define NEW(load, type, count) ((type *)rpio_resize(load, NULL, count, sizeof(type)))
#define NEW_KEPT(load, type, count) ((type *)rpio_new_kept(load, count, sizeof(type)))

/* A copy for the model, in valid UTF-8. */
const char *rpio_keep_name(loader *load, const char *bytes, size_t length);

void *rpio_grow(loader *load, void *items, size_t *capacity, size_t count, size_t size);

/* NOLINTNEXTLINE(bugprone-sizeof-expression): an array may hold pointers */
#define ARRAY_ITEM_SIZE(array) (sizeof *(array).items)

#define ARRAY_RESERVE(load, array, more)                                                           \
    ((array).capacity - (array).count >= (more)                                                    \
         ? (void)0                                                                                 \
         : (void)((array).items = rpio_grow(load, (array).items, &(array).capacity,                \
                                            (array).count + (more), ARRAY_ITEM_SIZE(array))))

/* Gives the first of `more` new items, which are not initialised. */
#define ARRAY_ADD(load, array, more)                                                               \
    (ARRAY_RESERVE(load, array, more), (array).count += (more),                                    \
     (array).items + ((array).count - (more)))

/* Gives a finished array to the model. */
#define ARRAY_KEEP(load, array)                                                                    \
    ((array).capacity = (array).count,                                                             \
     (array).items =                                                                               \
         rpio_keep_trimmed(load, (array).items, (array).count * ARRAY_ITEM_SIZE(array)))

#define ARRAY_FREE(load, array)                                                                    \
    (rpio_free(load, (array).items), (array).items = NULL, (array).count = (array).capacity = 0)

#endif
