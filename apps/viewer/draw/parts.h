/* Where the parts of a world's objects are now, after any move or pose. */
#ifndef VIEWER_PARTS_H
#define VIEWER_PARTS_H

#include "common/world.h"

#include <math.h>

#define EMPTY_BOX ((rp_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

/* Widens it to hold a point, if that is finite. */
void box_take(rp_box *box, rp_vec3 point);

/* The index in its model of an object's part, or RP_NO_PART. */
uint32_t object_part(const app_world *world, uint32_t object, rp_part_kind kind);

/* Of its finite vertices, in object space. */
rp_box part_bounds(const rp_model_part *part);

/* In world space. */
rp_box selection_bounds(const app_world *world, const rp_selection *selection, rp_element what);

rp_mat4 object_transform(const app_world *world, uint32_t object);

rp_part_kind hit_part_kind(const app_world *world, const rp_hit *hit);

/* A vertex of the mesh that was hit, and the hit's own place on that mesh, in world space. */
rp_vec3 hit_vertex(const app_world *world, const rp_hit *hit, uint32_t vertex);
rp_vec3 hit_position(const app_world *world, const rp_hit *hit);

rp_box scene_bounds(const app_world *world);

#endif
