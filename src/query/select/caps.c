/* Marks the objects that only a cap of theirs brings into the region or volume. Either is in one
 * piece, so its part of a cap's plane lies wholly in the solid, or reaches the outline. The faces
 * there have then marked the object already, unless the filter took them away. */
#include "query/select/job.h"
#include "query/solid/solid.h"

static bool is_on_cap(void *context, const rpi_primitive *cap, rp_vec3 weights) {
    const rpi_job *job = context;
    rp_vec3 point = rpi_primitive_point(cap, weights);
    rp_hit hit;
    return rpi_describe_cap(&hit, &job->viewpoint.query, cap, vec3_add(job->frustum.origin, point),
                            job->volume ? vec3(0, 0, 0) : rpi_towards(&job->viewpoint.view, point));
}

typedef struct outline_visit {
    rpi_visitor visitor;
    const rpi_job *job;
    const rpi_primitive *cap;
    rp_plane plane; /* of the cap's triangle */
} outline_visit;

static bool is_kept_on_outline(void *context, const rpi_primitive *segment, rp_vec3 weights) {
    const outline_visit *visit = context;
    const rpi_job *job = visit->job;
    rp_vec3 point = rpi_primitive_point(segment, weights);
    rp_hit hit;
    rpi_name_cap(&hit, visit->visitor.query, segment->instance->slot, visit->cap->number,
                 vec3_add(job->frustum.origin, point));
    hit.front = job->volume || vec3_dot(hit.normal, rpi_towards(&job->viewpoint.view, point)) <= 0;
    return rpi_filter_keeps(visit->visitor.query, segment->instance->object, &hit);
}

static void touch_outline(rpi_visitor *visitor, const rpi_primitive *triangle, bool inside) {
    (void)inside;
    outline_visit *visit = (outline_visit *)visitor;
    rpi_primitive segment = {triangle->instance, .corner_count = 0};
    for (int i = 0; i < 3; i++) {
        rp_vec3 from = triangle->corners[i], to = triangle->corners[(i + 1) % 3];
        double start = rpi_plane_at(visit->plane, from), end = rpi_plane_at(visit->plane, to);
        if ((start < 0) != (end < 0)) {
            segment.corners[2] = segment.corners[segment.corner_count++] =
                vec3_along(from, vec3_sub(to, from), start / (start - end));
        }
    }
    visitor->done |= segment.corner_count &&
                     rpi_primitive_has_point(visit->job, &segment,
                                             (rpi_sampling){is_kept_on_outline, visit, false});
}

static bool outline_is_touched(const rpi_job *job, const rpi_primitive *cap) {
    static const rpi_visit_hooks hooks = {.test = touch_outline};
    const rpi_query *query = &job->viewpoint.query;
    rp_vec3 normal = vec3_normalize(query->filter.clip[cap->number].normal);
    outline_visit visit = {
        .job = job, .cap = cap, .plane = {normal, -vec3_dot(normal, cap->corners[0])}};
    rpi_frustum near_plane = job->frustum;
    if (near_plane.count < RPI_MOST_PLANES) {
        near_plane.planes[near_plane.count++] = rpi_plane_scale(visit.plane, -1);
    }
    rpi_visitor_init(&visit.visitor, &hooks, query, &near_plane);
    rpi_visit_object(&visit.visitor, cap->instance->slot, 0, 1);
    return visit.visitor.done;
}

static void mark_by_caps(const rpi_job *job, uint32_t slot, rpi_bits bits, uint32_t part,
                         uint32_t part_count) {
    (void)part, (void)part_count;
    const rpi_query *query = &job->viewpoint.query;
    rpi_instance instance;
    rpi_instance_init(&instance, query, slot, job->frustum.origin);
    bool loses_faces =
        rpi_culling(query, instance.object) || rpi_may_have_holes(query, instance.geometry);
    for (uint32_t plane = 0; plane < query->filter.clip_count && !rpi_bits_has(bits, 0); plane++) {
        rpi_primitive cap;
        if (rpi_cap_triangle(&cap, query, &instance, job->frustum.origin, plane) &&
            (rpi_primitive_has_point(job, &cap, (rpi_sampling){is_on_cap, (void *)job, false}) ||
             (loses_faces && outline_is_touched(job, &cap)))) {
            rpi_bits_set(bits, 0);
        }
    }
}

static uint64_t cap_marking_cost(const rpi_job *job, const rp_geometry *geometry,
                                 const rpi_entry *entry) {
    enum { PLANE_COST = 256 };
    (void)geometry;
    return rpi_entry_words(entry)[0] ? 0 : PLANE_COST * job->viewpoint.query.filter.clip_count;
}

const rpi_pass rpi_cap_marking = {cap_marking_cost, mark_by_caps};
