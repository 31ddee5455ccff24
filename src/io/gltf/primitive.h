/* One primitive of a mesh, whether its data lies in accessors or is packed by Draco. */
#ifndef RP_IO_GLTF_PRIMITIVE_H
#define RP_IO_GLTF_PRIMITIVE_H

#include "io/gltf/accessor.h"
#include "io/gltf/draco.h"
#include "io/mesh/soup.h"

typedef struct gltf_primitive {
    const json_t *json, *attributes;
    uint32_t mesh, number;
    size_t first_vertex, vertex_count; /* within the mesh */
    gltf_accessor positions;
    const json_t *packed; /* Draco's ids of the attributes, or NULL */
    draco_mesh draco;
} gltf_primitive;

/* Fills in the rest from `json`, `mesh` and `number`. The load holds what it needs. */
void rpio_gltf_open_primitive(gltf_document *gltf, gltf_primitive *primitive);

/* Reads `width` numbers of an attribute among its own or a morph target's, if it has that one.
 * `out` has `stride` floats for each vertex of the mesh. */
bool rpio_gltf_read_attribute(gltf_document *gltf, const gltf_primitive *primitive,
                              const json_t *attributes, const char *name, size_t width, float *out,
                              size_t stride);

/* Adds its triangles, lines or points, in the order that the specification gives. */
void rpio_gltf_add_elements(gltf_document *gltf, const gltf_primitive *primitive, mesh_soup *soup);

/* deformers.c: the skin and morph targets of a mesh's primitives, as a node shows them. */
part_deformer rpio_gltf_read_deformer(gltf_document *gltf, const gltf_primitive *primitives,
                                      size_t count, const json_t *mesh, const json_t *node);

/* The arguments for PRIMITIVE_FORMAT in a message. */
#define PRIMITIVE_FORMAT "meshes[%u].primitives[%u]"
#define PRIMITIVE_ARGUMENTS(primitive) (unsigned)(primitive)->mesh, (unsigned)(primitive)->number

#endif
