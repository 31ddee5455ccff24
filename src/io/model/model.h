/* What a load produces. */
#ifndef RP_IO_MODEL_MODEL_H
#define RP_IO_MODEL_MODEL_H

#include "io/load/loader.h"
#include "io/model/rig.h"

typedef struct model_part {
    rp_model_part view;
    rp_mesh_desc mesh;   /* every vertex is used by some primitive */
    rp_box bounds;       /* of the primitives whose corners are finite */
    uint32_t not_finite; /* how many others there are */
    part_deformer *deformer;
    rp_geometry *geometry; /* from the first rp_model_add on */
} model_part;

typedef struct model_object {
    rp_mat4 transform;
    const char *name;
    uint32_t parts[RP_PART_KINDS];
    uint32_t node; /* or NO_NODE */
} model_object;

/* One rp_model_add of a model that can move. */
typedef struct model_placement {
    struct model_placement *next;
    const rp_scene *scene; /* only compared: it may have been destroyed */
    rp_mat4 transform;
    rp_id ids[]; /* RP_PART_KINDS for each object */
} model_placement;

struct rp_model {
    block_arena memory; /* holds this struct too */
    const char *format;
    ARRAY(model_object) objects;
    ARRAY(model_part) parts;
    ARRAY(rp_model_material) materials;
    ARRAY(const char *) warnings;
    model_rig rig;
    model_placement *placements;
};

/* For readers. */
void rpio_model_begin(loader *load);
void rpio_model_add_object(loader *load, const model_object *object);
rp_model_material *rpio_model_add_material(loader *load, const char *kept_name); /* white */
void rpio_model_finish(loader *load);

/* A kept copy of the part's own items, from an array with one for each vertex of its soup. */
void *rpio_part_gather(loader *load, const model_part *part, const void *items, size_t size);

/* Sets `bounds` and `not_finite`. */
void rpio_part_measure(model_part *part);

/* Moves the scene objects of a model that was just posed. */
rp_status rpio_model_move_objects(const rp_model *model, rp_scene *scene);

static inline uint32_t file_vertex(const model_part *part, uint32_t vertex) {
    const uint32_t *numbers = part->view.vertex_numbers;
    return numbers ? numbers[vertex] : part->view.first_vertex + vertex;
}

#endif
