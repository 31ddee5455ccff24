#include "crowd.h"

#include "bench.h"
#include "common/vec3.h"
#include "support/allocator.h"
#include <stdlib.h>

static const double half_width = 50;

void crowd_move(ball_crowd *crowd, uint32_t instance, bool far) {
    float *place = crowd->transforms + 16 * (size_t)instance + 12;
    rp_vec3 to = far ? random_point(&crowd->random, half_width)
                     : vec3_along(vec3_from_floats(place), random_direction(&crowd->random), 0.1);
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = (float)vec3_at(to, axis);
    }
}

rp_mat4 crowd_transform(const ball_crowd *crowd, uint32_t instance) {
    return rp_mat4_from_floats(crowd->transforms + 16 * (size_t)instance);
}

ball_crowd *crowd_create(const rp_host *host) {
    ball_crowd *made = allocate_zeroed(1, sizeof *made);
    made->mesh = mesh_ball(256, 0.05);
    made->camera = camera_on_ball(vec3(0, 0, 0), 1.3 * half_width);
    rp_mesh_desc desc = mesh_desc(&made->mesh, RP_FAST_INDEX, host);
    bench_require(rp_mesh_create(&desc, &made->geometry));
    for (uint32_t instance = 0; instance < CROWD_SIZE; instance++) {
        rp_vec3 axis = random_direction(&made->random);
        rp_mat4 turned = rp_mat4_multiply(rp_mat4_rotation(axis, instance),
                                          rp_mat4_scaling(vec3(0.5, 0.5, 0.5)));
        for (size_t i = 0; i < 16; i++) {
            made->transforms[16 * (size_t)instance + i] = (float)turned.m[i];
        }
        crowd_move(made, instance, true);
    }
    return made;
}

void crowd_destroy(ball_crowd *crowd) {
    rp_geometry_destroy(crowd->geometry);
    mesh_free(&crowd->mesh);
    free(crowd);
}

void crowd_add(ball_crowd *crowd, rp_scene *scene, uint32_t instance) {
    const rp_object *object = RP_WITH(rp_object, .geometry = crowd->geometry, .tag = instance,
                                      .transform = crowd_transform(crowd, instance));
    bench_require(rp_scene_add(scene, object, &crowd->ids[instance]));
}

rp_scene *crowd_scene(ball_crowd *crowd, const rp_host *host) {
    rp_scene *scene = NULL;
    bench_require(rp_scene_create(host, &scene));
    for (uint32_t instance = 0; instance < CROWD_SIZE; instance++) {
        crowd_add(crowd, scene, instance);
    }
    return scene;
}

#ifdef RTC_GEOMETRY_INSTANCE_ARRAY
/* One array of instances commits several times sooner than a geometry for each. Its REFIT would
 * be quicker still, but in Embree 4.4 every ray misses after it. */
static const embree_settings quickest_commit = {EMBREE " LOW, instance array",
                                                RTC_BUILD_QUALITY_LOW, RTC_BUILD_QUALITY_LOW,
                                                RTC_SCENE_FLAG_DYNAMIC};

static void attach_instances(embree_crowd *peer, enum RTCBuildQuality quality) {
    RTCGeometry array = rtcNewGeometry(peer->device, RTC_GEOMETRY_TYPE_INSTANCE_ARRAY);
    rtcSetGeometryInstancedScene(array, peer->ball);
    rtcSetGeometryBuildQuality(array, quality);
    rtcSetSharedGeometryBuffer(array, RTC_BUFFER_TYPE_TRANSFORM, 0,
                               RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, peer->transforms, 0,
                               16 * sizeof(float), CROWD_SIZE);
    rtcCommitGeometry(array);
    rtcAttachGeometry(peer->scene, array);
    rtcReleaseGeometry(array);
}

void embree_crowd_commit(embree_crowd *peer, const uint32_t *instances, uint32_t count) {
    (void)instances;
    (void)count;
    RTCGeometry array = rtcGetGeometry(peer->scene, 0);
    rtcUpdateGeometryBuffer(array, RTC_BUFFER_TYPE_TRANSFORM, 0);
    rtcCommitGeometry(array);
    rtcCommitScene(peer->scene);
}
#else
/* With a geometry for each instance, LOW commits more slowly than MEDIUM. */
static const embree_settings quickest_commit = {EMBREE " MEDIUM", RTC_BUILD_QUALITY_MEDIUM,
                                                RTC_BUILD_QUALITY_MEDIUM, RTC_SCENE_FLAG_NONE};

static void place_instance(const embree_crowd *peer, uint32_t instance) {
    RTCGeometry geometry = rtcGetGeometry(peer->scene, instance);
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR,
                            peer->transforms + 16 * (size_t)instance);
    rtcCommitGeometry(geometry);
}

static void attach_instances(embree_crowd *peer, enum RTCBuildQuality quality) {
    for (uint32_t instance = 0; instance < CROWD_SIZE; instance++) {
        RTCGeometry geometry = rtcNewGeometry(peer->device, RTC_GEOMETRY_TYPE_INSTANCE);
        rtcSetGeometryInstancedScene(geometry, peer->ball);
        rtcSetGeometryBuildQuality(geometry, quality);
        rtcAttachGeometryByID(peer->scene, geometry, instance);
        rtcReleaseGeometry(geometry);
        place_instance(peer, instance);
    }
}

void embree_crowd_commit(embree_crowd *peer, const uint32_t *instances, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        place_instance(peer, instances[i]);
    }
    rtcCommitScene(peer->scene);
}
#endif

embree_crowd embree_crowd_create(const ball_crowd *crowd, bool moving, embree_memory *memory) {
    embree_settings settings = moving ? quickest_commit : embree_robust;
    embree_crowd peer = {settings.name, embree_open(1, memory), .transforms = crowd->transforms};
    peer.ball = embree_mesh_scene(peer.device, &crowd->mesh, &embree_robust);
    peer.scene = embree_scene(peer.device, &settings);
    attach_instances(&peer, settings.geometry_quality);
    rtcCommitScene(peer.scene);
    return peer;
}

void embree_crowd_destroy(embree_crowd *peer) {
    rtcReleaseScene(peer->scene);
    rtcReleaseScene(peer->ball);
    rtcReleaseDevice(peer->device);
}
