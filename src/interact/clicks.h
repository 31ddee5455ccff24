/* The last click of each pointer, for double clicks and for cycling. Clicks are matched by place,
 * since each tap of a finger has a pointer number of its own. */
#ifndef RP_INTERACT_CLICKS_H
#define RP_INTERACT_CLICKS_H

#include "aim.h"
#include <raypick/interact.h>

enum { RPI_CLICKS_KEPT = 16 };

typedef struct rpi_click {
    uint64_t pointer;
    uint32_t button;
    uint32_t handle;
    rp_id object;
    rpi_aim at;
    double seconds; /* of its press; 0 if it cannot start a double click */
} rpi_click;

typedef struct rpi_clicks {
    size_t count;
    rpi_click kept[RPI_CLICKS_KEPT]; /* oldest first */
} rpi_clicks;

void rpi_ui_clicks_add(rpi_clicks *clicks, const rpi_click *click);
void rpi_ui_clicks_forget(rpi_clicks *clicks, uint64_t pointer);

/* The object of the very last click, if that was where this one is; otherwise 0. */
rp_id rpi_ui_clicks_repeated(const rpi_clicks *clicks, const rpi_click *click,
                             const rp_pointer_options *options);

/* Whether this makes a double click with an earlier one, which is then used up. */
bool rpi_ui_clicks_pair(rpi_clicks *clicks, const rpi_click *click,
                        const rp_pointer_options *options);

#endif
