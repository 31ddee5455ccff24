/* Where boxes are drawn, for culling. Its roundings differ from those of rpi_view_window, which has
 * the last word, so it carries their size along. */
#ifndef RP_REGION_PROJECTION_H
#define RP_REGION_PROJECTION_H

#include "camera/view.h"
#include "region/frustum.h"
#include "region/polygon.h"

/* A point of some space is drawn at `anchor` + (x, y) / w. */
typedef struct rpi_projection {
    rp_vec2 anchor;
    rpi_rough_plane x, y, w, depth;
    double scale; /* of the first three, over the view's own */
} rpi_projection;

/* For boxes within `bounds`, whose space `transform` takes to (world - eye). Floats are finest near
 * the anchor, a window point. `depth` is a function of (world - eye). */
void rpi_projection_init(rpi_projection *projection, const rpi_view *view, rp_vec2 anchor,
                         rp_plane depth, const rpi_affine *transform, rp_box bounds);

/* In window units from the anchor. A box that may reach the plane of the eye covers everything. */
typedef struct rpi_drawn_boxes {
    float low[2][RPI_BOX_COUNT], high[2][RPI_BOX_COUNT];
    float gap[RPI_BOX_COUNT]; /* no point of it is drawn nearer to the anchor; it may be negative */
    float depth[RPI_BOX_COUNT]; /* the least */
    float per_w[RPI_BOX_COUNT]; /* the most that 1 / w can be, with the projection's w */
} rpi_drawn_boxes;

/* In the window. */
RPI_INLINE rpi_rect rpi_drawn_rect(const rpi_projection *projection, const rpi_drawn_boxes *drawn,
                                   uint32_t i) {
    rp_vec2 anchor = projection->anchor;
    return (rpi_rect){{anchor.x + drawn->low[0][i], anchor.y + drawn->low[1][i]},
                      {anchor.x + drawn->high[0][i], anchor.y + drawn->high[1][i]}};
}

#endif
