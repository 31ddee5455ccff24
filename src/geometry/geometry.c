#include "geometry/geometry.h"

#include "base/plane.h"

rp_box rpi_geometry_bounds(const rp_geometry *geometry) {
    switch (geometry->kind) {
    case RPI_SHAPE:
        return rpi_shape_bounds(&geometry->shape);
    case RPI_CUSTOM:
        return geometry->custom.bounds;
    case RPI_TRIANGLES:
    case RPI_HEIGHTFIELD:
    case RPI_LINES:
    case RPI_POINTS:
    case RPI_SPLATS:
        break;
    }
    return rpi_aabb_box(&geometry->bvh.bounds);
}

/* Twice what rounding a hull to floats, or measuring a vertex against it, can lose. */
#define HULL_ROUNDING 0x1p-20

rpi_hull rpi_hull_around(rp_box box) {
    rpi_hull hull = {.half = {-1, -1, -1}, .swell = RPI_GREATEST_SWELL};
    /* A flat box gets some thickness, so that placing it makes no denormals, which are slow. */
    const double thinnest = 0x1p-30;
    double least = FLT_MIN + thinnest * min_double(vec3_largest(rpi_box_half(box)), 1);
    for (int axis = 0; axis < 3 && box.min.x <= box.max.x; axis++) {
        double low = vec3_at(box.min, axis), high = vec3_at(box.max, axis);
        double half = (high - low) / 2 + HULL_ROUNDING * (fabs(low) + fabs(high)) + least;
        bool fits = fabs(low) + fabs(high) < FLT_MAX;
        hull.centre[axis] = fits ? (float)((low + high) / 2) : 0;
        hull.half[axis] = fits ? (float)half : INFINITY;
    }
    return hull;
}

float rpi_hull_swell(const rpi_hull *hull, const rpi_mesh *mesh, rpi_run vertices) {
    if (mesh->kind == RPI_HEIGHTFIELD || mesh->kind == RPI_SPLATS) {
        return RPI_GREATEST_SWELL;
    }
    float4 centre = float4_load3(hull->centre), greatest = float4_splat(0);
    float4 scale = float4_set3(1 / hull->half[0], 1 / hull->half[1], 1 / hull->half[2]);
    for (uint32_t first = 0; first < vertices.count; first += 4) {
        float4 squares[4];
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t vertex = rpi_run_item(vertices, rpi_min(first + i, vertices.count - 1));
            float4 offset = float4_mul(
                float4_sub(float4_load3(rpi_mesh_position(mesh, vertex)), centre), scale);
            squares[i] = float4_mul(offset, offset);
        }
        float4_transpose(squares);
        greatest = float4_max(float4_add(float4_add(squares[0], squares[1]), squares[2]), greatest);
    }
    return (float)(sqrtf(float4_first(float4_greatest(greatest))) * (1 + HULL_ROUNDING));
}
