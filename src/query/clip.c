/* Sutherland and Hodgman's clipping ("Reentrant Polygon Clipping", 1974), in a primitive's weights.
 */
#include "query/primitive.h"

/* New corners land inside the plane by more than their rounding, so that they count as uncut. */
static void cut_by_plane(rpi_clipped *part, rp_vec3 heights, rp_vec3 roundings) {
    rpi_clipped whole;
    whole.count = part->count;
    memcpy(whole.corners, part->corners, part->count * sizeof *part->corners);
    enum { ROOM = sizeof whole.corners / sizeof *whole.corners };
    part->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        rp_vec3 from = whole.corners[i], to = whole.corners[(i + 1) % whole.count];
        double start = vec3_dot(from, heights), end = vec3_dot(to, heights);
        if (start >= 0 && part->count < ROOM) {
            part->corners[part->count++] = from;
        }
        bool closes_segment = whole.count == 2 && i == 1;
        if (((start > 0 && end < 0) || (start < 0 && end > 0)) && !closes_segment &&
            part->count < ROOM) {
            double share = (start - vec3_dot(vec3_add(from, to), roundings)) / (start - end);
            part->corners[part->count++] =
                vec3_along(from, vec3_sub(to, from), clamp_double(share, 0, 1));
        }
    }
}

static double rounding_at(rp_plane plane, rp_vec3 point) {
    const double rounding = 0x1p-49; /* sixteen of them, in a height and in blending the corners */
    return rounding * rpi_plane_magnitude(plane, point);
}

static void clip_part(rpi_clipped *part, const rpi_primitive *primitive, const rpi_frustum *frustum,
                      bool loosely) {
    for (uint32_t i = 0; i < frustum->count && part->count; i++) {
        rp_vec3 heights = {rpi_plane_at(frustum->planes[i], primitive->corners[0]),
                           rpi_plane_at(frustum->planes[i], primitive->corners[1]),
                           rpi_plane_at(frustum->planes[i], primitive->corners[2])};
        if (!(heights.x >= 0 && heights.y >= 0 && heights.z >= 0)) {
            rp_vec3 roundings = {rounding_at(frustum->planes[i], primitive->corners[0]),
                                 rounding_at(frustum->planes[i], primitive->corners[1]),
                                 rounding_at(frustum->planes[i], primitive->corners[2])};
            double slack = loosely ? 2 * vec3_largest(roundings) : 0;
            cut_by_plane(part, vec3_add(heights, vec3(slack, slack, slack)),
                         loosely ? vec3(0, 0, 0) : roundings);
        }
    }
}

static rpi_clipped *whole_of(rpi_clipped *part, const rpi_primitive *primitive) {
    part->count = primitive->corner_count;
    for (int i = 0; i < 3; i++) {
        part->corners[i] = vec3_axis(i);
    }
    return part;
}

void rpi_clip_part(rpi_clipped *part, const rpi_primitive *primitive, const rpi_frustum *frustum) {
    clip_part(part, primitive, frustum, false);
}

void rpi_clip_primitive(rpi_clipped *part, const rpi_primitive *primitive,
                        const rpi_frustum *frustum) {
    clip_part(whole_of(part, primitive), primitive, frustum, false);
}

void rpi_clip_loosely(rpi_clipped *part, const rpi_primitive *primitive,
                      const rpi_frustum *frustum) {
    clip_part(whole_of(part, primitive), primitive, frustum, true);
}
