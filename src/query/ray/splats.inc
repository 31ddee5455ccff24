/* One ray through the splats of a scene, nearest leaf first. */

static RPI_NOINLINE void visit_splats(rpi_ray_search *search, uint32_t slot, double t,
                                      void *context) {
    (void)context;
    const rpi_object *object = rpi_object_at(search->query->scene, slot);
    rpi_splat_ray local;
    if (object->geometry->kind != RPI_SPLATS ||
        !rpi_takes_part(search->query, slot, search->tier) ||
        !rpi_splat_ray_init(&local, search, slot)) {
        return;
    }
    const rpi_bvh *bvh = rpi_bvh_of(search->query, slot, object->geometry);
    mesh_target target = {
        .object = object, .bvh = bvh, .only_moves = object->flags & RPI_ONLY_MOVES};
    rpi_traversal_ray ray;
    rpi_ray_setup setup = enter_target(&ray, search, &target, t);
    if (setup != RPI_RAY_READY) {
        if (setup == RPI_RAY_UNFIT) {
            rpi_try_splats(search, &local, (rpi_run){NULL, 0, local.mesh->primitive_count});
        }
        return;
    }
    ray_frame frames[RPI_MAX_DEPTH + 1];
    traversal walk = {bvh->nodes, NULL, bvh, frames, frames, 0};
    for (uint32_t leaf = bvh->root;
         (leaf = next_leaf(&walk, &ray, leaf, fetch_in_mesh)) != RPI_NONE; leaf = RPI_NONE) {
        rpi_try_splats(search, &local, rpi_bvh_leaf(bvh, leaf));
        follow_search(&ray, search, false);
    }
}

static void traverse_splats(rpi_ray_search *search) {
    traverse_scene_with(search, visit_splats, NULL);
}
