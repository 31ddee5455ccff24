#include "cameras.h"

#include "common/vec3.h"

static rp_mat4 from_rows(double rows[4][4]) {
    rp_mat4 matrix;
    for (int i = 0; i < 16; i++) {
        matrix.m[i] = rows[i % 4][i / 4];
    }
    return matrix;
}

static rp_mat4 random_view(test_random *random, rp_vec3 target, double distance, double forward) {
    rp_vec3 axes[3] = {[2] = random_direction(random)};
    axes[0] = vec3_normalize(vec3_cross(random_direction(random), axes[2]));
    axes[1] = vec3_cross(axes[2], axes[0]);
    rp_vec3 eye = vec3_along(target, axes[2], -forward * distance);
    double rows[4][4] = {[3][3] = 1};
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++) {
            rows[row][axis] = vec3_at(axes[row], axis);
        }
        rows[row][3] = -vec3_dot(axes[row], eye);
    }
    return from_rows(rows);
}

static double sometimes(test_random *random, double reach) {
    return random_one_in(random, 3) ? random_between(random, -reach, reach) : 0;
}

/* The rows for a view along +Z and a depth from 0 to 1. */
static void random_lens(test_random *random, double distance, double rows[4][4]) {
    bool perspective = !random_one_in(random, 3);
    double near_z = distance * random_between(random, 0.01, 0.2);
    double far_z = distance * random_between(random, 1.1, 20);
    double zoom = perspective ? 2 : 2 / distance;
    for (int row = 0; row < 2; row++) {
        rows[row][row] = zoom * random_between(random, 0.7, 1.3);
        rows[row][1 - row] = sometimes(random, 0.2 * zoom);
        rows[row][2] = sometimes(random, 0.1 * zoom);
        rows[row][3] = sometimes(random, perspective ? 0.05 * distance : 0.3);
    }
    rows[2][2] = !perspective               ? 1 / (far_z - near_z)
                 : random_one_in(random, 3) ? 1
                                            : far_z / (far_z - near_z);
    rows[2][3] = -near_z * rows[2][2];
    rows[2][0] = sometimes(random, 0.01 * rows[2][2]);
    rows[3][perspective ? 2 : 3] = 1;
}

rp_camera random_camera(test_random *random, rp_vec3 target, double distance) {
    const uint32_t presets[] = {RP_OPENGL, RP_DIRECT3D, RP_VULKAN, RP_OPENGL | RP_Y_DOWN};
    rp_camera camera = *RP_WITH(rp_camera, .convention = presets[random_below(random, 4)]);
    camera.convention |= random_one_in(random, 2) ? RP_REVERSED_DEPTH : 0;
    double forward = random_one_in(random, 2) ? 1 : -1;
    double rows[4][4] = {{0}};
    random_lens(random, distance, rows);
    for (int i = 0; i < 4; i++) {
        rows[1][i] *= camera.convention & RP_Y_DOWN ? -1 : 1;
        if (camera.convention & RP_REVERSED_DEPTH) {
            rows[2][i] = rows[3][i] - rows[2][i];
        }
        if (camera.convention & RP_DEPTH_MINUS_ONE_TO_ONE) {
            rows[2][i] = 2 * rows[2][i] - rows[3][i];
        }
    }
    for (int row = 0; row < 4; row++) {
        rows[row][2] *= forward;
    }
    camera.projection = from_rows(rows);
    camera.view = random_view(random, target, distance, forward);
    camera.pixel_ratio = random_one_in(random, 3) ? random_between(random, 1, 2) : 0;
    camera.viewport.x = round(sometimes(random, 50));
    camera.viewport.y = round(sometimes(random, 50));
    camera.viewport.width = 200 + random_below(random, 200);
    camera.viewport.height = 200 + random_below(random, 200);
    return camera;
}

static void multiply(const rp_mat4 *matrix, const long double *in, long double *out) {
    for (int i = 0; i < 16; i++) {
        out[i % 4] += matrix->m[i] * in[i / 4];
    }
}

drawn_point draw_point(const rp_camera *camera, rp_vec3 world) {
    long double point[4] = {world.x, world.y, world.z, 1}, seen[4] = {0}, clip[4] = {0};
    bool has_view = camera->view.m[15] != 0;
    multiply(&camera->view, point, seen);
    multiply(&camera->projection, has_view ? seen : point, clip);
    double right = (double)(clip[0] / clip[3] + 1) / 2;
    double down = (double)(clip[1] / clip[3] * (camera->convention & RP_Y_DOWN ? 1 : -1) + 1) / 2;
    double depth = (double)(clip[2] / clip[3]);
    depth = camera->convention & RP_DEPTH_MINUS_ONE_TO_ONE ? (depth + 1) / 2 : depth;
    depth = camera->convention & RP_REVERSED_DEPTH ? 1 - depth : depth;
    double ratio = camera->pixel_ratio ? camera->pixel_ratio : 1;
    return (drawn_point){(camera->viewport.x + right * camera->viewport.width) / ratio,
                         (camera->viewport.y + down * camera->viewport.height) / ratio,
                         (double)clip[3], depth,
                         clip[3] > 0 && right >= 0 && right < 1 && down >= 0 && down < 1 &&
                             depth >= 0 && depth <= 1};
}
