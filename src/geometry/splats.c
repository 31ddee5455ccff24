#include "geometry/splats.h"

#include "base/affine.h"

static bool has_usable_shape(const rpi_splats *splats, uint32_t splat) {
    const float *deviations = rpi_splat_values(splats, RPI_DEVIATIONS, splat),
                *rotation = rpi_splat_values(splats, RPI_ROTATION, splat);
    float opacity = *rpi_splat_values(splats, RPI_OPACITY, splat);
    double length = fabs((double)rotation[0]) + vec3_magnitude(vec3_from_floats(rotation + 1));
    return vec3_finite(vec3_from_floats(deviations)) && deviations[0] >= 0 && deviations[1] >= 0 &&
           deviations[2] >= 0 && length > 0 && length < INFINITY && opacity >= 0 && opacity <= 1;
}

rp_status rpi_splats_init(rpi_mesh *mesh, rpi_splats *splats, const rp_splats_desc *desc) {
    RPI_TRY(desc->reserved || desc->reserved_pointer ? RP_ERROR_OPTION : RP_OK);
    RPI_TRY(rpi_mesh_init(mesh,
                          RP_WITH(rp_mesh_desc, .topology = RP_POINTS, .vertex_count = desc->count,
                                  .stride = desc->position_stride, .positions = desc->positions)));
    mesh->kind = RPI_SPLATS;
    *splats = (rpi_splats){{(const char *)desc->deviations, (const char *)desc->rotations,
                            (const char *)desc->opacities},
                           {desc->deviation_stride, desc->rotation_stride, desc->opacity_stride}};
    for (int field = 0; field < RPI_SPLAT_FIELDS; field++) {
        RPI_TRY(splats->buffers[field] || !desc->count ? RP_OK : RP_ERROR_NULL);
        RPI_TRY(rpi_read_stride(splats->buffers[field], &splats->strides[field],
                                rpi_splat_field_size(field), sizeof(float)));
        RPI_TRY(desc->count > SIZE_MAX / splats->strides[field] ? RP_ERROR_LIMIT : RP_OK);
    }
    for (uint32_t i = 0; i < desc->count; i++) {
        if (!has_usable_shape(splats, i) && vec3_finite(rpi_mesh_point(mesh, i))) {
            return RP_ERROR_SHAPE;
        }
    }
    return RP_OK;
}

/* Its own axes, at unit length. */
RPI_INLINE rpi_affine splat_axes(const rpi_splats *splats, uint32_t splat) {
    const float *rotation = rpi_splat_values(splats, RPI_ROTATION, splat);
    double w = rotation[0], x = rotation[1], y = rotation[2], z = rotation[3];
    double s = 2 / (w * w + x * x + y * y + z * z);
    return (rpi_affine){{1 - s * (y * y + z * z), s * (x * y + w * z), s * (x * z - w * y)},
                        {s * (x * y - w * z), 1 - s * (x * x + z * z), s * (y * z + w * x)},
                        {s * (x * z + w * y), s * (y * z - w * x), 1 - s * (x * x + y * y)},
                        {0, 0, 0}};
}

static rp_vec3 product_by_axis(rp_vec3 a, rp_vec3 b) {
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

/* ---- Bounds ---- */

/* Rounded outward, and kept finite. A reach that is no number counts as none. */
RPI_INLINE rpi_aabb4 widened_box(rpi_aabb4 box, float4 reach) {
    const float rounding = 0x1p-21F; /* eight of a float's */
    const float4 most = float4_splat(FLT_MAX), least = float4_splat(-FLT_MAX);
    reach = float4_max(reach, float4_splat(0));
    float4 size = float4_add(float4_max(float4_abs(box.low), float4_abs(box.high)), reach);
    reach = float4_mul_add(size, float4_splat(rounding), reach);
    return (rpi_aabb4){float4_max(float4_sub(box.low, reach), least),
                       float4_min(float4_add(box.high, reach), most)};
}

void rpi_splat_bounds(const rpi_mesh *mesh, rpi_run splats, rpi_aabb *bounds) {
    for (uint32_t i = 0; i < splats.count; i++) {
        uint32_t splat = rpi_run_item(splats, i);
        const float *deviations = rpi_splat_values(mesh->splats, RPI_DEVIATIONS, splat);
        rpi_affine axes = splat_axes(mesh->splats, splat);
        rp_vec3 x = vec3_scale(axes.x, deviations[0]), y = vec3_scale(axes.y, deviations[1]),
                z = vec3_scale(axes.z, deviations[2]);
        rp_vec3 variances =
            vec3_add(vec3_add(product_by_axis(x, x), product_by_axis(y, y)), product_by_axis(z, z));
        rp_vec3 reach = vec3_scale(vec3(sqrt(variances.x), sqrt(variances.y), sqrt(variances.z)),
                                   RPI_SPLAT_REACH);
        float4 centre = float4_load3(rpi_mesh_position(mesh, splat));
        rpi_aabb4_store(&bounds[i],
                        rpi_is_finite4(centre)
                            ? widened_box((rpi_aabb4){centre, centre}, rpi_narrowed(reach))
                            : rpi_aabb4_empty());
    }
}

rpi_aabb rpi_widen_by_splats(const rpi_mesh *mesh, uint32_t first, uint32_t count,
                             rpi_aabb centres) {
    rpi_aabb4 all = rpi_aabb4_load(&centres);
    for (uint32_t i = first; i < first + count; i++) {
        float4 centre = float4_load3(rpi_mesh_position(mesh, i));
        double radius = rpi_splat_radius(mesh->splats, i);
        if (rpi_is_finite4(centre)) {
            all = rpi_aabb4_join(all, widened_box((rpi_aabb4){centre, centre},
                                                  rpi_narrowed(vec3(radius, radius, radius))));
        }
    }
    return rpi_aabb_from(all);
}

/* ---- Rays ---- */

/* The textbook formulas divide by the deviations. These are multiplied through by their product, so
 * that they hold for a flat splat too. */
bool rpi_splat_cross(const rpi_splats *splats, uint32_t splat, rp_vec3 offset, rp_vec3 direction,
                     rpi_splat_pass *pass) {
    rpi_affine axes = splat_axes(splats, splat);
    rp_vec3 size = vec3_from_floats(rpi_splat_values(splats, RPI_DEVIATIONS, splat));
    rp_vec3 areas = vec3(size.y * size.z, size.z * size.x, size.x * size.y);
    offset = rpi_affine_transposed(&axes, offset);
    direction = rpi_affine_transposed(&axes, direction);
    rp_vec3 normal = product_by_axis(product_by_axis(areas, areas), direction);
    rp_vec3 moment = product_by_axis(size, vec3_cross(offset, direction));
    double speed = vec3_dot(normal, direction), squared = vec3_dot(moment, moment) / speed;
    if (!(squared <= RPI_SPLAT_REACH * RPI_SPLAT_REACH)) {
        return false;
    }
    pass->t = vec3_dot(normal, offset) / speed;
    pass->alpha = *rpi_splat_values(splats, RPI_OPACITY, splat) * exp(-squared / 2);
    pass->normal = rpi_affine_direction(&axes, vec3_divide(normal, -vec3_largest(normal)));
    return pass->alpha > 0;
}
