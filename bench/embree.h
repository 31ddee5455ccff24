/* The peer: Embree 3 or 4, on the same buffers. */
#ifndef BENCH_EMBREE_H
#define BENCH_EMBREE_H

#include "answers.h"

#if BENCH_EMBREE >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#define EMBREE "Embree " RTC_VERSION_STRING

typedef struct embree_settings {
    const char *name;
    enum RTCBuildQuality scene_quality, geometry_quality;
    unsigned flags;
} embree_settings;

extern const embree_settings embree_low, embree_compact, embree_robust, embree_default,
    embree_refit;

typedef struct embree_memory {
    _Atomic int64_t bytes;
    int64_t peak_bytes;
} embree_memory;

/* With 0 threads it uses every core. `memory`, if given, counts what it allocates. */
RTCDevice embree_open(unsigned threads, embree_memory *memory);

/* Empty and not yet committed. */
RTCScene embree_scene(RTCDevice device, const embree_settings *settings);

/* Committed, with the mesh as geometry 0. */
RTCScene embree_mesh_scene(RTCDevice device, const test_mesh *mesh,
                           const embree_settings *settings);

bench_answer embree_cast(RTCScene scene, const rp_ray *ray);

/* With this number. `transform` is 16 floats. */
void embree_add_instance(RTCDevice device, RTCScene scene, RTCScene part, uint32_t number,
                         const float *transform);

enum { EMBREE_PACKET = 16 };

static inline void embree_set_ray(struct RTCRay16 *rays, uint32_t lane, rp_vec3 origin,
                                  rp_vec3 direction, float t_max) {
    rays->org_x[lane] = (float)origin.x;
    rays->org_y[lane] = (float)origin.y;
    rays->org_z[lane] = (float)origin.z;
    rays->dir_x[lane] = (float)direction.x;
    rays->dir_y[lane] = (float)direction.y;
    rays->dir_z[lane] = (float)direction.z;
    rays->tfar[lane] = t_max;
    rays->mask[lane] = ~0U;
}

void embree_cast_packet(RTCScene scene, struct RTCRayHit16 *packet, bool coherent);

/* The window_ray of each pixel centre, in coherent packets of four by four. */
void embree_cast_window(RTCScene scene, const rp_camera *camera, bench_answer *answers);

/* Sets `tfar` below 0 in those of the first `count` coherent rays that hit anything. */
void embree_shade_packet(RTCScene scene, struct RTCRay16 *packet, uint32_t count);

#endif
