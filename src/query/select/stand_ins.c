/* A visible selection casts many rays, and one of edges looks up many neighbours. Each would scan a
 * mesh that has no index yet, so it indexes the part of such a mesh that is in the region, for
 * itself. */
#include "geometry/index.h"
#include "query/select/job.h"
#include <stdlib.h>

enum { FEWEST_WORTH_INDEXING = 64 };

typedef struct stand_in_visit {
    rpi_visitor visitor;
    const rp_host *host;
    rp_status status;
    rpi_stand_in *stand_ins;
    uint32_t count;
    /* The items of the one being built: some primitives of its mesh, or with no list all. */
    rpi_items mesh_items;
    uint32_t *primitives, primitive_count;
} stand_in_visit;

static bool note_unindexed(rpi_visitor *visitor) {
    stand_in_visit *visit = (stand_in_visit *)visitor;
    const rpi_instance *instance = &visitor->instance;
    if (instance->slot != RPI_NONE && !rpi_is_indexed(instance->geometry) &&
        instance->mesh->primitive_count >= FEWEST_WORTH_INDEXING) {
        visitor->done = (visit->status = RPI_GROW(visit->host, visit->stand_ins,
                                                  (size_t)visit->count + 1)) != RP_OK;
        if (!visitor->done) {
            visit->stand_ins[visit->count++] =
                (rpi_stand_in){instance->geometry, instance->slot, {0}};
        }
    }
    return instance->slot == RPI_NONE;
}

static void list_in_region(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    (void)inside;
    stand_in_visit *visit = (stand_in_visit *)visitor;
    visit->primitives[visit->primitive_count++] = primitive->number;
}

static void bound_listed(const void *context, rpi_run run, rpi_aabb *bounds) {
    const stand_in_visit *visit = context;
    for (uint32_t i = 0; i < run.count; i++) {
        visit->mesh_items.bounds(visit->mesh_items.context,
                                 (rpi_run){visit->primitives, rpi_run_item(run, i), 1}, &bounds[i]);
    }
}

static uint32_t pack_listed(const void *context, uint32_t *record, const rpi_aabb *bounds) {
    const stand_in_visit *visit = context;
    for (uint32_t i = 1; i <= record[0]; i++) {
        record[i] = visit->primitives[record[i]];
    }
    return visit->mesh_items.pack
               ? visit->mesh_items.pack(visit->mesh_items.context, record, bounds)
               : 1 + record[0];
}

static rp_status build_stand_in(stand_in_visit *visit, rpi_stand_in *stand_in) {
    static const rpi_visit_hooks hooks = {.test = list_in_region};
    const rp_geometry *geometry = stand_in->geometry;
    rpi_items items = visit->mesh_items = rpi_mesh_items(&geometry->mesh);
    items.by_area = false;
    items.add_normals = NULL;
    if (stand_in->slot != RPI_NONE && geometry->kind != RPI_HEIGHTFIELD) {
        RPI_TRY(RPI_GROW(visit->host, visit->primitives, items.count));
        visit->primitive_count = 0;
        visit->visitor.hooks = &hooks;
        rpi_visit_object(&visit->visitor, stand_in->slot, 0, 1);
        items.count = visit->primitive_count;
        items.context = visit;
        items.bounds = bound_listed;
        items.pack = pack_listed;
    }
    stand_in->bvh = rpi_bvh_flat(0, geometry->bvh.bounds);
    return items.count
               ? rpi_build_at_once(visit->host, &items, &geometry->bvh.bounds, &stand_in->bvh)
               : RP_OK;
}

static int compare_stand_ins(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)((const rpi_stand_in *)a)->geometry,
              second = (uintptr_t)((const rpi_stand_in *)b)->geometry;
    return (first > second) - (first < second);
}

rp_status rpi_build_stand_ins(rpi_job *job) {
    static const rpi_visit_hooks hooks = {.enter = note_unindexed};
    rpi_query *query = &job->viewpoint.query;
    /* A disc reaches in from outside the region, and rays decide the cuts. */
    rpi_frustum frustum = job->frustum;
    if (!job->volume) {
        rpi_frustum_of_rims(&frustum, &job->viewpoint,
                            rpi_rect_padded(job->centres, 1 + query->scene->largest_pixel_size));
        frustum.count = 4;
    }
    stand_in_visit visit = {.host = &job->found.host};
    rpi_visitor_init(&visit.visitor, &hooks, query, &frustum);
    visit.visitor.takes_blockers = true;
    rpi_visit_scene(&visit.visitor);
    if (visit.count) {
        qsort(visit.stand_ins, visit.count, sizeof *visit.stand_ins, compare_stand_ins);
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < visit.count; i++) { /* the objects of one geometry share all of it */
        if (count && visit.stand_ins[count - 1].geometry == visit.stand_ins[i].geometry) {
            visit.stand_ins[count - 1].slot = RPI_NONE;
        } else {
            visit.stand_ins[count++] = visit.stand_ins[i];
        }
    }
    for (uint32_t i = 0; i < count && visit.status == RP_OK; i++) {
        visit.status = build_stand_in(&visit, &visit.stand_ins[i]);
        visit.status =
            visit.status == RP_OK ? rpi_job_report(job, (i + 1.0) / count) : visit.status;
    }
    rpi_free(visit.host, visit.primitives);
    query->stand_ins = visit.stand_ins;
    query->stand_in_count = count;
    return visit.status;
}

void rpi_free_stand_ins(rpi_job *job) {
    rpi_stand_in *stand_ins = job->viewpoint.query.stand_ins;
    for (uint32_t i = 0; i < job->viewpoint.query.stand_in_count; i++) {
        rpi_bvh_free(&stand_ins[i].bvh, &job->found.host);
    }
    rpi_free(&job->found.host, stand_ins);
}
