/* What the model parts of a 3MF define, before any of it is placed. */
#ifndef RP_IO_3MF_RESOURCES_H
#define RP_IO_3MF_RESOURCES_H

#include "io/3mf/package.h"
#include "io/mesh/soup.h"

typedef struct item_span {
    size_t first, count;
} item_span;

/* An object or a group of colours. Ids count within a part. */
typedef struct resource_key {
    uint32_t part, id;
} resource_key;

typedef struct resource {
    resource_key key;
    bool is_object, has_mesh, is_open;
    name_id name;
    item_span vertices, triangles, components; /* the vertices of a group are its colours */
    uint32_t first_material; /* of a group, in the model; 0 if its colours go to vertices */

    double node_count; /* of all that placing it makes; 0 until it is counted */
    int height;
    part_set parts;
} resource;

typedef struct component {
    uint32_t resource;
    matrix_id transform;
} component;

typedef struct corner_colors {
    uint32_t group, index[3]; /* a resource or NOT_IN_TABLE, and places within it */
} corner_colors;

typedef struct resource_reader {
    loader *load;
    zip_package package;
    key_table keys, parts;
    ARRAY(resource) resources;
    ARRAY(rp_vec3) vertices;
    index_list corners;
    ARRAY(corner_colors) triangle_colors; /* with RP_LOAD_APPEARANCE */
    ARRAY(color8) colors;
    ARRAY(component) components, items;

    /* While a part is read. */
    uint32_t part, open; /* the resource, or NOT_IN_TABLE */
    bool is_root, in_mesh;
    corner_colors object_colors;
    scanner numbers;
    uint32_t named; /* the resource that a slicer's next name is for */
    size_t next_component;

    /* Each becomes one warning. */
    uint64_t skipped_twins, other_shapes;
    const char *first_other_shape;
} resource_reader;

/* Reads the root part, those that it refers to, and the names that slicers keep beside them. */
void rpio_3mf_read_resources(resource_reader *reader);

#endif
