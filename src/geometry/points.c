/* Points, and the vertices of any mesh. */
#include "geometry/mesh.h"

void rpi_point_bounds(const rpi_mesh *mesh, rpi_run points, rpi_aabb *bounds) {
    const rpi_mesh view = *mesh; /* a copy, which the stores below cannot alias */
    for (uint32_t i = 0; i < points.count; i++) {
        float4 at =
            float4_load3(rpi_mesh_position(&view, rpi_mesh_index(&view, rpi_run_item(points, i))));
        rpi_aabb4_store(&bounds[i], view.all_finite || rpi_is_finite4(at) ? (rpi_aabb4){at, at}
                                                                          : rpi_aabb4_empty());
    }
}

/* Checks for NaN and infinity only once, in a sum; so it may fail on huge values too. */
static bool bound_finite_vertices(const rpi_mesh *mesh, uint32_t first, uint32_t count,
                                  rpi_aabb4 *bounds) {
    float4 sum = float4_load3(rpi_mesh_position(mesh, first + count - 1));
    rpi_aabb4 all = {sum, sum};
    uint32_t i = 0;
    /* With packed vertices a fourth lane is just the next x, so whole loads are safe. */
    for (; mesh->stride == 3 * sizeof(float) && i + 4 < count; i += 4) {
        const float *p = rpi_mesh_position(mesh, first + i);
        float4 a = float4_load(p), b = float4_load(p + 3);
        float4 c = float4_load(p + 6), d = float4_load(p + 9);
        all.low = float4_min(all.low, float4_min(float4_min(a, b), float4_min(c, d)));
        all.high = float4_max(all.high, float4_max(float4_max(a, b), float4_max(c, d)));
        sum = float4_add(sum, float4_add(float4_add(a, b), float4_add(c, d)));
    }
    for (; i < count; i++) {
        float4 point = float4_load3(rpi_mesh_position(mesh, first + i));
        all = rpi_aabb4_add(all, point);
        sum = float4_add(sum, point);
    }
    *bounds = all;
    return rpi_is_finite4(sum);
}

rpi_aabb rpi_vertex_bounds(const rpi_mesh *mesh, uint32_t first, uint32_t count, bool *all_finite) {
    rpi_aabb4 bounds;
    if (!bound_finite_vertices(mesh, first, count, &bounds)) {
        bounds = rpi_aabb4_empty();
        for (uint32_t i = 0; i < count; i++) {
            float4 point = float4_load3(rpi_mesh_position(mesh, first + i));
            if (rpi_is_finite4(point)) {
                bounds = rpi_aabb4_add(bounds, point);
            } else {
                *all_finite = false;
            }
        }
    }
    return mesh->kind == RPI_SPLATS ? rpi_widen_by_splats(mesh, first, count, rpi_aabb_from(bounds))
                                    : rpi_aabb_from(bounds);
}
