/* Without an index, each pass of a snap and each of its rays may read a whole mesh. So one scan
 * lists the primitives around the cursor, and the lists stand in for the indexes. If they fill up,
 * the circle shrinks: where primitives are that dense, a candidate is near. */
#include "geometry/index.h"
#include "query/snap/snapper.h"

enum { FEWEST_WORTH_LISTING = 256 };

typedef struct lister {
    rpi_visitor visitor;
    const rpi_snapper *snapper;
    rpi_nearby *nearby;
    rpi_projection projection;
    uint32_t count;
    float step; /* window units that each gap counts in, rounded down */
    uint8_t gaps[RPI_MOST_NEARBY];
} lister;

static bool enter_unindexed(rpi_visitor *visitor) {
    lister *list = (lister *)visitor;
    rpi_nearby *nearby = list->nearby;
    const rpi_instance *instance = &visitor->instance;
    if (instance->slot != RPI_NONE) {
        /* A heightfield's coarse bounds are tight. */
        if (rpi_is_indexed(instance->geometry) || instance->geometry->kind == RPI_HEIGHTFIELD ||
            instance->mesh->primitive_count < FEWEST_WORTH_LISTING ||
            nearby->mesh_count == RPI_MOST_NEARBY_MESHES) {
            return false;
        }
        nearby->meshes[nearby->mesh_count++] = (rpi_stand_in){
            instance->geometry, instance->slot, rpi_bvh_flat(0, instance->geometry->bvh.bounds)};
    }
    rpi_projection_init(&list->projection, visitor->query->view, list->snapper->cursor,
                        visitor->query->view->w, &instance->transform, visitor->bounds);
    return true;
}

static void rank_by_gap(rpi_visitor *visitor, rpi_boxes *boxes, const rpi_node *node) {
    (void)node;
    rpi_drawn_boxes drawn;
    rpi_project_boxes(&((const lister *)visitor)->projection, boxes, &drawn);
    memcpy(boxes->ranks, drawn.gap, sizeof drawn.gap);
}

static void shrink_circle(lister *list) {
    rpi_nearby *nearby = list->nearby;
    list->visitor.limit *= 0.75F;
    list->visitor.done = list->visitor.limit < list->step;
    list->count = 0;
    for (uint32_t mesh = 0, from = 0; mesh < nearby->mesh_count; mesh++) {
        uint32_t first = list->count;
        for (uint32_t end = from + nearby->meshes[mesh].bvh.item_count; from < end; from++) {
            nearby->primitives[list->count] = nearby->primitives[from];
            list->gaps[list->count] = list->gaps[from];
            list->count += (float)list->gaps[from] * list->step <= list->visitor.limit;
        }
        nearby->meshes[mesh].bvh.item_count = list->count - first;
    }
}

static void list_primitive(rpi_visitor *visitor, const rpi_primitive *primitive, bool inside) {
    (void)inside;
    lister *list = (lister *)visitor;
    list->nearby->meshes[list->nearby->mesh_count - 1].bvh.item_count++;
    list->nearby->primitives[list->count] = primitive->number;
    list->gaps[list->count++] = (uint8_t)clamp_double(visitor->rank / list->step, 0, UINT8_MAX);
    while (list->count == RPI_MOST_NEARBY && !visitor->done) {
        shrink_circle(list);
    }
}

void rpi_list_nearby(rpi_nearby *nearby, const rpi_snapper *snapper) {
    static const rpi_visit_hooks hooks = {
        .enter = enter_unindexed, .bound = rank_by_gap, .test = list_primitive};
    const double rounding = 0.0625;
    const rpi_viewpoint *viewpoint = &snapper->viewpoint;
    /* A candidate's rim may reach the circle, and another's rim may reach it. */
    double margin = viewpoint->query.scene->largest_pixel_size + rounding,
           reach = snapper->options.radius + margin + rounding;
    /* A neighbour that is cut away still makes a crease, so only the square's sides cull. */
    rpi_frustum frustum;
    rpi_frustum_of_rect(&frustum, viewpoint, rpi_square_around(snapper->cursor, reach));
    frustum.count = 4;
    lister list;
    rpi_visitor_init(&list.visitor, &hooks, &viewpoint->query, &frustum);
    list.visitor.takes_blockers = true;
    list.visitor.limit = (float)reach;
    list.snapper = snapper;
    list.nearby = nearby;
    list.count = nearby->mesh_count = 0;
    list.step = (float)reach / UINT8_MAX;
    rpi_visit_scene(&list.visitor);
    nearby->radius = list.visitor.limit - margin;
    nearby->mesh_count = list.visitor.done || nearby->radius < 0 ? 0 : nearby->mesh_count;
    for (uint32_t i = 0, first = 0; i < nearby->mesh_count; i++) {
        rpi_stand_in mesh = nearby->meshes[i];
        mesh.bvh = rpi_bvh_flat(mesh.bvh.item_count, mesh.bvh.bounds);
        mesh.bvh.leaves = nearby->primitives + first;
        first += mesh.bvh.item_count;
        uint32_t at = i;
        for (; at && (uintptr_t)nearby->meshes[at - 1].geometry > (uintptr_t)mesh.geometry; at--) {
            nearby->meshes[at] = nearby->meshes[at - 1];
        }
        nearby->meshes[at] = mesh;
    }
}
