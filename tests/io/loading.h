/* Loads models from text, and asks about them in few words. */
#ifndef TESTS_IO_LOADING_H
#define TESTS_IO_LOADING_H

#include "support/check.h"
#include <raypick/io.h>

typedef struct loaded {
    rp_model *model;
    rp_model_info info;
    rp_scene *scene;
} loaded;

/* These assert that the file loads and keeps io.h's promises. The result is added to a scene, and
 * lasts until the next load. */
const loaded *load_bytes(const char *name, const void *data, size_t size, uint32_t flags);
const loaded *load_text(const char *name, const char *text);
const loaded *load_drawn(const char *name, const char *text); /* with RP_LOAD_APPEARANCE */

/* The bytes of a file, which last until the next. It skips the test if there is none. */
const struct byte_list *read_file(const char *path);

/* A file on this machine, with both flags. */
const loaded *load_path(const char *path);

/* The message of a refusal. */
const char *refusal_of_bytes(const char *name, const void *data, size_t size);
const char *refusal_of(const char *name, const char *text);

#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);

rp_model_object object_of(const loaded *file, uint32_t object);
rp_model_node node_at(const loaded *file, uint32_t node);
const char *path_of(const loaded *file, uint32_t object); /* the names, each after a slash */
rp_vec3 point_of(const loaded *file, rp_part_kind kind, uint32_t vertex); /* of object 0 */
rp_model_part part_of(const loaded *file, uint32_t object, rp_part_kind kind);
rp_model_material material_of(const loaded *file, uint32_t material);
rp_box bounds_of(const loaded *file);
const char *only_warning(const loaded *file);

/* What a ray down the Z axis from z = 100 hits first, in the file's own numbers. */
rp_hit hit_at(const loaded *file, double x, double y);

/* Fails each allocation in turn, while the file is loaded and added to a scene. */
void assert_survives_failing_allocations(const char *name, const char *text);
void assert_bytes_survive_failing_allocations(const char *name, const void *data, size_t size);

/* Bytes that grow, for writing files. Start with all zeros, and free `data`. */
typedef struct byte_list {
    char *data;
    size_t size, capacity;
} byte_list;

void put_bytes(byte_list *list, const void *bytes, size_t size);
void put_text(byte_list *list, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* A path in a folder that is removed at exit, with all the paths given out. */
const char *scratch_path(const char *name);
const char *write_file(const char *name, const void *data, size_t size);

#endif
