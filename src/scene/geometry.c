/* The life of a geometry. */
#include "base/host.h"
#include "common/sized.h"
#include "geometry/copy.h"
#include "geometry/cutout.h"
#include "scene/scene.h"

static rp_status new_geometry(const rp_host *host, rp_geometry **result, rp_geometry **made) {
    void *owner = NULL;
    rp_status status = result ? rpi_owner_create(host, sizeof **made, &owner) : RP_ERROR_NULL;
    *made = owner;
    return status;
}

static rp_status hand_over(rp_status status, rp_geometry *made, rp_geometry **result) {
    if (status == RP_OK) {
        *result = made;
    } else {
        rp_geometry_destroy(made);
    }
    return status;
}

static rp_status finish_mesh(rp_geometry *geometry, uint32_t flags) {
    rpi_index *index = &geometry->index;
    if (flags & RP_COPY_BUFFERS) {
        geometry->source_stride = index->mesh.stride;
        geometry->copies = rpi_copy_buffers(&index->mesh, geometry->cutouts, &geometry->host);
        if (!geometry->copies) {
            return RP_ERROR_MEMORY;
        }
    }
    RPI_TRY(rpi_index_init(index, &geometry->host, flags & RP_FAST_INDEX));
    rpi_geometry_changed(geometry);
    geometry->deferred = flags & RP_DEFER_INDEX;
    return geometry->deferred ? RP_OK : rp_geometry_build(geometry, INFINITY, NULL, NULL);
}

static rp_status read_mesh(rp_geometry *geometry, const rp_mesh_desc *desc) {
    rpi_mesh *mesh = &geometry->index.mesh;
    if (mesh->faces && mesh->primitive_count) {
        uint32_t range[2];
        rpi_kernels_for(geometry->host.isa)->range32(mesh->faces, mesh->primitive_count, range);
        if (range[1] >= RP_MAX_PRIMITIVES) {
            return RP_ERROR_LIMIT;
        }
        mesh->face_count = range[1] + 1;
    }
    if (desc->cutout_count) {
        geometry->cutouts = rpi_allocate(&geometry->host, desc->cutout_count, sizeof(rp_cutout));
        if (!geometry->cutouts) {
            return RP_ERROR_MEMORY;
        }
        RPI_TRY(rpi_read_cutouts(mesh, desc, geometry->cutouts));
        mesh->cutouts = geometry->cutouts;
        mesh->cutout_count = desc->cutout_count;
    }
    return finish_mesh(geometry, desc->flags);
}

rp_status rp_mesh_create(const rp_mesh_desc *desc, rp_geometry **geometry) {
    rpi_mesh mesh;
    rp_geometry *made;
    RPI_TRY(rpi_mesh_init(&mesh, desc));
    RPI_TRY(new_geometry(desc->host, geometry, &made));
    made->index.mesh = mesh;
    return hand_over(read_mesh(made, desc), made, geometry);
}

rp_status rp_heightfield_create(const rp_heightfield_desc *desc, rp_geometry **geometry) {
    rp_geometry *made;
    rpi_mesh grid;
    RPI_TRY(rpi_heightfield_init(&grid, desc));
    RPI_TRY(new_geometry(desc->host, geometry, &made));
    made->index.mesh = grid;
    return hand_over(finish_mesh(made, desc->flags), made, geometry);
}

rp_status rp_shape_create(const rp_shape_desc *desc, rp_geometry **geometry) {
    rpi_shape shape;
    rp_geometry *made;
    RPI_TRY(rpi_shape_init(&shape, desc));
    RPI_TRY(new_geometry(desc->host, geometry, &made));
    made->kind = RPI_SHAPE;
    made->shape = shape;
    made->bounds = (rp_box){vec3_scale(rpi_shape_extent(&shape), -1), rpi_shape_extent(&shape)};
    return hand_over(RP_OK, made, geometry);
}

rp_status rp_custom_create(const rp_custom_desc *desc, rp_geometry **geometry) {
    rp_custom_desc whole;
    RPI_TRY(SIZED_NEED(rp_custom_desc, &whole, desc));
    desc = &whole;
    if (!desc->intersect) {
        return RP_ERROR_NULL;
    }
    if (desc->reserved || desc->reserved_pointer) {
        return RP_ERROR_OPTION;
    }
    rp_vec3 size = vec3_sub(desc->bounds.max, desc->bounds.min);
    if (!vec3_finite(size) || !vec3_equal(size, vec3_abs(size)) || vec3_largest(size) == 0) {
        return RP_ERROR_SHAPE;
    }
    rp_geometry *made;
    RPI_TRY(new_geometry(desc->host, geometry, &made));
    made->kind = RPI_CUSTOM;
    made->custom = *desc;
    made->bounds = desc->bounds;
    return hand_over(RP_OK, made, geometry);
}

void rp_geometry_destroy(rp_geometry *geometry) {
    if (!geometry) {
        return;
    }
    while (geometry->uses) {
        rp_scene *scene = geometry->uses->scene;
        rp_scene_remove(scene, rpi_id_of(scene, geometry->uses->first_object));
    }
    if (geometry->kind == RPI_MESH) {
        rpi_index_free(&geometry->index, &geometry->host);
    }
    rpi_free(&geometry->host, geometry->cutouts);
    rpi_free(&geometry->host, geometry->copies);
    rpi_owner_free(geometry);
}

rp_status rp_geometry_update(rp_geometry *geometry, const float *values) {
    if (!geometry) {
        return RP_ERROR_NULL;
    }
    if (geometry->kind != RPI_MESH) {
        return RP_ERROR_GEOMETRY_KIND;
    }
    if ((uintptr_t)values % sizeof(float)) {
        return RP_ERROR_STRIDE;
    }
    rpi_index *index = &geometry->index;
    if (geometry->copies) {
        /* The buffer that was copied may be gone, so it cannot be read again unasked. */
        if (!values) {
            return RP_ERROR_NULL;
        }
        rpi_copy_positions(&index->mesh, geometry->copies, values, geometry->source_stride);
    } else if (values) {
        index->mesh.positions = (const char *)values;
    }
    rpi_index_moved(index);
    if (!geometry->deferred) {
        /* The positions have moved already, so this cannot fail: without memory, queries scan. */
        rpi_index_work(index, &geometry->host, &(rpi_budget){.seconds = INFINITY});
    }
    rpi_geometry_changed(geometry);
    return RP_OK;
}

rp_status rp_geometry_build(rp_geometry *geometry, double seconds, rp_clock *clock,
                            double *progress) {
    if (!geometry) {
        return RP_ERROR_NULL;
    }
    rpi_budget budget;
    RPI_TRY(rpi_budget_begin(&budget, seconds, clock));
    bool is_mesh = geometry->kind == RPI_MESH;
    if (is_mesh && !geometry->index.ready) {
        RPI_TRY(rpi_index_work(&geometry->index, &geometry->host, &budget));
        rpi_geometry_changed(geometry);
    }
    if (progress) {
        *progress = is_mesh ? geometry->index.progress : 1;
    }
    return RP_OK;
}

rp_status rp_geometry_get_info(const rp_geometry *geometry, rp_geometry_info *info) {
    RPI_TRY(geometry ? SIZED_CHECK(rp_geometry_info, info) : RP_ERROR_NULL);
    rp_geometry_info found = {.indexed = 1,
                              .bytes = sizeof *geometry + rpi_block_bytes(geometry->cutouts) +
                                       rpi_block_bytes(geometry->copies),
                              .bounds = geometry->bounds};
    if (geometry->kind == RPI_MESH) {
        found.vertex_count = geometry->index.mesh.vertex_count;
        found.primitive_count = geometry->index.mesh.primitive_count;
        found.indexed = geometry->index.ready;
        found.bytes += rpi_index_bytes(&geometry->index);
    }
    SIZED_WRITE(info, &found);
    return RP_OK;
}
