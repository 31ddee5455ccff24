/* The kernels' part in tracing a tile: drawing its leaves, and describing the hits on those that
 * won. */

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

/* Sixteen hits on one object, in rows, so that compilers vectorise the loop over them. */
typedef struct drawn_hits {
    double xs[RPI_WIDTH], ys[RPI_WIDTH], corners[3][3][RPI_WIDTH];
    double positions[3][RPI_WIDTH], normals[3][RPI_WIDTH], weights[3][RPI_WIDTH];
    double ts[RPI_WIDTH], distances[RPI_WIDTH], belows[RPI_WIDTH];
    double
        margins[RPI_WIDTH]; /* positive where the first stage is enough, and no length is extreme */
} drawn_hits;

/* The very steps of rpi_view_ray, settle_quickly and describe_crossing, less their rare branches.
 */
RPI_INLINE void cross_rows(drawn_hits *restrict rows, const rpi_view *given,
                           const mesh_target *target, bool perspective) {
    const double least_square = 1e-200, greatest_square = 1e200;
    const rpi_view view = *given;
    const rpi_affine placement = target->object->placement;
    const double stretch = target->stretch, sign = target->flipped ? -1 : 1;
    const rp_vec3 zero = {0, 0, 0};
    for (size_t i = 0; i < RPI_WIDTH; i++) {
        rp_vec3 swept = rpi_view_sweep(&view, (rp_vec2){rows->xs[i], rows->ys[i]}), corners[3];
        double sweep = perspective ? vec3_dot(swept, swept) : 1;
        rp_ray ray = {vec3_add(view.eye, perspective ? zero : swept),
                      perspective ? vec3_divide(swept, sqrt(sweep)) : view.forward, 0, 0};
        RPI_UNROLL
        for (int at = 0; at < 3; at++) {
            corners[at] =
                vec3(rows->corners[at][0][i], rows->corners[at][1][i], rows->corners[at][2][i]);
        }
        double side = stretch * 2 *
                      max_double(vec3_largest(vec3_sub(corners[1], corners[0])),
                                 vec3_largest(vec3_sub(corners[2], corners[0])));
        rpi_estimate e;
        rpi_crossing crossing;
        bool bounded = rpi_estimate_crossing(
            &ray, corners, &placement, false,
            rpi_sizes_within(&ray, &placement, stretch * vec3_largest(corners[0]), side), &e);
        rpi_crossing_from(&crossing, &e);
        double area = vec3_dot(e.normal, e.normal);
        rp_vec3 normal = vec3_add(vec3_divide(e.normal, sign * sqrt(area)), zero);
        rp_vec3 position = vec3_add(
            position_on(corners, &placement, false, rpi_ray_at(&ray, crossing.t), NULL), zero);
        RPI_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            rows->positions[axis][i] = vec3_at(position, axis);
            rows->normals[axis][i] = vec3_at(normal, axis);
            rows->weights[axis][i] = crossing.weights[axis];
        }
        rows->ts[i] = crossing.t;
        rows->distances[i] = crossing.t * sqrt(vec3_dot(ray.direction, ray.direction));
        rows->belows[i] = e.below;
        double margin = min_double(
            min_double(rpi_clearance_of(&e), RPI_WORST_ACCURACY * fabs(e.below)) - e.edge_error,
            min_double(min_double(area, sweep) - least_square,
                       greatest_square - max_double(area, sweep)));
        rows->margins[i] = bounded ? margin : 0;
    }
}

/* Of the samples in `mask`, which are all of the target. Returns those that it wrote. */
RPI_INLINE uint32_t describe_on_target(drawn_hits *rows, const rpi_view *view,
                                       const mesh_target *target, const uint32_t *primitives,
                                       uint32_t mask, rp_hit *const *hits) {
    const rpi_mesh mesh = *target->mesh;
    uint32_t vertices[RPI_WIDTH][3];
    for (uint32_t i = 0; i < RPI_WIDTH; i++) {
        rpi_mesh_corners(&mesh, primitives[mask >> i & 1 ? i : rpi_lowest_bit(mask)], vertices[i]);
        RPI_UNROLL
        for (int at = 0; at < 3; at++) {
            rp_vec3 corner = rpi_mesh_point(&mesh, vertices[i][at]);
            rows->corners[at][0][i] = corner.x;
            rows->corners[at][1][i] = corner.y;
            rows->corners[at][2][i] = corner.z;
        }
    }
    if (view->perspective) {
        cross_rows(rows, view, target, true);
    } else {
        cross_rows(rows, view, target, false);
    }
    RPI_EACH_BIT(i, mask) {
        rp_hit *hit = hits[i];
        mask ^= (uint32_t) !(rows->margins[i] > 0) << i;
        hit->position = vec3(rows->positions[0][i], rows->positions[1][i], rows->positions[2][i]);
        hit->normal = vec3(rows->normals[0][i], rows->normals[1][i], rows->normals[2][i]);
        hit->t = rows->ts[i];
        hit->distance = rows->distances[i];
        hit->front = (rows->belows[i] < 0) != target->flipped;
        hit->pixels = hit->ends[0] = hit->ends[1] = 0;
        rpi_hit_name(hit, target->object, target->slot, primitives[i]);
        for (int at = 0; at < 3; at++) {
            hit->barycentric[at] = rows->weights[at][i];
            hit->corners[at] = vertices[i][at];
        }
    }
    return mask;
}

static uint32_t describe_drawn(const rpi_query *query, const rpi_seen *seen,
                               rp_hit *const hits[RPI_WIDTH]) {
    const rpi_ray_search search = {.query = query};
    drawn_hits rows;
    for (size_t i = 0; i < RPI_WIDTH; i++) {
        rows.xs[i] = seen->columns[i % RPI_BLOCK_SIDE];
        rows.ys[i] = seen->rows[i / RPI_BLOCK_SIDE];
    }
    uint32_t written = 0;
    for (uint32_t left = seen->drawn, mask; left; left &= ~mask) {
        uint32_t slot = seen->slots[rpi_lowest_bit(left)];
        mask = 0;
        for (uint32_t i = 0; i < RPI_WIDTH; i++) {
            mask |= (uint32_t)(seen->slots[i] == slot) << i;
        }
        mesh_target target;
        rpi_inverse inverse;
        if (find_target(&target, &search, slot, true) && !rpi_blocks(query, target.object) &&
            (target.only_moves || invert_target(&target, &inverse))) {
            written |= describe_on_target(&rows, query->view, &target, seen->primitives,
                                          mask & left, hits);
        }
    }
    return written;
}
