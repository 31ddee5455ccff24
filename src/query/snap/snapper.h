/* The state of one snap: a pass for each priority, keeping the best candidate so far. */
#ifndef RP_QUERY_SNAP_SNAPPER_H
#define RP_QUERY_SNAP_SNAPPER_H

#include "query/occlusion/occlusion.h"
#include <raypick/snap.h>

typedef enum rpi_snap_pass { RPI_SNAP_POINTS, RPI_SNAP_LINES, RPI_SNAP_FACES } rpi_snap_pass;

enum { RPI_REMEMBERED_SAMPLES = 32 };

/* The part of the screen around the cursor in which one cap hides all that is behind it. */
typedef struct rpi_capped_disc {
    bool is_known;
    double radius;  /* window units; 0 for none */
    rp_plane plane; /* from the eye, with a unit normal into the solid */
    rpi_tier tier;
    uint32_t slot, nearest; /* the triangle where its outline touches the disc, or RPI_NONE */
} rpi_capped_disc;

typedef struct rpi_snapper {
    rpi_visitor visitor;
    rpi_viewpoint viewpoint;
    rp_snap_options options;
    double smooth; /* the greatest fold that makes no edge */
    rp_vec2 cursor;
    rp_plane column, row; /* the cursor's */
    rp_ray ray;
    rpi_frustum frustum; /* of the square around it */
    rpi_snap_pass pass;

    /* Of the visitor's present space. */
    rpi_projection projection;
    rpi_rim rim;

    rp_hit best; /* while its kind is none, its `pixels` is how far the pass looks */
    rp_vec3 best_from_eye;
    uint32_t best_count;               /* of the offers that have won */
    struct rpi_feature_snap *features; /* NULL unless it snaps to them */
    struct rpi_feature_snap *outlines; /* what a cap's outline is snapped with in any case */
    rpi_capped_disc capped;
    bool has_gaps; /* a face near the cursor may have holes, or lie behind a blocker */

    rpi_occlusion occlusion;
    uint32_t
        wasted; /* work on what was no candidate, in rays; much of it starts the depth buffer */
    rpi_depth_buffer depths;
    rpi_depth_block blocks[RPI_CACHED_ACROSS * RPI_CACHED_ACROSS];
    uint32_t hidden_places; /* a bit for each of these that is set */
    struct {
        rpi_sample sample;
        const rpi_object *object;
    } hidden[RPI_REMEMBERED_SAMPLES];
} rpi_snapper;

/* Pixels are compared on this grid, so that rounding decides neither a tie nor the radius. */
#define RPI_PIXEL_GRID 0x1p-24

static inline double rpi_on_pixel_grid(double pixels) {
    return (pixels + RPI_PIXEL_GRID / DBL_EPSILON) - RPI_PIXEL_GRID / DBL_EPSILON;
}

static inline bool rpi_may_beat_best(const rpi_snapper *snapper, double pixels) {
    return pixels <= snapper->best.pixels + 2 * RPI_PIXEL_GRID;
}

/* Where a point is drawn, from the cursor. It is not finite for one that is not before the eye. */
RPI_INLINE rp_vec3 rpi_cursor_offset(const rpi_snapper *snapper, rp_vec3 from_eye) {
    double w = max_double(rpi_plane_at(snapper->viewpoint.view.w, from_eye), 0);
    return vec3(rpi_plane_at(snapper->column, from_eye) / w,
                rpi_plane_at(snapper->row, from_eye) / w, 0);
}

/* ---- best.c ---- */

/* Whether a sample of the visitor's present object is visible. */
bool rpi_snap_sees(rpi_snapper *snapper, rpi_sample sample);
bool rpi_snap_knows_hidden(const rpi_snapper *snapper, rpi_sample sample);

/* Keeps a filled-in hit if it beats the best and is visible. Returns whether it is visible, or true
 * if it is no better. */
bool rpi_snap_offer(rpi_snapper *snapper, const rp_hit *hit, rpi_sample sample);

/* Sets the visitor's limit to what may still beat the best. */
void rpi_snap_follow_best(rpi_snapper *snapper);

/* ---- candidates.c ---- */

/* One thing on a primitive that may be snapped to. */
typedef struct rpi_candidate {
    rpi_snapper *snapper;
    const rpi_primitive *primitive;
    rp_hit_kind kind;
    int from, to; /* its corners */
    uint32_t cap; /* the clip plane whose outline it is on, or RPI_NONE */
} rpi_candidate;

/* An order for the ends of a segment, which does not depend on who has it. */
static inline bool rpi_comes_first(rp_vec3 a, rp_vec3 b) {
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z <= b.z;
}

/* False if no point of a segment, from the eye, can beat the best. */
bool rpi_may_be_near(const rpi_snapper *snapper, rp_vec3 from, rp_vec3 to);

/* Fills in a hit. False if the filter takes it away. */
bool rpi_describe_candidate(const rpi_candidate *what, rp_vec3 weights, rp_vec3 from_eye,
                            rp_hit *hit);

/* Returns false where another point of the candidate might do. */
bool rpi_offer_point(const rpi_candidate *what, rp_vec3 weights, rp_vec3 from_eye);

/* Offers the nearest visible point between two of a primitive, given by their weights. */
void rpi_offer_stretch(const rpi_candidate *what, rp_vec3 first, rp_vec3 second);

/* Offers what the present pass wants of a primitive. */
void rpi_snap_to_primitive(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside);

/* ---- silhouette.c ---- */

/* Offers the point of a round, endless or custom shape that is nearest on screen. */
void rpi_snap_to_silhouette(rpi_visitor *visitor);

/* The first surface on the search's ray, unless it blocks or is of another tier. */
bool rpi_snap_find_face(const rpi_snapper *snapper, rpi_ray_search *search);

/* Takes a face that shows nearer than the best, where a filter has left holes in faces or a blocker
 * hides their silhouettes. */
void rpi_snap_past_gaps(rpi_snapper *snapper);

/* ---- caps.c ---- */

/* Finds the disc, and offers the outline where it touches that, so that a pass starts with a tight
 * limit. */
void rpi_snap_to_nearest_outline(rpi_snapper *snapper);

/* These two are of the visitor's present object. */
bool rpi_capped_disc_hides(const rpi_snapper *snapper, rpi_sample sample);
void rpi_cull_capped(const rpi_snapper *snapper, const rpi_drawn_boxes *drawn, rpi_boxes *boxes);

/* The wanted boxes of the present object that may hold some of a cap's outline. */
uint32_t rpi_boxes_on_outlines(const rpi_snapper *snapper, const rpi_boxes *boxes);

/* ---- nearby.c ---- */

enum { RPI_MOST_NEARBY = 2048, RPI_MOST_NEARBY_MESHES = 8 };

/* The primitives around the cursor, of meshes that have no index yet. */
typedef struct rpi_nearby {
    double radius; /* that of the widest snap which they can answer */
    uint32_t mesh_count;
    rpi_stand_in meshes[RPI_MOST_NEARBY_MESHES];
    uint32_t primitives[RPI_MOST_NEARBY];
} rpi_nearby;

void rpi_list_nearby(rpi_nearby *nearby, const rpi_snapper *snapper);

#endif
