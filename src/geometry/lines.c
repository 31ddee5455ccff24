/* Line segments, apart or in a strip. */
#include "geometry/mesh.h"

void rpi_segment_bounds(const rpi_mesh *mesh, rpi_run segments, rpi_aabb *bounds) {
    for (uint32_t i = 0; i < segments.count; i++) {
        uint32_t first = rpi_run_item(segments, i) * mesh->index_step;
        float4 a = float4_load3(rpi_mesh_position(mesh, rpi_mesh_index(mesh, first)));
        float4 b = float4_load3(rpi_mesh_position(mesh, rpi_mesh_index(mesh, first + 1)));
        bool finite = rpi_is_finite4(a) && rpi_is_finite4(b);
        rpi_aabb4_store(&bounds[i],
                        finite ? rpi_aabb4_add((rpi_aabb4){a, a}, b) : rpi_aabb4_empty());
    }
}
