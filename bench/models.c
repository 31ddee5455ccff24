#include "bench.h"

#include "common/vec3.h"
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MILLION = 1000000, GRID_CELLS = 720 };

static const double aspect = (double)WINDOW_WIDTH / WINDOW_HEIGHT;

static rp_camera camera_with(rp_mat4 view, rp_mat4 projection) {
    return *RP_WITH(rp_camera, .convention = RP_OPENGL, .view = view, .projection = projection,
                    .viewport = {0, 0, WINDOW_WIDTH, WINDOW_HEIGHT});
}

rp_camera camera_on_ball(rp_vec3 centre, double radius) {
    double fov = RP_PI / 4;
    rp_vec3 eye = vec3_along(centre, vec3_normalize(vec3(0.5, 0.4, 1)), radius / sin(fov / 2));
    return camera_with(rp_look_at(eye, centre, vec3(0, 1, 0), RP_OPENGL),
                       rp_perspective(fov, aspect, radius / 100, INFINITY, RP_OPENGL));
}

/* Three pixels span two cells, so most pixel centres lie exactly on an edge or a corner. */
static rp_camera camera_over_grid(void) {
    rp_vec3 middle = vec3(GRID_CELLS / 2.0, GRID_CELLS / 2.0, 0);
    return camera_with(rp_look_at(vec3(middle.x, middle.y, 10), middle, vec3(0, 1, 0), RP_OPENGL),
                       rp_orthographic(GRID_CELLS, aspect, 1, 20, RP_OPENGL));
}

static bool read_skull(bench_model *model) {
#ifdef BENCH_READS_FILES
    const char *path = RAYPICK_SHARED_DIR "/models/skull.txt";
    if (access(path, R_OK) == 0) {
        model_read(path, model);
    }
#endif
    return model->mesh.positions != NULL;
}

bool model_make(const char *name, bench_model *model) {
    *model = (bench_model){.camera = camera_on_ball(vec3(0, 0, 0), 1)};
    if (strcmp(name, "1M") == 0) {
        model->mesh = mesh_ball(MILLION, 0.05);
    } else if (strcmp(name, "10M") == 0) {
        model->mesh = mesh_ball(10 * MILLION, 0.05);
    } else if (strcmp(name, "1M-shuffled") == 0) {
        model->mesh = mesh_ball(MILLION, 0.05);
        mesh_shuffle(&model->mesh, &(test_random){1});
    } else if (strcmp(name, "cad") == 0) {
        model->mesh = mesh_rods(MILLION / 4);
    } else if (strcmp(name, "stadium") == 0) {
        model->mesh = mesh_stadium(MILLION);
    } else if (strcmp(name, "identical") == 0) {
        model->mesh = mesh_identical(MILLION / 10);
    } else if (strcmp(name, "concentric") == 0) {
        model->mesh = mesh_concentric(MILLION / 10);
    } else if (strcmp(name, "grid") == 0) {
        model->mesh = mesh_grid(GRID_CELLS);
        model->camera = camera_over_grid();
    } else if (!read_skull(model)) {
        return false;
    }
    snprintf(model->name, sizeof model->name, "%s", name);
    return true;
}

static rp_vec2 pixel_in_square(double x, double y) {
    return (rp_vec2){floor(x + (WINDOW_WIDTH - WINDOW_HEIGHT) / 2.0) + 0.5, floor(y) + 0.5};
}

void window_matrix(const rp_camera *camera, float matrix[16]) {
    const double scales[] = {WINDOW_WIDTH / 2.0, -WINDOW_HEIGHT / 2.0, 1, 1};
    rp_mat4 to_clip = rp_mat4_multiply(camera->projection, camera->view);
    for (int i = 0; i < 16; i++) {
        matrix[i] = (float)(to_clip.m[i] * scales[i % 4]);
    }
}

void cursor_trail(test_random *random, rp_vec2 *cursors, uint32_t count) {
    double half = WINDOW_HEIGHT / 2.0;
    double phase = random_between(random, 0, 1000);
    for (uint32_t i = 0; i < count; i++) {
        if (i < count / 2) {
            double x = random_between(random, 0, WINDOW_HEIGHT);
            cursors[i] = pixel_in_square(x, random_between(random, 0, WINDOW_HEIGHT));
        } else {
            phase += 4 / half;
            cursors[i] = pixel_in_square(half + 0.8 * half * sin(phase),
                                         half + 0.8 * half * sin(phase / sqrt(2)));
        }
    }
}

static rp_vec3 round_to_floats(rp_vec3 v) {
    /* Volatile, because GCC 12's vectoriser drops a conversion to float and back. */
    volatile float rounded[3] = {(float)v.x, (float)v.y, (float)v.z};
    return vec3(rounded[0], rounded[1], rounded[2]);
}

rp_ray float_ray(rp_vec3 origin, rp_vec3 direction) {
    return (rp_ray){.origin = round_to_floats(origin), .direction = round_to_floats(direction)};
}

rp_ray cursor_ray(const rp_camera *camera, rp_vec2 cursor) {
    rp_ray ray;
    bench_require(rp_camera_ray(camera, cursor.x, cursor.y, &ray));
    return float_ray(ray.origin, ray.direction);
}

rp_ray window_ray(const rp_camera *camera, rp_vec2 point) {
    rp_ray middle, ray;
    bench_require(rp_camera_ray(camera, WINDOW_WIDTH / 2.0, WINDOW_HEIGHT / 2.0, &middle));
    bench_require(rp_camera_ray(camera, point.x, point.y, &ray));
    return (rp_ray){.origin = ray.origin,
                    .direction =
                        vec3_divide(ray.direction, vec3_dot(ray.direction, middle.direction))};
}

mesh_scene mesh_scene_create(const test_mesh *mesh, uint32_t flags, const rp_host *host) {
    mesh_scene made = {0};
    rp_mesh_desc desc = mesh_desc(mesh, flags, host);
    bench_require(rp_mesh_create(&desc, &made.geometry));
    bench_require(rp_scene_create(host, &made.scene));
    bench_require(rp_scene_add(made.scene, RP_WITH(rp_object, .geometry = made.geometry), NULL));
    return made;
}

void mesh_scene_destroy(mesh_scene *scene) {
    rp_scene_destroy(scene->scene);
    rp_geometry_destroy(scene->geometry);
}
