/* Finds the objects that a region or a volume may reach, and gives each an empty bit set. */
#include "geometry/edges.h"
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
    if (instance->slot != RPI_NONE && (instance->mesh || rpi_job_takes_primitives(job))) {
        rpi_bits_set((rpi_bits){visit->reached, false}, instance->slot);
        job->candidate_count++;
        job->primitive_count +=
            instance->mesh ? instance->mesh->primitive_count : PRIMITIVES_PER_SHAPE;
        job->dimensions |= rpi_dimension_of(instance->geometry->kind);
    }
    return instance->slot == RPI_NONE;
}

typedef struct face_visit {
    rpi_visitor visitor;
    uint32_t face_count;
} face_visit;

static void count_face(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    (void)inside;
    face_visit *visit = (face_visit *)visitor;
    visit->face_count = rpi_max(primitive->number + 1, visit->face_count);
}

/* A custom shape tells its faces' numbers only as they are met. */
static uint32_t custom_face_count(const rpi_job *job, uint32_t slot) {
    static const rpi_visit_hooks hooks = {.test = count_face};
    face_visit visit = {.face_count = 1};
    rpi_visitor_init(&visit.visitor, &hooks, &job->viewpoint.query, &job->frustum);
    rpi_visit_object(&visit.visitor, slot, 0, 1);
    return visit.face_count;
}

rp_status rpi_make_entry(rpi_job *job, uint32_t slot, rpi_entry **entry) {
    const rpi_object *object = rpi_object_at(rpi_job_scene(job), slot);
    const rpi_mesh *mesh = rpi_mesh_of(object->geometry);
    uint32_t count = 32;
    if (job->found.element == RP_ELEMENT_EDGES) {
        count = rpi_side_count(mesh) ? 3 * mesh->primitive_count : 0;
    } else if (job->found.element != RP_ELEMENT_OBJECTS && mesh) {
        count = job->found.element == RP_ELEMENT_FACES ? mesh->face_count : mesh->vertex_count;
    } else if (job->found.element == RP_ELEMENT_FACES && job->volume &&
               object->geometry->kind == RPI_CUSTOM) {
        count = custom_face_count(job, slot);
        RPI_TRY(count <= RP_MAX_PRIMITIVES ? RP_OK : RP_ERROR_LIMIT);
    }
    return rpi_selection_reserve(&job->found, rpi_id_of(object, slot), rpi_divide_up(count, 32),
                                 entry);
}

static rp_status make_entries(rpi_job *job, const uint32_t *reached, uint32_t words) {
    rpi_entry *entry;
    for (uint32_t word = 0; word < words; word++) {
        RPI_EACH_BIT(i, reached[word]) {
            RPI_TRY(rpi_make_entry(job, 32 * word + i, &entry));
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
    return status == RP_OK && job->candidate_count && !job->volume
               ? rpi_region_index(&job->region, host,
                                  job->primitive_count + job->visible * USUAL_PIXEL_COUNT)
               : status;
}
