/* What a load produces. An object and its part are small, since a file may have millions. */
#ifndef RP_IO_MODEL_MODEL_H
#define RP_IO_MODEL_MODEL_H

#include "io/model/rig.h"
#include "io/model/tree.h"

/* What a part may have for each vertex, beside its position. */
typedef enum vertex_attribute {
    ATTRIBUTE_NORMALS,
    ATTRIBUTE_UVS,
    ATTRIBUTE_COLORS,
    ATTRIBUTE_DEVIATIONS,
    ATTRIBUTE_ROTATIONS,
    ATTRIBUTE_OPACITIES,
    ATTRIBUTE_COUNT
} vertex_attribute;

static inline size_t attribute_bytes(size_t attribute) {
    static const uint8_t bytes[ATTRIBUTE_COUNT] = {12, 8, 4, 12, 16, 4};
    return bytes[attribute];
}

/* Each pointer may be NULL. */
typedef struct part_details {
    const uint32_t *faces, *vertex_numbers;
    const void *attributes[ATTRIBUTE_COUNT];
    const rp_material_run *runs;
    const rp_cutout *cutouts;
    part_deformer *deformer;
    rp_box *bounds; /* those of a part that is too large to measure again and again */
    uint32_t face_count, run_count, cutout_count;
    uint32_t not_finite; /* how many primitives `bounds` leaves out */
} part_details;

/* Every vertex is used by some primitive. */
typedef struct model_part {
    const float *positions;
    const uint32_t *indices;
    part_details *details; /* NULL for a few plain primitives */
    rp_geometry *geometry; /* from the first rp_model_add on */
    uint32_t vertex_count, primitive_count, first_vertex;
    uint32_t kind : 2, material : 30; /* unless it has runs */
} model_part;

/* An object's parts follow one another. */
typedef struct part_set {
    uint32_t first;
    uint32_t kinds; /* a bit for each rp_part_kind that there is */
} part_set;

typedef struct model_object {
    uint32_t first_part;
    uint32_t kinds : 3, node : 29; /* nodes ascend with the objects */
    matrix_id local;
} model_object;

/* One rp_model_add of a model that can move. */
typedef struct model_placement {
    struct model_placement *next;
    const rp_scene *scene; /* only compared: it may have been destroyed */
    rp_mat4 transform;
    rp_id root;  /* 0 unless it keeps the tree */
    rp_id ids[]; /* RP_PART_KINDS for each object; then, with a root, one for each node */
} model_placement;

/* What rp_model_get_part lends. It is larger than a part, so it is made when first asked for, a
 * page at a time. */
typedef struct part_loan {
    rp_mesh_desc mesh;
    rp_material_run run;
} part_loan;

enum { LOANS_PER_PAGE = 256 };
typedef _Atomic(part_loan *) loan_page;

struct rp_model {
    block_arena memory; /* holds this struct too */
    const char *format;
    ARRAY(model_object) objects;
    ARRAY(model_part) parts;
    ARRAY(rp_model_material) materials;
    ARRAY(const char *) warnings;
    size_t placed_parts; /* the scene objects that rp_model_add makes */
    model_tree tree;
    model_rig rig;
    model_placement *placements;
    rp_geometry *nothing; /* the empty geometry of its groups, from the first RP_KEEP_TREE on */
    loan_page *loans;
    bool was_added; /* so its parts have their geometries */
};

/* For readers. A root object is for a format with no tree. */
void rpio_model_begin(loader *load);
void rpio_model_add_object(loader *load, part_set parts, uint32_t node, matrix_id local);
void rpio_model_add_root_object(loader *load, part_set parts, name_id name);
rp_model_material *rpio_model_add_material(loader *load, const char *kept_name); /* white */
void rpio_model_finish(loader *load);

/* Gives the part details if it has none. */
part_details *rpio_part_details(loader *load, model_part *part);

/* A kept copy of the part's own items, from an array with one for each vertex of its soup. */
void *rpio_part_gather(loader *load, const model_part *part, const void *items, size_t size);

/* The bounds of the primitives whose corners are finite. It counts the others. */
rp_box rpio_part_measure(const model_part *part, uint32_t *not_finite);

/* How many objects hang from earlier nodes. */
uint32_t rpio_objects_before(const rp_model *model, uint32_t node);

rp_mesh_desc rpio_part_mesh(const rp_model *model, const model_part *part);
rp_mat4 rpio_object_transform(const rp_model *model, const model_object *object);

/* Whether it is a skin that is posed in the model's space, since its node is flat. */
bool rpio_object_is_loose(const rp_model *model, const model_object *object);

/* Moves the scene objects of a model that was just posed. */
rp_status rpio_model_move_objects(const rp_model *model, rp_scene *scene);

static inline uint32_t corners_of(uint32_t kind) {
    return 3 - kind;
}

static inline uint32_t part_count_of(uint32_t kinds) {
    return (kinds & 1) + (kinds >> 1 & 1) + (kinds >> 2);
}

static inline uint32_t object_part(const model_object *object, uint32_t kind) {
    uint32_t before = object->kinds & ((1u << kind) - 1);
    return object->kinds >> kind & 1 ? object->first_part + part_count_of(before) : RP_NO_PART;
}

static inline const part_details *details_of(const model_part *part) {
    static const part_details none;
    return part->details ? part->details : &none;
}

static inline bool is_skinned(const rp_model *model, const model_object *object) {
    const part_deformer *deformer =
        object->kinds ? details_of(&model->parts.items[object->first_part])->deformer : NULL;
    return deformer && deformer->joint_count;
}

static inline rp_material_run whole_run(const model_part *part) {
    return (rp_material_run){0, part->primitive_count, part->material};
}

static inline uint32_t file_vertex(const model_part *part, uint32_t vertex) {
    const uint32_t *numbers = details_of(part)->vertex_numbers;
    return numbers ? numbers[vertex] : part->first_vertex + vertex;
}

#endif
