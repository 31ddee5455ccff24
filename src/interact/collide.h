/* Moving a drag's objects no further than other objects let them. */
#ifndef RP_INTERACT_COLLIDE_H
#define RP_INTERACT_COLLIDE_H

#include "cargo.h"

/* The objects are at the offset `from`. Holds the pose back to what they can reach from there. */
rp_status rpi_ui_collide(const rpi_pull *pull, const rpi_cargo *cargo, rp_vec3 from,
                         rpi_pose *pose);

#endif
