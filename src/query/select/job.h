/* One selection. It runs in passes over the objects that its region or volume may reach. The first
 * ones set bits; if elements must be enclosed, a last one clears those with a part elsewhere. */
#ifndef RP_QUERY_SELECT_JOB_H
#define RP_QUERY_SELECT_JOB_H

#include "query/occlusion/occlusion.h"
#include "query/select/bits.h"
#include "query/select/volume.h"
#include "region/region.h"
#include "selection/selection.h"

typedef struct rpi_job {
    rpi_viewpoint viewpoint; /* with a volume, only its query is set */
    rpi_region region;
    const rpi_volume *volume;    /* NULL with a region */
    const struct rpi_body *body; /* what is to be touched, in place of either */
    rpi_frustum frustum; /* a little more than the region's bounds, or the volume's planes */
    rp_select_options options;
    bool enclosed, visible;
    bool as_drawn;    /* and some object has a size */
    rpi_rect centres; /* where those of all that may be selected in a region are drawn */
    double smooth;    /* the greatest fold that makes no edge */

    rp_selection found;     /* an entry for each candidate; its host lends all the memory */
    rpi_entry **candidates; /* those entries, in order */
    uint32_t candidate_count;
    double primitive_count; /* of them all */
    uint32_t dimensions;    /* that they have among them */

    rpi_depth_buffer depths; /* of the pixel centres, if there is much to cull */
    rpi_disc_grid discs;
    double done, share; /* of the progress: before this pass, and this pass's own */
} rpi_job;

static inline const rp_scene *rpi_job_scene(const rpi_job *job) {
    return job->viewpoint.query.scene;
}

static inline const rpi_object *rpi_job_object(const rpi_job *job, const rpi_entry *entry) {
    return rpi_object_at(rpi_job_scene(job), rpi_slot_in(entry->object));
}

/* Whether its elements are made of whole primitives, as vertices and edges are not. */
static inline bool rpi_job_takes_primitives(const rpi_job *job) {
    return job->found.element == RP_ELEMENT_OBJECTS || job->found.element == RP_ELEMENT_FACES;
}

/* The element that a primitive then stands for. */
static inline uint32_t rpi_job_element(const rpi_job *job, const rp_geometry *geometry,
                                       uint32_t primitive) {
    return job->found.element == RP_ELEMENT_OBJECTS ? 0 : rpi_face_of(geometry, primitive);
}

/* Whether a point is uncut, and in the volume or drawn in the region. */
static inline bool rpi_job_holds(const rpi_job *job, rp_vec3 from_origin) {
    if (job->volume) {
        return rpi_volume_holds(job->volume, from_origin);
    }
    return rpi_is_uncut(&job->viewpoint, from_origin) &&
           rpi_region_holds(&job->region, rpi_view_window(&job->viewpoint.view, from_origin));
}

/* None unless it has points or lines that count with their size. */
static inline rpi_rim rpi_job_rim(const rpi_job *job, const rpi_instance *instance) {
    return job->as_drawn && rpi_dimension_of(instance->geometry->kind) != RPI_DIMENSION_SURFACES
               ? rpi_rim_of(&job->viewpoint.query, instance->slot)
               : (rpi_rim){0, 0};
}

static inline bool rpi_job_is_wide(const rpi_job *job, const rpi_instance *instance) {
    rpi_rim rim = rpi_job_rim(job, instance);
    return rim.fixed > 0 || rim.at_unit_w > 0;
}

/* ---- tasks.c ---- */

/* Reports a share of the present pass. */
rp_status rpi_job_report(const rpi_job *job, double share);

rp_status rpi_job_run(const rpi_job *job, rp_task *task, void *context, uint32_t count);

/* A pass over the candidates. Small ones share a task, and a large one is split among several. */
typedef struct rpi_pass {
    /* In units of about 10 ns; 0 leaves it out. */
    uint64_t (*cost)(const rpi_job *job, const rp_geometry *geometry, const rpi_entry *entry);
    void (*run)(const rpi_job *job, uint32_t slot, rpi_bits bits, uint32_t part,
                uint32_t part_count);
} rpi_pass;

rp_status rpi_job_run_pass(const rpi_job *job, const rpi_pass *pass);

/* ---- The passes ---- */

/* candidates.c: also indexes the region. */
rp_status rpi_find_candidates(rpi_job *job);

/* Gives an object an entry with room for all its elements. Other entries may move. */
rp_status rpi_make_entry(rpi_job *job, uint32_t slot, rpi_entry **entry);

/* stand_ins.c: indexes what is in the region of the meshes that have no index yet, for its rays. */
rp_status rpi_build_stand_ins(rpi_job *job);
void rpi_free_stand_ins(rpi_job *job);

/* pixels.c: the nearest faces at the pixel centres, and at the middles of a shape. */
rp_status rpi_mark_pixels(rpi_job *job);
void rpi_mark_seen_middles(const rpi_job *job, uint32_t slot, rpi_bits bits);

/* The first of an object's own triangles on the ray to its middle, or RPI_NONE. */
uint32_t rpi_facing_triangle(const rpi_job *job, const rpi_instance *instance);

/* marking.c */
extern const rpi_pass rpi_marking, rpi_unmarking;

/* caps.c: for whole objects that need only touch. */
extern const rpi_pass rpi_cap_marking;

/* custom.c: in a region, and on the calling thread, since their faces have no bound to allocate by.
 */
rp_status rpi_mark_custom_shapes(rpi_job *job);

/* touching.c: the whole of a selection by a body. */
rp_status rpi_mark_touching(rpi_job *job);

/* ---- coverage.c: one primitive and the region or volume ---- */

bool rpi_primitive_touches(const rpi_job *job, const rpi_primitive *primitive);
bool rpi_primitive_is_enclosed(const rpi_job *job, const rpi_primitive *primitive);

/* Whether some point of it that the job holds passes a test. */
bool rpi_primitive_has_point(const rpi_job *job, const rpi_primitive *primitive,
                             rpi_sampling sampling);

/* ---- wide.c: the same where rpi_job_is_wide ---- */

/* Whether its disc touches the region, or is enclosed if the options ask for that. */
bool rpi_wide_corner_is_selected(const rpi_job *job, const rpi_primitive *primitive, int corner);
bool rpi_wide_is_enclosed(const rpi_job *job, const rpi_primitive *primitive);

/* With a sampling, the part that touches must also pass its test. */
bool rpi_wide_line_touches(const rpi_job *job, const rpi_primitive *line,
                           const rpi_sampling *sampling);

#endif
