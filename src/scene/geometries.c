/* The life of a geometry: making it, changing it, and telling the scenes that use it. */
#include "scene/scene.h"

#include "common/sized.h"
#include "geometry/copy.h"
#include "geometry/custom.h"
#include "geometry/cutout.h"
#include "geometry/index.h"
#include "geometry/splats.h"
#include "kernel/range.h"

enum { MESH_FLAGS = RP_DEFER_INDEX | RP_FAST_INDEX | RP_COPY_BUFFERS | RP_EDGE_TABLE };

/* A file may hold millions of small geometries. They have no use for threads or SIMD. */
enum { MOST_IN_SMALL = 64 };
static const rp_host plain_host = {.size = sizeof(rp_host), .isa = RP_ISA_SCALAR};

static void free_host(const rp_host *host) {
    if (host != &plain_host) {
        rpi_owner_free((rp_host *)host, sizeof *host);
    }
}

static rp_status new_geometry(rpi_kind kind, uint32_t primitive_count, const rp_host *given,
                              rp_geometry **result, rp_geometry **made) {
    rp_host host;
    void *own = NULL;
    RPI_TRY(result ? rpi_host_init(&host, given) : RP_ERROR_NULL);
    RPI_TRY(host.allocate || primitive_count > MOST_IN_SMALL
                ? rpi_owner_create(&host, sizeof host, &own)
                : RP_OK);
    const rp_geometry fresh = {.host = own ? own : &plain_host, .kind = kind};
    if (!(*made = rpi_allocate_bare(&host, sizeof fresh))) {
        free_host(fresh.host);
        return RP_ERROR_MEMORY;
    }
    **made = fresh;
    return RP_OK;
}

static rp_status hand_over(rp_status status, rp_geometry *made, rp_geometry **result) {
    if (status == RP_OK) {
        *result = made;
    } else {
        rp_geometry_destroy(made);
    }
    return status;
}

/* With no early exit, so that it is vectorised. */
static bool numbers_ascend(const uint32_t *numbers, size_t count) {
    uint32_t falls = 0;
    for (size_t i = 1; i < count; i++) {
        falls |= numbers[i] < numbers[i - 1];
    }
    return !falls;
}

static rp_status finish_mesh(rp_geometry *geometry, uint32_t flags) {
    rpi_mesh *mesh = &geometry->mesh;
    if (mesh->faces && mesh->primitive_count) {
        uint32_t range[2] = {0, mesh->faces[mesh->primitive_count - 1]};
        mesh->faces_ascend = numbers_ascend(mesh->faces, mesh->primitive_count);
        if (!mesh->faces_ascend) {
            rpi_find_range(geometry->host->isa, mesh->faces, sizeof *mesh->faces,
                           mesh->primitive_count, range);
        }
        RPI_TRY(range[1] < RP_MAX_PRIMITIVES ? RP_OK : RP_ERROR_LIMIT);
        mesh->face_count = range[1] + 1;
    }
    mesh->flags = (uint8_t)flags;
    RPI_TRY(flags & RP_COPY_BUFFERS ? rpi_copy_buffers(mesh, geometry->host) : RP_OK);
    RPI_TRY(rpi_index_init(geometry));
    return flags & RP_DEFER_INDEX ? RP_OK
                                  : rpi_index_work(geometry, &(rpi_budget){.seconds = INFINITY});
}

rp_status rp_mesh_create(const rp_mesh_desc *desc, rp_geometry **geometry) {
    rp_mesh_desc own;
    rpi_mesh mesh;
    rp_geometry *made;
    RPI_TRY(SIZED_NEED(rp_mesh_desc, &own, desc));
    RPI_TRY(own.flags & ~(uint32_t)MESH_FLAGS ? RP_ERROR_OPTION : rpi_mesh_init(&mesh, &own));
    RPI_TRY(new_geometry((rpi_kind)mesh.kind, mesh.primitive_count, own.host, geometry, &made));
    made->mesh = mesh;
    rp_status status = rpi_read_cutouts(&made->mesh, &own, made->host);
    return hand_over(status == RP_OK ? finish_mesh(made, own.flags) : status, made, geometry);
}

rp_status rp_heightfield_create(const rp_heightfield_desc *desc, rp_geometry **geometry) {
    rp_heightfield_desc own;
    rpi_mesh grid;
    rp_geometry *made;
    RPI_TRY(SIZED_NEED(rp_heightfield_desc, &own, desc));
    RPI_TRY(own.flags & ~(uint32_t)MESH_FLAGS ? RP_ERROR_OPTION
                                              : rpi_heightfield_init(&grid, &own));
    RPI_TRY(new_geometry(RPI_HEIGHTFIELD, grid.primitive_count, own.host, geometry, &made));
    made->mesh = grid;
    return hand_over(finish_mesh(made, own.flags), made, geometry);
}

rp_status rp_splats_create(const rp_splats_desc *desc, rp_geometry **geometry) {
    rp_splats_desc own;
    rpi_mesh centres;
    rpi_splats splats;
    rp_geometry *made;
    RPI_TRY(SIZED_NEED(rp_splats_desc, &own, desc));
    RPI_TRY(own.flags & ~(uint32_t)MESH_FLAGS ? RP_ERROR_OPTION
                                              : rpi_splats_init(&centres, &splats, &own));
    RPI_TRY(new_geometry(RPI_SPLATS, own.count, own.host, geometry, &made));
    made->mesh = centres;
    made->mesh.splats = rpi_allocate(made->host, 1, sizeof splats);
    if (!made->mesh.splats) {
        return hand_over(RP_ERROR_MEMORY, made, geometry);
    }
    *made->mesh.splats = splats;
    return hand_over(finish_mesh(made, own.flags), made, geometry);
}

rp_status rp_shape_create(const rp_shape_desc *desc, rp_geometry **geometry) {
    rp_shape_desc own;
    rpi_shape shape;
    rp_geometry *made;
    RPI_TRY(SIZED_NEED(rp_shape_desc, &own, desc));
    RPI_TRY(rpi_shape_init(&shape, &own));
    RPI_TRY(new_geometry(RPI_SHAPE, 1, own.host, geometry, &made));
    made->shape = shape;
    made->hull = rpi_hull_around(rpi_geometry_bounds(made));
    made->hull.swell = shape.kind == RP_SHAPE_SPHERE ? 1 : made->hull.swell;
    return hand_over(RP_OK, made, geometry);
}

rp_status rp_custom_create(const rp_custom_desc *desc, rp_geometry **geometry) {
    rp_custom_desc own;
    rp_geometry *made;
    RPI_TRY(SIZED_NEED(rp_custom_desc, &own, desc));
    RPI_TRY(rpi_custom_check(&own));
    RPI_TRY(new_geometry(RPI_CUSTOM, 1, own.host, geometry, &made));
    made->custom = own;
    made->hull = rpi_hull_around(own.bounds);
    return hand_over(RP_OK, made, geometry);
}

/* The block that RP_COPY_BUFFERS made, or NULL. */
static void *copies_of(const rp_geometry *geometry) {
    return rpi_mesh_of(geometry) && geometry->mesh.flags & RP_COPY_BUFFERS
               ? (void *)geometry->mesh.positions
               : NULL;
}

static void free_mesh(rp_geometry *geometry) {
    rpi_index_free(geometry);
    rpi_free(geometry->host, geometry->mesh.cutouts);
    rpi_free(geometry->host, copies_of(geometry));
}

void rp_geometry_destroy(rp_geometry *geometry) {
    if (!geometry) {
        return;
    }
    for (rpi_use *use; (use = geometry->use.scene ? &geometry->use : geometry->use.next);) {
        rp_scene_remove(use->scene, rpi_id_at(use->scene, use->first_object));
    }
    if (rpi_mesh_of(geometry)) {
        free_mesh(geometry);
    }
    const rp_host *host = geometry->host;
    rpi_free_bare(host, geometry, sizeof *geometry);
    free_host(host);
}

static rp_status check_update(const rp_geometry *geometry, const float *values) {
    if (!geometry || !rpi_mesh_of(geometry)) {
        return geometry ? RP_ERROR_GEOMETRY_KIND : RP_ERROR_NULL;
    }
    /* A buffer that was copied may be gone, so it cannot be read again unasked. */
    RPI_TRY(copies_of(geometry) && !values ? RP_ERROR_NULL : RP_OK);
    return (uintptr_t)values % sizeof(float) ? RP_ERROR_STRIDE : RP_OK;
}

/* The positions have changed already, so this cannot fail: without memory, queries scan. */
static void follow_change(rp_geometry *geometry, rpi_hull before) {
    if (!(geometry->mesh.flags & RP_DEFER_INDEX)) {
        rpi_index_work(geometry, &(rpi_budget){.seconds = INFINITY});
    }
    rpi_geometry_changed(geometry, !rpi_hulls_equal(&before, &geometry->hull));
}

rp_status rp_geometry_update(rp_geometry *geometry, const float *values) {
    RPI_TRY(check_update(geometry, values));
    if (copies_of(geometry)) {
        rpi_copy_positions(&geometry->mesh, 0, geometry->mesh.vertex_count, values);
    } else if (values) {
        geometry->mesh.positions = (const char *)values;
    }
    rpi_hull before = geometry->hull;
    rpi_index_moved(geometry);
    follow_change(geometry, before);
    return RP_OK;
}

rp_status rp_geometry_update_vertices(rp_geometry *geometry, const float *values,
                                      const uint32_t *vertices, size_t count) {
    RPI_TRY(check_update(geometry, values));
    RPI_TRY(vertices || !count ? RP_OK : RP_ERROR_NULL);
    RPI_TRY(count < UINT32_MAX ? RP_OK : RP_ERROR_LIMIT);
    for (size_t i = 0; i < count; i++) {
        RPI_TRY(vertices[i] < geometry->mesh.vertex_count ? RP_OK : RP_ERROR_INDEX);
    }
    for (size_t i = 0; i < count && copies_of(geometry); i++) {
        rpi_copy_positions(&geometry->mesh, vertices[i], 1, values);
    }
    geometry->mesh.positions =
        values && !copies_of(geometry) ? (const char *)values : geometry->mesh.positions;
    rpi_hull before = geometry->hull;
    if (count) {
        rpi_index_moved_some(geometry, (rpi_run){vertices, 0, (uint32_t)count});
        follow_change(geometry, before);
    }
    return RP_OK;
}

rp_status rp_geometry_replace(rp_geometry *geometry, const rp_mesh_desc *desc) {
    rp_mesh_desc own;
    rpi_mesh mesh;
    rp_geometry *made;
    RPI_TRY(geometry ? SIZED_NEED(rp_mesh_desc, &own, desc) : RP_ERROR_NULL);
    RPI_TRY(rpi_mesh_init(&mesh, &own));
    RPI_TRY(geometry->kind == mesh.kind ? RP_OK : RP_ERROR_GEOMETRY_KIND);
    rp_host host;
    RPI_TRY(rpi_host_init(&host, own.host));
    host.allocate = geometry->host->allocate;
    host.deallocate = geometry->host->deallocate;
    host.allocator_user = geometry->host->allocator_user;
    own.host = &host;
    own.flags |= geometry->mesh.flags & RP_EDGE_TABLE;
    RPI_TRY(rp_mesh_create(&own, &made));
    rp_geometry replaced = *geometry;
    *geometry = *made;
    geometry->use = replaced.use;
    replaced.use = made->use;
    *made = replaced;
    rpi_geometry_changed(geometry, true);
    rp_geometry_destroy(made);
    return RP_OK;
}

rp_status rp_geometry_add_edge_table(rp_geometry *geometry) {
    RPI_TRY(geometry ? RP_OK : RP_ERROR_NULL);
    if (!rpi_mesh_of(geometry) || geometry->mesh.flags & RP_EDGE_TABLE) {
        return RP_OK;
    }
    geometry->mesh.flags |= RP_EDGE_TABLE;
    rpi_index_restart_edges(geometry);
    rp_status status = geometry->mesh.flags & RP_DEFER_INDEX
                           ? RP_OK
                           : rpi_index_work(geometry, &(rpi_budget){.seconds = INFINITY});
    if (status != RP_OK) {
        geometry->mesh.flags ^= RP_EDGE_TABLE;
        rpi_index_restart_edges(geometry);
    }
    rpi_geometry_changed(geometry, false);
    return status;
}

rp_status rp_scene_add_edge_tables(rp_scene *scene) {
    RPI_TRY(scene ? RP_OK : RP_ERROR_NULL);
    for (uint32_t slot = 0; slot < scene->slot_count; slot++) {
        rp_geometry *geometry = rpi_object_at(scene, slot)->geometry;
        RPI_TRY(geometry ? rp_geometry_add_edge_table(geometry) : RP_OK);
    }
    return RP_OK;
}

rp_status rp_geometry_build(rp_geometry *geometry, double seconds, rp_clock *clock,
                            double *progress) {
    rpi_budget budget;
    RPI_TRY(geometry ? rpi_budget_begin(&budget, seconds, clock) : RP_ERROR_NULL);
    RPI_TRY(rpi_geometry_work(geometry, &budget));
    if (progress) {
        *progress = rpi_index_progress(geometry);
    }
    return RP_OK;
}

rp_status rp_geometry_get_info(const rp_geometry *geometry, rp_geometry_info *info) {
    RPI_TRY(geometry ? SIZED_CHECK(rp_geometry_info, info) : RP_ERROR_NULL);
    rp_geometry_info found = {.indexed = rpi_is_indexed(geometry),
                              .bytes = sizeof *geometry +
                                       (geometry->host == &plain_host ? 0 : sizeof plain_host),
                              .bounds = rpi_geometry_bounds(geometry)};
    const rpi_mesh *mesh = rpi_mesh_of(geometry);
    if (mesh) {
        found.vertex_count = mesh->vertex_count;
        found.primitive_count = mesh->primitive_count;
        found.bytes += rpi_index_bytes(geometry) + rpi_block_bytes(mesh->cutouts) +
                       rpi_block_bytes(copies_of(geometry));
    }
    SIZED_WRITE(info, &found);
    return RP_OK;
}
