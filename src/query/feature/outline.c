/* The outline of a cap: where its plane crosses the triangles of a solid. */
#include "geometry/closure.h"
#include "kernel/traverse_box.h"
#include "query/feature/feature.h"

bool rpi_has_outlines(const rpi_query *query, const rpi_instance *instance) {
    return query->filter.flags & RP_CAP && query->filter.clip_count && !instance->flat &&
           rpi_is_solid(instance->geometry);
}

rp_plane rpi_local_clip_plane(const rpi_creases *creases, uint32_t clip, double *slack) {
    /* 128 roundings of a double: more than taking the plane into object space and applying it. */
    const double rounding = 0x1p-46;
    rp_plane plane = creases->query->filter.clip[clip];
    *slack = rounding * rpi_plane_magnitude(plane, creases->reach);
    return rpi_plane_within(plane, &creases->instance->placement);
}

static rp_vec3 heights_over(const rpi_creases *creases, uint32_t clip, const rp_vec3 corners[3],
                            double *slack) {
    rp_plane plane = rpi_local_clip_plane(creases, clip, slack);
    return vec3(rpi_plane_at(plane, corners[0]), rpi_plane_at(plane, corners[1]),
                rpi_plane_at(plane, corners[2]));
}

/* From what is kept towards what is not, so that the triangles on both sides of an edge agree. */
static rp_vec3 weights_at_cut(rp_vec3 kept, rp_vec3 lost, rp_vec3 heights, double slack) {
    double start = vec3_dot(kept, heights);
    return rpi_point_along(kept, lost,
                           clamp_double((start - slack) / (start - vec3_dot(lost, heights)), 0, 1));
}

bool rpi_outline_piece(const rpi_creases *creases, const rp_vec3 corners[3], rpi_piece *piece) {
    double slack;
    rp_vec3 heights = heights_over(creases, creases->cap, corners, &slack),
            *weights = piece->weights;
    int count = 0;
    for (int kept = 0; kept < 3; kept++) {
        for (int lost = 0; lost < 3 && vec3_at(heights, kept) >= -slack; lost++) {
            if (vec3_at(heights, lost) < -slack) {
                weights[count++] = weights_at_cut(vec3_axis(kept), vec3_axis(lost), heights, slack);
            }
        }
    }
    for (uint32_t clip = 0; count && clip < creases->query->filter.clip_count; clip++) {
        heights = heights_over(creases, clip, corners, &slack);
        bool lost[2] = {vec3_dot(weights[0], heights) < -slack,
                        vec3_dot(weights[1], heights) < -slack};
        if (lost[0] && lost[1]) {
            count = 0;
        } else if (lost[0] || lost[1]) {
            weights[lost[1]] = weights_at_cut(weights[lost[0]], weights[lost[1]], heights, slack);
        }
    }
    for (int i = 0; i < count; i++) {
        piece->ends[i] = rpi_blend(corners, weights[i]);
    }
    piece->tolerance = max_double(rpi_tolerance_between(corners[0], corners[1]),
                                  rpi_tolerance_between(corners[1], corners[2]));
    return count > 0;
}

typedef struct outline_search {
    const rpi_creases *creases;
    void (*take)(void *context, const rpi_piece *piece);
    void *context;
} outline_search;

static void cut_outline_triangle(const outline_search *search, const rp_vec3 corners[3]) {
    rpi_piece piece;
    if (rpi_outline_piece(search->creases, corners, &piece)) {
        search->take(search->context, &piece);
    }
}

static bool cut_outline_facet(void *context, const rpi_facet *facet) {
    cut_outline_triangle(context, facet->corners);
    return true;
}

static bool cut_outline_leaf(void *context, rpi_run items) {
    const rpi_mesh *mesh = ((const outline_search *)context)->creases->instance->mesh;
    for (uint32_t room[RPI_MOST_IN_LEAF]; items.count;) {
        rpi_run run = rpi_mesh_take(mesh, &items, room);
        for (uint32_t i = 0; i < run.count; i++) {
            rp_vec3 corners[3];
            if (rpi_triangle_corners(mesh, rpi_run_item(run, i), corners)) {
                cut_outline_triangle(context, corners);
            }
        }
    }
    return true;
}

void rpi_each_outline_piece_near(const rpi_creases *creases, rp_vec3 point,
                                 void take(void *context, const rpi_piece *piece), void *context) {
    const rpi_instance *instance = creases->instance;
    outline_search search = {creases, take, context};
    rp_vec3 pad = {creases->margin, creases->margin, creases->margin};
    if (instance->mesh) {
        rpi_traverse_box(creases->around.bvh, creases->around.bvh->root, vec3_sub(point, pad),
                         vec3_add(point, pad), cut_outline_leaf, &search);
    } else {
        rpi_patch patches[RPI_MOST_PATCHES];
        rpi_first_patches(instance->geometry, patches);
        rpi_each_facet(instance->geometry, patches, &instance->transform, cut_outline_facet,
                       &search);
    }
}
