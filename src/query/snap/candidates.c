/* The points of a primitive that a snap may land on. */
#include "query/edges.h"
#include "query/snap/snapper.h"

/* Hidden lines are searched in steps of this many window units, then by halving. */
#define MARCH_STEP 0.75
enum { MARCH_HALVINGS = 6, MOST_MARCH_STEPS = 1 << 16 };

/* Window units: a side that is drawn shorter is seen end on, and rounding decides its direction. */
#define END_ON 0x1p-30

RPI_INLINE double rim_at(const rpi_snapper *snapper, rp_vec3 from_eye) {
    return rpi_rim_at(snapper->rim, &snapper->viewpoint.view, from_eye);
}

RPI_INLINE double pixels_to(const rpi_snapper *snapper, rp_vec3 from_eye) {
    double pixels = vec3_length(rpi_cursor_offset(snapper, from_eye)) - rim_at(snapper, from_eye);
    return pixels < 0 ? 0 : pixels;
}

/* By its own corners alone, so that the triangles which share it agree on what hides it. */
static rpi_sample sample_of(const rpi_candidate *what, rp_vec3 from_eye) {
    const rp_vec3 *local = what->primitive->local;
    double largest = max_double(vec3_largest(local[what->from]), vec3_largest(local[what->to]));
    return (rpi_sample){from_eye,
                        what->kind == RP_HIT_FACE || what->cap != RPI_NONE
                            ? rpi_primitive_tolerance(what->primitive)
                            : rpi_on_tolerance(&what->primitive->instance->transform, largest)};
}

bool rpi_describe_candidate(const rpi_candidate *what, rp_vec3 weights, rp_vec3 from_eye,
                            rp_hit *hit) {
    const rpi_viewpoint *viewpoint = &what->snapper->viewpoint;
    const rpi_instance *instance = what->primitive->instance;
    rpi_describe_seen(hit, &viewpoint->view, what->primitive, weights, from_eye);
    if (what->cap != RPI_NONE) { /* the filter sees an outline as part of its cap */
        rpi_name_cap(hit, &viewpoint->query, instance->slot, what->cap, hit->position);
        hit->front = vec3_dot(hit->normal, rpi_towards(&viewpoint->view, from_eye)) <= 0;
        hit->t = hit->distance = rpi_view_distance(&viewpoint->view, from_eye);
    } else if (what->kind != RP_HIT_FACE) {
        hit->kind = what->kind;
        hit->ends[0] = what->primitive->vertices[what->from];
        hit->ends[1] = what->primitive->vertices[what->to];
    }
    hit->pixels = pixels_to(what->snapper, from_eye);
    bool kept = rpi_filter_keeps(&viewpoint->query, instance->object, hit);
    hit->kind = what->kind;
    return kept;
}

/* Returns false if it is known to be hidden, or the filter takes it away. */
static bool describe_sample(const rpi_candidate *what, rp_vec3 weights, rpi_sample sample,
                            rp_hit *hit) {
    return !rpi_snap_knows_hidden(what->snapper, sample) &&
           rpi_describe_candidate(what, weights, sample.from_eye, hit);
}

bool rpi_offer_point(const rpi_candidate *what, rp_vec3 weights, rp_vec3 from_eye) {
    rp_hit hit;
    rpi_sample sample = sample_of(what, from_eye);
    return describe_sample(what, weights, sample, &hit) &&
           rpi_snap_offer(what->snapper, &hit, sample);
}

/* A feature snap offers only what it wants. */
static bool is_wanted_side(const rpi_candidate *what) {
    return (what->kind != RP_HIT_EDGE && what->kind != RP_HIT_MIDPOINT) ||
           what->snapper->features ||
           rpi_side_counts(&what->snapper->viewpoint.query, what->primitive, what->from,
                           what->snapper->smooth);
}

/* A corner, or the middle of two. */
RPI_INLINE void try_point(const rpi_candidate *what) {
    const rpi_snapper *snapper = what->snapper;
    const rp_vec3 *corners = what->primitive->corners;
    rp_vec3 from_eye = what->from == what->to
                           ? corners[what->from]
                           : vec3_scale(vec3_add(corners[what->from], corners[what->to]), 0.5);
    if (rpi_may_beat_best(snapper, pixels_to(snapper, from_eye)) &&
        rpi_is_uncut(&snapper->viewpoint, from_eye) && is_wanted_side(what)) {
        rpi_offer_point(what, vec3_scale(vec3_add(vec3_axis(what->from), vec3_axis(what->to)), 0.5),
                        from_eye);
    }
}

/* From the nearest on, since each that is better than the last costs a ray. */
static void try_corners(rpi_snapper *snapper, const rpi_primitive *triangle) {
    double pixels[3];
    int nearest = 0;
    for (int i = 0; i < 3; i++) {
        pixels[i] = pixels_to(snapper, triangle->corners[i]);
        nearest = pixels[i] < pixels[nearest] ? i : nearest;
    }
    for (int step = 0; step < 3; step++) {
        int i = (nearest + step) % 3;
        if (rpi_may_beat_best(snapper, pixels[i])) {
            try_point(&(rpi_candidate){snapper, triangle, RP_HIT_VERTEX, i, i, RPI_NONE});
        }
    }
}

/* A segment of a primitive, with places on it counted from 0 to 1 along its image on screen. */
typedef struct stretch {
    rp_vec3 weights[2];
    double w[2];
} stretch;

static rp_vec3 weights_at(const stretch *line, double place) {
    double share = place * line->w[0] / (place * line->w[0] + (1 - place) * line->w[1]);
    return vec3_add(vec3_scale(line->weights[0], 1 - share), vec3_scale(line->weights[1], share));
}

static bool shows_at(const rpi_candidate *what, const stretch *line, double place) {
    rp_hit hit;
    rp_vec3 weights = weights_at(line, place);
    rpi_sample sample = sample_of(what, rpi_primitive_point(what->primitive, weights));
    return describe_sample(what, weights, sample, &hit) && rpi_snap_sees(what->snapper, sample);
}

static bool offer_place(const rpi_candidate *what, const stretch *line, double place) {
    rp_vec3 weights = weights_at(line, place);
    return rpi_offer_point(what, weights, rpi_primitive_point(what->primitive, weights));
}

/* Goes from a hidden place to one end, until the line comes into sight or is too far away. */
static void march(const rpi_candidate *what, const stretch *line, double hidden, double end,
                  double step) {
    while (hidden != end &&
           rpi_may_beat_best(
               what->snapper,
               pixels_to(what->snapper,
                         rpi_primitive_point(what->primitive, weights_at(line, hidden))))) {
        double place =
            end > hidden ? min_double(hidden + step, end) : max_double(hidden - step, end);
        if (shows_at(what, line, place)) {
            for (int i = 0; i < MARCH_HALVINGS; i++) {
                double middle = (hidden + place) / 2;
                *(shows_at(what, line, middle) ? &place : &hidden) = middle;
            }
            offer_place(what, line, place);
            return;
        }
        hidden = place;
    }
}

static bool is_stretch_occluded(const rpi_snapper *snapper, const rp_vec3 ends[2]) {
    const rpi_view *view = &snapper->viewpoint.view;
    const rp_vec2 windows[2] = {rpi_view_window(view, ends[0]), rpi_view_window(view, ends[1])};
    return rpi_is_occluded(
        &snapper->depths, &snapper->viewpoint, snapper->visitor.instance.object,
        rpi_rect_around(windows, 2),
        min_double(vec3_dot(view->depth, ends[0]), vec3_dot(view->depth, ends[1])));
}

/* A line with a world size tapers on screen, so its rim may be nearest to the cursor at another
 * place than its centre is. Its ends are drawn at `a` and `b`. Returns the pixels from the rim. */
static double move_to_nearest_rim(rpi_rim rim, const stretch *line, rp_vec3 a, rp_vec3 b,
                                  double *place) {
    rp_vec3 along = vec3_sub(b, a);
    double pixels = vec3_length(vec3_along(a, along, *place)) - rim.fixed;
    if (rim.at_unit_w == 0) {
        return pixels;
    }
    double length = vec3_length(along), first = rim.at_unit_w / line->w[0],
           growth = rim.at_unit_w / line->w[1] - first, tapered = growth == 0 ? *place : growth > 0;
    if (length >= END_ON && fabs(growth) < length) {
        double slope = growth / length, aside = fabs(vec3_cross(a, along).z) / length;
        tapered = clamp_double(
            (aside * slope / sqrt(1 - slope * slope) - vec3_dot(a, along) / length) / length, 0, 1);
    }
    double from_taper = vec3_length(vec3_along(a, along, tapered)) - (first + growth * tapered);
    *place = from_taper < pixels ? tapered : *place;
    return min_double(from_taper, pixels);
}

static void try_stretch(const rpi_candidate *what, rp_vec3 first, rp_vec3 second) {
    const rpi_snapper *snapper = what->snapper;
    const rpi_view *view = &snapper->viewpoint.view;
    const rp_vec3 ends[2] = {rpi_primitive_point(what->primitive, first),
                             rpi_primitive_point(what->primitive, second)};
    stretch line = {{first, second},
                    {rpi_plane_at(view->w, ends[0]), rpi_plane_at(view->w, ends[1])}};
    rp_vec3 a = rpi_cursor_offset(snapper, ends[0]), b = rpi_cursor_offset(snapper, ends[1]);
    double length = vec3_length(vec3_sub(b, a));
    double place = length < END_ON
                       ? rpi_view_distance(view, ends[1]) < rpi_view_distance(view, ends[0])
                       : rpi_closest_on_segment(a, b);
    double pixels = move_to_nearest_rim(snapper->rim, &line, a, b, &place);
    if (!(line.w[0] > 0 && line.w[1] > 0 && rpi_may_beat_best(snapper, pixels)) ||
        (snapper->depths.blocks && is_stretch_occluded(snapper, ends)) || !is_wanted_side(what)) {
        return;
    }
    if (!offer_place(what, &line, place) && what->kind != RP_HIT_FACE) {
        double step = max_double(MARCH_STEP / length, 1.0 / MOST_MARCH_STEPS);
        march(what, &line, place, 0, step);
        march(what, &line, place, 1, step);
    }
}

bool rpi_may_be_near(const rpi_snapper *snapper, rp_vec3 from, rp_vec3 to) {
    rp_vec3 a = rpi_cursor_offset(snapper, from), b = rpi_cursor_offset(snapper, to);
    double pixels = vec3_length(vec3_along(a, vec3_sub(b, a), rpi_closest_on_segment(a, b))) -
                    max_double(rim_at(snapper, from), rim_at(snapper, to));
    return !(pixels - RPI_BOX_SLACK * (vec3_largest(a) + vec3_largest(b) + 1) >
             snapper->best.pixels);
}

void rpi_offer_stretch(const rpi_candidate *what, rp_vec3 first, rp_vec3 second) {
    rpi_clipped part;
    part.count = 2;
    part.corners[0] = first;
    part.corners[1] = second;
    rpi_clip_part(&part, what->primitive, &what->snapper->frustum);
    if (part.count) {
        try_stretch(what, part.corners[0], part.corners[part.count - 1]);
    }
}

/* Worked out on the side alone, with its ends in one order, so that both triangles on an edge give
 * the same numbers and the tie is broken by rule. */
static void try_side(const rpi_candidate *what) {
    const rpi_primitive *primitive = what->primitive;
    if (rpi_may_be_near(what->snapper, primitive->corners[what->from],
                        primitive->corners[what->to])) {
        bool forward = rpi_comes_first(primitive->local[what->from], primitive->local[what->to]);
        rpi_offer_stretch(what, vec3_axis(forward ? what->from : what->to),
                          vec3_axis(forward ? what->to : what->from));
    }
}

/* The cursor is on no face, so the nearest point of one is on its border. */
static void try_face(const rpi_candidate *what) {
    rpi_clipped part;
    rpi_clip_primitive(&part, what->primitive, &what->snapper->frustum);
    for (uint32_t i = 0; i < part.count; i++) {
        try_stretch(what, part.corners[i], part.corners[(i + 1) % part.count]);
    }
}

void rpi_snap_to_primitive(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    (void)inside;
    rpi_snapper *snapper = (rpi_snapper *)visitor;
    uint32_t flags = snapper->options.flags;
    if (primitive->corner_count == 1) {
        try_point(&(rpi_candidate){snapper, primitive, RP_HIT_POINT, 0, 0, RPI_NONE});
    } else if (primitive->corner_count == 2) {
        try_side(&(rpi_candidate){snapper, primitive, RP_HIT_LINE, 0, 1, RPI_NONE});
    }
    if (primitive->corner_count < 3 || rpi_faces_away(&snapper->viewpoint, primitive)) {
        return;
    }
    if (snapper->pass == RPI_SNAP_FACES && vec3_largest(rpi_primitive_normal(primitive)) > 0) {
        try_face(&(rpi_candidate){snapper, primitive, RP_HIT_FACE, 0, 0, RPI_NONE});
    }
    if (snapper->pass == RPI_SNAP_POINTS && flags & RP_SNAP_VERTICES) {
        try_corners(snapper, primitive);
    }
    for (int i = 0; i < 3; i++) {
        if (snapper->pass == RPI_SNAP_POINTS && flags & RP_SNAP_MIDPOINTS) {
            try_point(
                &(rpi_candidate){snapper, primitive, RP_HIT_MIDPOINT, i, (i + 1) % 3, RPI_NONE});
        }
        if (snapper->pass == RPI_SNAP_LINES) {
            try_side(&(rpi_candidate){snapper, primitive, RP_HIT_EDGE, i, (i + 1) % 3, RPI_NONE});
        }
    }
}
