#include "lens.h"

#include "common/vec3.h"

#include <raypick/matrix.h>

enum { X, Y, Z, W };

static double row_times(const rp_mat4 *matrix, int row, rp_vec3 point) {
    const double *m = matrix->m + row;
    return m[0] * point.x + m[4] * point.y + m[8] * point.z + m[12];
}

/* row = own * row + of_w * the W row */
static void mix_row(rp_mat4 *matrix, int row, double own, double of_w) {
    for (int column = 0; column < 16; column += 4) {
        matrix->m[column + row] = own * matrix->m[column + row] + of_w * matrix->m[column + W];
    }
}

static double determinant(const rp_mat4 *matrix) {
    const double *m = matrix->m;
    rp_vec3 a = vec3(m[0], m[1], m[2]);
    rp_vec3 b = vec3(m[4], m[5], m[6]);
    rp_vec3 c = vec3(m[8], m[9], m[10]);
    rp_vec3 d = vec3(m[12], m[13], m[14]);
    return vec3_dot(vec3_cross(a, b), vec3_along(vec3_scale(c, m[15]), d, -m[11])) +
           vec3_dot(vec3_cross(c, d), vec3_along(vec3_scale(a, m[7]), b, -m[3]));
}

/* Its sign says whether depth grows with z. */
static double depth_slope(const rp_mat4 *projection) {
    const double *m = projection->m;
    return m[10] * m[15] - m[14] * m[11];
}

static void box_corners(rp_box box, rp_mat4 view, rp_vec3 corners[8]) {
    /* The margin gives a flat scene a range of depths, and a lone point one too. */
    double margin = max_double(0.02 * vec3_length(vec3_sub(box.max, box.min)),
                               1e-6 * vec3_length(rp_mat4_point(view, box.min)));
    margin = margin > 0 ? margin : 1;
    for (int i = 0; i < 8; i++) {
        corners[i] = rp_mat4_point(view, vec3(i & 1 ? box.max.x + margin : box.min.x - margin,
                                              i & 2 ? box.max.y + margin : box.min.y - margin,
                                              i & 4 ? box.max.z + margin : box.min.z - margin));
    }
}

/* Takes depths of 0..1 from near to far, and gives -1..1 over only those that the scene has. */
static void fit_depth(rp_mat4 *projection, const rp_vec3 corners[8]) {
    double low = 1;
    double high = 0;
    for (int i = 0; i < 8; i++) {
        double w = row_times(projection, W, corners[i]);
        double z = row_times(projection, Z, corners[i]);
        low = min_double(w > 0 ? z / w : 0, low);
        high = max_double(w > 0 ? z / w : z > 0, high);
    }
    low = max_double(low, 0);
    high = min_double(high, 1);
    if (!(low < high)) {
        low = 0;
        high = 1;
    }
    mix_row(projection, Z, 2 / (high - low), -(high + low) / (high - low));
}

static rp_mat4 standard_projection(const rp_camera *camera, rp_vec2 window) {
    rp_mat4 projection = camera->projection;
    if (camera->convention & RP_DEPTH_MINUS_ONE_TO_ONE) {
        mix_row(&projection, Z, 0.5, 0.5);
    }
    if (camera->convention & RP_REVERSED_DEPTH) {
        mix_row(&projection, Z, -1, 1);
    }
    rp_viewport port = camera->viewport;
    double y_sign = camera->convention & RP_Y_DOWN ? -1 : 1;
    mix_row(&projection, X, port.width / window.x, (2 * port.x + port.width) / window.x - 1);
    mix_row(&projection, Y, y_sign * port.height / window.y,
            1 - (2 * port.y + port.height) / window.y);
    return projection;
}

lens lens_make(const rp_camera *camera, rp_vec2 window, rp_box scene_bounds) {
    rp_mat4 view = camera->view.m[15] == 0 ? rp_mat4_identity() : camera->view;
    rp_mat4 projection = standard_projection(camera, window);
    rp_vec3 corners[8];
    box_corners(scene_bounds.min.x <= scene_bounds.max.x ? scene_bounds : (rp_box){0}, view,
                corners);
    fit_depth(&projection, corners);

    double reach = 0;
    for (int i = 0; i < 8; i++) {
        reach = max_double(vec3_length(corners[i]), reach);
    }
    rp_vec3 signs = vec3(projection.m[0] < 0 ? -1 : 1, projection.m[5] < 0 ? -1 : 1,
                         depth_slope(&projection) > 0 ? -1 : 1);
    lens eye = {.window = window, .viewport = camera->viewport, .nearest = 1};
    for (int i = 0; i < 8; i++) {
        double depth = max_double(-signs.z * corners[i].z / reach, 0);
        eye.nearest = min_double(depth, eye.nearest);
        eye.farthest = max_double(depth, eye.farthest);
    }
    eye.view = rp_mat4_multiply(rp_mat4_scaling(vec3_divide(signs, reach)), view);
    eye.projection = rp_mat4_multiply(projection, rp_mat4_scaling(vec3_scale(signs, reach)));

    double *m = eye.projection.m;
    double largest_w = vec3_length(vec3(m[3], m[7], m[11])) + fabs(m[15]);
    for (int i = 0; i < 16; i++) {
        m[i] /= largest_w;
    }
    eye.winding = determinant(&eye.projection) < 0 ? 1 : -1;
    eye.pixel_lift = 2 * fabs(depth_slope(&eye.projection)) / (hypot(m[1], m[5]) * window.y);
    eye.per_world_unit = hypot(m[1], m[5]) * window.y / 2 *
                         vec3_length(vec3(eye.view.m[1], eye.view.m[5], eye.view.m[9]));
    return eye;
}

/* Window x and y, and depth, each times w. */
static rp_vec3 to_window(const lens *eye, rp_vec3 world, double *w) {
    rp_vec3 seen = rp_mat4_point(eye->view, world);
    *w = row_times(&eye->projection, W, seen);
    return vec3((*w + row_times(&eye->projection, X, seen)) * eye->window.x / 2,
                (*w - row_times(&eye->projection, Y, seen)) * eye->window.y / 2,
                row_times(&eye->projection, Z, seen));
}

bool lens_segment(const lens *eye, rp_vec3 from, rp_vec3 to, rp_vec3 drawn[2]) {
    enum { SIDES = 5 };
    const rp_viewport port = eye->viewport;
    double w[2];
    rp_vec3 ends[2] = {to_window(eye, from, &w[0]), to_window(eye, to, &w[1])};
    double inside[2][SIDES];
    for (int end = 0; end < 2; end++) {
        inside[end][0] = ends[end].x - port.x * w[end];
        inside[end][1] = ends[end].y - port.y * w[end];
        inside[end][2] = port.width * w[end] - inside[end][0];
        inside[end][3] = port.height * w[end] - inside[end][1];
        inside[end][4] = w[end] - 1e-9;
    }
    double kept[2] = {0, 1};
    for (int side = 0; side < SIDES; side++) {
        double first = inside[0][side];
        double second = inside[1][side];
        if (!(first >= 0 || second >= 0)) {
            return false;
        }
        if (first < 0) {
            kept[0] = max_double(kept[0], first / (first - second));
        } else if (second < 0) {
            kept[1] = min_double(kept[1], first / (first - second));
        }
    }
    for (int end = 0; end < 2; end++) {
        drawn[end] = vec3_divide(vec3_along(ends[0], vec3_sub(ends[1], ends[0]), kept[end]),
                                 w[0] + (w[1] - w[0]) * kept[end]);
    }
    return kept[0] <= kept[1];
}

bool lens_point(const lens *eye, rp_vec3 world, rp_vec3 *drawn) {
    rp_vec3 ends[2] = {{0}};
    bool in_view = lens_segment(eye, world, world, ends);
    *drawn = ends[0];
    return in_view;
}
