/* The kernels' part in tracing a tile: drawing its leaves, and crossing the triangles that won. */

static void draw_record(rpi_raster *raster, const rpi_mesh *mesh, uint32_t *record) {
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    float room[3 * RPI_WIDTH];
    if (LANES < 8) { /* these gather only the lanes that are in use */
        memset(room, 0, sizeof room);
    }
    size_t stride;
    const float *rows = find_rows(mesh, &meshlet, room, &stride);
    if (raster->scatter) {
        draw_meshlet(raster, &meshlet, rows, stride, true);
    } else {
        draw_meshlet(raster, &meshlet, rows, stride, false);
    }
}

/* For a triangle that the ray surely hits first, within its limits. */
RPI_INLINE void cross_known(rpi_ray_search *search, const mesh_target *target, uint32_t primitive) {
    uint32_t vertices[3];
    candidate c = {.primitive = &primitive, .vertices = {vertices, vertices + 1, vertices + 2}};
    rpi_mesh_corners(target->mesh, primitive, vertices);
    RPI_UNROLL
    for (int i = 0; i < 3; i++) {
        rp_vec3 corner = rpi_mesh_point(target->mesh, vertices[i]);
        c.corners[i] = float4_set3((float)corner.x, (float)corner.y, (float)corner.z);
    }
    float4 sides = float4_max(float4_abs(float4_sub(c.corners[1], c.corners[0])),
                              float4_abs(float4_sub(c.corners[2], c.corners[0])));
    c.extent = 2 * float4_first(float4_greatest(sides)); /* with room for their rounding */
    if (RPI_UNLIKELY(!settle_quickly(search, target, &c))) {
        rpi_found found;
        name_found(&found, target, &c);
        rpi_try_triangle(search, &found);
    }
}

static void cross_drawn(rpi_ray_search *searches, const rpi_query *query,
                        const rpi_raster_block *block, uint32_t mask) {
    mesh_target target = {.slot = RPI_NONE};
    bool is_fit = false;
    RPI_EACH_BIT(i, mask) {
        rpi_search_begin(&searches[i], query);
        uint32_t slot = rpi_bits_of(block->slots[i]);
        if (slot != target.slot) {
            rpi_inverse inverse;
            is_fit = find_target(&target, &searches[i], slot, false) &&
                     (target.only_moves || invert_target(&target, &inverse));
            target.keeps_all = true;
        }
        if (is_fit) {
            cross_known(&searches[i], &target, rpi_bits_of(block->primitives[i]));
        } else {
            search_object(&searches[i], slot, searches[i].ray.t_min);
        }
    }
}
