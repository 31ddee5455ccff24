#include "embree.h"

#include "bench.h"
#include "common/vec3.h"
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

const embree_settings embree_low = {EMBREE " LOW", RTC_BUILD_QUALITY_LOW, RTC_BUILD_QUALITY_LOW,
                                    RTC_SCENE_FLAG_NONE};
const embree_settings embree_compact = {EMBREE " MEDIUM, ROBUST, COMPACT", RTC_BUILD_QUALITY_MEDIUM,
                                        RTC_BUILD_QUALITY_MEDIUM,
                                        RTC_SCENE_FLAG_ROBUST | RTC_SCENE_FLAG_COMPACT};
const embree_settings embree_robust = {EMBREE " MEDIUM, ROBUST", RTC_BUILD_QUALITY_MEDIUM,
                                       RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_ROBUST};
const embree_settings embree_default = {EMBREE " MEDIUM, default flags", RTC_BUILD_QUALITY_MEDIUM,
                                        RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_NONE};
const embree_settings embree_refit = {EMBREE " REFIT, COMPACT", RTC_BUILD_QUALITY_LOW,
                                      RTC_BUILD_QUALITY_REFIT,
                                      RTC_SCENE_FLAG_DYNAMIC | RTC_SCENE_FLAG_COMPACT};

static void on_error(void *user, enum RTCError code, const char *message) {
    (void)user;
    bench_fail("Embree's error %d: %s", code, message);
}

static bool on_memory(void *user, ssize_t bytes, bool after) {
    (void)after;
    embree_memory *memory = user;
    int64_t held = atomic_fetch_add(&memory->bytes, bytes) + bytes;
    if (held > memory->peak_bytes) {
        memory->peak_bytes = held;
    }
    return true;
}

RTCDevice embree_open(unsigned threads, embree_memory *memory) {
    char configuration[32];
    snprintf(configuration, sizeof configuration, "threads=%u", threads);
    RTCDevice device = rtcNewDevice(configuration);
    if (!device) {
        bench_fail("Embree does not start: error %d", rtcGetDeviceError(NULL));
    }
    rtcSetDeviceErrorFunction(device, on_error, NULL);
    if (memory) {
        rtcSetDeviceMemoryMonitorFunction(device, on_memory, memory);
    }
    return device;
}

RTCScene embree_scene(RTCDevice device, const embree_settings *settings) {
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, (enum RTCSceneFlags)settings->flags);
    rtcSetSceneBuildQuality(scene, settings->scene_quality);
    return scene;
}

RTCScene embree_mesh_scene(RTCDevice device, const test_mesh *mesh,
                           const embree_settings *settings) {
    RTCScene scene = embree_scene(device, settings);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, settings->geometry_quality);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               mesh->positions, 0, 3 * sizeof(float), mesh->vertex_count);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh->indices,
                               0, 3 * sizeof(uint32_t), mesh->triangle_count);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    rtcReleaseGeometry(geometry);
    rtcCommitScene(scene);
    return scene;
}

bench_answer embree_cast(RTCScene scene, const rp_ray *ray) {
    struct RTCRayHit query = {
        .ray = {.org_x = (float)ray->origin.x,
                .org_y = (float)ray->origin.y,
                .org_z = (float)ray->origin.z,
                .dir_x = (float)ray->direction.x,
                .dir_y = (float)ray->direction.y,
                .dir_z = (float)ray->direction.z,
                .tfar = INFINITY,
                .mask = ~0u},
        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
#if BENCH_EMBREE >= 4
    rtcIntersect1(scene, &query, NULL);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
#endif
    uint32_t instance = query.hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? 0 : query.hit.instID[0];
#ifdef RTC_GEOMETRY_INSTANCE_ARRAY
    instance += query.hit.instID[0] == RTC_INVALID_GEOMETRY_ID ? 0 : query.hit.instPrimID[0];
#endif
    return (bench_answer){query.ray.tfar, instance, query.hit.primID};
}

static void set_mask(int mask[16], uint32_t count) {
    for (uint32_t i = 0; i < 16; i++) {
        mask[i] = i < count ? -1 : 0;
    }
}

void embree_cast_packet(RTCScene scene, struct RTCRayHit16 *packet, bool coherent) {
    _Alignas(64) int mask[16];
    memset(packet->hit.geomID, 0xFF, sizeof packet->hit.geomID);
    set_mask(mask, 16);
#if BENCH_EMBREE >= 4
    struct RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
    rtcIntersect16(mask, scene, packet, &arguments);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags =
        coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
    rtcIntersect16(mask, scene, &context, packet);
#endif
}

void embree_shade_packet(RTCScene scene, struct RTCRay16 *packet, uint32_t count) {
    _Alignas(64) int mask[16];
    set_mask(mask, count);
#if BENCH_EMBREE >= 4
    struct RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcOccluded16(mask, scene, packet, &arguments);
#else
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcOccluded16(mask, scene, &context, packet);
#endif
}

void embree_cast_window(RTCScene scene, const rp_camera *camera, bench_answer *answers) {
    enum { SIDE = 4 };
    rp_ray first = window_ray(camera, (rp_vec2){0.5, 0.5});
    rp_vec3 right = vec3_sub(window_ray(camera, (rp_vec2){1.5, 0.5}).direction, first.direction);
    rp_vec3 down = vec3_sub(window_ray(camera, (rp_vec2){0.5, 1.5}).direction, first.direction);
    struct RTCRayHit16 packet = {0};
    for (uint32_t top = 0; top < WINDOW_HEIGHT; top += SIDE) {
        for (uint32_t left = 0; left < WINDOW_WIDTH; left += SIDE) {
            for (uint32_t lane = 0; lane < EMBREE_PACKET; lane++) {
                uint32_t column = left + lane % SIDE, row = top + lane / SIDE;
                embree_set_ray(&packet.ray, lane, first.origin,
                               vec3_along(vec3_along(first.direction, right, column), down, row),
                               INFINITY);
            }
            embree_cast_packet(scene, &packet, true);
            for (uint32_t lane = 0; lane < EMBREE_PACKET; lane++) {
                answers[(top + lane / SIDE) * WINDOW_WIDTH + left + lane % SIDE] =
                    (bench_answer){packet.ray.tfar[lane], 0, packet.hit.primID[lane]};
            }
        }
    }
}

void embree_add_instance(RTCDevice device, RTCScene scene, RTCScene part, uint32_t number,
                         const float *transform) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, part);
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, transform);
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, number);
    rtcReleaseGeometry(geometry);
}
