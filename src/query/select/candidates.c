/* Finds the objects that a region may reach, and gives each an empty bit set. */
#include "query/select/job.h"

typedef struct candidate_visit {
    rpi_visitor visitor;
    rpi_job *job;
    uint32_t *reached; /* a bit for each slot */
} candidate_visit;

static bool note_candidate(rpi_visitor *visitor) {
    enum { PRIMITIVES_PER_SHAPE = 256 };
    const candidate_visit *visit = (const candidate_visit *)visitor;
    const rpi_instance *instance = &visitor->instance;
    rpi_job *job = visit->job;
    if (instance->slot != RPI_NONE &&
        (instance->mesh || job->found.element != RP_ELEMENT_VERTICES)) {
        rpi_bits_set((rpi_bits){visit->reached, false}, instance->slot);
        job->candidate_count++;
        job->primitive_count +=
            instance->mesh ? instance->mesh->primitive_count : PRIMITIVES_PER_SHAPE;
        job->dimensions |= rpi_dimension_of(instance->geometry->kind);
    }
    return instance->slot == RPI_NONE;
}

static uint32_t element_count(rp_element element, const rp_geometry *geometry) {
    const rpi_mesh *mesh = rpi_mesh_of(geometry);
    return !mesh || element == RP_ELEMENT_OBJECTS ? 32
           : element == RP_ELEMENT_FACES          ? mesh->face_count
                                                  : mesh->vertex_count;
}

static rp_status make_entries(rpi_job *job, const uint32_t *reached, uint32_t words) {
    const rp_scene *scene = rpi_job_scene(job);
    rpi_entry *entry;
    for (uint32_t word = 0; word < words; word++) {
        RPI_EACH_BIT(i, reached[word]) {
            const rpi_object *object = rpi_object_at(scene, 32 * word + i);
            RPI_TRY(rpi_selection_reserve(
                &job->found, rpi_id_of(object, 32 * word + i),
                rpi_divide_up(element_count(job->found.element, object->geometry), 32), &entry));
        }
    }
    job->candidates = rpi_allocate(&job->found.host, job->candidate_count, sizeof(rpi_entry *));
    RPI_TRY(job->candidates ? RP_OK : RP_ERROR_MEMORY);
    for (size_t block = 0, at = 0; block < job->found.block_count; block++) {
        for (uint32_t i = 0; i < job->found.blocks[block].count; i++) {
            job->candidates[at++] = &job->found.blocks[block].entries[i];
        }
    }
    return RP_OK;
}

rp_status rpi_find_candidates(rpi_job *job) {
    enum { USUAL_PIXEL_COUNT = 1 << 20 };
    static const rpi_visit_hooks hooks = {.enter = note_candidate};
    const rp_host *host = &job->found.host;
    uint32_t words = rpi_divide_up(rpi_job_scene(job)->slot_count, 32);
    candidate_visit visit = {.job = job, .reached = rpi_allocate(host, words, sizeof(uint32_t))};
    RPI_TRY(visit.reached ? RP_OK : RP_ERROR_MEMORY);
    memset(visit.reached, 0, words * sizeof(uint32_t));
    rpi_visitor_init(&visit.visitor, &hooks, &job->viewpoint.query, &job->frustum);
    rpi_visit_scene(&visit.visitor);
    rp_status status = job->candidate_count ? make_entries(job, visit.reached, words) : RP_OK;
    rpi_free(host, visit.reached);
    return status == RP_OK && job->candidate_count
               ? rpi_region_index(&job->region, host,
                                  job->primitive_count + job->visible * USUAL_PIXEL_COUNT)
               : status;
}
