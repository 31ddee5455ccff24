/* One filter for every query. What it takes away is not hit, not selected and hides nothing. */
#ifndef RAYPICK_FILTER_H
#define RAYPICK_FILTER_H

#include "hit.h"
#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A flag of a filter, beside RP_CULL_BACK and RP_CULL_FRONT. */
enum { RP_IGNORE_CUTOUTS = 1 << 12 };

#define RP_MAX_CLIP_PLANES 32u

/* NULL lets everything through. */
typedef struct rp_filter {
    uint32_t size;
    uint32_t flags;

    /* An object takes part if it is in one of these layers, or in a blocking one. 0 means all, so
     * to find nothing, name a layer that nothing is in. */
    uint32_t layers;
    /* Objects in these are never returned, whatever else they are in, yet hide what is behind
     * them: a locked wall. */
    uint32_t blocking_layers;
    /* Objects in these, if they take part, count as nearer than all others: a handle drawn on top.
     */
    uint32_t priority_layers;

    uint32_t ignore_count;
    uint32_t clip_count;
    uint32_t reserved;    /* 0 */
    const rp_id *ignore;  /* a few, such as the object being dragged; stale ids are harmless */
    const rp_plane *clip; /* each keeps dot(normal, p) + offset >= 0, in world space */

    /* The last word on each candidate. It is asked in no set order, perhaps more than once and
     * from several threads, and must not change the scene. */
    bool (*accept)(void *user, const rp_hit *candidate);
    void *user;
} rp_filter;

#ifdef __cplusplus
}
#endif
#endif
