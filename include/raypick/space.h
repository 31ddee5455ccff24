/* Between objects, and sweeps: what touches a part, how far the next one is, and how far a part or
 * a ball can move. None needs a camera. They meet surfaces, lines and points, and not the insides
 * of solids. A round or custom shape takes part as facets: see docs/space.md for their error. */
#ifndef RAYPICK_SPACE_H
#define RAYPICK_SPACE_H

#include "select.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Some objects, each with all below it that is not hidden, taken as one rigid thing. A query's
 * filter chooses among the other objects. Only its clip planes and cutouts act on the body too, and
 * nothing is culled or capped. An id that names no object is RP_ERROR_ID. */
typedef struct rp_body {
    uint32_t size;
    uint32_t layers; /* only those of its objects that are in one of these count; 0 means all */
    uint32_t object_count;
    uint32_t other_count;
    rp_vec3 offset; /* world units: ask as if it had been moved by this much */
    const rp_id *objects;
    const rp_id *others; /* with a count above 0, it meets only these and what is below them */
} rp_body;

/* The body's side of a hit. Start with RP_INIT(rp_contact); a miss sets the rest to zero. */
typedef struct rp_contact {
    uint32_t size;
    uint32_t primitive; /* as in rp_hit */
    rp_id object;       /* the one in the body */
    rp_vec3 from;       /* its point, in world space, before any slide */

    /* Unit, from the hit towards the body. After a slide it is that of the plane to slide on along.
     * Otherwise it is zero where they touch. */
    rp_vec3 normal;
    double tolerance; /* of a slide, in world units: two that are this near rest on each other */
} rp_contact;

/* Selects the elements of other objects that have a point in common with the body. Between meshes
 * that is decided exactly, unless a clip plane cuts there. RP_SELECT_ENCLOSED and RP_SELECT_VISIBLE
 * are RP_ERROR_OPTION. */
RP_API rp_status rp_select_touching(const rp_scene *scene, const rp_body *body,
                                    const rp_select_options *options, const rp_filter *filter,
                                    rp_selection *selection);

/* In the three calls below, `hit` is on the other object, and `contact` may be NULL. */

/* Whether anything touches the body, by the same rule. It stops at whichever common point it finds
 * first. */
RP_API rp_status rp_touch(const rp_scene *scene, const rp_body *body, const rp_filter *filter,
                          rp_hit *hit, rp_contact *contact);

/* The point of another object that is nearest to the body, within `max_distance` (which may be
 * INFINITY). The hit's `distance` is the gap, and is 0 just when they touch. */
RP_API rp_status rp_gap(const rp_scene *scene, const rp_body *body, double max_distance,
                        const rp_filter *filter, rp_hit *hit, rp_contact *contact);

/* How far the body can move along `by` before it would pass into another object; the scene is not
 * changed. A miss means that the whole way is free. The hit's `distance` is how far it came, and
 * its `t` is the same as a share of `by`. What it rests against stops only a move into it, and an
 * object that it already passes through does not stop it. Layers give no priority here, and an
 * object in a blocking one stops it and is named like any other. */
RP_API rp_status rp_slide(const rp_scene *scene, const rp_body *body, rp_vec3 by,
                          const rp_filter *filter, rp_hit *hit, rp_contact *contact);

/* Moves a ball's centre along a ray, until the ball touches a face, a line or a point. The hit's
 * `distance` and `t` are those of the centre, its `position` is where the ball touches, and its
 * `normal` points from there to the centre. A ball that starts in touch hits at once, at the point
 * that is nearest to its centre. Faces are culled as for the ray, and with a radius of 0 it hits
 * what rp_cast does. */
RP_API rp_status rp_cast_ball(const rp_scene *scene, const rp_ray *ray, double radius,
                              const rp_filter *filter, rp_hit *hit);

#ifdef __cplusplus
}
#endif
#endif
