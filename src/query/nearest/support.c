#include "query/nearest/support.h"

/* A meshlet's vertices in a distance frame, each less `base`. */
typedef struct framed_meshlet {
    rpi_meshlet meshlet;
    float4 vertices[RPI_WIDTH];
    rp_vec3 base;
    float error; /* of any coordinate, with room for what the tests below round */
} framed_meshlet;

RPI_INLINE float4 meshlet_vertex(const rpi_meshlet *meshlet, const rpi_mesh *mesh, uint32_t i) {
    size_t count = meshlet->vertex_count;
    return meshlet->triangles[-1] & RPI_MESHLET_PACKED
               ? float4_set3(meshlet->rows[i], meshlet->rows[count + i],
                             meshlet->rows[2 * count + i])
               : float4_load3(rpi_mesh_position(mesh, meshlet->vertices[i]));
}

RPI_INLINE void frame_meshlet(framed_meshlet *framed, const rpi_distance_frame *frame,
                              const rpi_mesh *mesh, uint32_t *record) {
    enum { WORDS_IN_LINE = 16 };
    rpi_prefetch(record + WORDS_IN_LINE);
    rpi_prefetch(record + (size_t)2 * WORDS_IN_LINE);
    framed->meshlet = rpi_meshlet_at(record);
    /* Those that are left will be fetched by their indices. */
    for (uint32_t i = 0; mesh->indices && i < framed->meshlet.count; i += 4) {
        rpi_prefetch((const char *)mesh->indices +
                     (size_t)3 * mesh->index_size * framed->meshlet.triangles[i]);
    }
    for (uint32_t i = 0; i < framed->meshlet.vertex_count; i++) {
        framed->vertices[i] = meshlet_vertex(&framed->meshlet, mesh, i);
    }
    float first[4];
    float4 origin = framed->vertices[0];
    float4_store(first, origin);
    double base[3], error = 0, extent = rpi_meshlet_extent(&framed->meshlet);
    for (int i = 0; i < 3; i++) {
        const rpi_rough_plane *axis = &frame->axes[i];
        base[i] = rpi_plane_at(axis->plane, vec3_from_floats(first));
        error += axis->error + RPI_BOX_SLACK * extent * vec3_magnitude(axis->plane.normal);
    }
    framed->base = vec3(base[0], base[1], base[2]);
    framed->error = (float)error;
    for (uint32_t i = 0; i < framed->meshlet.vertex_count; i++) {
        framed->vertices[i] = float4_sub(framed->vertices[i], origin);
    }
}

/* Four triangles from the one at `first`, as [corner][axis]. */
RPI_INLINE void gather_corners(const framed_meshlet *framed, const rpi_plane4 axes[3],
                               uint32_t first, float4 corners[3][3]) {
    const rpi_meshlet *meshlet = &framed->meshlet;
    RPI_UNROLL
    for (uint32_t corner = 0; corner < 3; corner++) {
        float4 rows[4];
        RPI_UNROLL
        for (uint32_t i = 0; i < 4; i++) {
            rows[i] = framed->vertices[rpi_meshlet_corner(
                meshlet, rpi_min(first + i, meshlet->count - 1), corner)];
        }
        float4_transpose(rows);
        RPI_UNROLL
        for (int i = 0; i < 3; i++) {
            const float4 *normal = axes[i].normal;
            corners[corner][i] =
                float4_mul_add(rows[0], normal[0],
                               float4_mul_add(rows[1], normal[1],
                                              float4_mul_add(rows[2], normal[2], axes[i].offset)));
        }
    }
}

RPI_INLINE void axes_with_offsets(rpi_plane4 axes[3], const rpi_distance_frame *frame,
                                  rp_vec3 offsets) {
    for (int i = 0; i < 3; i++) {
        axes[i] = rpi_plane4_at(&frame->axes[i], vec3(0, 0, 0));
        axes[i].offset = float4_splat((float)vec3_at(offsets, i));
    }
}

RPI_INLINE float4 dot_of_rows(const float4 a[3], const float4 b[3]) {
    return float4_mul_add(a[0], b[0], float4_mul_add(a[1], b[1], float4_mul(a[2], b[2])));
}

RPI_INLINE float4 least_along(const float4 direction[3], float4 corners[3][3]) {
    return float4_min(
        float4_min(dot_of_rows(direction, corners[0]), dot_of_rows(direction, corners[1])),
        dot_of_rows(direction, corners[2]));
}

RPI_INLINE float4 centroid_on(float4 corners[3][3], int axis) {
    return float4_mul(float4_add(float4_add(corners[0][axis], corners[1][axis]), corners[2][axis]),
                      float4_splat(1.0F / 3));
}

/* It keeps a length from underflowing, which would raise a rank. */
RPI_INLINE float4 length_of_rows(const float4 v[3]) {
    return float4_sqrt(float4_add(dot_of_rows(v, v), float4_splat(0x1p-100F)));
}

/* A NaN leaves a triangle its lowest rank. */
uint32_t rpi_rank_meshlet_by_distance(const rpi_distance_frame *frame, const rpi_mesh *mesh,
                                      uint32_t *record, float limit, float ranks[RPI_WIDTH]) {
    framed_meshlet framed;
    rpi_plane4 axes[3];
    frame_meshlet(&framed, frame, mesh, record);
    axes_with_offsets(axes, frame, framed.base);
    float4 error = float4_splat(framed.error + RPI_BOX_SLACK * (float)vec3_magnitude(framed.base));
    uint32_t within = 0;
    for (uint32_t first = 0; first < framed.meshlet.count; first += 4) {
        float4 corners[3][3];
        gather_corners(&framed, axes, first, corners);
        const float4 towards[3] = {centroid_on(corners, 0), centroid_on(corners, 1),
                                   centroid_on(corners, 2)};
        float4 share =
            float4_sub(float4_div(least_along(towards, corners), length_of_rows(towards)), error);
        float4 rank = float4_mul(float4_max(share, float4_splat(0)), float4_splat(frame->reach));
        float4_store(ranks + first, rank);
        within |= float4_at_most(rank, float4_splat(limit)) << first;
    }
    return within & rpi_low_bits(framed.meshlet.count);
}

/* The normal of the plane that the ball would touch at a point, given the point's place across the
 * path. It is kept from lying along the path. */
RPI_INLINE void face_ball(float4 towards[3], float4 radius) {
    const float least_slope = 0x1p-4F;
    float4 left =
        float4_sub(float4_mul(radius, radius),
                   float4_mul_add(towards[1], towards[1], float4_mul(towards[2], towards[2])));
    towards[0] = float4_max(float4_sqrt(float4_max(left, float4_splat(0))),
                            float4_mul(radius, float4_splat(least_slope)));
}

/* Where the centre is when the ball reaches the plane on which dot(towards, p) is `least`. */
RPI_INLINE float4 reach_plane(const float4 towards[3], float4 least, float4 radius) {
    return float4_div(float4_sub(least, float4_mul(radius, length_of_rows(towards))), towards[0]);
}

/* Most triangles near the best one are touched first at a corner, whose plane then bounds them
 * exactly. */
RPI_INLINE void face_nearest_corner(float4 towards[3], float4 corners[3][3]) {
    float4 a = dot_of_rows(towards, corners[0]), b = dot_of_rows(towards, corners[1]),
           c = dot_of_rows(towards, corners[2]);
    RPI_UNROLL
    for (int i = 1; i < 3; i++) {
        towards[i] =
            float4_if_at_most(float4_min(a, b), c,
                              float4_if_at_most(a, b, corners[0][i], corners[1][i]), corners[2][i]);
    }
}

uint32_t rpi_rank_meshlet_by_ball(const rpi_distance_frame *frame, const rpi_mesh *mesh,
                                  uint32_t *record, double radius, float limit,
                                  float ranks[RPI_WIDTH]) {
    framed_meshlet framed;
    rpi_plane4 axes[3];
    frame_meshlet(&framed, frame, mesh, record);
    rp_vec3 aside = {0, framed.base.y, framed.base.z};
    axes_with_offsets(axes, frame, aside);
    const float4 grown = float4_splat(rpi_distance_limit(radius / frame->reach + framed.error +
                                                         RPI_BOX_SLACK * vec3_magnitude(aside))),
                 base = float4_splat((float)(framed.base.x - RPI_BOX_SLACK * fabs(framed.base.x)));
    uint32_t within = 0;
    for (uint32_t first = 0; first < framed.meshlet.count; first += 4) {
        float4 corners[3][3];
        gather_corners(&framed, axes, first, corners);
        float4 towards[3] = {float4_splat(0), centroid_on(corners, 1), centroid_on(corners, 2)};
        uint32_t missed = float4_at_most(float4_mul(grown, length_of_rows(towards)),
                                         least_along(towards, corners));
        uint32_t left = ~missed & 15;
        float4 rank = float4_splat(-FLT_MAX);
        for (int round = 0; round < 2 && left; round++) {
            if (round) {
                face_nearest_corner(towards, corners);
            }
            face_ball(towards, grown);
            float4 along = reach_plane(towards, least_along(towards, corners), grown);
            rank =
                float4_max(float4_mul(float4_add(along, base), float4_splat(frame->reach)), rank);
            left &= float4_at_most(rank, float4_splat(limit));
        }
        float4_store(ranks + first, rank);
        within |= left << first;
    }
    return within & rpi_low_bits(framed.meshlet.count);
}

/* A box is turned in the ball's frame, and looks wider there than it is. Its own supporting plane
 * bounds it better, wherever it is small beside the ball. */
RPI_INLINE float4 reach_boxes(const rpi_boxes *boxes, uint32_t first, const rpi_plane4 axes[3],
                              const float4 centres[3], float4 radius) {
    float4 towards[3] = {radius, centres[1], centres[2]}, normal[3];
    float4 error = float4_add(float4_add(axes[0].error, axes[1].error), axes[2].error);
    face_ball(towards, radius);
    RPI_UNROLL
    for (int i = 0; i < 3; i++) {
        const float4 column[3] = {axes[0].normal[i], axes[1].normal[i], axes[2].normal[i]};
        float4 size = float4_add(float4_abs(float4_load(boxes->centre[i] + first)),
                                 float4_load(boxes->half[i] + first));
        float4 stretch = float4_add(float4_add(float4_abs(column[0]), float4_abs(column[1])),
                                    float4_abs(column[2]));
        error = float4_mul_add(float4_mul(size, stretch), float4_splat(2 * RPI_BOX_SLACK), error);
        normal[i] = dot_of_rows(towards, column);
    }
    float4 least = float4_sub(dot_of_rows(towards, centres),
                              rpi_boxes_spread(boxes, first, normal, float4_splat(0)));
    return reach_plane(towards, least, float4_add(radius, error));
}

void rpi_rank_by_ball(const rpi_distance_frame *frame, rpi_boxes *boxes, double radius,
                      double start, float limit) {
    const double least_share = 0x1p-40; /* so that its square does not vanish */
    const rpi_plane4 axes[3] = {rpi_plane4_at(&frame->axes[0], boxes->origin),
                                rpi_plane4_at(&frame->axes[1], boxes->origin),
                                rpi_plane4_at(&frame->axes[2], boxes->origin)};
    double first_share = start / frame->reach;
    const float4 zero = float4_splat(0), reach = float4_splat(frame->reach),
                 grown = float4_splat(rpi_distance_limit(radius / frame->reach + least_share)),
                 behind = float4_splat((float)clamp_double(
                     first_share - RPI_BOX_SLACK * fabs(first_share), -FLT_MAX, FLT_MAX));
    uint32_t within = 0;
    for (uint32_t first = 0; first < RPI_BOX_COUNT && boxes->wanted >> first; first += 4) {
        float4 centres[3], left = float4_mul(grown, grown);
        RPI_UNROLL
        for (int i = 1; i < 3; i++) {
            centres[i] = rpi_boxes_value(boxes, first, axes[i].normal, axes[i].offset);
            float4 aside = float4_max(
                float4_sub(float4_abs(centres[i]),
                           rpi_boxes_spread(boxes, first, axes[i].normal, axes[i].error)),
                zero);
            left = float4_sub(left, float4_mul(aside, aside));
        }
        uint32_t near = float4_at_most(zero, left) & boxes->wanted >> first;
        if (!near) {
            continue;
        }
        centres[0] = rpi_boxes_value(boxes, first, axes[0].normal, axes[0].offset);
        float4 half = float4_add(rpi_boxes_spread(boxes, first, axes[0].normal, axes[0].error),
                                 float4_sqrt(float4_max(left, zero)));
        float4 enters = float4_max(reach_boxes(boxes, first, axes, centres, grown),
                                   float4_sub(centres[0], half));
        float4 ranks = float4_max(float4_mul(enters, reach), float4_splat(-FLT_MAX));
        float4 leaves = float4_min(float4_add(centres[0], half), float4_splat(INFINITY));
        float4_store(boxes->ranks + first, ranks);
        within |=
            (near & float4_at_most(behind, leaves) & float4_at_most(ranks, float4_splat(limit)))
            << first;
    }
    boxes->wanted = within;
}
