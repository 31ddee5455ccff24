/* Whether a point is inside a closed mesh, by counting the crossings of a ray. */
#include "bench.h"
#include "embree.h"

#include "common/vec3.h"

enum { POINT_COUNT = 20000 };

typedef struct crossing_count {
#if BENCH_EMBREE >= 4
    struct RTCRayQueryContext context;
#else
    struct RTCIntersectContext context;
#endif
    int winding;
} crossing_count;

typedef struct inside_duel {
    const rp_scene *scene;
    RTCScene embree;
    rp_box bounds;
    test_random random;
    rp_vec3 points[POINT_COUNT];
    bool ours[POINT_COUNT], peer[POINT_COUNT];
} inside_duel;

/* Anywhere in the mesh's box, and exact as floats. */
static void scatter_points(void *context) {
    inside_duel *duel = context;
    rp_vec3 low = duel->bounds.min, high = duel->bounds.max;
    for (int i = 0; i < POINT_COUNT; i++) {
        rp_vec3 point;
        point.x = random_between(&duel->random, low.x, high.x);
        point.y = random_between(&duel->random, low.y, high.y);
        point.z = random_between(&duel->random, low.z, high.z);
        duel->points[i] = float_ray(point, vec3_axis(0)).origin;
    }
}

static double time_ours(void *context) {
    inside_duel *duel = context;
    double start = bench_now();
    for (int i = 0; i < POINT_COUNT; i++) {
        size_t count = 0;
        bench_require(rp_inside(duel->scene, duel->points[i], NULL, NULL, 0, &count));
        duel->ours[i] = count > 0;
    }
    return (bench_now() - start) / POINT_COUNT;
}

/* It turns each hit down, so that the ray goes on. */
static void count_crossing(const struct RTCFilterFunctionNArguments *arguments) {
    const struct RTCRay *ray = (const struct RTCRay *)arguments->ray;
    const struct RTCHit *hit = (const struct RTCHit *)arguments->hit;
    float along = ray->dir_x * hit->Ng_x + ray->dir_y * hit->Ng_y + ray->dir_z * hit->Ng_z;
    ((crossing_count *)arguments->context)->winding += along > 0 ? 1 : -1;
    arguments->valid[0] = 0;
}

/* The peer too takes the shortest way out of the box. */
static bool embree_holds(const inside_duel *duel, rp_vec3 point) {
    rp_vec3 below = vec3_sub(point, duel->bounds.min), above = vec3_sub(duel->bounds.max, point);
    rp_vec3 gaps = vec3_min(below, above);
    int axis = gaps.y < gaps.x;
    axis = gaps.z < vec3_at(gaps, axis) ? 2 : axis;
    rp_vec3 way = vec3_scale(vec3_axis(axis), vec3_at(below, axis) < vec3_at(above, axis) ? -1 : 1);
    struct RTCRay ray = {.org_x = (float)point.x,
                         .org_y = (float)point.y,
                         .org_z = (float)point.z,
                         .dir_x = (float)way.x,
                         .dir_y = (float)way.y,
                         .dir_z = (float)way.z,
                         .tfar = INFINITY,
                         .mask = ~0U};
    crossing_count count = {.winding = 0};
#if BENCH_EMBREE >= 4
    struct RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    rtcInitRayQueryContext(&count.context);
    arguments.context = &count.context;
    rtcOccluded1(duel->embree, &ray, &arguments);
#else
    rtcInitIntersectContext(&count.context);
    rtcOccluded1(duel->embree, &count.context, &ray);
#endif
    return count.winding != 0;
}

static double time_peer(void *context) {
    inside_duel *duel = context;
    double start = bench_now();
    for (int i = 0; i < POINT_COUNT; i++) {
        duel->peer[i] = embree_holds(duel, duel->points[i]);
    }
    return (bench_now() - start) / POINT_COUNT;
}

/* In floats, a point that is a rounding from the surface may fall on either side. */
static void compare(void *context) {
    const double float_slack = 1e-5;
    const inside_duel *duel = context;
    for (int i = 0; i < POINT_COUNT; i++) {
        double distance = 0;
        if (duel->ours[i] != duel->peer[i]) {
            bench_require(rp_signed_distance(duel->scene, duel->points[i], 1, NULL, &distance));
        }
        if (fabs(distance) > float_slack) {
            bench_fail("the peer disagrees on a point that is %g from the surface", distance);
        }
    }
}

static void inside(const bench_run *run) {
    static inside_duel duel;
    mesh_scene ours = mesh_scene_create(&run->model->mesh, 0, run->host);
    rp_geometry_info info = RP_INIT(rp_geometry_info);
    bench_require(rp_geometry_get_info(ours.geometry, &info));
    RTCDevice device = embree_open(1, NULL);
    duel.scene = ours.scene;
    duel.bounds = info.bounds;
    duel.embree = embree_mesh_scene(device, &run->model->mesh, &embree_compact);
    RTCGeometry geometry = rtcGetGeometry(duel.embree, 0);
    rtcSetGeometryOccludedFilterFunction(geometry, count_crossing);
    rtcCommitGeometry(geometry);
    rtcCommitScene(duel.embree);
    bench_measure(run, &(bench_duel){embree_compact.name, UNIT_NS, 0, &duel, scatter_points,
                                     time_ours, time_peer, compare});
    rtcReleaseScene(duel.embree);
    rtcReleaseDevice(device);
    mesh_scene_destroy(&ours);
}

const bench_case inside_case = {"inside", "whether a point is inside; the peer counts crossings",
                                "1M 10M", NULL, inside};
