/* Draws a meshlet into a tile, with homogeneous edge functions, which need no clipping (Olano and
 * Greer, "Triangle Scan Conversion using 2D Homogeneous Coordinates", 1997). At the sample (i, j) a
 * corner is sheared to (x - i w, y - j w), and the test is then that of cull_triangles.inc.
 *
 * Each function is worked out in doubles at the meshlet's first vertex, and in floats from there.
 * That takes five roundings, and the shear two more, of terms no larger than the function's value
 * at the first vertex plus its spread. This is 16u. */
#define RASTER_ERROR 0x1p-20F

/* Keeps the products of edge functions and depths clear of underflow. */
#define LEAST_EDGE_ERROR 0x1p-60F

/* Steps: so far that it bounds nothing, even times the least w. */
#define NO_BOUND 0x1p110F

/* One function over a meshlet. */
typedef struct drawn_function {
    float first, spread, error; /* at the first vertex; how far from that; how wrong */
} drawn_function;

typedef struct drawn_meshlet {
    float x[RPI_WIDTH], y[RPI_WIDTH], w[RPI_WIDTH];
    float depths[RPI_WIDTH]; /* from the first vertex's */
    drawn_function depth;
    float shift, size, greatest_w; /* as in cull_triangles.inc; the size is of any triangle */

    /* For each triangle: where it begins and ends on each axis, and its own size. */
    float spans[2][2][RPI_WIDTH], sizes[RPI_WIDTH];
    uint32_t corners[RPI_WIDTH][3];
} drawn_meshlet;

/* `values` are from the first vertex's, unless `whole`. */
RPI_INLINE drawn_function draw_function(const rpi_rough_plane *function, const float *rows,
                                        size_t stride, float extent, bool whole,
                                        float values[RPI_WIDTH]) {
    rp_vec3 normal = function->plane.normal;
    float first =
        (float)rpi_plane_at(function->plane, vec3(rows[0], rows[stride], rows[2 * stride]));
    RPI_UNROLL
    for (uint32_t at = 0; at < RPI_WIDTH; at += LANES) {
        lanes value = lanes_splat(whole ? first : 0);
        RPI_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            const float *row = rows + axis * stride;
            value = lanes_mul_add(lanes_sub(lanes_load(row + at), lanes_splat_at(row)),
                                  lanes_splat((float)vec3_at(normal, axis)), value);
        }
        lanes_store(values + at, value);
    }
    float spread = (float)vec3_magnitude(normal) * extent;
    return (drawn_function){first, spread,
                            RASTER_ERROR * (fabsf(first) + spread) + (float)function->error};
}

RPI_INLINE void draw_vertices(drawn_meshlet *drawn, const rpi_raster *raster, const float *rows,
                              size_t stride, float extent) {
    const float farthest_sample = RPI_TILE_SIDE / 2.0F;
    drawn_function x = draw_function(&raster->x, rows, stride, extent, true, drawn->x),
                   y = draw_function(&raster->y, rows, stride, extent, true, drawn->y),
                   w = draw_function(&raster->w, rows, stride, extent, true, drawn->w);
    drawn->depth = draw_function(&raster->depth, rows, stride, extent, false, drawn->depths);
    drawn->shift = x.error + y.error + farthest_sample * w.error;
    drawn->size = 2 * (x.spread + y.spread + farthest_sample * w.spread + drawn->shift);
    drawn->greatest_w = fabsf(w.first) + w.spread + w.error;
}

/* Returns the triangles that may reach the tile. With `to_samples` their spans are the first and
 * the last row or column. */
RPI_INLINE uint32_t span_triangles(drawn_meshlet *drawn, const rpi_meshlet *meshlet,
                                   bool to_samples) {
    const lanes edge = lanes_splat(RPI_TILE_SIDE / 2.0F), zero = lanes_splat(0);
    lanes_table tables[2];
    RPI_UNROLL
    for (uint32_t at = 0; at < RPI_WIDTH; at += LANES) {
        lanes w = lanes_load(drawn->w + at), shift = lanes_splat(2 * drawn->shift);
        lanes per_w = lanes_div(lanes_splat(1), lanes_max(w, shift));
        /* A vertex at or behind the eye bounds nothing. */
        lanes pad = lanes_if_at_most(w, shift, lanes_splat(NO_BOUND), lanes_mul(shift, per_w));
        RPI_UNROLL
        for (int axis = 0; axis < 2; axis++) {
            lanes place = lanes_mul(lanes_load((axis ? drawn->y : drawn->x) + at), per_w);
            lanes_table_set(&tables[axis], at, lanes_sub(place, pad), lanes_add(place, pad));
        }
    }
    uint32_t covering = rpi_low_bits(meshlet->count);
    RPI_UNROLL
    for (uint32_t at = 0; at < RPI_WIDTH; at += LANES) {
        if (is_past_use(at, meshlet->count)) {
            break;
        }
        lanes widest = zero;
        RPI_UNROLL
        for (int axis = 0; axis < 2; axis++) {
            lanes low[3], high[3];
            RPI_UNROLL
            for (size_t corner = 0; corner < 3; corner++) {
                lanes_table_get(&tables[axis], meshlet->corners + corner * meshlet->count + at,
                                &low[corner], &high[corner]);
            }
            lanes from = lanes_min(lanes_min(low[0], low[1]), low[2]),
                  to = lanes_max(lanes_max(high[0], high[1]), high[2]);
            widest = lanes_max(lanes_sub(to, from), widest);
            from = lanes_max(from, lanes_sub(zero, edge));
            to = lanes_min(to, edge);
            if (to_samples) {
                const lanes rounder = lanes_splat(0x1.8p23F); /* a sum with it has no fraction */
                from = lanes_sub(lanes_add(lanes_add(from, edge), rounder), rounder);
                to = lanes_sub(lanes_add(lanes_add(to, lanes_sub(edge, lanes_splat(1))), rounder),
                               rounder);
            }
            lanes_store(drawn->spans[axis][0] + at, from);
            lanes_store(drawn->spans[axis][1] + at, to);
            covering &= ~((lanes_at_most(from, to) ^ rpi_low_bits(LANES)) << at);
        }
        /* A triangle that is hit, or seems to be, lies round the origin, and so is no larger. */
        lanes_store(drawn->sizes + at, lanes_min(lanes_mul(widest, lanes_splat(drawn->greatest_w)),
                                                 lanes_splat(drawn->size)));
    }
    return covering;
}

/* For points that are within `reach` of the triangle's span. The second term is for a triangle so
 * small that away from it the products' rounding is all that is left of its edge functions. */
RPI_INLINE float edge_error_of(const drawn_meshlet *drawn, uint32_t triangle, float reach) {
    float away = reach * drawn->greatest_w;
    return 4 * drawn->shift * (drawn->sizes[triangle] + drawn->shift) +
           RASTER_ERROR / 2 * away * away + LEAST_EDGE_ERROR;
}

/* At points that are (left, up) from the middle of the tile. */
RPI_INLINE void edge_functions(const drawn_meshlet *drawn, const uint32_t corners[3], lanes left,
                               lanes up, lanes x[3], lanes y[3], lanes e[3]) {
    RPI_UNROLL
    for (int i = 0; i < 3; i++) {
        lanes w = lanes_splat_at(&drawn->w[corners[i]]);
        x[i] = lanes_mul_add(left, w, lanes_splat_at(&drawn->x[corners[i]]));
        y[i] = lanes_mul_add(up, w, lanes_splat_at(&drawn->y[corners[i]]));
    }
    RPI_UNROLL
    for (int i = 0; i < 3; i++) {
        int from = (i + 1) % 3, to = (i + 2) % 3;
        e[i] = lanes_mul_sub(x[from], y[to], lanes_mul(y[from], x[to]));
    }
}

/* A bit for each block of one half of the tile that a triangle may reach. From a block's middle to
 * its samples, an edge function changes by at most 1.5 times the sum of its slopes. */
RPI_INLINE uint32_t blocks_reached(const drawn_meshlet *drawn, const uint32_t corners[3],
                                   float error, int half) {
    static const float lefts[RPI_WIDTH] = {14, 10, 6, 2, -2, -6, -10, -14,
                                           14, 10, 6, 2, -2, -6, -10, -14},
                       ups[RPI_WIDTH] = {14, 14, 14, 14, 14, 14, 14, 14,
                                         10, 10, 10, 10, 10, 10, 10, 10};
    float margins[3];
    RPI_UNROLL
    for (int i = 0; i < 3; i++) {
        uint32_t from = corners[(i + 1) % 3], to = corners[(i + 2) % 3];
        margins[i] = 1.5F * (fabsf(drawn->x[from] * drawn->w[to] - drawn->x[to] * drawn->w[from]) +
                             fabsf(drawn->y[from] * drawn->w[to] - drawn->y[to] * drawn->w[from])) +
                     2 * error + 16 * drawn->shift * drawn->greatest_w;
    }
    uint32_t reached = 0;
    RPI_UNROLL
    for (uint32_t at = 0; at < 2 * RPI_WIDTH; at += LANES) {
        lanes x[3], y[3], e[3], least = lanes_splat(FLT_MAX), most = lanes_splat(-FLT_MAX);
        uint32_t lower = 16 * (uint32_t)half + at / RPI_WIDTH * 8;
        edge_functions(drawn, corners, lanes_load(lefts + at % RPI_WIDTH),
                       lanes_sub(lanes_load(ups + at % RPI_WIDTH), lanes_splat((float)lower)), x, y,
                       e);
        RPI_UNROLL
        for (int i = 0; i < 3; i++) {
            least = lanes_min(lanes_add(e[i], lanes_splat(margins[i])), least);
            most = lanes_max(lanes_sub(e[i], lanes_splat(margins[i])), most);
        }
        reached |= (lanes_at_most(lanes_splat(0), least) | lanes_at_most(most, lanes_splat(0)))
                   << at;
    }
    return reached;
}

/* The depth is the corners', weighted by the edge functions. Where the triangle is hit, shifting
 * its corners changes that by at most the shift times its slopes, and the rounding of the edge
 * functions by 12u size^2 spread over their sum. Both are doubled. Seen edge-on, it may be at any
 * depth. */
RPI_INLINE void draw_in_block(rpi_raster *raster, const drawn_meshlet *drawn, uint32_t triangle,
                              float primitive, uint32_t number, bool scattered) {
    static const float across[RPI_WIDTH] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3},
                       down[RPI_WIDTH] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    const rpi_scatter *scatter = raster->scatter;
    const uint32_t *corners = drawn->corners[triangle], column = number % RPI_TILE_BLOCKS,
                   row = number / RPI_TILE_BLOCKS;
    const float middle = (RPI_TILE_SIDE - 1) / 2.0F, size = drawn->sizes[triangle],
                base = drawn->depths[corners[0]];
    const float reach = scattered ? scatter->high[0][number] - scatter->low[0][number] +
                                        scatter->high[1][number] - scatter->low[1][number]
                                  : RPI_BLOCK_SIDE;
    const lanes none = lanes_splat(FLT_MAX), zero = lanes_splat(0),
                error = lanes_splat(edge_error_of(drawn, triangle, reach));
    const lanes rise1 = lanes_splat(drawn->depths[corners[1]] - base),
                rise2 = lanes_splat(drawn->depths[corners[2]] - base);
    rpi_raster_block *block = &raster->blocks[number];
    RPI_UNROLL
    for (uint32_t at = 0; at < RPI_WIDTH; at += LANES) {
        lanes left = scattered ? lanes_sub(zero, lanes_load(scatter->places[number][0] + at))
                               : lanes_sub(lanes_splat(middle - (float)(column * RPI_BLOCK_SIDE)),
                                           lanes_load(across + at)),
              up = scattered ? lanes_sub(zero, lanes_load(scatter->places[number][1] + at))
                             : lanes_sub(lanes_splat(middle - (float)(row * RPI_BLOCK_SIDE)),
                                         lanes_load(down + at));
        lanes x[3], y[3], e[3];
        edge_functions(drawn, corners, left, up, x, y, e);
        lanes clearance = lanes_max(
            lanes_add(lanes_min(lanes_min(e[0], e[1]), e[2]), lanes_splat(raster->side_bias[0])),
            lanes_sub(lanes_splat(raster->side_bias[1]), lanes_max(lanes_max(e[0], e[1]), e[2])));
        lanes sum = lanes_add(lanes_add(e[0], e[1]), e[2]),
              edge_on = lanes_mul(error, lanes_splat(4));
        lanes per_sum =
            lanes_div(lanes_splat(1), lanes_if_at_most(lanes_abs(sum), edge_on, edge_on, sum));
        lanes slopes = lanes_add(lanes_abs(lanes_mul_sub(rise1, lanes_sub(x[2], x[0]),
                                                         lanes_mul(rise2, lanes_sub(x[1], x[0])))),
                                 lanes_abs(lanes_mul_sub(rise1, lanes_sub(y[2], y[0]),
                                                         lanes_mul(rise2, lanes_sub(y[1], y[0])))));
        lanes depth = lanes_mul_add(lanes_mul_add(e[1], rise1, lanes_mul(e[2], rise2)), per_sum,
                                    lanes_splat(base));
        lanes slack = lanes_mul(
            lanes_mul_add(slopes, lanes_splat(2 * drawn->shift),
                          lanes_splat(2 * RASTER_ERROR * size * size * drawn->depth.spread)),
            lanes_abs(per_sum));
        depth = lanes_add(lanes_if_at_most(lanes_abs(sum), edge_on, zero, depth),
                          lanes_splat(drawn->depth.first));
        slack = lanes_add(
            lanes_if_at_most(lanes_abs(sum), edge_on, lanes_splat(drawn->depth.spread), slack),
            lanes_splat(2 * drawn->depth.error));
        lanes low = lanes_sub(depth, slack), high = lanes_add(depth, slack);
        low = lanes_if_at_most(lanes_sub(zero, error), clearance, low, none);
        low = lanes_if_at_most(lanes_splat(raster->least_depth), high, low, none);
        high = lanes_if_at_most(lanes_min(clearance, lanes_splat(raster->most_clearance)), error,
                                none, high);

        lanes nearest = lanes_load(block->nearest + at);
        lanes_store(block->nearest + at, lanes_min(low, nearest));
        lanes_store(block->second + at,
                    lanes_min(lanes_max(low, nearest), lanes_load(block->second + at)));
        lanes_store(block->surely_by + at,
                    lanes_if_at_most(nearest, low, lanes_load(block->surely_by + at), high));
        lanes_store(block->primitives + at,
                    lanes_if_at_most(nearest, low, lanes_load(block->primitives + at),
                                     lanes_splat(primitive)));
        lanes_store(block->slots + at, lanes_if_at_most(nearest, low, lanes_load(block->slots + at),
                                                        lanes_splat(rpi_float_of(raster->slot))));
    }
}

RPI_INLINE float nearest_depth(const drawn_meshlet *drawn) {
    return drawn->depth.first - drawn->depth.spread - 2 * drawn->depth.error;
}

/* A pair is a triangle's number times this, plus a block's. */
enum { PAIR_BLOCKS = RPI_TILE_BLOCKS * RPI_TILE_BLOCKS };

/* These two list the pairs of one triangle, and return the end of the list. */
RPI_INLINE uint16_t *pair_with_rows(uint16_t *pairs, const drawn_meshlet *drawn, uint32_t i) {
    uint32_t left = (uint32_t)(int)drawn->spans[0][0][i] / RPI_BLOCK_SIDE,
             top = (uint32_t)(int)drawn->spans[1][0][i] / RPI_BLOCK_SIDE;
    uint32_t wider = (uint32_t)(int)drawn->spans[0][1][i] / RPI_BLOCK_SIDE - left,
             taller = (uint32_t)(int)drawn->spans[1][1][i] / RPI_BLOCK_SIDE - top;
    if ((wider | taller) <= 1) {
        RPI_UNROLL
        for (uint32_t step = 0; step < 4; step++) {
            *pairs =
                (uint16_t)(i * PAIR_BLOCKS + (top + step / 2) * RPI_TILE_BLOCKS + left + step % 2);
            pairs += (step % 2 <= wider) & (step / 2 <= taller);
        }
        return pairs;
    }
    uint64_t spanned =
        (UINT64_C(0x0101010101010101) >> 8 * (7 - taller)) * (rpi_low_bits(wider + 1) << left)
        << 8 * top;
    float error = edge_error_of(drawn, i, RPI_BLOCK_SIDE);
    for (int half = 0; half < 2; half++, spanned >>= 32) {
        RPI_EACH_BIT(block,
                     (uint32_t)spanned
                         ? (uint32_t)spanned & blocks_reached(drawn, drawn->corners[i], error, half)
                         : 0) {
            *pairs++ = (uint16_t)(i * PAIR_BLOCKS + 32 * half + block);
        }
    }
    return pairs;
}

RPI_INLINE uint16_t *pair_with_scatter(uint16_t *pairs, const drawn_meshlet *drawn, uint32_t i,
                                       const rpi_scatter *scatter) {
    const lanes nearest = lanes_splat(nearest_depth(drawn));
    uint32_t blocks = 0;
    RPI_UNROLL
    for (uint32_t at = 0; at < RPI_WIDTH; at += LANES) {
        uint32_t reached = lanes_at_most(nearest, lanes_load(scatter->farthest + at));
        RPI_UNROLL
        for (int axis = 0; axis < 2; axis++) {
            reached &= lanes_at_most(lanes_splat_at(&drawn->spans[axis][0][i]),
                                     lanes_load(scatter->high[axis] + at)) &
                       lanes_at_most(lanes_load(scatter->low[axis] + at),
                                     lanes_splat_at(&drawn->spans[axis][1][i]));
        }
        blocks |= reached << at;
    }
    do { /* a few at a time, since the end of a loop is hard to foresee */
        RPI_UNROLL
        for (int step = 0; step < 4; step++) {
            *pairs = (uint16_t)(i * PAIR_BLOCKS + rpi_lowest_bit(blocks | 1U << RPI_WIDTH));
            pairs += blocks != 0;
            blocks &= blocks - 1;
        }
    } while (blocks);
    return pairs;
}

/* Scattered samples are sparse, so most of their pairs have none within the triangle's span. */
RPI_INLINE uint16_t *drop_idle_pairs(uint16_t *pairs, const uint16_t *end,
                                     const drawn_meshlet *drawn, const rpi_raster *raster) {
    const lanes nearest = lanes_splat(nearest_depth(drawn));
    uint16_t *kept = pairs;
    for (; pairs < end; pairs++) {
        uint32_t pair = *pairs, i = pair / PAIR_BLOCKS, block = pair % PAIR_BLOCKS, any = 0;
        RPI_UNROLL
        for (uint32_t at = 0; at < RPI_WIDTH; at += LANES) {
            lanes gap = lanes_sub(nearest, lanes_load(raster->blocks[block].surely_by + at));
            RPI_UNROLL
            for (int axis = 0; axis < 2; axis++) {
                lanes place = lanes_load(raster->scatter->places[block][axis] + at);
                gap = lanes_max(
                    gap, lanes_max(lanes_sub(lanes_splat_at(&drawn->spans[axis][0][i]), place),
                                   lanes_sub(place, lanes_splat_at(&drawn->spans[axis][1][i]))));
            }
            any |= lanes_at_most(gap, lanes_splat(0));
        }
        *kept = (uint16_t)pair;
        kept += any != 0;
    }
    return kept;
}

/* `rows` holds the coordinates of its vertices, which are finite. The pairs of triangles and blocks
 * are listed first, so that drawing them is one loop with no branch. */
RPI_INLINE void draw_meshlet(rpi_raster *raster, const rpi_meshlet *meshlet, const float *rows,
                             size_t stride, bool scattered) {
    drawn_meshlet drawn;
    uint16_t pairs[RPI_WIDTH * PAIR_BLOCKS + 1], *end = pairs;
    draw_vertices(&drawn, raster, rows, stride, rpi_meshlet_extent(meshlet));
    RPI_EACH_BIT(i, span_triangles(&drawn, meshlet, !scattered)) {
        RPI_UNROLL
        for (uint32_t corner = 0; corner < 3; corner++) {
            drawn.corners[i][corner] = rpi_meshlet_corner(meshlet, i, corner);
        }
        end = scattered ? pair_with_scatter(end, &drawn, i, raster->scatter)
                        : pair_with_rows(end, &drawn, i);
    }
    end = scattered ? drop_idle_pairs(pairs, end, &drawn, raster) : end;
    raster->work_left -= (int)(end - pairs);
    for (const uint16_t *pair = pairs; pair < end; pair++) {
        uint32_t i = *pair / PAIR_BLOCKS;
        draw_in_block(raster, &drawn, i, rpi_float_of(meshlet->triangles[i]), *pair % PAIR_BLOCKS,
                      scattered);
    }
}
