/* The objects that a drag carries. A drag works in the world, and they may be in groups. */
#ifndef RP_INTERACT_CARGO_H
#define RP_INTERACT_CARGO_H

#include "drag.h"

/* An object as the drag found it. */
typedef struct rpi_carried {
    rp_mat4 local, world;
    rp_id parent;
    uint32_t ties; /* bit i: scaling its other two axes unequally would shear something below it */
} rpi_carried;

/* Those that are below another of them, or are named twice, are left out: each moves once. */
typedef struct rpi_cargo {
    uint32_t count, capacity;
    rpi_carried *starts; /* begins the one block */
    rp_id *ids;
    rp_mat4 *batch_transforms; /* of those that are still there, for one move */
    rp_id *batch_ids;
} rpi_cargo;

/* Start with all zeros, and free it whatever this returns. */
rp_status rpi_ui_cargo_load(rpi_cargo *cargo, const rp_host *host, const rp_scene *scene,
                            const rp_id *ids, uint32_t count);
void rpi_ui_cargo_free(rpi_cargo *cargo, const rp_host *host);

/* Fills in the ties, at a cost that grows with all that is below the objects. */
void rpi_ui_cargo_find_ties(rpi_cargo *cargo, const rp_scene *scene);

/* With no pose, back where they began. */
rp_status rpi_ui_cargo_place(rpi_cargo *cargo, rp_scene *scene, const rpi_grip *grip,
                             const rpi_pose *pose);

rp_vec3 rpi_ui_posed_point(const rpi_grip *grip, const rpi_pose *pose, rp_vec3 point);
rp_mat4 rpi_ui_posed_transform(const rpi_grip *grip, const rpi_pose *pose, rp_mat4 start);

#endif
