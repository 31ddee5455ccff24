/* Geometry as a reader finds it: one list of vertices, and polygons, lines and points in groups. */
#ifndef RP_IO_MESH_SOUP_H
#define RP_IO_MESH_SOUP_H

#include "io/model/model.h"

typedef struct float3 {
    float xyz[3];
} float3;

typedef struct float2 {
    float uv[2];
} float2;

typedef struct float4 {
    float wxyz[4];
} float4;

typedef struct color8 {
    uint8_t rgba[4];
} color8;

/* Where a material begins, as a length of each list of indices. */
typedef struct soup_mark {
    size_t first[RP_PART_KINDS];
    uint32_t material;
} soup_mark;

/* The group that elements are being added to. Earlier ones are parts of the model already, with
 * their counts but no arrays. */
typedef struct soup_group {
    size_t first[RP_PART_KINDS]; /* in each list of indices */
    name_id name;
    uint32_t face_count;
    bool has_face_table;

    /* For a format that counts vertices within each object: the reader sets it. */
    uint32_t vertex_zero;
} soup_group;

typedef ARRAY(uint32_t) index_list;

typedef struct mesh_soup {
    loader *load;
    ARRAY(float3) positions;
    ARRAY(float3) residuals; /* what rounding took from each position; empty if nothing */
    bool needs_no_origin;    /* whatever follows, so residuals are not kept */
    bool wants_origin;       /* however little rounding takes */
    size_t origin_tried_at;

    /* Each is dropped unless it has an item for every vertex. */
    ARRAY(float3) normals;
    ARRAY(float2) uvs;
    ARRAY(color8) colors;
    ARRAY(float3) deviations;
    ARRAY(float4) rotations;
    ARRAY(float) opacities;
    double full_color; /* for rpio_soup_color */

    index_list indices[RP_PART_KINDS]; /* polygons are fans until the soup is finished */
    index_list faces;
    index_list corners; /* for the reader to gather an element in */
    ARRAY(soup_mark) marks;
    soup_group group;
    bool has_counted_objects;
    size_t first_part; /* in the model, which has one soup open at a time */

    /* With no indices at all, the vertices are points or, if this is set, triangles. */
    bool unindexed_triangles;
} mesh_soup;

static inline float3 to_float3(rp_vec3 v) {
    return (float3){{(float)v.x, (float)v.y, (float)v.z}};
}

/* A colour from channels that run from 0 to `full`. */
color8 rpio_color(const double rgba[4], double full);

/* It begins with a group that has no name, in material 0. */
mesh_soup rpio_soup_open(loader *load);

/* A part of the group, which rpio_soup_finish completes. */
model_part *rpio_soup_add_part(mesh_soup *soup, uint32_t kind, size_t corner_count);

/* Ends the group, and begins another. */
part_set rpio_soup_end_group(mesh_soup *soup);

/* For a format with no tree: the group so far, if it has elements, becomes an object. The next is
 * given this name. */
void rpio_soup_object(mesh_soup *soup, const char *name, size_t length);

void rpio_soup_material(mesh_soup *soup, uint32_t material);

void rpio_soup_vertex(mesh_soup *soup, rp_vec3 position);

/* Adds a vertex's colour where a file does not say whether full is 1, 255 or 65535. The brightest
 * channel decides, and at least `full`. */
void rpio_soup_color(mesh_soup *soup, const double rgb[3], double full);

/* These empty `corners`. A face with too few for a triangle keeps its number, and is a line or a
 * point. The reader checks the indices before the soup is finished. */
void rpio_soup_face(mesh_soup *soup);
void rpio_soup_polyline(mesh_soup *soup);
void rpio_soup_points(mesh_soup *soup);

static inline void soup_corner(mesh_soup *soup, uint32_t vertex) {
    *ARRAY_ADD(soup->load, soup->corners, 1) = vertex;
}

bool rpio_soup_has_elements(const mesh_soup *soup);

#endif
