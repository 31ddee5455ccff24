/* The closest point of a mesh, from near its surface and from afar. */
#include "bench.h"
#include "embree.h"

#include "common/vec3.h"

enum { NEAREST_POINTS = 1000 };

typedef struct nearest_duel {
    const test_mesh *mesh;
    const rp_scene *scene;
    RTCScene embree;
    double size, reach; /* of the mesh, and how far from it the points may be, in such sizes */
    test_random random;
    rp_vec3 points[NEAREST_POINTS];
    double ours[NEAREST_POINTS], peer[NEAREST_POINTS];
} nearest_duel;

static void scatter_points(void *context) {
    nearest_duel *duel = context;
    for (int i = 0; i < NEAREST_POINTS; i++) {
        rp_vec3 at = mesh_vertex(duel->mesh, random_below(&duel->random, duel->mesh->vertex_count));
        rp_vec3 offset = random_point(&duel->random, duel->reach * duel->size);
        duel->points[i] = float_ray(vec3_add(at, offset), vec3_axis(0)).origin;
    }
}

static double time_ours(void *context) {
    nearest_duel *duel = context;
    rp_hit hit = RP_INIT(rp_hit);
    double start = bench_now();
    for (int i = 0; i < NEAREST_POINTS; i++) {
        bench_require(rp_nearest(duel->scene, duel->points[i], INFINITY, NULL, &hit));
        duel->ours[i] = hit.distance;
    }
    return (bench_now() - start) / NEAREST_POINTS;
}

/* ---- The peer. Embree leaves the triangle to its caller. ---- */

typedef struct float3 {
    float x, y, z;
} float3;

static float3 along(float3 from, float3 direction, float t) {
    return (float3){from.x + direction.x * t, from.y + direction.y * t, from.z + direction.z * t};
}

static float dot(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

/* To the origin, by its Voronoi region (Ericson, "Real-Time Collision Detection", 2005). */
static float3 closest_point(float3 a, float3 b, float3 c) {
    float3 u = along(b, a, -1), v = along(c, a, -1);
    float ua = -dot(u, a), va = -dot(v, a);
    if (ua <= 0 && va <= 0) {
        return a;
    }
    float ub = -dot(u, b), vb = -dot(v, b);
    if (ub >= 0 && vb <= ub) {
        return b;
    }
    float uc = -dot(u, c), vc = -dot(v, c);
    if (vc >= 0 && uc <= vc) {
        return c;
    }
    float of_a = ub * vc - uc * vb, of_b = uc * va - ua * vc, of_c = ua * vb - ub * va;
    if (of_c <= 0 && ua >= 0 && ub <= 0) {
        return along(a, u, ua / (ua - ub));
    }
    if (of_b <= 0 && va >= 0 && vc <= 0) {
        return along(a, v, va / (va - vc));
    }
    if (of_a <= 0 && vb >= ub && uc >= vc) {
        return along(b, along(c, b, -1), (vb - ub) / ((vb - ub) + (uc - vc)));
    }
    float scale = 1 / (of_a + of_b + of_c);
    return along(along(a, u, of_b * scale), v, of_c * scale);
}

static bool try_triangle(struct RTCPointQueryFunctionArguments *arguments) {
    const test_mesh *mesh = arguments->userPtr;
    struct RTCPointQuery *query = arguments->query;
    float3 corners[3];
    for (size_t i = 0; i < 3; i++) {
        const float *at =
            mesh->positions + 3 * (size_t)mesh->indices[3 * (size_t)arguments->primID + i];
        corners[i] = (float3){at[0] - query->x, at[1] - query->y, at[2] - query->z};
    }
    float3 closest = closest_point(corners[0], corners[1], corners[2]);
    float distance = sqrtf(dot(closest, closest));
    bool nearer = distance < query->radius;
    query->radius = nearer ? distance : query->radius;
    return nearer;
}

static double time_peer(void *context) {
    nearest_duel *duel = context;
    double start = bench_now();
    for (int i = 0; i < NEAREST_POINTS; i++) {
        rp_vec3 at = duel->points[i];
        struct RTCPointQuery query = {(float)at.x, (float)at.y, (float)at.z, 0, INFINITY};
        struct RTCPointQueryContext stack;
        rtcInitPointQueryContext(&stack);
        rtcPointQuery(duel->embree, &query, &stack, try_triangle, (void *)duel->mesh);
        duel->peer[i] = query.radius;
    }
    return (bench_now() - start) / NEAREST_POINTS;
}

static void compare(void *context) {
    const double float_slack = 1e-4;
    const nearest_duel *duel = context;
    for (int i = 0; i < NEAREST_POINTS; i++) {
        if (!(fabs(duel->ours[i] - duel->peer[i]) <= float_slack * duel->size)) {
            bench_fail("a distance is %g, and the peer's is %g", duel->ours[i], duel->peer[i]);
        }
    }
}

static void measure_nearest(const bench_run *run, double reach) {
    static nearest_duel duel;
    mesh_scene ours = mesh_scene_create(&run->model->mesh, 0, run->host);
    rp_geometry_info info = RP_INIT(rp_geometry_info);
    bench_require(rp_geometry_get_info(ours.geometry, &info));
    RTCDevice device = embree_open(1, NULL);
    duel.mesh = &run->model->mesh;
    duel.scene = ours.scene;
    duel.embree = embree_mesh_scene(device, duel.mesh, &embree_compact);
    duel.size = vec3_largest(vec3_sub(info.bounds.max, info.bounds.min));
    duel.reach = reach;
    bench_measure(run, &(bench_duel){embree_compact.name, UNIT_NS, 0, &duel, scatter_points,
                                     time_ours, time_peer, compare});
    rtcReleaseScene(duel.embree);
    rtcReleaseDevice(device);
    mesh_scene_destroy(&ours);
}

static void nearest(const bench_run *run) {
    measure_nearest(run, 0.01);
}

static void nearest_far(const bench_run *run) {
    measure_nearest(run, 2);
}

const bench_case nearest_case = {
    "nearest", "the closest point, from within a hundredth of its size", "skull 1M", NULL, nearest};
const bench_case nearest_far_case = {"nearest-far", "the same from up to twice its size away",
                                     "skull 1M", NULL, nearest_far};
