/* The edges of the part that a mesh stands for. A *piece* is a stretch of a crease, of a segment or
 * of a cap's outline with no corner inside it. A *feature edge* is a longest straight run of
 * pieces, and an *arc* a run of those. Nothing is stored: a query follows them from where it is.
 * Points are in object space. */
#ifndef RP_QUERY_FEATURE_FEATURE_H
#define RP_QUERY_FEATURE_FEATURE_H

#include "query/edges.h"

/* One network of pieces: an instance's own, or the outline of one of its caps. */
typedef struct rpi_creases {
    const rpi_query *query;
    const rpi_instance *instance;
    double smooth; /* the greatest fold that is no crease */
    uint32_t cap;  /* a clip plane, or RPI_NONE */
    rpi_adjacency around;
    rp_vec3 reach; /* no term of a coordinate of it, in the world or from the origin, is greater */
    double margin; /* no tolerance in the instance is greater */
    const struct rpi_sides_ahead *ahead; /* may be NULL */
} rpi_creases;

rpi_creases rpi_creases_of(const rpi_query *query, const rpi_instance *instance, double smooth,
                           uint32_t cap);

/* "On" and "straight" mean to within four float steps of the largest coordinate involved. */
static inline double rpi_tolerance_between(rp_vec3 a, rp_vec3 b) {
    return 4 * FLT_EPSILON * rpi_power_of_two_below(max_double(vec3_largest(a), vec3_largest(b)));
}

static inline bool rpi_is_near(rp_vec3 point, rp_vec3 other, double tolerance) {
    rp_vec3 gap = vec3_sub(point, other);
    return vec3_dot(gap, gap) <= tolerance * tolerance;
}

/* Where a point's foot is on a line: 0 at a, and 1 at b. */
static inline double rpi_place_along(rp_vec3 point, rp_vec3 a, rp_vec3 b) {
    rp_vec3 along = vec3_sub(b, a);
    return vec3_dot(vec3_sub(point, a), along) / vec3_dot(along, along);
}

/* Exact at both ends. */
static inline rp_vec3 rpi_point_along(rp_vec3 a, rp_vec3 b, double place) {
    return place < 0.5 ? vec3_along(a, vec3_sub(b, a), place)
                       : vec3_along(b, vec3_sub(a, b), 1 - place);
}

static inline bool rpi_is_on_segment(rp_vec3 point, rp_vec3 a, rp_vec3 b, double tolerance) {
    double place = clamp_double(rpi_place_along(point, a, b), 0, 1);
    return rpi_is_near(point, rpi_point_along(a, b, place), tolerance);
}

/* ---- sides.c ---- */

/* A crease, a border or a segment. */
typedef struct rpi_sharp_side {
    rp_vec3 ends[2];
    rp_vec3 normal; /* of its face, if it is open */
    double tolerance;
    uint32_t number;
    bool open; /* it is a border, though other borders may lie along it */
} rpi_sharp_side;

/* Returns false to end the search. */
typedef bool rpi_sharp_side_taker(void *context, const rpi_sharp_side *side);

/* Takes those that meet a segment or a point, and some others. Of two mates it may take just one.
 * False if it was ended. */
bool rpi_each_sharp_side(const rpi_creases *creases, rp_vec3 from, rp_vec3 to,
                         rpi_sharp_side_taker *take, void *context);

/* A box around a segment, which runs along the first axis. */
typedef struct rpi_corridor {
    rp_vec3 from, axes[3];
    double length, width;
} rpi_corridor;

enum { RPI_MOST_SIDES_AHEAD = 64 };

/* Those in a corridor. They answer for the mesh there, once an rpi_creases points at them. */
typedef struct rpi_sides_ahead {
    rpi_corridor way;
    uint32_t count;
    double spans[RPI_MOST_SIDES_AHEAD][2]; /* along it */
    rpi_sharp_side sides[RPI_MOST_SIDES_AHEAD];
} rpi_sides_ahead;

/* False if there are too many. */
bool rpi_look_ahead(const rpi_creases *creases, rp_vec3 from, rp_vec3 to, rpi_sides_ahead *ahead);
bool rpi_lies_ahead(const rpi_creases *creases, rp_vec3 point);

/* ---- pieces.c ---- */

typedef struct rpi_piece {
    rp_vec3 ends[2];
    double tolerance;

    /* Where it lies: on a primitive, and unless it is of an outline, on that side of it. */
    const rpi_primitive *primitive;
    int side;
    rp_vec3 weights[2];
} rpi_piece;

typedef struct rpi_piece_search rpi_piece_search;
struct rpi_piece_search {
    const rpi_query *query;
    double smooth;
    const rpi_frustum *frustum; /* pieces outside it may be left out */
    /* A quick test of a segment, from the query's origin, before its neighbours are asked about. */
    bool (*wants)(const rpi_piece_search *search, rp_vec3 from, rp_vec3 to);
    void (*take)(const rpi_piece_search *search, const rpi_creases *creases,
                 const rpi_piece *piece);
    void *context;
};

void rpi_each_piece(const rpi_piece_search *search, const rpi_primitive *primitive);

/* Only those of outlines, in a triangle of an instance that has them. */
void rpi_each_outline_piece(const rpi_piece_search *search, const rpi_primitive *triangle);

/* The first corner on the way from one point of a border to another, or that other. */
rp_vec3 rpi_next_junction(const rpi_creases *creases, rp_vec3 from, rp_vec3 to);

/* ---- outline.c ---- */

/* Whether clip planes may give it caps. */
bool rpi_has_outlines(const rpi_query *query, const rpi_instance *instance);

/* In object space. `slack` is more than the rounding that heights over it suffer, here or in a
 * query, so a point that is that high is not cut away. */
rp_plane rpi_local_clip_plane(const rpi_creases *creases, uint32_t clip, double *slack);

/* Sets the ends, weights and tolerance of the piece that a cap's outline has in a triangle. */
bool rpi_outline_piece(const rpi_creases *creases, const rp_vec3 corners[3], rpi_piece *piece);

/* Takes the pieces of the outline that are near a point, and some others. */
void rpi_each_outline_piece_near(const rpi_creases *creases, rp_vec3 point,
                                 void take(void *context, const rpi_piece *piece), void *context);

/* ---- seams.c ---- */

/* Takes the pieces in which two caps meet. Each is a whole feature edge. */
void rpi_each_seam(const rpi_piece_search *search, const rpi_instance *instance);

/* ---- corners.c ---- */

/* A piece, as seen from the corner that it leaves. */
typedef struct rpi_spoke {
    rp_vec3 to;
    double tolerance;
    bool open; /* it is of sides with no mates, so that it may end before `to` */
} rpi_spoke;

/* Whether just two pieces end at a corner. */
bool rpi_two_spokes(const rpi_creases *creases, rp_vec3 corner, rpi_spoke spokes[2]);

/* ---- runs.c ---- */

typedef struct rpi_edge_end {
    rp_vec3 at;
    bool goes_on; /* just one other piece ends here */
    rpi_spoke onward;
} rpi_edge_end;

typedef struct rpi_feature_edge {
    rpi_edge_end ends[2];
    double tolerance;
} rpi_feature_edge;

/* The one that a piece is part of. */
rpi_feature_edge rpi_feature_edge_of(const rpi_creases *creases, const rpi_piece *piece);

/* The far end of the feature edge that follows an end which goes on. */
rpi_edge_end rpi_next_edge_end(const rpi_creases *creases, const rpi_edge_end *end);

/* Of an end of a piece. */
bool rpi_ends_feature_edge(const rpi_creases *creases, rp_vec3 corner);

/* ---- arcs.c ---- */

typedef struct rpi_circle {
    rp_vec3 centre, axis;
    double radius;
} rpi_circle;

/* In world space, of the longest arc that a feature edge is part of, or else one of its pieces. */
bool rpi_find_arc(const rpi_creases *creases, const rpi_feature_edge *edge, const rpi_piece *piece,
                  rpi_circle *circle);

#endif
