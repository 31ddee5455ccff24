/* The record of a leaf of triangles, a meshlet: up to sixteen triangles that share up to sixteen
 * vertices. A ray then shears each vertex once, and finds the corners by a permute. In words:
 *
 *   1               from the lowest bit: 8 for the number of triangles, 5 for that of vertices,
 *                   flags, and the upper 16 of a float that bounds the sides of its box
 *   triangles       their numbers in the mesh
 *   3/4 triangles   three rows of bytes: for each corner, its vertex in each triangle
 *   vertices        their numbers in the mesh
 *   3 * vertices    if it is packed, a row of x, one of y and one of z
 */
#ifndef RP_KERNEL_MESHLET_H
#define RP_KERNEL_MESHLET_H

#include "bvh/node.h"

enum {
    RPI_MESHLET_PACKED = 1 << 14,
    RPI_MESHLET_WELDED = 1 << 15, /* a vertex may stand for others at its position */

    RPI_MESHLET_WORDS = 1 + 7 * RPI_WIDTH /* the most, and room to load whole rows */
};

typedef struct rpi_meshlet {
    uint32_t count, vertex_count;
    uint32_t *triangles;
    uint8_t *corners;
    uint32_t *vertices;
    float *rows;
} rpi_meshlet;

RPI_INLINE rpi_meshlet rpi_meshlet_at(uint32_t *record) {
    uint32_t count = (uint8_t)record[0], vertex_count = record[0] >> 8 & 31;
    uint32_t *vertices = record + 1 + count + (3 * count + 3) / 4;
    return (rpi_meshlet){count,      vertex_count,
                         record + 1, (uint8_t *)(record + 1 + count),
                         vertices,   (float *)(void *)(vertices + vertex_count)};
}

/* No two of its finite vertices are farther apart on any axis. The lower bits only add to it. */
RPI_INLINE float rpi_meshlet_extent(const rpi_meshlet *meshlet) {
    return rpi_float_of(meshlet->triangles[-1]);
}

RPI_INLINE void rpi_meshlet_set_extent(uint32_t *record, rpi_aabb4 bounds) {
    const uint32_t largest = 0x7F7F0000;
    float4 sides = float4_max(float4_sub(bounds.high, bounds.low), float4_splat(FLT_MIN));
    uint32_t rounded_up =
        (rpi_bits_of(float4_first(float4_greatest(sides))) + 0x10001) & 0xFFFF0000;
    record[0] = (record[0] & 0xFFFF) | rpi_min(rounded_up, largest);
}

/* The byte for a vertex. Its top bit repeats its fourth, which picks one of two registers of eight.
 */
RPI_INLINE uint8_t rpi_corner_byte(uint8_t vertex) {
    return (uint8_t)(vertex | (vertex & 8) << 4);
}

/* Which of the meshlet's vertices is a corner of one of its triangles. */
RPI_INLINE uint32_t rpi_meshlet_corner(const rpi_meshlet *meshlet, uint32_t triangle,
                                       uint32_t corner) {
    return meshlet->corners[corner * meshlet->count + triangle] % RPI_WIDTH;
}

#endif
