/* Cuts each object's triangles by a plane. Their corners are welded first: where a file has 0 in
 * one triangle and -2.7e-16 in the next, a plane through 0 would otherwise pass between the two. */
#include "exact/planes.h"
#include "query/section/outlines.h"
#include "query/solid/solid.h"

typedef struct section_job {
    rpi_query query;
    rp_plane plane; /* with a normal whose largest component is about 1 */
} section_job;

typedef struct section_visit {
    rpi_visitor visitor;
    rpi_frustum slab;
    const section_job *job;
    rp_outline_list *list;
    double margin; /* of the slab, to either side of the plane */
    uint32_t count;
    rp_status status;
} section_visit;

static void begin_section_visit(section_visit *visit, const rpi_visit_hooks *hooks,
                                const section_job *job, rp_outline_list *list, double margin) {
    rp_plane plane = job->plane;
    *visit =
        (section_visit){.slab = {.count = 2,
                                 .planes = {{plane.normal, plane.offset + margin},
                                            {vec3_scale(plane.normal, -1), margin - plane.offset}}},
                        .job = job,
                        .list = list,
                        .margin = margin};
    rpi_visitor_init(&visit->visitor, hooks, &job->query, &visit->slab);
    visit->visitor.dimensions = RPI_DIMENSION_SURFACES;
}

/* ---- The triangles near the plane ---- */

static rp_status keep_near_triangle(section_visit *visit, const rpi_primitive *triangle,
                                    const double heights[3]) {
    enum { MOST_TRIANGLES = 1 << 27 };
    rp_outline_list *list = visit->list;
    size_t at = visit->count;
    RPI_TRY(at < MOST_TRIANGLES ? RPI_GROW(&list->host, list->keyed, at + 1) : RP_ERROR_LIMIT);
    RPI_TRY(RPI_GROW(&list->host, list->corners, 3 * at + 3));
    RPI_TRY(RPI_GROW(&list->host, list->heights, 3 * at + 3));
    memcpy(list->corners + 3 * at, triangle->local, sizeof triangle->local);
    memcpy(list->heights + 3 * at, heights, 3 * sizeof *heights);
    list->keyed[at] = (rpi_keyed){triangle->number, visit->count++};
    return RP_OK;
}

static void gather_near_triangle(rpi_visitor *visitor, const rpi_primitive *triangle, bool inside) {
    (void)inside;
    section_visit *visit = (section_visit *)visitor;
    double heights[3], least = INFINITY, greatest = -INFINITY;
    for (int i = 0; i < 3; i++) {
        heights[i] =
            rpi_height_above(visit->job->plane, &visitor->instance.placement, triangle->local[i]);
        least = min_double(heights[i], least);
        greatest = max_double(heights[i], greatest);
    }
    if (least <= visit->margin && greatest >= -visit->margin && visit->status == RP_OK) {
        visit->status = keep_near_triangle(visit, triangle, heights);
        visitor->done = visit->status != RP_OK;
    }
}

/* By their numbers, so that the loops do not depend on the index. The list's `ends` are the room.
 */
static rp_status sort_near_triangles(rp_outline_list *list, size_t count) {
    RPI_TRY(RPI_GROW(&list->host, list->ends, 4 * count));
    rpi_sort_keyed(list->keyed, count);
    for (size_t i = 0; i < count; i++) {
        size_t from = (size_t)3 * list->keyed[i].item;
        memcpy(list->ends + 4 * i, list->corners + from, 3 * sizeof(rp_vec3));
        list->ends[4 * i + 3] =
            vec3(list->heights[from], list->heights[from + 1], list->heights[from + 2]);
    }
    for (size_t i = 0; i < 3 * count; i++) {
        list->corners[i] = list->ends[i + i / 3];
        list->heights[i] = vec3_at(list->ends[i / 3 * 4 + 3], (int)(i % 3));
    }
    return RP_OK;
}

/* The highest of a cluster stands for it, so it is kept if any of it is. */
static rp_status weld_corners(rp_outline_list *list, uint32_t count, double tolerance) {
    RPI_TRY(rpi_weld(list, list->corners, count, tolerance));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = list->welds[i];
        if (list->heights[i] > list->heights[first]) {
            list->heights[first] = list->heights[i];
            list->corners[first] = list->corners[i];
        }
    }
    return RP_OK;
}

/* ---- Segments ---- */

/* From the kept corner, so that both triangles on a side get the same point. */
static rp_vec3 side_crossing(const rp_outline_list *list, uint32_t kept, uint32_t cut) {
    double share = list->heights[kept] / (list->heights[kept] - list->heights[cut]);
    return vec3_along(list->corners[kept], vec3_sub(list->corners[cut], list->corners[kept]),
                      clamp_double(share, 0, 1));
}

static rp_status cut_near_triangle(rp_outline_list *list, uint32_t index, bool mirrored) {
    const uint32_t *corners = list->welds + (size_t)3 * index;
    rp_vec3 ends[2] = {{0, 0, 0}, {0, 0, 0}};
    bool is_cut = false;
    for (int i = 0; i < 3; i++) {
        uint32_t from = corners[i], to = corners[(i + 1) % 3];
        bool leaves = list->heights[from] >= 0;
        if (leaves != (list->heights[to] >= 0)) {
            ends[leaves != mirrored] = side_crossing(list, leaves ? from : to, leaves ? to : from);
            is_cut = true;
        }
    }
    return is_cut ? rpi_add_segment(list, ends[0], ends[1], (uint32_t)list->keyed[index].key)
                  : RP_OK;
}

/* The filter's planes that cut some segment, each moved out by its rounding. So one that is the
 * section's own plane cuts nothing. */
static void find_cutting_planes(rpi_frustum *clip, const rp_outline_list *list,
                                const rpi_query *query, const rpi_instance *instance) {
    /* 512 roundings of a double, since an end is itself worked out from two heights. */
    const double rounding = 0x1p-44;
    rp_vec3 reach = rpi_reach_of(&instance->placement, rpi_geometry_bounds(instance->geometry));
    clip->count = 0;
    for (uint32_t i = 0; i < query->filter.clip_count; i++) {
        rp_plane plane = query->filter.clip[i];
        plane.offset += rounding * rpi_plane_magnitude(plane, reach);
        rp_plane local = rpi_plane_within(plane, &instance->placement);
        uint32_t end = 0;
        while (end < 2 * list->segment_count && rpi_plane_at(local, list->ends[end]) >= 0) {
            end++;
        }
        clip->planes[clip->count] = plane;
        clip->count += end < 2 * list->segment_count;
    }
}

/* Along the plane, the nth loop to leave the kept side is joined to the nth to come back. That
 * keeps the winding number of every point on that side. */
static rp_status add_cap_segments(rp_outline_list *list, uint32_t cut_count) {
    const rpi_keyed *cuts = list->keyed;
    rpi_sort_keyed(list->keyed, cut_count);
    for (uint32_t out = 0, in = 0; out < cut_count && in < cut_count;) {
        if (cuts[out].item % 2 == 0) {
            out++;
        } else if (cuts[in].item % 2) {
            in++;
        } else {
            RPI_TRY(rpi_add_segment(list, list->ends[cuts[out++].item], list->ends[cuts[in++].item],
                                    RP_NO_FACE));
        }
    }
    return RP_OK;
}

/* The plane, and the normal of the section, are in the object's space. */
static rp_status clip_segments(rp_outline_list *list, rp_plane plane, rp_vec3 normal, bool capped) {
    rp_vec3 along = vec3_cross(vec3_normalize(normal), vec3_normalize(plane.normal));
    uint32_t kept = 0, cut_count = 0;
    RPI_TRY(RPI_GROW(&list->host, list->keyed, list->segment_count));
    for (size_t i = 0; i < list->segment_count; i++) {
        rp_vec3 ends[2] = {list->ends[2 * i], list->ends[2 * i + 1]};
        const double heights[2] = {rpi_plane_at(plane, ends[0]), rpi_plane_at(plane, ends[1])};
        uint32_t low = heights[1] < heights[0];
        if (heights[!low] < 0) {
            continue;
        }
        if (heights[low] < 0) {
            ends[low] = vec3_along(ends[!low], vec3_sub(ends[low], ends[!low]),
                                   heights[!low] / (heights[!low] - heights[low]));
            list->keyed[cut_count++] = (rpi_keyed){vec3_dot(ends[low], along), 2 * kept + low};
        }
        memcpy(list->ends + (size_t)2 * kept, ends, sizeof ends);
        list->primitives[kept++] = list->primitives[i];
    }
    list->segment_count = kept;
    return capped ? add_cap_segments(list, cut_count) : RP_OK;
}

/* ---- Objects ---- */

static rp_status finish_section(rp_outline_list *list, const section_job *job,
                                const rpi_instance *instance, double tolerance) {
    rpi_frustum clip;
    double area = 0;
    find_cutting_planes(&clip, list, &job->query, instance);
    if (rpi_is_solid(instance->geometry)) {
        RPI_TRY(rpi_weld(list, list->ends, 2 * list->segment_count, tolerance));
        RPI_TRY(rpi_enclosed_area(list, &instance->placement, job->plane.normal, &clip, &area));
    }
    bool capped = job->query.filter.flags & RP_CAP && rpi_is_solid(instance->geometry);
    for (uint32_t i = 0; i < clip.count; i++) {
        RPI_TRY(clip_segments(list, rpi_plane_within(clip.planes[i], &instance->placement),
                              rpi_affine_transposed(&instance->placement, job->plane.normal),
                              capped));
    }
    return rpi_add_outline(list, job->query.scene, instance->slot, area);
}

static rp_status section_object(rp_outline_list *list, uint32_t slot, const void *context) {
    static const rpi_visit_hooks hooks = {.test = gather_near_triangle};
    const section_job *job = context;
    const rpi_object *object = rpi_object_at(job->query.scene, slot);
    double tolerance = rpi_weld_tolerance(object->geometry);
    rp_vec3 slopes = rpi_affine_transposed(&object->placement, job->plane.normal);
    section_visit visit;
    begin_section_visit(&visit, &hooks, job, list, 2 * tolerance * vec3_magnitude(slopes));
    rpi_visit_object(&visit.visitor, slot, 0, 1);
    RPI_TRY(visit.status);
    RPI_TRY(sort_near_triangles(list, visit.count));
    RPI_TRY(weld_corners(list, 3 * visit.count, tolerance));
    bool mirrored = rpi_handedness(&object->placement) < 0;
    for (uint32_t i = 0; i < visit.count; i++) {
        RPI_TRY(cut_near_triangle(list, i, mirrored));
    }
    bool wanted =
        list->segment_count &&
        rpi_accepts_object(&job->query, slot, rpi_affine_point(&object->placement, list->ends[0]));
    return wanted ? finish_section(list, job, &visit.visitor.instance, tolerance) : RP_OK;
}

static bool note_cut_object(rpi_visitor *visitor) {
    section_visit *visit = (section_visit *)visitor;
    const rpi_instance *instance = &visitor->instance;
    rp_outline_list *list = visit->list;
    if (instance->slot != RPI_NONE && vec3_finite(visitor->bounds.max) && visit->status == RP_OK) {
        visit->status = RPI_GROW(&list->host, list->objects, (size_t)visit->count + 1);
        if (visit->status == RP_OK) {
            list->objects[visit->count++] =
                (rpi_keyed){(double)rpi_id_of(instance->object, instance->slot), instance->slot};
        }
    }
    return instance->slot == RPI_NONE;
}

rp_status rp_section(const rp_scene *scene, rp_plane plane, const rp_filter *filter,
                     rp_outline_list *list) {
    static const rpi_visit_hooks hooks = {.enter = note_cut_object};
    section_job job;
    RPI_TRY(list ? rpi_query_init_sideless(&job.query, scene, filter) : RP_ERROR_NULL);
    RPI_TRY(rpi_check_plane(plane));
    double unit = rpi_power_of_two_below(max_double(vec3_largest(plane.normal), DBL_MIN));
    job.plane = (rp_plane){vec3_divide(plane.normal, unit),
                           clamp_double(plane.offset / unit, -DBL_MAX, DBL_MAX)};
    section_visit visit;
    begin_section_visit(&visit, &hooks, &job, list, 0);
    rpi_visit_scene(&visit.visitor);
    RPI_TRY(visit.status);
    return rpi_outline_objects(list, visit.count, section_object, &job);
}
