/* Follows rays through a scene, and offers every surface that they meet and the filter keeps. The
 * SIMD kernels only cull. What they leave is decided by code that all instruction sets share. */
#ifndef RP_QUERY_RAY_SEARCH_H
#define RP_QUERY_RAY_SEARCH_H

#include "exact/crossing.h"
#include "kernel/rasterize.h"
#include "kernel/traverse_frustum.h"
#include "query/filter.h"

typedef struct rpi_found {
    rpi_crossing crossing;
    uint32_t slot; /* RPI_NONE for nothing */
    uint32_t primitive, vertices[3];
    float corners[3][4];
    bool on_triangle; /* or else on a shape, with no vertices or corners */
    bool welded;      /* the vertices may be others at the same positions */
    bool flipped;     /* its front is opposite to the crossing's normal */
} rpi_found;

typedef struct rpi_ray_search {
    const rpi_query *query;
    rp_ray ray;
    rpi_tier tier;
    bool done;    /* set it to end the search */
    double limit; /* nothing that is surely beyond this t is offered; `offer` may lower it */

    /* With NULL the search keeps the nearest in `best`. */
    void (*offer)(struct rpi_ray_search *search, const rpi_found *found);
    void *context;
    rpi_found best;
    double beaten_before; /* a hit that is surely before this t is within the limits, and beats
                             `best` */
} rpi_ray_search;

/* For the nearest hit in the first tier, of the ray that is set already. */
RPI_INLINE void rpi_search_begin(rpi_ray_search *search, const rpi_query *query) {
    search->query = query;
    search->tier = rpi_first_tier(query);
    search->done = rpi_ray_is_empty(&search->ray);
    search->limit = search->beaten_before = search->ray.t_max;
    search->offer = NULL;
    search->best.slot = RPI_NONE;
}

/* In its own tier. The splats offer one hit among them. */
void rpi_search_scene(rpi_ray_search *search);

/* One object, whatever its layers. */
void rpi_search_object(rpi_ray_search *search, uint32_t slot);

/* What a caller has learnt from earlier groups of its rays. Start with zeros. */
typedef struct rpi_coherence {
    uint32_t groups_to_skip; /* before a packet is tried again */
    uint32_t patience;
} rpi_coherence;

static inline bool rpi_is_worth_trying(rpi_coherence *coherence) {
    bool is_due = coherence->groups_to_skip == 0;
    coherence->groups_to_skip -= !is_due;
    return is_due;
}

/* Each failure in a row doubles the wait for the next attempt. */
static inline bool rpi_note_attempt(rpi_coherence *coherence, bool succeeded) {
    enum { MOST_PATIENCE = 31 };
    coherence->groups_to_skip = succeeded ? 0 : coherence->patience;
    coherence->patience =
        succeeded ? coherence->patience / 2 : rpi_min(2 * coherence->patience + 1, MOST_PATIENCE);
    return succeeded;
}

/* Up to RPI_WIDTH searches of one query and tier: as a packet if they run side by side, and if not
 * in turns or one by one. A surface may be offered more than once. */
void rpi_search_group(rpi_ray_search *searches, uint32_t count, rpi_coherence *coherence);

/* These go through the tiers, and leave the first surface, which may be a blocker's, in `best`. */
bool rpi_find_nearest(rpi_ray_search *search, const rpi_query *query);
void rpi_find_nearest_group(rpi_ray_search *searches, uint32_t count, const rpi_query *query,
                            rpi_coherence *coherence);

/* The same on one object, whatever its layers. */
static inline bool rpi_find_on_object(rpi_ray_search *search, const rpi_query *query,
                                      uint32_t slot) {
    rpi_search_begin(search, query);
    rpi_search_object(search, slot);
    return search->best.slot != RPI_NONE;
}

/* The nearest surface at each sample of a block, in rows. */
typedef struct rpi_seen {
    uint32_t slots[RPI_WIDTH];          /* RPI_NONE for a miss */
    uint32_t primitives[RPI_WIDTH];     /* RP_NO_FACE for a cap */
    float depths[RPI_WIDTH];            /* no less than the true ones, but for rounding */
    uint32_t drawn;                     /* a bit for each hit that the rasteriser found */
    rpi_ray_search searches[RPI_WIDTH]; /* of the other hits */
    const double *columns, *rows;       /* in the window */
} rpi_seen;

/* ---- found.c ---- */

/* Negative if a comes first: by distance alone, and then with ties broken by id and primitive. */
int rpi_found_distance_order(const rpi_ray_search *search, const rpi_found *a, const rpi_found *b);
int rpi_found_order(const rpi_ray_search *search, const rpi_found *a, const rpi_found *b);

/* Crosses the triangle that is named, and offers it. */
void rpi_try_triangle(rpi_ray_search *search, rpi_found *found);

bool rpi_passes_filter(const rpi_ray_search *search, const rpi_found *found);

/* Applies the filter, and gives what it keeps to the search. */
void rpi_offer_found(rpi_ray_search *search, const rpi_found *found);

/* Fills in the geometric fields of a hit. The triangle may be NULL. */
void rpi_describe_crossing(rp_hit *hit, const rp_ray *ray, const rpi_crossing *crossing,
                           const rpi_triangle *triangle, bool flipped);

/* Writes a whole hit. */
void rpi_describe_found(rp_hit *hit, const rpi_ray_search *search, const rpi_found *found);

/* Writes a search's `best` to a caller's hit. A blocker is a miss. */
void rpi_write_best(rp_hit *hit, const rpi_ray_search *search);

/* The t beyond which nothing can come before it, or tie with it. */
RPI_INLINE double rpi_found_limit(const rpi_found *found) {
    return found->crossing.t + 2 * found->crossing.t_error;
}

RPI_INLINE void rpi_follow_best(rpi_ray_search *search) {
    const rpi_crossing *best = &search->best.crossing;
    search->limit = min_double(rpi_found_limit(&search->best), search->limit);
    search->beaten_before = min_double(best->t - best->t_error, search->beaten_before);
}

RPI_INLINE bool rpi_found_blocks(const rpi_query *query, const rpi_found *found) {
    return rpi_blocks(query, rpi_object_at(query->scene, found->slot));
}

static inline rpi_triangle rpi_found_triangle(const rpi_ray_search *search,
                                              const rpi_found *found) {
    const rpi_object *object = rpi_object_at(search->query->scene, found->slot);
    return (rpi_triangle){{vec3_from_floats(found->corners[0]), vec3_from_floats(found->corners[1]),
                           vec3_from_floats(found->corners[2])},
                          &object->placement,
                          object->flags & RPI_ONLY_MOVES};
}

/* Along the camera's axis, for a ray of the query's view. */
RPI_INLINE double rpi_depth_of_best(const rpi_ray_search *search) {
    const rpi_view *view = search->query->view;
    return search->best.crossing.t *
           (view->perspective ? vec3_dot(view->depth, search->ray.direction) : 1);
}

/* A download that has no use for caps and splats is linked without them. */
#ifdef RPI_SINGLE_RAYS_ONLY
enum { RPI_HAS_CAPS_AND_SPLATS = 0 };
#else
enum { RPI_HAS_CAPS_AND_SPLATS = 1 };
#endif

/* ---- solid/caps.c ---- */

RPI_INLINE bool rpi_found_is_cap(const rpi_found *found) {
    return RPI_HAS_CAPS_AND_SPLATS && !found->on_triangle && found->crossing.on_plane;
}

/* Offers the caps that the ray meets. A cap's `primitive` is its clip plane. */
void rpi_search_caps(rpi_ray_search *search);

/* Writes a whole hit on a cap, with zeros for how it was seen. */
void rpi_name_cap(rp_hit *hit, const rpi_query *query, uint32_t slot, uint32_t plane,
                  rp_vec3 position);

/* ---- For the kernels ---- */

/* Shapes, and meshes whose coordinates or placement are beyond floats. */
void rpi_search_without_bvh(rpi_ray_search *search, uint32_t slot);

typedef struct rpi_ray_kernels {
    /* The nearest hit with no filter, into a hit of this release's size. */
    rp_status (*cast)(const rp_scene *scene, const rpi_view *view, const rp_ray *ray, rp_hit *hit);
    void (*search_scene)(rpi_ray_search *search);
    void (*search_object)(rpi_ray_search *search, uint32_t slot, double from_t);
    /* Sets the rays through four by four window points; those with no bit in the mask hit nothing.
     */
    void (*aim_block)(const rpi_view *view, const double columns[4], const double rows[4],
                      uint32_t mask, rpi_ray_search *searches);
    /* False if they run too far apart, which leaves the searches unfinished. */
    bool (*search_packet)(rpi_ray_search *searches, uint32_t count);
    void (*search_in_turns)(rpi_ray_search *searches, uint32_t count);
    /* Gives rpi_try_splats those that the ray may meet. */
    void (*traverse_splats)(rpi_ray_search *search);
    void (*draw_record)(rpi_raster *raster, const rpi_mesh *mesh, uint32_t *record);
    /* Writes all but the size of the hits that were drawn. Returns those that need no ray after
     * all. */
    uint32_t (*describe_drawn)(const rpi_query *query, const rpi_seen *seen,
                               rp_hit *const hits[RPI_WIDTH]);
    rpi_box_kernels boxes;
} rpi_ray_kernels;

extern const rpi_ray_kernels rpi_kernels_scalar, rpi_kernels_baseline, rpi_kernels_avx2,
    rpi_kernels_avx512;

RPI_INLINE const rpi_ray_kernels *rpi_kernels_of(const rp_scene *scene) {
#ifdef RPI_X86
    if (scene->host.isa == RP_ISA_AVX512 || scene->host.isa == RP_ISA_AVX2) {
        return scene->host.isa == RP_ISA_AVX2 ? &rpi_kernels_avx2 : &rpi_kernels_avx512;
    }
#endif
#ifdef RPI_BASELINE_ONLY /* for a download, from which the linker then drops the scalar set */
    (void)scene;
    return &rpi_kernels_baseline;
#else
    return scene->host.isa == RP_ISA_SCALAR ? &rpi_kernels_scalar : &rpi_kernels_baseline;
#endif
}

#endif
