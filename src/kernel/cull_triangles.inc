/* Rules out the triangles that a ray surely misses. The corners are sheared so that the ray is a
 * point (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013), and a triangle is
 * out when two of its edge functions differ in sign by more than their error.
 *
 * A sheared coordinate is x = dx - k dz, where d is the corner less the ray's start and |k| <= 1.
 * With 4u in k and one for each other step, it is off by at most 2u |x| + 7u |dz|, and twice the
 * start's error: call that the shift. An edge function x0 y1 - y0 x1 is then off by at most
 * 4 shift size + 2 shift^2, where size bounds |x| and |y|. Its own rounding, 4u size^2, is covered
 * by taking 8u for both terms of the shift.
 *
 * The bound need only hold for a triangle that is hit. That one lies round the origin, so its size
 * is at most its own extent, doubled by the shear. */
#define SHEAR_ERROR 0x1p-21F

typedef struct shear {
    uint32_t axes[3]; /* across, across, along */
    float origin[3], slopes[2], origin_error;
} shear;

/* All but the ray's own origin and slopes. */
RPI_INLINE shear shear_axes(const rpi_traversal_ray *ray) {
    uint32_t z = ray->main_axis, x = z == 2 ? 0 : z + 1;
    return (shear){.axes = {x, 3 - x - z, z}, .origin_error = 2 * ray->origin_error};
}

RPI_INLINE shear shear_of(const rpi_traversal_ray *ray) {
    shear by = shear_axes(ray);
    for (int i = 0; i < 3; i++) {
        by.origin[i] = ray->origin[by.axes[i]];
    }
    for (int i = 0; i < 2; i++) {
        by.slopes[i] = -ray->direction[by.axes[i]] * ray->reciprocal[by.axes[2]];
    }
    return by;
}

/* Gives x, y and dz of some points, from three rows of coordinates that lie `stride` apart. */
RPI_INLINE void shear_points(const shear *by, const float *rows, size_t stride, lanes sheared[3]) {
    RPI_UNROLL
    for (int i = 0; i < 3; i++) {
        sheared[i] =
            lanes_sub(lanes_load(rows + by->axes[i] * stride), lanes_splat_at(&by->origin[i]));
    }
    sheared[0] = lanes_mul_add(sheared[2], lanes_splat_at(&by->slopes[0]), sheared[0]);
    sheared[1] = lanes_mul_add(sheared[2], lanes_splat_at(&by->slopes[1]), sheared[1]);
}

/* `depth` bounds |dz|. */
RPI_INLINE lanes error_of_edges(lanes size, lanes depth, float share, float origin_error) {
    lanes shift =
        lanes_mul_add(lanes_add(size, depth), lanes_splat(share), lanes_splat(origin_error));
    return lanes_mul_add(lanes_mul(shift, lanes_splat(4)), lanes_add(size, shift),
                         lanes_splat(8 * FLT_MIN));
}

/* A bit for each lane that stays a candidate. One with a NaN corner may or may not. */
RPI_INLINE uint32_t cull_by_edges(const lanes x[3], const lanes y[3], lanes error) {
    lanes u = lanes_mul_sub(x[1], y[2], lanes_mul(y[1], x[2]));
    lanes v = lanes_mul_sub(x[2], y[0], lanes_mul(y[2], x[0]));
    lanes w = lanes_mul_sub(x[0], y[1], lanes_mul(y[0], x[1]));
    lanes most = lanes_max(lanes_max(u, v), w), least = lanes_min(lanes_min(u, v), w);
    return lanes_at_most(lanes_min(most, lanes_sub(lanes_splat(0), least)), error);
}

/* Narrow sets stop after the last part that is in use. For wide ones a branch costs more. */
RPI_INLINE bool is_past_use(uint32_t first, uint32_t count) {
    return LANES < 8 && first >= count;
}

/* `rows` holds the coordinates of the meshlet's vertices. */
RPI_INLINE uint32_t cull_meshlet(const shear *by, const rpi_meshlet *meshlet, const float *rows,
                                 size_t stride) {
    lanes_table table;
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
        if (is_past_use(first, meshlet->vertex_count)) {
            break;
        }
        lanes at[3];
        shear_points(by, rows + first, stride, at);
        lanes_table_set(&table, first, at[0], at[1]);
    }
    /* A first vertex that is not finite gives a depth that rules nothing out. */
    lanes extent = lanes_splat(rpi_meshlet_extent(meshlet));
    lanes depth = lanes_abs(
        lanes_sub(lanes_splat(rows[by->axes[2] * stride]), lanes_splat_at(&by->origin[2])));
    depth = lanes_add(lanes_min(depth, lanes_splat(FLT_MAX)), extent);
    lanes error = error_of_edges(lanes_add(extent, extent), depth, SHEAR_ERROR, by->origin_error);
    uint32_t kept = 0;
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
        if (is_past_use(first, meshlet->count)) {
            break;
        }
        lanes x[3], y[3];
        RPI_UNROLL
        for (size_t corner = 0; corner < 3; corner++) {
            lanes_table_get(&table, meshlet->corners + corner * meshlet->count + first, &x[corner],
                            &y[corner]);
        }
        kept |= cull_by_edges(x, y, error) << first;
    }
    return kept & rpi_low_bits(meshlet->count);
}

/* Writes three rows of coordinates, RPI_WIDTH apart. */
RPI_INLINE void store_points(float *rows, const float *const points[LANES]) {
    lanes coordinates[3];
    lanes_from_points(points, coordinates);
    RPI_UNROLL
    for (size_t axis = 0; axis < 3; axis++) {
        lanes_store(rows + axis * RPI_WIDTH, coordinates[axis]);
    }
}

/* For triangles that share nothing: `rows` has three rows for each corner, a triangle a lane. */
RPI_INLINE uint32_t cull_separate(const shear *by, const float *rows) {
    lanes x[3], y[3], size = lanes_splat(0), depth = size;
    RPI_UNROLL
    for (size_t corner = 0; corner < 3; corner++) {
        lanes at[3];
        shear_points(by, rows + 3 * corner * RPI_WIDTH, RPI_WIDTH, at);
        x[corner] = at[0];
        y[corner] = at[1];
        size = lanes_max(size, lanes_max(lanes_abs(at[0]), lanes_abs(at[1])));
        depth = lanes_max(depth, lanes_abs(at[2]));
    }
    return cull_by_edges(x, y, error_of_edges(size, depth, SHEAR_ERROR, by->origin_error));
}
