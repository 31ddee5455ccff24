/* Sixteen rays that run side by side, a packet. They go through the nodes as one fat ray, by
 * interval arithmetic (Wald, Boulos and Shirley, "Ray Tracing Deformable Scenes Using Dynamic
 * Bounding Volume Hierarchies", 2007), and are culled against each triangle a ray a lane. */

/* Past this many leaves and objects, the rays are too far apart to gain from sharing them. */
enum { MOST_PACKET_VISITS = 40 };

/* As SHEAR_ERROR, for slopes of up to 2 and for corners that are taken from the meshlet's first. */
#define PACKET_SHEAR_ERROR 0x1p-19F

/* Spare lanes repeat the first ray. */
typedef struct world_packet {
    rpi_ray_search *searches;
    uint32_t running; /* a bit for each search that is not done */
    int visits_left;
    double origins[3][RPI_WIDTH], directions[3][RPI_WIDTH];
    double t_min;
    rp_vec3 origin_spread, direction_spread; /* from the first ray's */
    const rp_ray *first;
} world_packet;

/* In a BVH's space. */
typedef struct local_packet {
    rpi_traversal_ray ray;
    float origins[3][RPI_WIDTH], slopes[3][RPI_WIDTH], limits[RPI_WIDTH];
    shear middle; /* a ray amid them, */
    float spreads[2]
                 [2]; /* and for each axis across: how far off they start, and how fast they part */
} local_packet;

RPI_INLINE float greatest_of(const float values[RPI_WIDTH], float sign) {
    lanes greatest = lanes_splat(-FLT_MAX);
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
        greatest = lanes_max(lanes_mul(lanes_load(values + first), lanes_splat(sign)), greatest);
    }
    return sign * lanes_first(lanes_greatest(greatest));
}

/* The fat ray that holds them all. False if their directions differ in sign, or much in slope. */
RPI_INLINE bool bound_packet(local_packet *packet, double drift) {
    float leading[4] = {0}, trailing[4] = {0}, quickest[4] = {0}, slowest[4] = {0};
    bool alike = true;
    for (int axis = 0; axis < 3; axis++) {
        float least = greatest_of(packet->slopes[axis], -1),
              greatest = greatest_of(packet->slopes[axis], 1);
        float low = greatest_of(packet->origins[axis], -1),
              high = greatest_of(packet->origins[axis], 1);
        bool falling = least < 0;
        alike &= !falling || greatest <= 0;
        quickest[axis] = falling ? least : fabsf(greatest);
        slowest[axis] = falling ? -fabsf(greatest) : fabsf(least);
        leading[axis] = falling ? low : high;
        trailing[axis] = falling ? high : low;
    }
    float4 lead = float4_load3(leading), trail = float4_load3(trailing);
    float4 farthest = float4_max(float4_abs(lead), float4_abs(trail));
    float4 pads =
        float4_mul_add(farthest, float4_splat(RPI_START_ROUNDING), float4_splat((float)drift));
    rpi_set_slabs(&packet->ray, lead, trail, rpi_reciprocal_of(float4_load3(quickest)),
                  rpi_reciprocal_of(float4_load3(slowest)), pads);
    rpi_set_signs(&packet->ray, float4_load3(quickest));
    return alike && rpi_start_is_near(farthest);
}

RPI_INLINE void follow_packet(local_packet *packet, const world_packet *world, uint32_t changed) {
    RPI_EACH_BIT(i, changed) {
        packet->limits[i] =
            world->searches[i].done ? -1 : rpi_limit_at(&packet->ray, world->searches[i].limit);
    }
    packet->ray.limit = greatest_of(packet->limits, 1);
}

/* Where each ray crosses the plane in which the first starts, and its slope. The shear's
 * origin_error is at least 10u of the origins and twice their drift. The starts need 15u and three
 * drifts; what else is rounded, here or in shear_points, grows with the depth and is in the slopes'
 * spread. */
RPI_INLINE void find_middle(local_packet *packet) {
    shear *middle = &packet->middle;
    *middle = shear_axes(&packet->ray);
    const float *along = packet->origins[middle->axes[2]];
    middle->origin[2] = along[0];
    for (int i = 0; i < 2; i++) {
        const float *slopes = packet->slopes[middle->axes[i]],
                    *origins = packet->origins[middle->axes[i]];
        float starts[RPI_WIDTH];
        for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
            lanes ahead = lanes_sub(lanes_load(along + first), lanes_splat(along[0]));
            lanes_store(starts + first, lanes_mul_add(ahead, lanes_load(slopes + first),
                                                      lanes_load(origins + first)));
        }
        float low = greatest_of(starts, -1), high = greatest_of(starts, 1),
              least = greatest_of(slopes, -1), most = greatest_of(slopes, 1);
        middle->origin[i] = (low + high) / 2;
        middle->slopes[i] = (least + most) / 2;
        packet->spreads[i][0] = (high - low) / 2 + 4 * middle->origin_error;
        packet->spreads[i][1] = (most - least) / 2 + PACKET_SHEAR_ERROR;
    }
}

/* `local` is the first ray, and `rows` take the world's directions to the BVH's space. */
static bool set_up_packet(local_packet *packet, const world_packet *world,
                          const rpi_local_ray *local, rp_vec3 offset, const rp_vec3 rows[3],
                          const rpi_aabb *bounds) {
    /* With their spread as the first ray's error, its start is early enough for them all. */
    const rp_vec3 sizes[3] = {vec3_abs(rows[0]), vec3_abs(rows[1]), vec3_abs(rows[2])};
    double origin_spread = vec3_largest(rpi_rows_times(sizes, world->origin_spread));
    rpi_local_ray all = {local->origin, local->direction, local->origin_error + origin_spread,
                         local->direction_error +
                             vec3_largest(rpi_rows_times(sizes, world->direction_spread)),
                         false};
    /* And while no ray is more than twice as far off as the first, none drifts four times as far.
     */
    rpi_ray_start shared, first;
    if (rpi_find_start(&shared, &all, world->t_min, bounds) != RPI_RAY_READY ||
        rpi_find_start(&first, local, world->t_min, bounds) != RPI_RAY_READY ||
        shared.reach > 2 * first.reach ||
        vec3_largest(world->origin_spread) > vec3_largest(vec3_sub(world->first->origin, offset))) {
        return false;
    }
    const rp_vec3 x = rows[0], y = rows[1], z = rows[2];
    for (int i = 0; i < RPI_WIDTH; i++) {
        rp_vec3 direction = {world->directions[0][i], world->directions[1][i],
                             world->directions[2][i]};
        rp_vec3 origin = {world->origins[0][i], world->origins[1][i], world->origins[2][i]};
        origin = vec3_along(vec3_sub(origin, offset), direction, shared.t);
        direction = vec3_scale(direction, shared.pace);
        packet->origins[0][i] = (float)vec3_dot(x, origin);
        packet->origins[1][i] = (float)vec3_dot(y, origin);
        packet->origins[2][i] = (float)vec3_dot(z, origin);
        packet->slopes[0][i] = (float)vec3_dot(x, direction);
        packet->slopes[1][i] = (float)vec3_dot(y, direction);
        packet->slopes[2][i] = (float)vec3_dot(z, direction);
        packet->limits[i] = -1;
    }
    if (!bound_packet(packet, 4 * first.drift)) {
        return false;
    }
    uint32_t along = packet->ray.main_axis;
    for (int i = 0; i < RPI_WIDTH; i++) {
        float back = -1 / packet->slopes[along][i];
        packet->slopes[0][i] *= back;
        packet->slopes[1][i] *= back;
        packet->slopes[2][i] *= back;
    }
    find_middle(packet);
    packet->ray.t_start = shared.t;
    packet->ray.speed = shared.speed;
    follow_packet(packet, world, world->running);
    return true;
}

/* The triangles that are not wholly to one side of the packet, a triangle a lane. */
RPI_INLINE uint32_t cull_beside_packet(const local_packet *packet, const rpi_meshlet *meshlet,
                                       const float *rows, size_t stride) {
    lanes_table table;
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
        lanes at[3];
        shear_points(&packet->middle, rows + first, stride, at);
        lanes_table_set(&table, first, at[0], at[1]);
    }
    float depth = fabsf(rows[packet->middle.axes[2] * stride] - packet->middle.origin[2]) +
                  rpi_meshlet_extent(meshlet);
    uint32_t beside = 0;
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
        if (is_past_use(first, meshlet->count)) {
            break;
        }
        lanes at[2][3];
        RPI_UNROLL
        for (size_t corner = 0; corner < 3; corner++) {
            lanes_table_get(&table, meshlet->corners + corner * meshlet->count + first,
                            &at[0][corner], &at[1][corner]);
        }
        RPI_UNROLL
        for (int i = 0; i < 2; i++) {
            lanes least = lanes_min(lanes_min(at[i][0], at[i][1]), at[i][2]),
                  most = lanes_max(lanes_max(at[i][0], at[i][1]), at[i][2]);
            beside |= lanes_at_most(lanes_splat(packet->spreads[i][0] +
                                                depth * packet->spreads[i][1] + FLT_MIN),
                                    lanes_max(least, lanes_sub(lanes_splat(0), most)))
                      << first;
        }
    }
    return ~beside & rpi_low_bits(meshlet->count);
}

/* Gives some triangles a bit for each ray that may hit it. */
RPI_INLINE void cull_packet(const local_packet *packet, const rpi_meshlet *meshlet,
                            const float *rows, size_t stride, uint32_t triangles,
                            uint32_t rays[RPI_WIDTH]) {
    const shear *by = &packet->middle;
    const float *across[2] = {rows + by->axes[0] * stride, rows + by->axes[1] * stride},
                *along = rows + by->axes[2] * stride;
    lanes extent = lanes_splat(rpi_meshlet_extent(meshlet));
    lanes errors[PARTS], slopes[2][PARTS], bases[2][PARTS];
    RPI_UNROLL
    for (size_t part = 0; part < PARTS; part++) {
        lanes dz = lanes_sub(lanes_splat(along[0]),
                             lanes_load(packet->origins[by->axes[2]] + part * LANES));
        RPI_UNROLL
        for (int i = 0; i < 2; i++) {
            lanes offset = lanes_sub(lanes_splat(across[i][0]),
                                     lanes_load(packet->origins[by->axes[i]] + part * LANES));
            slopes[i][part] = lanes_load(packet->slopes[by->axes[i]] + part * LANES);
            bases[i][part] = lanes_mul_add(dz, slopes[i][part], offset);
        }
        errors[part] =
            error_of_edges(lanes_mul(extent, lanes_splat(3)), lanes_add(lanes_abs(dz), extent),
                           PACKET_SHEAR_ERROR, 1.5F * by->origin_error);
    }
    float offsets[3][RPI_WIDTH]; /* of the vertices, from the first */
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
        RPI_UNROLL
        for (int i = 0; i < 3; i++) {
            const float *row = i < 2 ? across[i] : along;
            lanes_store(offsets[i] + first,
                        lanes_sub(lanes_load(row + first), lanes_splat_at(row)));
        }
    }
    RPI_EACH_BIT(triangle, triangles) {
        lanes x[PARTS][3], y[PARTS][3];
        RPI_UNROLL
        for (uint32_t corner = 0; corner < 3; corner++) {
            size_t at = rpi_meshlet_corner(meshlet, triangle, corner);
            lanes dx = lanes_splat_at(&offsets[0][at]), dy = lanes_splat_at(&offsets[1][at]),
                  dz = lanes_splat_at(&offsets[2][at]);
            RPI_UNROLL
            for (size_t part = 0; part < PARTS; part++) {
                x[part][corner] = lanes_add(lanes_mul_add(dz, slopes[0][part], dx), bases[0][part]);
                y[part][corner] = lanes_add(lanes_mul_add(dz, slopes[1][part], dy), bases[1][part]);
            }
        }
        rays[triangle] = 0;
        RPI_UNROLL
        for (size_t part = 0; part < PARTS; part++) {
            rays[triangle] |= cull_by_edges(x[part], y[part], errors[part]) << part * LANES;
        }
    }
}

/* Returns the rays that had a candidate. */
static uint32_t search_packet_meshlet(world_packet *world, const local_packet *packet,
                                      const mesh_target *target, uint32_t *record,
                                      uint32_t wanted) {
    rpi_meshlet meshlet = rpi_meshlet_at(record);
    float room[3 * RPI_WIDTH];
    size_t stride;
    const float *rows = find_rows(target->mesh, &meshlet, room, &stride);
    uint32_t rays[RPI_WIDTH], triangles = rpi_low_bits(meshlet.count), hit = 0, changed = 0;
    /* The others are taken from the first, which may belong to no triangle that can be hit. */
    if (!target->mesh->all_finite &&
        !(rpi_aabb_suits_floats(&(rpi_aabb){{rows[0], rows[stride], rows[2 * stride]}, {0}}))) {
        memset(rays, 0xFF, sizeof rays);
    } else if ((triangles = cull_beside_packet(packet, &meshlet, rows, stride))) {
        cull_packet(packet, &meshlet, rows, stride, triangles, rays);
    }
    RPI_EACH_BIT(triangle, triangles) {
        hit |= (uint32_t)((rays[triangle] & wanted) != 0) << triangle;
    }
    RPI_EACH_BIT(triangle, hit) {
        candidate c = candidate_in(&meshlet, triangle, rows, stride);
        RPI_EACH_BIT(i, rays[triangle] & wanted & world->running) {
            if (RPI_UNLIKELY(!settle_quickly(&world->searches[i], target, &c))) {
                try_closely(&world->searches[i], target, record, rows, stride, triangle);
            }
            world->running &= ~((uint32_t)world->searches[i].done << i);
            changed |= 1U << i;
        }
    }
    return changed;
}

/* The rays whose limits reach a key. */
RPI_INLINE uint32_t rays_reaching(const local_packet *packet, float key) {
    uint32_t reaching = 0;
    RPI_UNROLL
    for (uint32_t first = 0; first < RPI_WIDTH; first += LANES) {
        reaching |= lanes_at_most(lanes_splat(key), lanes_load(packet->limits + first)) << first;
    }
    return reaching;
}

static void search_packet_leaf(world_packet *world, local_packet *packet, const mesh_target *target,
                               uint32_t leaf, uint32_t wanted) {
    const rpi_bvh *bvh = target->bvh;
    uint32_t changed = 0;
    if (bvh->run_length) {
        uint32_t record[RPI_MESHLET_WORDS] = {0};
        for (uint32_t i = 0; rpi_mesh_meshlet(target->mesh, rpi_bvh_leaf(bvh, leaf), i, record);
             i++) {
            changed |= search_packet_meshlet(world, packet, target, record, wanted);
        }
    } else {
        fetch_record(rpi_bvh_record(bvh, leaf), target->mesh->packs);
        changed = search_packet_meshlet(world, packet, target, rpi_bvh_record(bvh, leaf), wanted);
    }
    follow_packet(packet, world, changed);
}

static const rp_vec3 unturned[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static bool enter_packet(local_packet *packet, const world_packet *world, mesh_target *target) {
    const rpi_affine *placement = &target->object->placement;
    const rpi_aabb *bounds = &target->bvh->bounds;
    rpi_local_ray local = rpi_ray_moved(world->first, placement->origin);
    rpi_inverse inverse;
    if (!target->only_moves) {
        if (!invert_target(target, &inverse)) {
            return false;
        }
        local = rpi_ray_transformed(world->first, placement, &inverse, reach_of_bounds(bounds));
    }
    return set_up_packet(packet, world, &local, placement->origin,
                         target->only_moves ? unturned : inverse.rows, bounds);
}

static RPI_NOINLINE void search_packet_object(world_packet *world, uint32_t slot, uint32_t wanted) {
    const rpi_ray_search *first = world->searches;
    mesh_target target;
    local_packet packet;
    if (!rpi_takes_part(first->query, slot, first->tier)) {
        return;
    }
    if (!find_target(&target, first, slot, false) || !enter_packet(&packet, world, &target)) {
        RPI_EACH_BIT(i, wanted & world->running) {
            search_object(&world->searches[i], slot, world->searches[i].ray.t_min);
            world->running &= ~((uint32_t)world->searches[i].done << i);
        }
        return;
    }
    ray_frame frames[RPI_MAX_DEPTH + 1];
    traversal walk = {target.bvh->nodes, NULL, target.bvh, frames, frames, 0};
    for (uint32_t leaf = target.bvh->root;
         world->visits_left >= 0 &&
         (leaf = next_leaf(&walk, &packet.ray, leaf, fetch_in_mesh)) != RPI_NONE;
         leaf = RPI_NONE) {
        search_packet_leaf(world, &packet, &target, leaf,
                           wanted & rays_reaching(&packet, walk.key));
        world->visits_left--;
    }
}

/* Returns false if their directions are plainly too far apart. */
static bool gather_packet(world_packet *world, rpi_ray_search *searches, uint32_t count) {
    const double widest_spread = 0x1p-4; /* radians, roughly; wider rays share few leaves */
    *world =
        (world_packet){.searches = searches, .visits_left = MOST_PACKET_VISITS, .t_min = INFINITY};
    for (uint32_t i = 0; i < count; i++) {
        world->running |= (uint32_t)!searches[i].done << i;
    }
    world->first = &searches[rpi_lowest_bit(world->running | 1U << (count - 1))].ray;
    for (uint32_t i = 0; i < RPI_WIDTH; i++) {
        const rp_ray *ray = world->running >> i & 1 ? &searches[i].ray : world->first;
        world->t_min = min_double(ray->t_min, world->t_min);
        world->origin_spread =
            vec3_max(vec3_abs(vec3_sub(ray->origin, world->first->origin)), world->origin_spread);
        world->direction_spread = vec3_max(
            vec3_abs(vec3_sub(ray->direction, world->first->direction)), world->direction_spread);
        RPI_UNROLL
        for (int axis = 0; axis < 3; axis++) {
            world->origins[axis][i] = vec3_at(ray->origin, axis);
            world->directions[axis][i] = vec3_at(ray->direction, axis);
        }
    }
    return vec3_largest(world->direction_spread) <=
           widest_spread * vec3_largest(world->first->direction);
}

static bool search_packet(rpi_ray_search *searches, uint32_t count) {
    const rp_scene *scene = searches->query->scene;
    const rpi_dynamic_tree *tree = &scene->top.tree;
    world_packet world;
    if (!gather_packet(&world, searches, count) || !world.running) {
        return !world.running;
    }
    for (uint32_t i = 0; i < tree->loose_count; i++) {
        search_packet_object(&world, tree->loose[i], UINT32_MAX);
    }
    if (tree->count && scene->slot_count == 1) {
        search_packet_object(&world, 0, UINT32_MAX);
    } else if (tree->count) {
        local_packet packet;
        rpi_local_ray local = rpi_ray_moved(world.first, scene->top.origin);
        if (!set_up_packet(&packet, &world, &local, scene->top.origin, unturned,
                           &tree->bvh.bounds)) {
            return false;
        }
        ray_frame frames[RPI_MAX_DEPTH + 1];
        traversal walk = {tree->bvh.nodes, NULL, scene, frames, frames, 0};
        for (uint32_t leaf = tree->bvh.root;
             world.visits_left >= 0 &&
             (leaf = next_leaf(&walk, &packet.ray, leaf, fetch_in_scene)) != RPI_NONE;
             leaf = RPI_NONE) {
            uint32_t wanted = rays_reaching(&packet, walk.key);
            search_packet_object(&world, leaf - RPI_LEAF, wanted);
            follow_packet(&packet, &world, wanted);
            world.visits_left--;
        }
    }
    return world.visits_left >= 0;
}

/* The steps of rpi_view_pick_ray, as loops that compilers vectorise. */
static void aim_block(const rpi_view *view, const double columns[4], const double rows[4],
                      uint32_t mask, rpi_ray_search *searches) {
    const rpi_view own = *view;
    rp_vec2 low = {columns[0], rows[0]}, high = {columns[3], rows[3]};
    double xs[RPI_WIDTH], ys[RPI_WIDTH], zs[RPI_WIDTH], t_min[RPI_WIDTH], t_max[RPI_WIDTH];
    int usual = own.perspective && rpi_view_contains(view, low) && rpi_view_contains(view, high);
    for (int row = 0; row < 4 && usual; row++) {
        for (int i = 0; i < 4; i++) {
            rp_vec3 swept = rpi_view_sweep(&own, (rp_vec2){columns[i], rows[row]});
            double length = sqrt(vec3_dot(swept, swept));
            xs[4 * row + i] = swept.x / length;
            ys[4 * row + i] = swept.y / length;
            zs[4 * row + i] = swept.z / length;
            t_max[4 * row + i] = length;
        }
    }
    for (int i = 0; i < RPI_WIDTH && usual; i++) {
        usual = t_max[i] > 1e-100 && t_max[i] < 1e100;
    }
    for (int i = 0; i < RPI_WIDTH; i++) {
        t_min[i] = 0;
        t_max[i] = INFINITY;
    }
    for (int cap = 0; cap < 2 && usual; cap++) {
        for (int i = 0; i < RPI_WIDTH; i++) {
            rpi_view_cut(&own, cap, vec3(0, 0, 0), vec3(xs[i], ys[i], zs[i]), &t_min[i], &t_max[i]);
        }
    }
    for (uint32_t i = 0; i < RPI_WIDTH; i++) {
        if (usual && mask >> i & 1 && t_min[i] < t_max[i]) {
            searches[i].ray = (rp_ray){
                vec3_add(own.eye, vec3(0, 0, 0)), {xs[i], ys[i], zs[i]}, t_min[i], t_max[i]};
        } else {
            rpi_view_pick_ray(view,
                              (rp_vec2){mask >> i & 1 ? columns[i % 4] : -INFINITY, rows[i / 4]},
                              &searches[i].ray);
        }
    }
}
