/* The point of a scene that is nearest to a point in space. */
#include "query/snap/nearest.h"

#include "base/ray.h"
#include "common/sized.h"
#include "geometry/closest.h"
#include "query/snap/pieces.h"
#include <raypick/snap.h>

typedef struct nearest_sweep {
    rpi_sweep sweep;
    rpi_nearest *query;
    rpi_placed placed; /* in the scene's tree, only its transform */
} nearest_sweep;

static void follow_nearest(nearest_sweep *walk) {
    double distance = walk->query->best.distance;
    walk->sweep.limit = distance < 0x1p120 ? (float)(distance * (1 + 0x1p-20)) + FLT_MIN : INFINITY;
}

static float rank_in_space(rpi_sweep *sweep, const rpi_branch *branch) {
    const rpi_affine *transform = &((const nearest_sweep *)sweep)->placed.transform;
    rp_vec3 middle = vec3_scale(vec3_add(branch->box.min, branch->box.max), 0.5);
    rp_vec3 half = vec3_along(vec3_sub(branch->box.max, middle), vec3_abs(middle), 0x1p-48);
    rp_vec3 gap =
        vec3_sub(vec3_abs(rpi_affine_point(transform, middle)), rpi_affine_reach(transform, half));
    return (float)min_double(vec3_length(vec3_max(gap, vec3(0, 0, 0))), FLT_MAX);
}

static bool is_nearer(const rp_hit *hit, const rp_hit *best) {
    if (hit->distance != best->distance || !best->kind) {
        return hit->distance <= best->distance;
    }
    return hit->object != best->object ? hit->object < best->object
                                       : hit->primitive < best->primitive;
}

/* The weights, within the piece, of the nearest point of one of its parts. */
static double closest_on_part(const rpi_piece *piece, const rpi_part *part, double weights[3]) {
    double least = INFINITY;
    for (uint32_t i = 1; i == 1 || i + 1 < part->count; i++) {
        rp_vec3 fan[3] = {part->corners[0], part->corners[rpi_min(i, part->count - 1)],
                          part->corners[rpi_min(i + 1, part->count - 1)]};
        rp_vec3 corners[3] = {rpi_piece_point(piece, fan[0]), rpi_piece_point(piece, fan[1]),
                              rpi_piece_point(piece, fan[2])};
        double shares[3], distance = vec3_length(rpi_closest_on_triangle(corners, shares));
        for (int j = 0; j < 3 && distance < least; j++) {
            weights[j] = vec3_at(rpi_blend(fan, shares), j);
        }
        least = min_double(distance, least);
    }
    return least;
}

static void try_nearest_piece(rpi_nearest *query, const rpi_placed *placed,
                              const rpi_piece *piece) {
    double weights[3];
    if (!(vec3_length(rpi_closest_on_triangle(piece->corners, weights)) <=
          query->best.distance * (1 + 0x1p-40))) {
        return;
    }
    rpi_part part = rpi_whole_piece(placed);
    if (part.count == 3 && vec3_largest(rpi_piece_normal(placed, piece)) == 0) {
        return;
    }
    rpi_cut_part(&part, piece, query->clip.planes, query->clip.count);
    double distance = part.count ? closest_on_part(piece, &part, weights) : INFINITY;
    if (distance < INFINITY) {
        rp_hit hit;
        rpi_describe_piece(&hit, query->context.scene, placed, piece, weights, piece->corners[0]);
        hit.t = hit.distance = distance;
        if (is_nearer(&hit, &query->best) && rpi_filter_keeps(&query->context, placed, &hit)) {
            query->best = hit;
        }
    }
}

static void visit_nearest_leaf(rpi_sweep *sweep, rpi_run leaf) {
    nearest_sweep *walk = (nearest_sweep *)sweep;
    uint32_t primitives[RPI_BATCH], count;
    while ((count = rpi_mesh_take(walk->placed.mesh, &leaf, primitives))) {
        rpi_piece piece;
        while (count--) {
            if (rpi_fetch_piece(&walk->placed, primitives[count], &piece)) {
                try_nearest_piece(walk->query, &walk->placed, &piece);
            }
        }
    }
    follow_nearest(walk);
}

static void try_nearest_shape(rpi_nearest *query, const rpi_placed *placed) {
    rpi_piece pieces[RPI_BOX_PIECES];
    rp_hit hit;
    uint32_t count = rpi_flat_shape_pieces(placed, pieces);
    if (!count && rpi_nearest_on_curved(query, placed, &hit) && is_nearer(&hit, &query->best)) {
        query->best = hit;
    }
    while (count--) {
        try_nearest_piece(query, placed, &pieces[count]);
    }
}

static void visit_nearest_object(rpi_sweep *sweep, rpi_run leaf) {
    rpi_nearest *query = ((nearest_sweep *)sweep)->query;
    const rp_scene *scene = query->context.scene;
    const rpi_object *object = &scene->objects[leaf.first];
    if (!rpi_takes_part(&query->context, leaf.first) || rpi_blocks(&query->context, object) ||
        rpi_tier_of(&query->context, object) != query->tier ||
        !rpi_affine_axes_left(&object->placement)) {
        return;
    }
    nearest_sweep within = {.sweep = {.rank = rank_in_space, .visit = visit_nearest_leaf},
                            .query = query,
                            .placed = rpi_place(scene, leaf.first, query->clip.eye)};
    follow_nearest(&within);
    if (within.placed.mesh) {
        rpi_sweep_mesh(scene, object, &query->clip, &within.sweep);
    } else {
        try_nearest_shape(query, &within.placed);
    }
    follow_nearest((nearest_sweep *)sweep);
}

rp_status rp_nearest(const rp_scene *scene, rp_vec3 point, double max_distance,
                     const rp_filter *filter, rp_hit *hit) {
    rpi_nearest query = {.clip.eye = point, .best.distance = max_distance};
    RPI_TRY(rpi_context_init(&query.context, scene, filter));
    RPI_TRY(vec3_finite(point) ? SIZED_CHECK(rp_hit, hit) : RP_ERROR_POINT);
    if (!(max_distance >= 0)) {
        return RP_ERROR_RADIUS;
    }
    for (; query.clip.count < query.context.filter.clip_count; query.clip.count++) {
        rp_plane plane = query.context.filter.clip[query.clip.count];
        query.clip.planes[query.clip.count] = (rp_plane){plane.normal, rpi_plane_at(plane, point)};
    }
    nearest_sweep among = {.sweep = {.rank = rank_in_space, .visit = visit_nearest_object},
                           .query = &query,
                           .placed.transform = rpi_affine_identity()};
    among.placed.transform.origin = vec3_sub(scene->origin, point);
    for (query.tier = rpi_first_tier(&query.context);
         query.tier <= RPI_ORDINARY && !query.best.kind; query.tier++) {
        follow_nearest(&among);
        rpi_sweep_scene(scene, &query.clip, &among.sweep);
    }
    if (query.best.kind) {
        SIZED_WRITE(hit, &query.best);
    } else {
        rpi_write_miss(hit);
    }
    return RP_OK;
}
