/* What is under a pixel, or along a ray. */
#ifndef RAYPICK_PICK_H
#define RAYPICK_PICK_H

#include "camera.h"
#include "filter.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Which triangles are hit, and in which order, is what exact arithmetic gives. Edges and corners
 * belong to a triangle; one with no area, or met edge-on, is not hit. Among hits at one point the
 * lowest id wins, then the lowest triangle. Points and lines need rp_snap.
 *
 * A pick finds what is drawn at a window point, from the near plane to the far one; outside the
 * viewport it misses. A cast follows a ray. */
RP_API rp_status rp_pick(const rp_scene *scene, const rp_camera *camera, double x, double y,
                         const rp_filter *filter, rp_hit *hit);
RP_API rp_status rp_cast(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter,
                         rp_hit *hit);

/* Stops at whichever hit it finds first: for line of sight. */
RP_API rp_status rp_cast_any(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter,
                             rp_hit *hit);

/* The nearest hit of each, on the scene's parallel_for. Only hits[0].size needs to be set. */
RP_API rp_status rp_pick_batch(const rp_scene *scene, const rp_camera *camera,
                               const rp_vec2 *points, size_t count, const rp_filter *filter,
                               rp_hit *hits);
RP_API rp_status rp_cast_batch(const rp_scene *scene, const rp_ray *rays, size_t count,
                               const rp_filter *filter, rp_hit *hits);

/* Reuse one list for many queries: it keeps its memory. */
typedef struct rp_hit_list rp_hit_list;

RP_API rp_status rp_hit_list_create(const rp_host *host, rp_hit_list **list);
RP_API void rp_hit_list_destroy(rp_hit_list *list);
RP_API size_t rp_hit_list_count(const rp_hit_list *list);

/* Valid until the list's next query. NULL past the end. */
RP_API const rp_hit *rp_hit_list_at(const rp_hit_list *list, size_t index);

/* Every hit, nearest first, up to the first blocking object. Where one object's triangles meet at
 * an edge or corner there is one hit, named by the lowest. (So a graze counts once, and the number
 * of hits is no inside test.) */
RP_API rp_status rp_pick_all(const rp_scene *scene, const rp_camera *camera, double x, double y,
                             const rp_filter *filter, rp_hit_list *list);
RP_API rp_status rp_cast_all(const rp_scene *scene, const rp_ray *ray, const rp_filter *filter,
                             rp_hit_list *list);

#ifdef __cplusplus
}
#endif
#endif
