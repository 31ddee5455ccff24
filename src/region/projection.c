#include "region/projection.h"

void rpi_projection_init(rpi_projection *projection, const rpi_view *view, rp_vec2 anchor,
                         rp_plane depth, const rpi_affine *transform, rp_box bounds) {
    rp_vec3 reach = rpi_reach_of(transform, bounds);
    double scale = 1 / rpi_plane_magnitude(view->w, reach); /* so that w suits floats */
    projection->anchor = anchor;
    projection->scale = scale;
    projection->x = rpi_plane_into(rpi_view_column(view, anchor.x), transform, reach, scale);
    projection->y = rpi_plane_into(rpi_view_row(view, anchor.y), transform, reach, scale);
    projection->w = rpi_plane_into(view->w, transform, reach, scale);
    projection->depth = rpi_plane_into(depth, transform, reach, 1);
    /* Making the planes of the anchor's column and row may have cancelled. */
    double cancelled = (fabs(anchor.x) + fabs(anchor.y) + fabs(view->half.x) + fabs(view->half.y)) *
                       projection->w.error;
    projection->x.error += cancelled;
    projection->y.error += cancelled;
}
