/* Model files, with their own face numbers, vertex numbers and names. Link with raypick_io. */
#ifndef RAYPICK_IO_H
#define RAYPICK_IO_H

#include "hit.h"
#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What one file holds. Every pointer that it gives out is valid until it is destroyed. All its
 * text is valid UTF-8. Threads may load at once, and share a model in its `const` calls. */
typedef struct rp_model rp_model;

/* A flag of a load: also read normals, colours, UVs and textures, which only drawing needs.
 * Alpha masks change what is hit, so they are read either way. */
enum { RP_LOAD_APPEARANCE = 1 << 0 };

typedef struct rp_load_options {
    uint32_t size;
    uint32_t flags;

    /* Stands for the path in a load from memory: messages begin with it, its suffix is a hint at
     * the format, and the files that the model refers to are looked for beside it. */
    const char *name;

    const rp_host *host; /* for the model and its geometries */

    /* Called now and then on the loading thread, with `done` rising from 0 to 1. Return false to
     * stop with RP_ERROR_CANCELLED. */
    bool (*progress)(void *user, double done);
    void *user;
} rp_load_options;

typedef struct rp_load_error {
    uint32_t size;
    uint32_t line; /* from 1; 0 where no line is to blame */
    /* "FILE:LINE: cause", "FILE: byte N: cause" or "FILE: cause", with no control characters. */
    char message[1016];
} rp_load_error;

/* A file that cannot be used is RP_ERROR_FILE. After any failure `error`, which may be NULL, says
 * why. Paths are UTF-8 on Windows. The data is not needed after the call.
 *
 * Either may open local files that the model refers to. Formats other than OBJ, STL, PLY, OFF and
 * .txt are read by Assimp in a forked child process, which does not use the host's allocator. */
RP_API rp_status rp_model_load(const char *path, const rp_load_options *options, rp_model **model,
                               rp_load_error *error);
RP_API rp_status rp_model_load_memory(const void *data, size_t bytes,
                                      const rp_load_options *options, rp_model **model,
                                      rp_load_error *error);

/* Also removes its objects from their scenes. NULL is allowed. */
RP_API void rp_model_destroy(rp_model *model);

typedef struct rp_model_info {
    uint32_t size;
    uint32_t object_count, part_count, material_count, animation_count, warning_count;
    uint64_t faces, triangles, lines, points; /* summed over objects: an instance counts again */
    const char *format;                       /* such as "OBJ" */
    const char *const *warnings;              /* each "FILE: what was skipped", with a count */
} rp_model_info;

RP_API rp_status rp_model_get_info(const rp_model *model, rp_model_info *info);

/* The tight bounds of all its geometry as it is posed now, after `transform`. */
RP_API rp_status rp_model_get_bounds(const rp_model *model, rp_mat4 transform, rp_box *bounds);

/* A mesh has one topology, so an object has up to three parts. */
typedef enum rp_part_kind {
    RP_PART_TRIANGLES = 0,
    RP_PART_LINES = 1,
    RP_PART_POINTS = 2
} rp_part_kind;

#define RP_PART_KINDS 3u
#define RP_NO_PART 0xffffffffu

typedef struct rp_model_object {
    uint32_t size;
    uint32_t parts[RP_PART_KINDS]; /* by rp_part_kind, or RP_NO_PART. Instances share parts. */
    rp_mat4 transform;             /* as posed now; adds back an origin that the load subtracted */
    const char *name;              /* may be empty */
    void *reserved;
} rp_model_object;

/* Consecutive primitives of one material. */
typedef struct rp_material_run {
    uint32_t first, count;
    uint32_t material; /* for rp_model_get_material */
} rp_material_run;

typedef struct rp_model_part {
    uint32_t size;
    uint32_t kind; /* rp_part_kind */
    uint32_t primitive_count;
    uint32_t face_count; /* the file's polygons; 0 for lines and points */
    uint32_t first_vertex;
    uint32_t run_count; /* at least 1 */
    uint32_t deforms;   /* 1 if rp_model_pose rewrites its positions and normals, in place */
    uint32_t reserved;

    /* Ready for rp_mesh_create: RP_TRIANGLES, RP_LINES or RP_POINTS, with packed positions, 32-bit
     * indices or none, and a face table unless every face is one triangle. */
    const rp_mesh_desc *mesh;

    /* The file's number for each vertex, ascending. If NULL, vertex i is first_vertex + i. */
    const uint32_t *vertex_numbers;

    const rp_material_run *runs; /* ascending; they cover every primitive */

    /* For each vertex, or NULL. They need RP_LOAD_APPEARANCE. */
    const float *normals;  /* x, y, z of any length; zero where the file gives none */
    const float *uvs;      /* u, v; (0, 0) is the outer corner of a texture's first texel */
    const uint8_t *colors; /* sRGB red, green, blue, and alpha; multiplies the material's colour */
} rp_model_part;

/* Material 0 is plain white, for what the file gives none. */
typedef struct rp_model_material {
    uint32_t size;
    uint32_t reserved;
    float color[4];          /* linear red, green, blue, and alpha; multiplies the texture */
    uint32_t width, height;  /* of the texture */
    uint32_t wrap_u, wrap_v; /* rp_wrap */
    /* Nothing is drawn or hit where the nearest texel's alpha, as 0..1, times color[3] is below
     * this. 0 for a solid material. */
    double cutoff;
    const uint8_t *texels; /* sRGB red, green, blue, and alpha, in packed rows; or NULL */
    const char *name;      /* may be empty */
} rp_model_material;

typedef struct rp_model_animation {
    uint32_t size;
    uint32_t reserved;
    double seconds;   /* the time of its last key */
    const char *name; /* may be empty */
    void *reserved_pointer;
} rp_model_animation;

/* An index past the count in rp_model_info is RP_ERROR_ID. */
RP_API rp_status rp_model_get_object(const rp_model *model, uint32_t index,
                                     rp_model_object *object);
RP_API rp_status rp_model_get_part(const rp_model *model, uint32_t index, rp_model_part *part);
RP_API rp_status rp_model_get_material(const rp_model *model, uint32_t index,
                                       rp_model_material *material);
RP_API rp_status rp_model_get_animation(const rp_model *model, uint32_t index,
                                        rp_model_animation *animation);

typedef struct rp_placement {
    uint32_t size;
    uint32_t mesh_flags; /* RP_DEFER_INDEX, RP_FAST_INDEX: those of a model's first add hold */
    rp_mat4 transform;   /* applied after each object's own */
    uint64_t first_tag;  /* object i is tagged first_tag + i */
    uint32_t layers;     /* as in rp_object */
    float pixel_size;    /* the diameter of points, in window units */
} rp_placement;

/* Adds a scene object for each part of each object, in order. The model makes and owns their
 * geometries, so keep it while the scene is in use; either may be destroyed first. Adding it again
 * makes instances. `ids` is NULL, or has room for RP_PART_KINDS ids for each object, and gets 0
 * where there is no part. */
RP_API rp_status rp_model_add(rp_model *model, rp_scene *scene, const rp_placement *placement,
                              rp_id *ids);

#define RP_REST_POSE 0xffffffffu

/* Poses the model at a time of one animation, or at rest, as it is after loading. Times outside
 * the keys hold the first or last; take the remainder to loop. If the model was added to a scene,
 * pass that scene, and its objects follow; otherwise NULL. For several scenes, call it with each.
 * After a failure, as when a transform overflows, the model may be partly posed. */
RP_API rp_status rp_model_pose(rp_model *model, uint32_t animation, double seconds,
                               rp_scene *scene);

/* Turns `corners` and `ends` of a hit on the model's object number `object` (the hit's tag less
 * first_tag) into the file's own vertex numbers. `face` and `primitive` are the file's already.
 * Call it once for a hit, and after rp_hit_interpolate, which needs the part's numbers. */
RP_API rp_status rp_model_renumber(const rp_model *model, uint32_t object, rp_hit *hit);

#ifdef __cplusplus
}
#endif
#endif
