/* rp_snap visits the scene around the cursor once for each priority, nearest on screen first. */
#include "common/sized.h"
#include "query/snap/features.h"

enum {
    POINT_FLAGS =
        RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS | RP_SNAP_INTERSECTIONS | RP_SNAP_PERPENDICULARS,
    EDGE_FLAGS = RP_SNAP_EDGES | RP_SNAP_CENTERS,
    FEATURE_FLAGS =
        RP_SNAP_FEATURES | RP_SNAP_CENTERS | RP_SNAP_INTERSECTIONS | RP_SNAP_PERPENDICULARS,
    SNAP_FLAGS = POINT_FLAGS | EDGE_FLAGS | FEATURE_FLAGS | RP_SNAP_CREASES_ONLY,
    /* In rays. A depth buffer costs sixteen for each block, so most snaps do without. */
    WASTE_BEFORE_DEPTH_BUFFER = 24
};

/* Window units by which the square is wider than the radius, so that no side which it makes is a
 * candidate. */
#define SQUARE_MARGIN 0.0625

#define USUAL_CREASE_ANGLE (RP_PI / 6)

static bool enter_snap_space(rpi_visitor *visitor) {
    rpi_snapper *snapper = (rpi_snapper *)visitor;
    const rpi_query *query = visitor->query;
    const rpi_instance *instance = &visitor->instance;
    if (instance->slot == RPI_NONE) {
        snapper->rim = visitor->dimensions == RPI_DIMENSION_SURFACES ? (rpi_rim){0, 0}
                                                                     : rpi_rim_of(query, RPI_NONE);
    } else {
        bool is_surface = rpi_dimension_of(instance->geometry->kind) == RPI_DIMENSION_SURFACES;
        snapper->rim = is_surface ? (rpi_rim){0, 0} : rpi_rim_of(query, instance->slot);
        snapper->has_gaps |=
            query->filter.blocking_layers || rpi_may_have_holes(query, instance->geometry);
    }
    rpi_projection_init(&snapper->projection, query->view, snapper->cursor,
                        (rp_plane){rpi_distance_axis(query->view, snapper->ray.direction), 0},
                        &instance->transform, visitor->bounds);
    return true;
}

static RPI_NOINLINE void cull_hidden(rpi_snapper *snapper, rpi_boxes *boxes, const rpi_node *node) {
    const rpi_visitor *visitor = &snapper->visitor;
    const rpi_view *view = &snapper->viewpoint.view;
    if (!snapper->depths.blocks) {
        snapper->depths = rpi_depth_cache(snapper->blocks);
    }
    rpi_projection projection;
    rpi_drawn_boxes drawn;
    rpi_projection_init(&projection, view, snapper->cursor, (rp_plane){view->depth, 0},
                        &visitor->instance.transform, visitor->bounds);
    rpi_project_boxes(&projection, boxes, &drawn);
    double rim = snapper->rim.at_unit_w > 0 ? INFINITY : snapper->rim.fixed;
    rpi_cull_occluded(
        &snapper->depths, &snapper->viewpoint, visitor, &projection, &drawn,
        rpi_square_around(snapper->cursor, snapper->best.pixels + rim + SQUARE_MARGIN), boxes,
        node);
}

static bool wants_only_creases(const rpi_snapper *snapper) {
    const rpi_instance *instance = &snapper->visitor.instance;
    uint32_t flags = snapper->options.flags;
    return flags & RP_SNAP_CREASES_ONLY &&
           (snapper->pass == RPI_SNAP_LINES ||
            (snapper->pass == RPI_SNAP_POINTS &&
             (snapper->features || !(flags & RP_SNAP_VERTICES)))) &&
           instance->slot != RPI_NONE && instance->mesh && instance->mesh->corner_count == 3;
}

/* The rank is the fewest pixels that a box can be from the cursor. Those under it go by distance,
 * so that a visible candidate is found before the hidden ones are tried. */
static void bound_by_pixels(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    rpi_snapper *snapper = (rpi_snapper *)visitor;
    const rpi_instance *instance = &visitor->instance;
    bool behind_discs = snapper->occlusion.recent.count && instance->slot != RPI_NONE &&
                        rpi_dimension_of(instance->geometry->kind) == RPI_DIMENSION_POINTS;
    rpi_drawn_boxes drawn;
    rpi_project_boxes(&snapper->projection, boxes, &drawn);
    RPI_EACH_BIT(i, boxes->wanted) {
        float pixels =
            drawn.gap[i] - (float)rpi_rim_in_box(snapper->rim, &snapper->projection, &drawn, i) *
                               (1 + RPI_BOX_SLACK);
        boxes->ranks[i] =
            pixels > (float)RPI_PIXEL_GRID ? pixels : rpi_rank_under_cursor(drawn.depth[i]);
        bool unwanted =
            boxes->ranks[i] > visitor->limit ||
            (behind_discs && rpi_recent_discs_hide(&snapper->occlusion.recent, visitor->tier,
                                                   rpi_drawn_rect(&snapper->projection, &drawn, i),
                                                   drawn.depth[i]));
        boxes->wanted ^= (uint32_t)unwanted << i;
    }
    if (snapper->capped.radius > 0) {
        rpi_cull_capped(snapper, &drawn, boxes);
    }
    if (boxes->wanted && snapper->wasted > WASTE_BEFORE_DEPTH_BUFFER &&
        visitor->query->scene->surface_count) {
        cull_hidden(snapper, boxes, node);
    }
    if (node && wants_only_creases(snapper)) {
        uint32_t on_outlines = rpi_boxes_on_outlines(snapper, boxes);
        boxes->wanted ^= on_outlines;
        snapper->wasted += rpi_cull_smooth(visitor->query, instance, snapper->smooth, boxes, node);
        boxes->wanted |= on_outlines;
    }
}

static void visit_near_cursor(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    rpi_snapper *snapper = (rpi_snapper *)visitor;
    if (snapper->features && snapper->pass != RPI_SNAP_FACES && primitive->corner_count > 1) {
        rpi_snap_to_pieces(snapper, primitive);
    } else {
        rpi_snap_to_primitive(visitor, primitive, inside);
        /* As the border of a surface, an outline is that of a face too, unless that is culled. */
        if (rpi_has_outlines(visitor->query, primitive->instance) &&
            (snapper->pass != RPI_SNAP_FACES || rpi_faces_away(&snapper->viewpoint, primitive))) {
            rpi_snap_to_outlines(snapper, primitive);
        }
    }
}

static void visit_curved(rpi_visitor *visitor) {
    if (((const rpi_snapper *)visitor)->pass == RPI_SNAP_FACES) {
        rpi_snap_to_silhouette(visitor);
    }
}

static bool visit_circle(rpi_snapper *snapper, double radius) {
    snapper->best.pixels = radius;
    rpi_snap_follow_best(snapper);
    if (snapper->viewpoint.query.filter.flags & RP_CAP && snapper->pass != RPI_SNAP_FACES) {
        rpi_snap_to_nearest_outline(snapper);
    }
    rpi_visit_scene(&snapper->visitor);
    if (snapper->visitor.dimensions & RPI_DIMENSION_SURFACES) {
        rpi_snap_to_seams(snapper);
    }
    if (snapper->pass == RPI_SNAP_FACES && snapper->has_gaps) {
        rpi_snap_past_gaps(snapper);
    }
    return snapper->best.kind != RP_HIT_NONE;
}

static bool run_snap_pass(rpi_snapper *snapper, const rpi_nearby *nearby, rpi_snap_pass pass,
                          uint32_t dimensions) {
    rpi_query *query = &snapper->viewpoint.query;
    double radius = snapper->options.radius;
    snapper->pass = pass;
    snapper->has_gaps = false;
    snapper->visitor.dimensions =
        dimensions & (query->scene->thin_count ? RPI_ANY_DIMENSION : RPI_DIMENSION_SURFACES);
    if (!snapper->visitor.dimensions) {
        return false;
    }
    if (nearby && query->stand_in_count && nearby->radius < radius) {
        if (visit_circle(snapper, nearby->radius)) {
            return true;
        }
        query->stand_in_count = 0;
        snapper->depths.blocks = NULL;
    }
    return visit_circle(snapper, radius);
}

static bool take_face_under_cursor(rpi_snapper *snapper) {
    rpi_ray_search search;
    search.ray = snapper->ray;
    if (!rpi_snap_find_face(snapper, &search)) {
        return false;
    }
    rpi_describe_found(&snapper->best, &search, &search.best);
    return true;
}

static bool take_point(rpi_snapper *snapper, const rpi_nearby *nearby) {
    uint32_t of_edges = RPI_DIMENSION_SURFACES | (snapper->features ? RPI_DIMENSION_LINES : 0);
    return run_snap_pass(snapper, nearby, RPI_SNAP_POINTS,
                         RPI_DIMENSION_POINTS |
                             (snapper->options.flags & POINT_FLAGS ? of_edges : 0));
}

static bool take_line(rpi_snapper *snapper, const rpi_nearby *nearby) {
    uint32_t flags = snapper->options.flags;
    bool found =
        run_snap_pass(snapper, nearby, RPI_SNAP_LINES,
                      RPI_DIMENSION_LINES | (flags & EDGE_FLAGS ? RPI_DIMENSION_SURFACES : 0));
    if (found && flags & RP_SNAP_CENTERS && !rpi_snap_to_centre(snapper) &&
        snapper->best.kind == RP_HIT_EDGE && !(flags & RP_SNAP_EDGES)) {
        snapper->best.kind = RP_HIT_NONE; /* it was wanted only for its arc */
        return run_snap_pass(snapper, nearby, RPI_SNAP_LINES, RPI_DIMENSION_LINES);
    }
    return found;
}

static bool snap_by_priority(rpi_snapper *snapper, const rpi_nearby *nearby) {
    for (rpi_tier tier = rpi_first_tier(&snapper->viewpoint.query); tier <= RPI_ORDINARY; tier++) {
        snapper->visitor.tier = tier;
        if (take_point(snapper, nearby) || take_line(snapper, nearby) ||
            take_face_under_cursor(snapper) ||
            (snapper->options.radius > 0 &&
             run_snap_pass(snapper, nearby, RPI_SNAP_FACES, RPI_DIMENSION_SURFACES))) {
            snapper->best.pixels = min_double(snapper->best.pixels, snapper->options.radius);
            return true;
        }
    }
    return false;
}

static RPI_NOINLINE bool snap_before_index(rpi_snapper *snapper) {
    rpi_query *query = &snapper->viewpoint.query;
    rpi_nearby nearby;
    rpi_list_nearby(&nearby, snapper);
    query->stand_ins = nearby.meshes;
    query->stand_in_count = nearby.mesh_count;
    bool found = snap_by_priority(snapper, &nearby);
    query->stand_ins = NULL;
    return found;
}

static bool find_snap(rpi_snapper *snapper) {
    static const rpi_visit_hooks hooks = {.enter = enter_snap_space,
                                          .bound = bound_by_pixels,
                                          .test = visit_near_cursor,
                                          .test_curved = visit_curved};
    const rpi_viewpoint *viewpoint = &snapper->viewpoint;
    const rpi_view *view = &viewpoint->view;
    const rp_scene *scene = viewpoint->query.scene;
    /* Nothing farther than this is in the viewport. */
    snapper->options.radius =
        min_double(snapper->options.radius, 2 * (fabs(view->half.x) + fabs(view->half.y)));
    rpi_frustum_of_rims(
        &snapper->frustum, viewpoint,
        rpi_square_around(snapper->cursor,
                          snapper->options.radius + scene->largest_pixel_size / 2 + SQUARE_MARGIN));
    rpi_visitor_init(&snapper->visitor, &hooks, &viewpoint->query, &snapper->frustum);
    rpi_occlusion_init(&snapper->occlusion, viewpoint, NULL);
    snapper->visitor.best_first = snapper->visitor.ranks_suffice = true;
    snapper->column = rpi_view_column(view, snapper->cursor.x);
    snapper->row = rpi_view_row(view, snapper->cursor.y);
    snapper->smooth = snapper->options.flags & RP_SNAP_CREASES_ONLY
                          ? rpi_fold_of_angle(snapper->options.crease_angle)
                          : RPI_ANY_FOLD;
    snapper->best.kind = RP_HIT_NONE;
    snapper->capped = (rpi_capped_disc){0};
    snapper->wasted = snapper->hidden_places = snapper->best_count = 0;
    snapper->depths.blocks = NULL;
    /* With a world size no circle on screen holds all that is near, and features lead out of it. */
    return scene->pending_count && !scene->world_sized_count && !snapper->features
               ? snap_before_index(snapper)
               : snap_by_priority(snapper, NULL);
}

static rp_status read_snap_options(rp_snap_options *options, const rp_snap_options *given) {
    RPI_TRY(SIZED_READ(rp_snap_options, options, given));
    RPI_TRY(options->flags & ~(uint32_t)SNAP_FLAGS ? RP_ERROR_OPTION : RP_OK);
    RPI_TRY(options->radius >= 0 && options->radius < INFINITY ? RP_OK : RP_ERROR_RADIUS);
    RPI_TRY(vec3_finite(options->from) ? RP_OK : RP_ERROR_POINT);
    if (options->flags & FEATURE_FLAGS && !(options->flags & RP_SNAP_CREASES_ONLY)) {
        options->flags |= RP_SNAP_CREASES_ONLY;
        options->crease_angle =
            options->crease_angle == 0 ? USUAL_CREASE_ANGLE : options->crease_angle;
    }
    return options->crease_angle >= 0 && options->crease_angle <= RP_PI ? RP_OK : RP_ERROR_ANGLE;
}

rp_status rp_snap_feature(const rp_scene *scene, const rp_camera *camera, double x, double y,
                          const rp_snap_options *options, const rp_filter *filter, rp_hit *hit,
                          rp_feature *feature) {
    rpi_snapper snapper;
    rpi_feature_snap features;
    snapper.cursor = (rp_vec2){x, y};
    RPI_TRY(rpi_viewpoint_init(&snapper.viewpoint, scene, camera, filter));
    RPI_TRY(read_snap_options(&snapper.options, options));
    RPI_TRY(vec2_finite(snapper.cursor) ? SIZED_CHECK(rp_hit, hit) : RP_ERROR_POINT);
    RPI_TRY(feature ? SIZED_CHECK(rp_feature, feature) : RP_OK);
    features.edge_count = 0;
    snapper.outlines = &features;
    snapper.features = snapper.options.flags & FEATURE_FLAGS ? &features : NULL;
    rpi_view_pick_ray(&snapper.viewpoint.view, snapper.cursor, &snapper.ray);
    if (!rpi_view_contains(&snapper.viewpoint.view, snapper.cursor) || !find_snap(&snapper)) {
        snapper.best = (rp_hit){0};
    }
    SIZED_WRITE(hit, &snapper.best);
    if (feature) {
        rp_feature found = rpi_feature_of_best(&snapper);
        SIZED_WRITE(feature, &found);
    }
    return RP_OK;
}

rp_status rp_snap(const rp_scene *scene, const rp_camera *camera, double x, double y,
                  const rp_snap_options *options, const rp_filter *filter, rp_hit *hit) {
    return rp_snap_feature(scene, camera, x, y, options, filter, hit, NULL);
}
