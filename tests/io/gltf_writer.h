/* Writes small glTF files. Accessors count from 0 in the order in which they are added. */
#ifndef TESTS_IO_GLTF_WRITER_H
#define TESTS_IO_GLTF_WRITER_H

#include "io/loading.h"

typedef struct gltf_writer {
    byte_list data, views, accessors, text;
    int count;
} gltf_writer;

/* `fields` is more JSON for the accessor: at least its type and componentType. */
void add_accessor(gltf_writer *writer, const char *fields, const void *data, size_t bytes,
                  size_t count);

#define ADD(writer, type, fields, width, ...)                                                      \
    add_accessor(writer, fields, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}),             \
                 COUNT_OF(((type[]){__VA_ARGS__})) / (width))
#define ADD_FLOATS(writer, type, width, ...)                                                       \
    ADD(writer, float, "'componentType':5126,'type':'" type "'", width, __VA_ARGS__)

/* Starts a file whose accessor 0 is the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0). */
gltf_writer *begin_gltf(void);

/* The whole file, with `fields` at its top level. Single quotes stand for double ones. `uri` is the
 * buffer's: NULL embeds it, and "" leaves it to a GLB's chunk. */
const char *finish_gltf(gltf_writer *writer, const char *fields, const char *uri);

#define MESH(primitive) "'meshes':[{'primitives':[{" primitive "}]}]"
#define TRIANGLE MESH("'attributes':{'POSITION':0}")
#define ONE_NODE "'nodes':[{'mesh':0}],"
#define QUARTER_TURN "[0,0,0.7071067811865476,0.7071067811865476]"
#define BYTES(type) "'componentType':5121,'type':'" type "'"

static inline const loaded *load_gltf(gltf_writer *writer, const char *fields) {
    return load_text("m.gltf", finish_gltf(writer, fields, NULL));
}

static inline const char *refusal_of_gltf(gltf_writer *writer, const char *fields) {
    return refusal_of("m.gltf", finish_gltf(writer, fields, NULL));
}

static inline void pose(const loaded *file, uint32_t animation, double seconds) {
    assert_ok(rp_model_pose(file->model, animation, seconds, file->scene));
}

#endif
