/* The surface that is nearest to the cursor on screen, where no corners give its silhouette: a
 * curved or custom shape, or a face with holes. Rays feel for it: first for any pixel that it
 * covers, then along its silhouette. */
#include "query/snap/snapper.h"

enum { SPOKES = 16, RINGS = 4, HALVINGS = 24, TURNS = 48, AXIS_STEPS = 96, MOST_GAP_RINGS = 16 };

/* Window units between the rays that feel for faces past gaps, where the radius allows. */
#define GAP_SPACING 0.7

/* Radians. A finer turn along the silhouette would gain under a millionth of the distance. */
#define FINEST_TURN 0x1p-12

typedef struct feeler {
    rpi_snapper *snapper;
    uint32_t slot;        /* RPI_NONE for the whole scene */
    double angle, pixels; /* from the cursor, of the nearest covered point so far */
    bool any;
    rpi_ray_search search;
} feeler;

bool rpi_snap_find_face(const rpi_snapper *snapper, rpi_ray_search *search) {
    const rpi_query *query = &snapper->viewpoint.query;
    return rpi_find_nearest(search, query) && !rpi_found_blocks(query, &search->best) &&
           rpi_tier_of(query, rpi_object_at(query->scene, search->best.slot)) ==
               snapper->visitor.tier;
}

static bool feel(feeler *rays, double angle, double pixels) {
    const rpi_snapper *snapper = rays->snapper;
    if (pixels > rays->pixels) {
        return false;
    }
    rpi_ray_search search;
    rpi_view_pick_ray(
        &snapper->viewpoint.view,
        (rp_vec2){snapper->cursor.x + pixels * cos(angle), snapper->cursor.y + pixels * sin(angle)},
        &search.ray);
    if (rays->slot == RPI_NONE
            ? !rpi_snap_find_face(snapper, &search)
            : !rpi_find_on_object(&search, &snapper->viewpoint.query, rays->slot)) {
        return false;
    }
    *rays = (feeler){rays->snapper, rays->slot, angle, pixels, true, search};
    return true;
}

static void close_in(feeler *rays) {
    double uncovered = 0;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (uncovered + rays->pixels) / 2;
        uncovered = feel(rays, rays->angle, middle) ? uncovered : middle;
    }
}

static rp_vec3 offset_of(const feeler *rays, rp_vec3 local) {
    return rpi_cursor_offset(rays->snapper,
                             rpi_affine_point(&rays->snapper->visitor.instance.transform, local));
}

static double pixels_of(const feeler *rays, rp_vec3 local) {
    return min_double(vec3_length(offset_of(rays, local)), INFINITY);
}

/* A shape thinner than the spokes' spacing is found by the point of its long axis that is nearest
 * on screen. */
static void feel_for_axis(feeler *rays) {
    const double short_of_tip = 1 - 1.0 / 4096;
    rp_vec3 centre = rpi_box_centre(rays->snapper->visitor.bounds),
            half = rpi_box_half(rays->snapper->visitor.bounds);
    for (int axis = 0; axis < 3; axis++) {
        rp_vec3 reach = vec3_scale(vec3_axis(axis), vec3_at(half, axis) * short_of_tip);
        double low = -1, high = 1;
        for (int i = 0; i < AXIS_STEPS; i++) {
            double first = (2 * low + high) / 3, second = (low + 2 * high) / 3;
            if (pixels_of(rays, vec3_along(centre, reach, first)) <
                pixels_of(rays, vec3_along(centre, reach, second))) {
                high = second;
            } else {
                low = first;
            }
        }
        rp_vec3 offset = offset_of(rays, vec3_along(centre, reach, low));
        if (vec3_finite(offset)) {
            feel(rays, atan2(offset.y, offset.x), vec3_length(offset));
        }
    }
}

static void feel_ring(feeler *rays, int spokes, double pixels) {
    for (int spoke = 0; spoke < spokes; spoke++) {
        feel(rays, 2 * RP_PI * spoke / spokes, pixels);
    }
}

static void follow_silhouette(feeler *rays, rp_hit *hit) {
    close_in(rays);
    double turn = RP_PI / SPOKES;
    for (int i = 0; i < TURNS && turn > FINEST_TURN; i++) {
        double nearer = rays->pixels * (1 - RPI_PIXEL_GRID);
        if (feel(rays, rays->angle + turn, nearer) || feel(rays, rays->angle - turn, nearer)) {
            close_in(rays);
        } else {
            turn /= 2;
        }
    }
    rpi_describe_found(hit, &rays->search, &rays->search.best);
    hit->pixels = rays->pixels;
}

void rpi_snap_to_silhouette(rpi_visitor *visitor) {
    /* Of its distance: a grazing hit keeps half the digits of a double. */
    const double grazing = 0x1p-30;
    rpi_snapper *snapper = (rpi_snapper *)visitor;
    feeler rays = {.snapper = snapper, .slot = visitor->instance.slot, .pixels = INFINITY};
    feel_for_axis(&rays);
    for (int ring = 1; ring <= RINGS; ring++) {
        feel_ring(&rays, SPOKES, snapper->options.radius * ring / RINGS);
    }
    if (rays.any) {
        rp_hit hit;
        follow_silhouette(&rays, &hit);
        rp_vec3 from_eye = vec3_sub(hit.position, snapper->viewpoint.view.eye);
        rpi_snap_offer(snapper, &hit, (rpi_sample){from_eye, grazing * vec3_largest(from_eye)});
    }
}

void rpi_snap_past_gaps(rpi_snapper *snapper) {
    /* Short of the best, which is exact where it is on a side. */
    double reach = snapper->best.pixels - (snapper->best.kind ? GAP_SPACING / 2 : 0);
    int rings = (int)clamp_double(ceil(reach / GAP_SPACING), 0, MOST_GAP_RINGS);
    feeler rays = {.snapper = snapper, .slot = RPI_NONE, .pixels = INFINITY};
    for (int ring = 1; ring <= rings && !rays.any; ring++) {
        feel_ring(&rays, 6 * ring, reach * ring / rings);
    }
    if (rays.any) {
        follow_silhouette(&rays, &snapper->best);
    }
}
