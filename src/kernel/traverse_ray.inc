/* The traversal of a ray, depth first and nearest first. It serves scenes and meshes, and single
 * rays and packets. It is compiled once for each lanes header. */

/* A child's key is the s at which the ray enters it, with its slot in the lowest bits; so one SIMD
 * minimum finds the nearest child, however many were hit. */
#define NO_KEY FLT_MAX

/* Below RPI_LEAST_PAD, so that no exit or limit is, but not denormal. */
#define LEAST_KEY 0x1p-120F

enum { PARTS = RPI_WIDTH / LANES };

/* Each frame is a node with children still to visit: those whose keys are above `after`. */
typedef struct ray_frame {
    float keys[RPI_WIDTH];
    const rpi_node *node;
    float after;
} ray_frame;

/* Starts fetching a child that is likely to be visited later. */
typedef void child_fetch(const void *owner, uint32_t child);

typedef struct traversal {
    const rpi_node *nodes;
    const rpi_slabs *slabs; /* may be NULL */
    const void *owner;      /* for a child_fetch */
    ray_frame *bottom, *top;
    float key; /* of the child that was given last */
} traversal;

RPI_INLINE uint32_t take_child(traversal *walk, const rpi_node *node, float key) {
    walk->key = key;
    return node->children[rpi_bits_of(key) % RPI_WIDTH];
}

/* What a ray has in common with each child, a part of them at a time. */
typedef struct overlap {
    lanes entry[PARTS], exit[PARTS];
    lanes start[PARTS], slope[PARTS]; /* of the ray along the normal of the child's slab */
} overlap;

/* The test of the boxes (Kay and Kajiya, "Ray Tracing Complex Scenes", 1986), on one axis. */
RPI_INLINE void clip_to_axis(overlap *o, const rpi_node *node, const rpi_slabs *slabs,
                             bool with_slabs, const rpi_traversal_ray *ray, uint32_t axis) {
    const float *entries = (const float *)(const void *)((const char *)node + ray->rows[axis]);
    const float *exits = (const float *)(const void *)((const char *)node + ray->rows[3 + axis]);
    lanes centre = lanes_splat(node->centre[axis]);
    lanes entry_scale = lanes_splat_at(&ray->entry_scale[axis]),
          exit_scale = lanes_splat_at(&ray->exit_scale[axis]);
    lanes entry_base = lanes_mul_sub(centre, entry_scale, lanes_splat_at(&ray->entry_offset[axis]));
    lanes exit_base = lanes_mul_sub(centre, exit_scale, lanes_splat_at(&ray->exit_offset[axis]));
    RPI_UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        o->entry[part] =
            lanes_max(lanes_mul_add(lanes_load(entries + part * LANES), entry_scale, entry_base),
                      o->entry[part]);
        o->exit[part] = lanes_min(
            lanes_mul_add(lanes_load(exits + part * LANES), exit_scale, exit_base), o->exit[part]);
    }
    if (with_slabs) {
        lanes start = lanes_sub(lanes_splat_at(&ray->origin[axis]), centre),
              slope = lanes_splat_at(&ray->direction[axis]);
        RPI_UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            lanes normal = lanes_load(rpi_slab_normals(slabs, axis) + part * LANES);
            o->start[part] =
                axis ? lanes_mul_add(normal, start, o->start[part]) : lanes_mul(normal, start);
            o->slope[part] =
                axis ? lanes_mul_add(normal, slope, o->slope[part]) : lanes_mul(normal, slope);
        }
    }
}

/* How far the ray stays outside each child's slab while it is in the child's box: no more than 0 if
 * it meets it. A normal's magnitudes sum to under 1, so the start's error carries over as it is,
 * and the roundings add at most 12u of the ray's reach. That is `slab_error`. */
RPI_INLINE lanes gap_to_slabs(const overlap *o, const rpi_slabs *slabs, size_t part) {
    lanes at_entry = lanes_mul_add(o->slope[part], o->entry[part], o->start[part]);
    lanes at_exit = lanes_mul_add(o->slope[part], o->exit[part], o->start[part]);
    return lanes_max(lanes_sub(lanes_min(at_entry, at_exit),
                               lanes_load(rpi_half_row(slabs->rows[2], 1) + part * LANES)),
                     lanes_sub(lanes_load(rpi_half_row(slabs->rows[2], 0) + part * LANES),
                               lanes_max(at_entry, at_exit)));
}

/* Returns the nearest child that the ray meets, or RPI_NONE. */
RPI_INLINE uint32_t open_node(traversal *walk, const rpi_traversal_ray *ray, uint32_t index,
                              bool with_slabs, child_fetch *fetch) {
    static const uint32_t slots[RPI_WIDTH] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    const rpi_node *node = &walk->nodes[index];
    const rpi_slabs *slabs = with_slabs ? &walk->slabs[index] : NULL;
    RPI_OPAQUE(node);
    RPI_OPAQUE(slabs);
    overlap o;
    RPI_UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        o.entry[part] = lanes_splat(LEAST_KEY);
        o.exit[part] = lanes_splat_at(&ray->limit);
    }
    RPI_UNROLL
    for (uint32_t axis = 0; axis < 3; axis++) {
        clip_to_axis(&o, node, slabs, with_slabs, ray, axis);
    }
    lanes least = lanes_splat(NO_KEY);
    uint32_t met = 0;
    RPI_UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        lanes exit = o.exit[part];
        if (with_slabs) {
            exit = lanes_if_at_most(gap_to_slabs(&o, slabs, part), lanes_splat_at(&ray->slab_error),
                                    exit, lanes_splat(0));
        }
        lanes keys = lanes_if_at_most(o.entry[part], exit,
                                      lanes_numbered(o.entry[part], slots + part * LANES),
                                      lanes_splat(NO_KEY));
        lanes_store(walk->top->keys + part * LANES, keys);
        least = part ? lanes_min(least, keys) : keys;
        met |= lanes_at_most(o.entry[part], exit) << part * LANES;
    }
    if (!met) {
        return RPI_NONE;
    }
    if (!(met & (met - 1))) { /* a third of the wait for the next node is that for the minimum */
        walk->key = walk->top->keys[rpi_lowest_bit(met)];
        return node->children[rpi_lowest_bit(met)];
    }
    float key = lanes_least(least);
    walk->top->node = node;
    walk->top++->after = key;
    fetch(walk->owner, node->children[rpi_lowest_bit(met ^ 1U << rpi_bits_of(key) % RPI_WIDTH)]);
    return take_child(walk, node, key);
}

/* The nearest child that was put off and is still within the limit, or RPI_NONE. */
RPI_INLINE uint32_t resume(traversal *walk, float limit) {
    for (; walk->top > walk->bottom; walk->top--) {
        ray_frame *frame = walk->top - 1;
        lanes least = lanes_splat(NO_KEY);
        uint32_t left = 0;
        RPI_UNROLL
        for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
            lanes keys = lanes_load(frame->keys + first);
            keys = lanes_if_at_most(keys, lanes_splat(frame->after), lanes_splat(NO_KEY), keys);
            least = first ? lanes_min(least, keys) : keys;
            left |= lanes_at_most(keys, lanes_splat(limit)) << first;
        }
        if (left) {
            frame->after = lanes_least(least);
            walk->top -= (left & (left - 1)) == 0;
            return take_child(walk, frame->node, frame->after);
        }
    }
    return RPI_NONE;
}

/* Goes on from a child, or from RPI_NONE after a leaf, to the next leaf. RPI_NONE is the end. */
RPI_INLINE uint32_t next_leaf(traversal *walk, const rpi_traversal_ray *ray, uint32_t child,
                              child_fetch *fetch) {
    for (;;) {
        while (child < RPI_LEAF) {
            child = walk->slabs ? open_node(walk, ray, child, true, fetch)
                                : open_node(walk, ray, child, false, fetch);
        }
        if (child != RPI_NONE) {
            return child;
        }
        child = resume(walk, ray->limit);
        if (child == RPI_NONE) {
            return child;
        }
    }
}
