/* Walks the scene around the cursor, nearest on screen first, once for each priority. */
#include "common/sized.h"
#include "query/pick.h"
#include "query/snap/pieces.h"
#include "query/snap/sieve.h"
#include "query/snap/snapper.h"

enum {
    POINT_FLAGS = RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS,
    SNAP_FLAGS = POINT_FLAGS | RP_SNAP_EDGES | RP_SNAP_CREASES_ONLY
};

/* Points and lines are sought in ever wider circles, so that a large radius costs nothing where
 * something is near. */
#define FIRST_CIRCLE 3.0
#define CIRCLE_GROWTH 4.0

typedef struct snap_sweep {
    rpi_sweep sweep;
    rpi_snapper *snapper;
    rpi_placed placed;
    rpi_gauge gauge; /* these two are in the space of the boxes */
    rp_plane depth;
    double rim;
} snap_sweep;

/* Below 0, and rising with the depth. */
static float rank_of_depth(double depth) {
    depth = clamp_double(depth, -0x1p100, 0x1p100);
    return (float)(depth < 0 ? depth - 1 : -1 / (1 + depth));
}

static void follow_best(snap_sweep *walk) {
    const rpi_snapper *snapper = walk->snapper;
    const rp_hit *best = &snapper->best;
    walk->sweep.limit = (float)min_double(best->pixels * (1 + 0x1p-20), 0x1p100);
    if (best->kind && rpi_on_pixel_grid(best->pixels) == 0) { /* only a nearer one can win */
        double slack = 0x1p-30 * vec3_largest(snapper->best_spot.from_eye) +
                       0x1p-40 * vec3_largest(snapper->sight.view.eye);
        walk->sweep.limit = rank_of_depth(best->distance + slack);
    }
}

static bool is_box_in_shadow(const snap_sweep *walk, const rp_box *box, rp_vec3 centre,
                             rp_vec3 half) {
    const rpi_affine *transform = &walk->placed.transform;
    const rp_vec3 axes[3] = {vec3_scale(transform->x, half.x), vec3_scale(transform->y, half.y),
                             vec3_scale(transform->z, half.z)};
    double rounding = rpi_rounding_in_box(transform, *box);
    return rpi_shadows_hold(&walk->snapper->shadows, rpi_affine_point(transform, centre), axes, 3,
                            rounding);
}

/* The fewest pixels that the box can be from the cursor. Those under it rank below 0, by depth,
 * so that a visible candidate is found before the hidden ones are tried. */
static float rank_on_screen(rpi_sweep *sweep, const rpi_branch *branch) {
    const snap_sweep *walk = (const snap_sweep *)sweep;
    rp_vec3 centre = vec3_scale(vec3_add(branch->box.min, branch->box.max), 0.5);
    rp_vec3 half = vec3_sub(branch->box.max, centre);
    if (walk->snapper->shadows.shadow_count && walk->placed.mesh &&
        is_box_in_shadow(walk, &branch->box, centre, half)) {
        return NAN;
    }
    double pixels = rpi_gauge_box(&walk->gauge, centre, half) - walk->rim;
    if (pixels > 0 && pixels < FLT_MAX) {
        return (float)pixels;
    }
    return rank_of_depth(rpi_plane_at(walk->depth, centre) - rpi_plane_spread(walk->depth, half));
}

/* Wider than `pixels`, so that a side which this square makes is never a candidate. */
static void square_around_cursor(const rpi_snapper *snapper, double pixels, rpi_volume *volume) {
    rp_vec2 cursor = snapper->cursor;
    double reach = pixels + 0x1p-4;
    rpi_sight_volume(&snapper->sight, (rp_vec2){cursor.x - reach, cursor.y - reach},
                     (rp_vec2){cursor.x + reach, cursor.y + reach}, volume);
}

static void begin_sweep(snap_sweep *walk, rpi_snapper *snapper, const rpi_affine *transform,
                        double rim, void (*visit)(rpi_sweep *, rpi_run)) {
    walk->snapper = snapper;
    walk->gauge = rpi_gauge_within(&snapper->gauge, transform);
    walk->depth =
        rpi_plane_within((rp_plane){rpi_depth_axis(&snapper->sight, &snapper->ray), 0}, transform);
    walk->rim = rim;
    walk->sweep.rank = rank_on_screen;
    walk->sweep.visit = visit;
    follow_best(walk);
}

static void visit_primitives(rpi_sweep *sweep, rpi_run leaf) {
    snap_sweep *walk = (snap_sweep *)sweep;
    rpi_snapper *snapper = walk->snapper;
    const rpi_mesh *mesh = walk->placed.mesh;
    bool corners_only =
        snapper->pass == RPI_SNAP_POINTS && !(snapper->options.flags & RP_SNAP_MIDPOINTS);
    uint32_t primitives[RPI_BATCH];
    while (leaf.count) {
        uint32_t count = rpi_mesh_take(mesh, &leaf, primitives);
        uint32_t kept = rpi_sieve(mesh, &walk->gauge, snapper->best.pixels + walk->rim,
                                  corners_only, primitives, count);
        for (; kept; kept &= kept - 1) {
            rpi_piece piece;
            if (rpi_fetch_piece(&walk->placed, primitives[rpi_lowest_bit(kept)], &piece)) {
                rpi_snap_to_piece(snapper, &walk->placed, &piece);
            }
        }
    }
    follow_best(walk);
}

static bool pass_wants(const rpi_snapper *snapper, const rpi_mesh *mesh) {
    uint32_t corner_count = mesh ? mesh->corner_count : 3, flags = snapper->options.flags;
    switch (snapper->pass) {
    case RPI_SNAP_POINTS:
        return corner_count == 1 || (corner_count == 3 && flags & POINT_FLAGS);
    case RPI_SNAP_LINES:
        return corner_count == 2 || (corner_count == 3 && flags & RP_SNAP_EDGES);
    default:
        return corner_count == 3;
    }
}

static void snap_to_shape(rpi_snapper *snapper, const rpi_placed *placed) {
    rpi_piece pieces[RPI_BOX_PIECES];
    uint32_t count = rpi_flat_shape_pieces(placed, pieces);
    for (uint32_t i = 0; i < count; i++) {
        rpi_snap_to_piece(snapper, placed, &pieces[i]);
    }
    if (!count && snapper->pass == RPI_SNAP_FACES) {
        rpi_snap_to_outline(snapper, placed);
    }
}

static void visit_snap_object(rpi_sweep *sweep, rpi_run leaf) {
    rpi_snapper *snapper = ((snap_sweep *)sweep)->snapper;
    const rpi_context *context = &snapper->sight.context;
    const rpi_object *object = &context->scene->objects[leaf.first];
    if (!pass_wants(snapper, rpi_mesh_of(object)) || !rpi_takes_part(context, leaf.first) ||
        rpi_blocks(context, object) || rpi_tier_of(context, object) != snapper->tier ||
        rpi_affine_axes_left(&object->placement) == 0) {
        return;
    }
    const rpi_mesh *mesh = rpi_mesh_of(object);
    snapper->has_gaps |= context->filter.accept || context->filter.blocking_layers ||
                         (mesh && rpi_has_cutouts(context, mesh));
    snap_sweep within;
    within.placed = rpi_place(context->scene, leaf.first, snapper->sight.view.eye);
    if (within.placed.mesh) {
        begin_sweep(&within, snapper, &within.placed.transform, rpi_rim_of(&within.placed),
                    visit_primitives);
        rpi_volume volume;
        square_around_cursor(snapper, snapper->best.pixels + within.rim, &volume);
        rpi_sweep_mesh(context->scene, object, &volume, &within.sweep);
    } else {
        snap_to_shape(snapper, &within.placed);
    }
    follow_best((snap_sweep *)sweep);
}

static bool sweep_circle(rpi_snapper *snapper, rpi_snap_pass pass, double radius) {
    const rp_scene *scene = snapper->sight.context.scene;
    rpi_affine to_eye = rpi_affine_identity();
    to_eye.origin = vec3_sub(scene->origin, snapper->sight.view.eye);
    snapper->pass = pass;
    snapper->best.pixels = radius;
    snap_sweep among;
    among.placed.mesh = NULL;
    begin_sweep(&among, snapper, &to_eye, scene->largest_pixel_size / 2, visit_snap_object);
    rpi_volume volume;
    square_around_cursor(snapper, radius + among.rim, &volume);
    rpi_sweep_scene(scene, &volume, &among.sweep);
    return snapper->best.kind != RP_HIT_NONE;
}

static bool sweep_outward(rpi_snapper *snapper, rpi_snap_pass pass) {
    double radius = FIRST_CIRCLE;
    while (2 * radius < snapper->options.radius) {
        if (sweep_circle(snapper, pass, radius)) {
            return true;
        }
        radius *= CIRCLE_GROWTH;
    }
    return sweep_circle(snapper, pass, snapper->options.radius);
}

bool rpi_snap_find_face(const rpi_snapper *snapper, const rp_ray *ray, rpi_found *found) {
    const rpi_context *context = &snapper->sight.context;
    return rpi_find_nearest(context, ray, found) && !rpi_found_blocks(context, found) &&
           rpi_tier_of(context, &context->scene->objects[found->slot]) == snapper->tier;
}

static bool take_face_under_cursor(rpi_snapper *snapper) {
    rpi_found found;
    if (!rpi_snap_find_face(snapper, &snapper->ray, &found)) {
        return false;
    }
    rpi_describe_found(&snapper->best, snapper->sight.context.scene, &snapper->ray, &found);
    return true;
}

static bool take_face_near_cursor(rpi_snapper *snapper) {
    snapper->has_gaps = false;
    sweep_circle(snapper, RPI_SNAP_FACES, snapper->options.radius);
    if (snapper->has_gaps) {
        rpi_snap_past_gaps(snapper);
    }
    return snapper->best.kind != RP_HIT_NONE;
}

static bool find_snap(rpi_snapper *snapper) {
    const rpi_sight *sight = &snapper->sight;
    /* Nothing farther than this is in the viewport. */
    double across = 2 * (fabs(sight->view.half.x) + fabs(sight->view.half.y));
    snapper->options.radius = min_double(snapper->options.radius, across);
    square_around_cursor(snapper,
                         snapper->options.radius + sight->context.scene->largest_pixel_size / 2,
                         &snapper->volume);
    snapper->gauge = rpi_gauge_at(sight, snapper->cursor);
    snapper->best.kind = RP_HIT_NONE;
    snapper->has_gaps = false;
    snapper->nearby.slot = RPI_NONE;
    snapper->shadows.shadow_count = snapper->shadows.spot_count = 0;
    for (snapper->tier = rpi_first_tier(&sight->context); snapper->tier <= RPI_ORDINARY;
         snapper->tier++) {
        if (sweep_outward(snapper, RPI_SNAP_POINTS) || sweep_outward(snapper, RPI_SNAP_LINES) ||
            take_face_under_cursor(snapper) ||
            (snapper->options.radius > 0 && take_face_near_cursor(snapper))) {
            snapper->best.pixels = min_double(snapper->best.pixels, snapper->options.radius);
            return true;
        }
    }
    return false;
}

static rp_status read_snap_options(rp_snap_options *options, const rp_snap_options *given) {
    RPI_TRY(SIZED_READ(rp_snap_options, options, given));
    if (options->flags & ~(uint32_t)SNAP_FLAGS) {
        return RP_ERROR_OPTION;
    }
    if (!(options->radius >= 0) || isinf(options->radius)) {
        return RP_ERROR_RADIUS;
    }
    return options->crease_angle >= 0 && options->crease_angle <= RP_PI ? RP_OK : RP_ERROR_ANGLE;
}

rp_status rp_snap(const rp_scene *scene, const rp_camera *camera, double x, double y,
                  const rp_snap_options *options, const rp_filter *filter, rp_hit *hit) {
    rpi_snapper snapper;
    snapper.cursor = (rp_vec2){x, y};
    RPI_TRY(rpi_sight_init(&snapper.sight, scene, camera, filter));
    RPI_TRY(read_snap_options(&snapper.options, options));
    RPI_TRY(rpi_pick_ray(&snapper.sight.view, snapper.cursor, &snapper.ray));
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    if (rpi_view_contains(&snapper.sight.view, snapper.cursor) && find_snap(&snapper)) {
        SIZED_WRITE(hit, &snapper.best);
    } else {
        rpi_write_miss(hit);
    }
    return RP_OK;
}
