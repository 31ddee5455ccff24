/* The groups that were above an object when a pointer met it. They are remembered, so that each
 * still hears the end of what it heard begin after it is removed or the object leaves it. */
#ifndef RP_INTERACT_ANCESTRY_H
#define RP_INTERACT_ANCESTRY_H

#include <raypick/scene.h>

typedef struct rpi_listener {
    rp_id object;
    uint64_t tag;
} rpi_listener;

/* It never changes, so targets may share and copy a pointer to it. */
typedef struct rpi_ancestry {
    struct rpi_ancestry *next; /* in the list of all */
    size_t count;
    rpi_listener groups[]; /* from the parent upward */
} rpi_ancestry;

/* Takes one from the list or adds one to it. An object with no parent gets NULL. */
rp_status rpi_ui_ancestry_of(rpi_ancestry **list, const rp_host *host, const rp_scene *scene,
                             rp_id object, const rpi_ancestry **found);

/* Frees those that `in_use` denies, or with NULL all. */
void rpi_ui_ancestry_sweep(rpi_ancestry **list, const rp_host *host,
                           bool (*in_use)(const void *user, const rpi_ancestry *ancestry),
                           const void *user);

/* Object 0, or one that is gone, has the tag 0. */
rpi_listener rpi_ui_listener(const rp_scene *scene, rp_id object);

#endif
