/* A cap has no candidates of its own to end a search early, and hides all that lies just behind it,
 * nearer than a depth buffer can tell. So a snap finds the disc around the cursor that the cap
 * there covers, which reaches to the nearest point of its outline, and culls by that. */
#include "geometry/index.h"
#include "query/snap/features.h"
#include "query/solid/solid.h"

/* ---- Finding the disc ---- */

typedef struct disc_visit {
    rpi_visitor visitor;
    rpi_snapper *snapper;
    rpi_projection projection;
    rpi_creases creases;
    rpi_frustum square;
} disc_visit;

/* Returns whether a side of the part was nearer than the disc's radius. */
static bool shrink_disc(rpi_snapper *snapper, const rpi_primitive *primitive,
                        const rpi_clipped *part) {
    double before = snapper->capped.radius;
    for (uint32_t i = 0; i < part->count - (part->count == 2); i++) {
        rp_vec3 a = rpi_cursor_offset(snapper, rpi_primitive_point(primitive, part->corners[i]));
        rp_vec3 b = rpi_cursor_offset(
            snapper, rpi_primitive_point(primitive, part->corners[(i + 1) % part->count]));
        double pixels = vec3_length(vec3_along(a, vec3_sub(b, a), rpi_closest_on_segment(a, b)));
        snapper->capped.radius = min_double(max_double(pixels, 0), snapper->capped.radius);
    }
    return snapper->capped.radius < before;
}

static void rank_outline_boxes(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    (void)node;
    rpi_drawn_boxes drawn;
    rpi_project_boxes(&((const disc_visit *)visitor)->projection, boxes, &drawn);
    memcpy(boxes->ranks, drawn.gap, sizeof drawn.gap);
}

static void shrink_to_outline(rpi_visitor *visitor, const rpi_primitive *triangle, bool inside) {
    (void)inside;
    disc_visit *visit = (disc_visit *)visitor;
    rpi_piece piece;
    if (!rpi_outline_piece(&visit->creases, triangle->local, &piece)) {
        return;
    }
    rpi_clipped part;
    part.count = 2;
    memcpy(part.corners, piece.weights, sizeof piece.weights);
    rpi_clip_part(&part, triangle, &visit->square);
    if (shrink_disc(visit->snapper, triangle, &part)) {
        visit->snapper->capped.nearest = triangle->number;
        visitor->limit = (float)visit->snapper->capped.radius;
    }
}

static RPI_NOINLINE void measure_disc(rpi_snapper *snapper, const rpi_instance *instance,
                                      const rpi_primitive *cap) {
    static const rpi_visit_hooks hooks = {.bound = rank_outline_boxes, .test = shrink_to_outline};
    const rpi_viewpoint *viewpoint = &snapper->viewpoint;
    rpi_clipped part;
    rpi_clip_primitive(&part, cap, &viewpoint->cuts);
    snapper->capped.radius = part.count ? snapper->options.radius + 1 : 0;
    shrink_disc(snapper, cap, &part);

    disc_visit visit = {
        .snapper = snapper,
        .creases = rpi_creases_of(&viewpoint->query, instance, snapper->smooth, cap->number)};
    rpi_frustum_of_rect(&visit.square, viewpoint,
                        rpi_square_around(snapper->cursor, snapper->capped.radius));
    rp_plane plane = snapper->capped.plane;
    double margin = rpi_object_tolerance(instance->object);
    visit.square.planes[4] = (rp_plane){plane.normal, plane.offset + margin};
    visit.square.planes[5] = (rp_plane){vec3_scale(plane.normal, -1), margin - plane.offset};
    visit.square.count = 6;
    rpi_projection_init(&visit.projection, &viewpoint->view, snapper->cursor, viewpoint->view.w,
                        &instance->transform, rpi_geometry_bounds(instance->geometry));
    rpi_visitor_init(&visit.visitor, &hooks, &viewpoint->query, &visit.square);
    visit.visitor.limit = (float)snapper->capped.radius;
    rpi_visit_object(&visit.visitor, instance->slot, 0, 1);
}

static RPI_NOINLINE void find_capped_disc(rpi_snapper *snapper) {
    const rpi_query *query = &snapper->viewpoint.query;
    rp_vec3 eye = snapper->viewpoint.view.eye;
    rpi_ray_search search;
    rpi_instance instance;
    rpi_primitive cap;
    search.ray = snapper->ray;
    snapper->capped = (rpi_capped_disc){.nearest = RPI_NONE, .is_known = true};
    if (query->filter.accept || !rpi_find_nearest(&search, query) ||
        !rpi_found_is_cap(&search.best) || !search.best.crossing.against ||
        !rpi_instance_init(&instance, query, search.best.slot, eye) || !instance.mesh ||
        !rpi_is_indexed(instance.geometry) ||
        !rpi_cap_triangle(&cap, query, &instance, eye, search.best.primitive)) {
        return;
    }
    rp_vec3 inward = vec3_scale(search.best.crossing.normal, -1);
    snapper->capped.plane = (rp_plane){inward, -vec3_dot(inward, cap.corners[0])};
    snapper->capped.slot = instance.slot;
    snapper->capped.tier = rpi_tier_of(query, instance.object);
    measure_disc(snapper, &instance, &cap);
}

/* ---- Using it ---- */

void rpi_snap_to_nearest_outline(rpi_snapper *snapper) {
    const rpi_query *query = &snapper->viewpoint.query;
    const rpi_capped_disc *disc = &snapper->capped;
    rpi_instance *instance = &snapper->visitor.instance;
    rpi_primitive triangle;
    if (!disc->is_known) {
        find_capped_disc(snapper);
    }
    if (disc->nearest != RPI_NONE && snapper->visitor.dimensions & RPI_DIMENSION_SURFACES &&
        disc->tier == snapper->visitor.tier &&
        rpi_instance_init(instance, query, disc->slot, snapper->viewpoint.view.eye) &&
        !rpi_blocks(query, instance->object) &&
        rpi_primitive_fetch(&triangle, instance, disc->nearest)) {
        snapper->rim = (rpi_rim){0, 0};
        rpi_snap_to_outlines(snapper, &triangle);
    }
}

bool rpi_capped_disc_hides(const rpi_snapper *snapper, rpi_sample sample) {
    const rpi_capped_disc *disc = &snapper->capped;
    return disc->radius > 0 && disc->tier <= snapper->visitor.tier &&
           rpi_plane_at(disc->plane, sample.from_eye) > 2 * sample.tolerance &&
           vec3_length(rpi_cursor_offset(snapper, sample.from_eye)) < disc->radius - RPI_PIXEL_GRID;
}

/* The boxes that lie wholly beyond some planes, and farther than their points' tolerance. */
static uint32_t boxes_beyond(const rpi_visitor *visitor, const rpi_boxes *boxes,
                             const rp_plane *planes, uint32_t count) {
    const rpi_affine *transform = &visitor->instance.transform;
    double margin = 2 * rpi_object_tolerance(visitor->instance.object);
    rp_vec3 reach = rpi_reach_of(transform, visitor->bounds);
    uint32_t beyond = boxes->wanted;
    for (uint32_t i = 0; i < count; i++) {
        rp_plane plane = planes[i];
        plane.offset -= margin * vec3_magnitude(plane.normal);
        double scale = 1 / (vec3_largest(rpi_affine_transposed(transform, plane.normal)) + DBL_MIN);
        rpi_rough_plane rough = rpi_plane_into(plane, transform, reach, scale);
        rpi_plane4 floats = rpi_plane4_at(&rough, boxes->origin);
        uint32_t clear = 0;
        for (uint32_t first = 0; first < RPI_BOX_COUNT; first += 4) {
            clear |= float4_at_most(rpi_boxes_spread(boxes, first, floats.normal, floats.error),
                                    rpi_boxes_value(boxes, first, floats.normal, floats.offset))
                     << first;
        }
        beyond &= clear;
    }
    return beyond;
}

uint32_t rpi_boxes_on_outlines(const rpi_snapper *snapper, const rpi_boxes *boxes) {
    const rpi_visitor *visitor = &snapper->visitor;
    return rpi_has_outlines(visitor->query, &visitor->instance)
               ? boxes->wanted & ~boxes_beyond(visitor, boxes, snapper->viewpoint.cuts.planes,
                                               visitor->query->filter.clip_count)
               : 0;
}

void rpi_cull_capped(const rpi_snapper *snapper, const rpi_drawn_boxes *drawn, rpi_boxes *boxes) {
    const rpi_capped_disc *disc = &snapper->capped;
    const rpi_visitor *visitor = &snapper->visitor;
    if (visitor->instance.slot == RPI_NONE || disc->tier > visitor->tier) {
        return;
    }
    bool covers_all = snapper->rim.at_unit_w == 0 &&
                      snapper->best.pixels + snapper->rim.fixed <= disc->radius + RPI_PIXEL_GRID;
    RPI_EACH_BIT(i, boxes_beyond(visitor, boxes, &disc->plane, 1)) {
        rpi_rect rect = rpi_drawn_rect(&snapper->projection, drawn, i);
        rp_vec2 cursor = snapper->cursor;
        rp_vec3 farthest = {max_double(cursor.x - rect.low.x, rect.high.x - cursor.x),
                            max_double(cursor.y - rect.low.y, rect.high.y - cursor.y), 0};
        boxes->wanted ^= (uint32_t)(covers_all || vec3_length(farthest) < disc->radius) << i;
    }
}
