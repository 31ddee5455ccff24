#include "query/select/volume.h"

#include "common/sized.h"

/* Of the sizes involved: more than placing a corner and clipping by a plane can lose. */
#define VOLUME_ROUNDING 0x1p-46

/* ---- Reading one ---- */

/* Keeps the points whose products with a row lie between two numbers. */
static void add_slab(rpi_frustum *planes, rp_vec3 row, double one, double other) {
    planes->planes[planes->count++] = (rp_plane){row, -min_double(one, other)};
    planes->planes[planes->count++] = (rp_plane){vec3_scale(row, -1), max_double(one, other)};
}

static rp_status read_box(rpi_frustum *planes, const rpi_query *query, const rp_volume *given) {
    rpi_inverse inverse;
    RPI_TRY(vec3_finite(given->box.min) && vec3_finite(given->box.max) ? RP_OK : RP_ERROR_POINT);
    RPI_TRY(affine_check(given->transform.m));
    rpi_affine transform = rpi_affine_from(given->transform.m);
    RPI_TRY(rpi_affine_invert(&transform, &inverse) ? RP_OK : RP_ERROR_SINGULAR);
    rpi_clip_frustum(planes, query, transform.origin);
    for (int i = 0; i < 3; i++) {
        add_slab(planes, inverse.rows[i], vec3_at(given->box.min, i), vec3_at(given->box.max, i));
    }
    return RP_OK;
}

/* Its planes make a box that is a little too large. */
static rp_status read_round(rpi_volume *volume, rpi_frustum *planes, const rpi_query *query,
                            const rp_vec3 ends[2], double radius) {
    rp_vec3 axes[3];
    *volume = (rpi_volume){planes, radius, vec3_sub(ends[1], ends[0])};
    RPI_TRY(vec3_finite(volume->end) ? RP_OK : RP_ERROR_POINT);
    RPI_TRY(radius >= 0 && radius < INFINITY ? RP_OK : RP_ERROR_RADIUS);
    rpi_clip_frustum(planes, query, ends[0]);
    rpi_axes_along(volume->end, axes);
    double length = vec3_length(volume->end), reach = radius + VOLUME_ROUNDING * (radius + length);
    for (int i = 0; i < 3; i++) {
        add_slab(planes, axes[i], -reach, i ? reach : length + reach);
    }
    return RP_OK;
}

static rp_status read_planes(rpi_frustum *planes, const rpi_query *query, const rp_volume *given) {
    rpi_clip_frustum(planes, query, vec3(0, 0, 0));
    RPI_TRY(given->planes || !given->plane_count ? RP_OK : RP_ERROR_NULL);
    RPI_TRY(given->plane_count <= RPI_MOST_PLANES - planes->count ? RP_OK : RP_ERROR_LIMIT);
    for (size_t i = 0; i < given->plane_count; i++) {
        RPI_TRY(rpi_check_plane(planes->planes[planes->count++] = given->planes[i]));
    }
    return RP_OK;
}

rp_status rpi_volume_init(rpi_volume *volume, rpi_frustum *planes, const rpi_query *query,
                          const rp_volume *given) {
    rp_volume read;
    RPI_TRY(SIZED_NEED(rp_volume, &read, given));
    *volume = (rpi_volume){planes, .radius = -1};
    for (int i = 0; i < 16 && read.kind != RP_VOLUME_BOX; i++) {
        RPI_TRY(read.transform.m[i] == 0 ? RP_OK : RP_ERROR_OPTION);
    }
    switch ((rp_volume_kind)read.kind) {
    case RP_VOLUME_BOX:
        return read_box(planes, query, &read);
    case RP_VOLUME_SPHERE:
        return read_round(volume, planes, query, (const rp_vec3[]){read.centre, read.centre},
                          read.radius);
    case RP_VOLUME_CAPSULE:
        return read_round(volume, planes, query, read.ends, read.radius);
    case RP_VOLUME_PLANES:
        return read_planes(planes, query, &read);
    }
    return RP_ERROR_OPTION;
}

/* ---- Boxes ---- */

void rpi_volume_enter(rpi_distance_frame *frame, const rpi_volume *volume,
                      const rpi_affine *transform, rp_box bounds) {
    if (volume->radius >= 0) {
        rpi_distance_frame_along(frame, volume->end, transform, bounds);
    }
}

uint32_t rpi_volume_cull(const rpi_distance_frame *frame, const rpi_volume *volume,
                         rpi_boxes *boxes) {
    uint32_t held = volume->radius < 0 ? UINT32_MAX
                                       : rpi_cull_by_capsule(frame, boxes, vec3_length(volume->end),
                                                             volume->radius);
    return held & boxes->wanted & boxes->uncut;
}

/* ---- Primitives ---- */

static bool is_within_radius(const rpi_volume *volume, rp_vec3 point) {
    rp_vec3 start = vec3_scale(point, -1);
    return volume->radius < 0 ||
           vec3_length(vec3_along(start, volume->end,
                                  rpi_closest_on_segment(start, vec3_add(start, volume->end)))) <=
               volume->radius;
}

bool rpi_volume_holds(const rpi_volume *volume, rp_vec3 from_origin) {
    return rpi_frustum_holds(volume->planes, from_origin) && is_within_radius(volume, from_origin);
}

bool rpi_volume_encloses(const rpi_volume *volume, const rpi_primitive *primitive) {
    for (uint32_t i = 0; i < primitive->corner_count; i++) {
        if (!rpi_volume_holds(volume, primitive->corners[i])) {
            return false;
        }
    }
    return true;
}

/* A triangle of the fan of a primitive's part within the planes. */
static bool fan_has_point(const rpi_volume *volume, const rpi_primitive *primitive,
                          const rp_vec3 fan[3], const rpi_sampling *sampling) {
    enum { FEW_STEPS = 4, FINE_STEPS = 64 };
    rp_vec3 corners[3], shares = {1.0 / 3, 1.0 / 3, 1.0 / 3}, along;
    double size = vec3_largest(volume->end) + volume->radius;
    for (int i = 0; i < 3; i++) {
        corners[i] = rpi_primitive_point(primitive, fan[i]);
    }
    if (volume->radius >= 0 &&
        !(rpi_closest_between(corners, (const rp_vec3[]){{0, 0, 0}, volume->end, volume->end},
                              &shares, &along) <=
          volume->radius + VOLUME_ROUNDING * (size + rpi_primitive_reach(primitive)))) {
        return false;
    }
    if (!sampling || sampling->test(sampling->context, primitive, rpi_blend(fan, shares))) {
        return true;
    }
    double steps = sampling->finely ? FINE_STEPS : FEW_STEPS;
    for (int i = 0; i <= steps; i++) {
        for (int j = 0; i + j <= steps && (j == 0 || primitive->corner_count == 3); j++) {
            shares = vec3_divide(vec3(steps - i - j, i, j), steps);
            if (is_within_radius(volume, rpi_blend(corners, shares)) &&
                sampling->test(sampling->context, primitive, rpi_blend(fan, shares))) {
                return true;
            }
        }
    }
    return false;
}

bool rpi_volume_has_point(const rpi_volume *volume, const rpi_primitive *primitive,
                          const rpi_sampling *sampling) {
    if (!sampling && rpi_volume_holds(volume, primitive->corners[0])) {
        return true;
    }
    rpi_clipped part;
    rpi_clip_loosely(&part, primitive, volume->planes);
    rp_vec3 fan[3];
    for (uint32_t i = 0; rpi_fan_of(&part, i, fan); i++) {
        if (fan_has_point(volume, primitive, fan, sampling)) {
            return true;
        }
    }
    return false;
}
