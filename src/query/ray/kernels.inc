/* The ray kernels: one source, compiled once for each lanes header. */
#include "kernel/boxes.inc"
#include "kernel/cull_triangles.inc"
#include "kernel/rasterize.inc"
#include "kernel/traverse_ray.inc"

#include "query/ray/single.inc"

#include "query/ray/drawn.inc"
#include "query/ray/packet.inc"
#include "query/ray/turns.inc"

#include "query/ray/splats.inc"

const rpi_ray_kernels RPI_KERNEL_TABLE = {
    cast_plainly,    search_scene,
    search_object,   aim_block,
    search_packet,   search_in_turns,
    traverse_splats, draw_record,
    describe_drawn,  {unpack_node, cull_boxes, project_boxes}};
