#include "query/viewpoint.h"

rp_status rpi_viewpoint_init(rpi_viewpoint *viewpoint, const rp_scene *scene,
                             const rp_camera *camera, const rp_filter *filter) {
    /* 32 roundings of a double, in taking a plane from the eye and applying it. */
    const double rounding = 0x1p-48;
    const rpi_view *view = &viewpoint->view;
    RPI_TRY(rpi_query_init(&viewpoint->query, scene, filter, view));
    RPI_TRY(rpi_view_init(&viewpoint->view, camera));
    viewpoint->query.splats_only_hide = true;
    rpi_view_measure(&viewpoint->view);
    rpi_frustum *cuts = &viewpoint->cuts;
    rpi_clip_frustum(cuts, &viewpoint->query, view->eye);
    for (uint32_t i = 0; i < cuts->count; i++) {
        cuts->planes[i].offset +=
            rounding * rpi_plane_magnitude(viewpoint->query.filter.clip[i], view->eye);
    }
    for (int i = 0; i < 2; i++) {
        rp_plane cap = view->caps[i];
        double slack = rounding * rpi_plane_magnitude(cap, view->eye),
               reach = fabs(cap.offset) / vec3_largest(cap.normal);
        cap.offset += slack + (vec3_largest(cap.normal) > 0
                                   ? rpi_plane_at(view->cap_errors[i], vec3(reach, reach, reach))
                                   : 0);
        cuts->planes[cuts->count++] = cap;
    }
    return RP_OK;
}

static void set_sides(rp_plane sides[4], const rpi_view *view, rpi_rect rect) {
    sides[0] = rpi_view_column(view, rect.low.x);
    sides[1] = rpi_plane_scale(rpi_view_column(view, rect.high.x), -1);
    sides[2] = rpi_view_row(view, rect.low.y);
    sides[3] = rpi_plane_scale(rpi_view_row(view, rect.high.y), -1);
}

void rpi_frustum_of_rect(rpi_frustum *frustum, const rpi_viewpoint *viewpoint, rpi_rect rect) {
    const rpi_view *view = &viewpoint->view;
    rect = rpi_rect_overlap(rect, (rpi_rect){view->low, view->high});
    frustum->origin = view->eye;
    frustum->count = 4 + viewpoint->cuts.count;
    set_sides(frustum->planes, view, rect);
    memcpy(frustum->planes + 4, viewpoint->cuts.planes, viewpoint->cuts.count * sizeof(rp_plane));
}

void rpi_frustum_of_rims(rpi_frustum *frustum, const rpi_viewpoint *viewpoint, rpi_rect rect) {
    const rpi_view *view = &viewpoint->view;
    const double widest = 0x1p500; /* so that the planes stay finite */
    double reach = min_double(rpi_rim_of(&viewpoint->query, RPI_NONE).at_unit_w, widest);
    rpi_frustum_of_rect(frustum, viewpoint, rect);
    if (reach > 0) {
        for (int side = 0; side < 4; side++) {
            frustum->planes[side].offset += reach * (1 + RPI_BOX_SLACK);
        }
        set_sides(frustum->planes + frustum->count, view, (rpi_rect){view->low, view->high});
        frustum->count += 4;
    }
}
