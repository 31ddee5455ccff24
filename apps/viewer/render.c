/* `raypick render`: the viewer's picture, as a PNG. */
#include "common/print.h"
#include "common/text.h"
#include "draw/markers.h"
#include "draw/picture.h"
#include "offscreen.h"
#include "viewer.h"

#include <errno.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

typedef struct render_job {
    const app_options *options;
    app_world *world;
    app_camera camera;
    app_hits hits;
    rp_selection *selection;
} render_job;

static bool run_query(render_job *job, app_error *error) {
    const app_options *options = job->options;
    rp_camera camera = camera_matrices(&job->camera);
    if (options->has_point &&
        !check_status(query_pick(job->world, options, &camera, options->point, &job->hits),
                      "the pick", error)) {
        return false;
    }
    return !(options->has_region || options->selects_at_point) ||
           query_select(job->world, options, &camera, &job->selection, error);
}

static void paint(const render_job *job, picture *image) {
    rp_camera camera = camera_matrices(&job->camera);
    rp_filter filter = options_filter(job->options);
    picture_draw_scene(image, &camera,
                       &(scene_style){.filter = &filter,
                                      .wireframe = job->options->wireframe,
                                      .point_size = job->options->point_size,
                                      .point_width = job->options->point_width,
                                      .selection = job->selection,
                                      .selected = job->options->what});
    picture_begin_overlay(image);
    for (size_t i = 0; i < job->hits.count; i++) {
        mark_picked(image, hits_at(&job->hits, i));
    }
    if (job->options->has_region) {
        mark_region(&image->overlay, &job->options->region);
    }
    picture_finish(image);
}

static void write_bytes(void *file, void *bytes, int count) {
    fwrite(bytes, 1, (size_t)count, file);
}

static bool write_png(const char *path, const picture *image, app_error *error) {
    uint8_t *pixels = layers_read(&image->buffers);
    if (!pixels) {
        return check_status(RP_ERROR_MEMORY, path, error);
    }
    errno = 0;
    FILE *file = fopen(path, "wb");
    bool written = file != NULL;
    if (file) {
        stbi_flip_vertically_on_write(1);
        written = stbi_write_png_to_func(write_bytes, file, image->buffers.width,
                                         image->buffers.height, 3, pixels, 0) &&
                  !ferror(file);
        written = fclose(file) == 0 && written;
    }
    int cause = errno;
    free(pixels);
    return written || FAIL(error, EXIT_UNUSABLE, "%s: cannot write: %s", path, strerror(cause));
}

static bool draw_to_file(const render_job *job, app_error *error) {
    offscreen screen;
    if (!offscreen_open(&screen, error)) {
        return false;
    }
    int width = job->camera.width;
    int height = job->camera.height;
    picture image;
    bool drawn = picture_create(&image, error) &&
                 picture_resize(&image, (rp_vec2){width, height}, width, height, error) &&
                 picture_set_world(&image, job->world, error);
    if (drawn) {
        paint(job, &image);
        drawn = gl_check("drawing", error) && write_png(job->options->output, &image, error);
    }
    picture_destroy(&image);
    offscreen_close(&screen);
    return drawn;
}

static bool print_answers(const render_job *job, app_error *error) {
    const app_options *options = job->options;
    if (options->has_point) {
        print_hits(job->world, options, &job->hits);
    }
    if (job->selection) {
        print_selection(job->world, options, job->selection, options->what);
    }
    if (!options->json) {
        app_text text = {0};
        text_add(&text, "wrote ");
        text_add_plain(&text, options->output);
        text_format(&text, " (%dx%d)\n", job->camera.width, job->camera.height);
        text_write(&text, stdout);
    }
    return flush_output(error);
}

int run_render(const app_options *options) {
    app_error error;
    render_job job = {.options = options, .world = world_load_aloud(options, &error)};
    bool done = job.world && options_camera(options, job.world->bounds, &job.camera, &error) &&
                run_query(&job, &error) && draw_to_file(&job, &error) &&
                print_answers(&job, &error);
    rp_selection_destroy(job.selection);
    hits_release(&job.hits);
    world_destroy(job.world);
    return done ? EXIT_ANSWERED : report_error(&error);
}
