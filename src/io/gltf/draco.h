/* Draco, whose own interface is C++. Nothing here throws, or jumps. */
#ifndef RP_IO_GLTF_DRACO_H
#define RP_IO_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh {
    void *decoded; /* NULL if the data is damaged */
    size_t vertex_count, triangle_count;
} draco_mesh;

/* The number of vertices and triangles that the data begins by declaring. */
double rpio_draco_declared(const uint8_t *bytes, size_t size);

draco_mesh rpio_draco_decode(const uint8_t *bytes, size_t size);
void rpio_draco_free(void *decoded);

void rpio_draco_indices(const draco_mesh *mesh, uint32_t *out);

/* Writes `width` numbers for each vertex, integers as they are. False if there is no such id. */
bool rpio_draco_attribute(const draco_mesh *mesh, uint32_t id, size_t width, float *out);

#ifdef __cplusplus
}
#endif
#endif
