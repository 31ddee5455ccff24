/* The search of every query between objects. The visitor finds the neighbours of each object of a
 * body, and the two BVHs are then traversed together. A query gives it a test for two primitives,
 * and keeps its results in a struct that begins with the search. */
#ifndef RP_QUERY_BETWEEN_PAIRS_H
#define RP_QUERY_BETWEEN_PAIRS_H

#include "query/visit.h"
#include <raypick/space.h>

typedef struct rpi_body {
    rpi_query query;
    rp_body given; /* with `layers` filled in */
} rpi_body;

rp_status rpi_body_init(rpi_body *body, const rp_scene *scene, const rp_body *given,
                        const rp_filter *filter);

/* The body's side of a pair, and the other. */
enum { RPI_OWN, RPI_OTHER };

/* A primitive, or one of the triangles that cover what the clip planes leave of it. */
typedef struct rpi_fragment {
    const rpi_primitive *primitive;
    rp_vec3 corners[3];     /* from the search's origin */
    const rp_vec3 *weights; /* of those in the primitive; NULL if it is whole */
} rpi_fragment;

typedef struct rpi_pair_search rpi_pair_search;

struct rpi_pair_search {
    const rpi_body *body;
    void (*test)(rpi_pair_search *search, const rpi_fragment *own, const rpi_fragment *other);

    /* For each pair of objects, in place of rpi_traverse_pair, which it may call. May be NULL. */
    void (*meet)(rpi_pair_search *search);

    rp_vec3 direction; /* in which the body moves: unit, or zero */
    rpi_tier tier;
    bool takes_blockers;

    /* The hooks may change these. */
    double limit;  /* on the distance between two primitives, or on the body's travel */
    double margin; /* by which the body is grown, for this pair of objects */
    bool done, pair_done;

    /* A filter that refuses all leaves the limit where it is, and every pair would be tested. With
     * this flag the other's primitives are taken in turn, and each is left after a few refusals. */
    bool counts_refusals;
    uint32_t refusals;

    rpi_instance instances[2];
    rpi_frustum clip; /* its origin is the search's: that of the body's present object */
};

/* No margin may be more than this share of the size of the body's object. */
#define RPI_WIDEST_MARGIN 0x1p-8

/* The longest side of the box around it in the world. */
static inline double rpi_instance_size(const rpi_instance *instance) {
    rp_vec3 half = rpi_box_half(rpi_geometry_bounds(instance->geometry));
    return vec3_finite(half) ? 2 * vec3_largest(rpi_affine_reach(&instance->transform, half))
                             : INFINITY;
}

/* ---- body.c ---- */

/* Of the whole body against all others, or against the one in a slot. */
void rpi_search_pairs(rpi_pair_search *search);
void rpi_search_pairs_with(rpi_pair_search *search, uint32_t slot);

/* ---- pairs.c ---- */

void rpi_traverse_pair(rpi_pair_search *search);

/* ---- contact.c ---- */

/* What a query found. While the hit's kind is none, its `distance` is how far the query looks. */
typedef struct rpi_pair_hit {
    rp_hit hit;
    rp_contact contact;
    rp_vec3 own_weights;
} rpi_pair_hit;

/* Exact for whole primitives. */
bool rpi_fragments_touch(const rpi_fragment *own, const rpi_fragment *other);

/* Whether two fragments would come before `best` at that distance. Ties go to the lowest ids. */
bool rpi_pair_precedes(const rpi_fragment *own, const rpi_fragment *other, double distance,
                       const rpi_pair_hit *best);

/* Describes the nearest points of two fragments, once the first has moved by `shift`. Their gap
 * becomes the hit's distance. */
void rpi_describe_pair(rpi_pair_hit *found, const rpi_fragment *own, const rpi_fragment *other,
                       rp_vec3 shift);

/* Cutouts on both sides, and the callback. */
bool rpi_filter_keeps_pair(const rpi_pair_search *search, const rpi_pair_hit *found);

rp_status rpi_check_pair_outputs(const rp_hit *hit, const rp_contact *contact);
void rpi_write_pair_hit(const rpi_pair_hit *found, rp_hit *hit, rp_contact *contact);

#endif
