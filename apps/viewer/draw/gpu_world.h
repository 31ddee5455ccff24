/* A world's meshes, textures and instances, as OpenGL holds them. */
#ifndef VIEWER_GPU_WORLD_H
#define VIEWER_GPU_WORLD_H

#include "common/world.h"
#include "gl.h"
#include "lens.h"

/* Attribute locations, as the scene's shader has them. */
enum {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_UV,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_DEVIATIONS,
    ATTRIBUTE_ROTATION,
    ATTRIBUTE_OPACITY,
    VERTEX_ATTRIBUTES,
    ATTRIBUTE_ROWS = VERTEX_ATTRIBUTES, /* three of them */
    ATTRIBUTE_ANCHOR = ATTRIBUTE_ROWS + 3,
    ATTRIBUTE_STATE,
    ATTRIBUTE_COUNT
};

typedef struct gpu_material {
    rp_model_material source;
    GLuint texture; /* or 0 */
} gpu_material;

typedef struct gpu_part {
    rp_model_part source;
    const gpu_material *materials; /* of its model */
    rp_box bounds;
    GLuint buffer; /* each attribute in turn, then the indices */
    size_t offsets[VERTEX_ATTRIBUTES + 1];
    uint32_t first_instance, instance_count;
    GLuint crease_buffer; /* two vertex numbers for each feature edge; 0 until they are found */
    GLsizei crease_ends;
} gpu_part;

/* One part of one object. The shader takes `anchor`, the point of the mesh's box that is nearest to
 * the eye, from each position before any float is multiplied. So what is near never jitters. */
typedef struct gpu_instance {
    float rows[3][4]; /* from the anchor to the lens's space */
    float anchor[3];
    float winding, selected;
} gpu_instance;

typedef struct gpu_world {
    const app_world *world;
    gpu_part *parts;
    gpu_material *materials;
    gpu_instance *instances; /* sorted by part */
    uint32_t part_count, material_count, instance_count;
    uint32_t *first_parts; /* for each model */
    uint32_t *slots;       /* the instance for each object and part kind */
    GLuint instance_buffer;
    uint32_t creases_done; /* the objects that have been searched for them */
} gpu_world;

/* NULL on failure. The world must outlive it. */
gpu_world *gpu_world_create(const app_world *world, app_error *error);
void gpu_world_destroy(gpu_world *gpu);

/* After the world was posed. */
void gpu_world_deform(gpu_world *gpu);

/* Places every instance for this lens. `selected_objects` may be NULL. */
void gpu_world_place(gpu_world *gpu, const lens *eye, const rp_selection *selected_objects);

/* An object's part, or NULL, and its instance. */
const gpu_part *gpu_world_find(const gpu_world *gpu, uint32_t object, rp_part_kind kind,
                               uint32_t *instance);

/* Sets up the bound vertex array to draw a part, from this instance on. */
void gpu_world_bind(const gpu_world *gpu, const gpu_part *part, uint32_t instance);

#endif
