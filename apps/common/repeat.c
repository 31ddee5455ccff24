#include "repeat.h"

#include "common/vec3.h"
#include "flag_values.h"
#include "flags.h"
#include "text.h"

#include <string.h>

static void add_word(app_text *text, const char *prefix, const char *word) {
    static const char harmless[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:@";
    app_text shown = {0};
    text_add_plain(&shown, word);
    bool printable = shown.length == strlen(word);
    text_release(&shown);
    bool bare = *word && word[strspn(word, harmless)] == '\0';

    /* Control characters go in $'...', so that they never reach the terminal. */
    text_format(text, " %s%s", prefix, bare ? "" : printable ? "'" : "$'");
    for (const unsigned char *at = (const unsigned char *)word; *at; at++) {
        if (!printable && !strchr(harmless, *at)) {
            text_format(text, "\\%03o", *at);
        } else if (*at == '\'') {
            text_add(text, "'\\''");
        } else {
            text_add_bytes(text, (const char *)at, 1);
        }
    }
    text_add(text, bare ? "" : "'");
}

static void add_flag(app_text *text, app_flag flag, const double *values, size_t count) {
    text_format(text, " %s%s", flag_table[flag].name, count ? " " : "");
    text_add_numbers(text, values, count);
}

static void add_vector(app_text *text, app_flag flag, rp_vec3 v) {
    add_flag(text, flag, (const double[]){v.x, v.y, v.z}, 3);
}

static void add_camera(app_text *text, const app_camera *camera) {
    rp_viewport port = camera->viewport;
    text_format(text, " --size %dx%d", camera->width, camera->height);
    if (port.width > 0) {
        add_flag(text, FLAG_VIEWPORT, (const double[]){port.x, port.y, port.width, port.height}, 4);
    }
    if (camera->from_matrices) {
        add_flag(text, FLAG_VIEW, camera->view.m, 16);
        add_flag(text, FLAG_PROJECTION, camera->projection.m, 16);
        text_add(text, camera->convention & RP_REVERSED_DEPTH      ? " --depth reversed"
                       : camera->convention & RP_DEPTH_ZERO_TO_ONE ? " --depth zero-to-one"
                                                                   : " --depth gl");
        text_add(text, camera->convention & RP_Y_DOWN ? " --y-down" : "");
        return;
    }
    add_vector(text, FLAG_EYE, camera->eye);
    add_vector(text, FLAG_TARGET, camera->target);
    add_vector(text, FLAG_UP, camera->up);
    bool flat = camera->ortho_height > 0;
    add_flag(text, flat ? FLAG_ORTHO : FLAG_FOV, flat ? &camera->ortho_height : &camera->fov, 1);
    add_flag(text, FLAG_NEAR, &camera->z_near, 1);
    if (isfinite(camera->z_far)) {
        add_flag(text, FLAG_FAR, &camera->z_far, 1);
    }
    text_add(text, camera->left_handed ? " --left-handed" : "");
}

static void add_world(app_text *text, const app_options *options) {
    for (size_t i = 0; i < options->file_count; i++) {
        const char *path = options->files[i];
        add_word(text, path[0] == '-' && path[1] ? "./" : "", path);
    }
    if (options->given[FLAG_TRANSFORM]) {
        add_flag(text, FLAG_TRANSFORM, options->transform.m, 16);
    }
    if (options->posed) {
        add_flag(text, FLAG_TIME, &options->time, 1);
    }
    if (options->posed && options->animation) {
        add_word(text, "--animation=", options->animation);
    }
    if (options->cull) {
        text_add(text, options->cull == RP_CULL_BACK ? " --cull back" : " --cull front");
    }
    for (uint32_t i = 0; i < options->clip_count; i++) {
        rp_vec3 n = options->clip[i].normal;
        add_flag(text, FLAG_CLIP, (const double[]){n.x, n.y, n.z, options->clip[i].offset}, 4);
    }
    text_add(text, options->given[FLAG_CAP] ? " --cap" : "");
}

static void add_tolerance(app_text *text, const app_options *options) {
    static const char *const kinds[SNAP_KIND_COUNT] = {"vertex", "midpoint",     "edge",
                                                       "center", "intersection", "perpendicular"};
    bool snaps = false;
    add_flag(text, FLAG_RADIUS, &options->snap.radius, 1);
    if (options->point_size > 0) {
        add_flag(text, FLAG_POINT_SIZE, &options->point_size, 1);
    }
    if (options->point_width > 0) {
        add_flag(text, FLAG_POINT_WIDTH, &options->point_width, 1);
    }
    for (unsigned kind = 0; kind < SNAP_KIND_COUNT; kind++) {
        if (options->snap.flags & snap_kind_flags[kind]) {
            text_format(text, "%s%s", snaps ? "," : " --snap ", kinds[kind]);
            snaps = true;
        }
    }
    text_add(text, options->snap.flags & RP_SNAP_FEATURES ? " --features" : "");
    if (options->snap.flags & RP_SNAP_PERPENDICULARS) {
        rp_vec3 from = options->snap.from;
        add_flag(text, FLAG_FROM, (const double[]){from.x, from.y, from.z}, 3);
    }
    if (snaps && options->snap.flags & RP_SNAP_CREASES_ONLY) {
        text_format(text, " --crease %.14g", options->snap.crease_angle / RP_PI * 180);
    }
}

void print_pick_command(FILE *stream, const app_options *options, const app_camera *camera,
                        rp_vec2 point) {
    app_text text = {0};
    text_add(&text, "raypick pick");
    add_world(&text, options);
    add_camera(&text, camera);
    const double pixel[2] = {floor(point.x), floor(point.y)};
    if (point.x == pixel[0] + 0.5 && point.y == pixel[1] + 0.5) {
        add_flag(&text, FLAG_PIXEL, pixel, 2);
    } else {
        add_flag(&text, FLAG_AT, (const double[]){point.x, point.y}, 2);
    }
    if (options->within_radius) {
        add_tolerance(&text, options);
    }
    text_add(&text, options->all ? " --all\n" : "\n");
    text_write(&text, stream);
}
