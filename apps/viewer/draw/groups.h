/* The world's objects that lie within one object of the scene: a node of a file, or a whole model.
 */
#ifndef VIEWER_GROUPS_H
#define VIEWER_GROUPS_H

#include "picture.h"

/* Steps through them; start with *at = 0. False after the last. */
bool next_object_within(const app_world *world, rp_id group, rp_id *at, uint32_t *object);

/* Around the boxes of those that are shown, after `from_world`. It may be empty. */
rp_box group_bounds(const picture *image, rp_id group, rp_mat4 from_world);

/* Tints them, or if there are too many to draw again for each move of the cursor, boxes them. */
void mark_group(picture *image, rp_id group, rgba color);

#endif
