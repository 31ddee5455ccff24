#include "flag_values.h"

#include "common/affine_rule.h"
#include "common/vec3.h"
#include "fields.h"
#include "flags.h"
#include "query_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_WINDOW = 1000000000 };

/* One flag as it is being read. */
typedef struct flag_reading {
    app_options *options;
    app_flag flag;
    const char *value;
    app_error *error;
} flag_reading;

bool refuse_flag(const app_options *options, app_flag flag, const char *cause, app_error *error) {
    return FAIL(error, EXIT_USAGE, "%s %s: %s", flag_table[flag].name, QUOTED(options->given[flag]),
                cause);
}

static bool require(const flag_reading *reading, bool condition, const char *cause) {
    if (!condition) {
        refuse_flag(reading->options, reading->flag, cause, reading->error);
    }
    return condition;
}

static bool refuse_form(const flag_reading *reading) {
    char cause[96];
    snprintf(cause, sizeof cause, "expected %s", flag_table[reading->flag].value);
    return require(reading, false, cause);
}

static bool finite_field(const flag_reading *reading, app_field field, double *value) {
    if (field_number(field, '.', value) && isfinite(*value)) {
        return true;
    }
    char cause[256];
    snprintf(cause, sizeof cause, "%s is not a finite number",
             QUOTED_PART(field.start, field.length));
    return require(reading, false, cause);
}

static bool separated_numbers(const flag_reading *reading, const char *separators, double *values,
                              size_t count) {
    const char *cursor = reading->value;
    size_t found = 0;
    for (app_field field; next_field(&cursor, separators, &field); found++) {
        if (found < count && !finite_field(reading, field, &values[found])) {
            return false;
        }
    }
    char cause[96];
    snprintf(cause, sizeof cause, "expected %zu number%s (%s), found %zu", count,
             count == 1 ? "" : "s", flag_table[reading->flag].value, found);
    return require(reading, found == count, cause);
}

static bool numbers(const flag_reading *reading, double *values, size_t count) {
    return separated_numbers(reading, ANY_SEPARATOR, values, count);
}

static bool vector(const flag_reading *reading, rp_vec3 *result) {
    double v[3] = {0};
    bool read = numbers(reading, v, 3);
    *result = vec3(v[0], v[1], v[2]);
    return read;
}

static bool length_in_pixels(const flag_reading *reading, double *pixels) {
    return numbers(reading, pixels, 1) && require(reading, *pixels >= 0, "it cannot be negative") &&
           require(reading, *pixels <= LARGEST_WINDOW, "it can be at most 1000000000");
}

/* A matrix that was inverted, as most views are, has rounding errors in its last row. */
static bool affine_matrix(const flag_reading *reading, rp_mat4 *matrix) {
    return numbers(reading, matrix->m, 16) &&
           require(reading, matrix->m[15] != 0 && affine_tidy(matrix) == RP_OK,
                   "the matrix must be affine: counting from 0, the translation is at 12..14, "
                   "numbers 3, 7 and 11 are 0, and the last is 1");
}

/* Where a word stands among those of the flag's form, such as "back|front". */
static bool find_word(const flag_reading *reading, app_field word, unsigned *position) {
    const char *cursor = flag_table[reading->flag].value;
    *position = 0;
    for (app_field known; next_field(&cursor, "|,", &known); ++*position) {
        if (known.length == word.length && memcmp(known.start, word.start, word.length) == 0) {
            return true;
        }
    }
    *position = 0;
    return refuse_form(reading);
}

static bool read_choice(const flag_reading *reading) {
    static const uint32_t depths[] = {RP_DEPTH_MINUS_ONE_TO_ONE, RP_DEPTH_ZERO_TO_ONE,
                                      RP_DEPTH_ZERO_TO_ONE | RP_REVERSED_DEPTH};
    app_options *options = reading->options;
    unsigned choice = 0;
    if (!find_word(reading, (app_field){reading->value, strlen(reading->value)}, &choice)) {
        return false;
    }
    switch (reading->flag) {
    case FLAG_WHAT:
        options->what = (rp_element)choice;
        break;
    case FLAG_GROW:
        options->growth = (rp_growth)choice;
        break;
    case FLAG_TOOL:
        options->tool = (app_tool)choice;
        break;
    case FLAG_CAMERA:
        options->walk = choice == 1;
        break;
    case FLAG_DEPTH:
        options->camera.convention = depths[choice % 3];
        break;
    default:
        options->cull = choice == 0 ? RP_CULL_BACK : RP_CULL_FRONT;
    }
    return true;
}

const uint32_t snap_kind_flags[SNAP_KIND_COUNT] = {RP_SNAP_VERTICES,      RP_SNAP_MIDPOINTS,
                                                   RP_SNAP_EDGES,         RP_SNAP_CENTERS,
                                                   RP_SNAP_INTERSECTIONS, RP_SNAP_PERPENDICULARS};

static bool read_snap(const flag_reading *reading) {
    const char *cursor = reading->value;
    for (app_field word; next_field(&cursor, ANY_SEPARATOR, &word);) {
        unsigned kind = 0;
        if (!find_word(reading, word, &kind)) {
            return false;
        }
        reading->options->snap.flags |= snap_kind_flags[kind];
    }
    return true;
}

static bool read_crease(const flag_reading *reading) {
    double degrees = 0;
    bool read = numbers(reading, &degrees, 1) &&
                require(reading, degrees >= 0 && degrees <= 180, "it must be from 0 to 180");
    reading->options->snap.flags |= RP_SNAP_CREASES_ONLY;
    reading->options->snap.crease_angle = degrees / 180 * RP_PI;
    return read;
}

static bool read_point(const flag_reading *reading) {
    double v[2] = {0};
    double centre = reading->flag == FLAG_PIXEL ? 0.5 : 0;
    bool read = numbers(reading, v, 2) &&
                require(reading, centre == 0 || (v[0] == floor(v[0]) && v[1] == floor(v[1])),
                        "a pixel is two whole numbers; --at takes any point");
    reading->options->point = (rp_vec2){v[0] + centre, v[1] + centre};
    reading->options->has_point = true;
    return read;
}

static bool read_ray(const flag_reading *reading) {
    double v[RAY_VALUES] = {0};
    rp_ray *ray = &reading->options->ray;
    bool read = numbers(reading, v, RAY_VALUES);
    *ray = (rp_ray){.origin = {v[0], v[1], v[2]}, .direction = {v[3], v[4], v[5]}};
    return read && require(reading, vec3_largest(ray->direction) > 0, "the direction is zero");
}

static bool read_plane(const flag_reading *reading, rp_plane *plane) {
    double v[4] = {0};
    bool read = numbers(reading, v, 4);
    *plane = (rp_plane){{v[0], v[1], v[2]}, v[3]};
    return read &&
           require(reading, vec3_largest(plane->normal) > 0, "A, B and C cannot all be zero");
}

static bool read_clip(const flag_reading *reading) {
    app_options *options = reading->options;
    return require(reading, options->clip_count < RP_MAX_CLIP_PLANES,
                   "at most 32 planes can clip") &&
           read_plane(reading, &options->clip[options->clip_count++]);
}

static bool read_size(const flag_reading *reading) {
    double v[2] = {0};
    if (!separated_numbers(reading, "xX,", v, 2)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        if (!require(reading, v[i] >= 1 && v[i] <= LARGEST_WINDOW && v[i] == floor(v[i]),
                     "width and height are whole numbers from 1 to 1000000000")) {
            return false;
        }
    }
    reading->options->camera.width = (int)v[0];
    reading->options->camera.height = (int)v[1];
    return true;
}

static bool read_viewport(const flag_reading *reading) {
    double v[4] = {0};
    bool read = numbers(reading, v, 4) &&
                require(reading, v[2] > 0 && v[3] > 0, "width and height must be above 0");
    reading->options->camera.viewport = (rp_viewport){v[0], v[1], v[2], v[3]};
    return read;
}

static bool read_far(const flag_reading *reading) {
    double *z_far = &reading->options->camera.z_far;
    app_field whole = {reading->value, strlen(reading->value)};
    return (field_number(whole, '.', z_far) && *z_far == INFINITY) || numbers(reading, z_far, 1);
}

static bool add_region_point(const flag_reading *reading, const double *values) {
    rp_region *region = &reading->options->region;
    rp_vec2 *points = (rp_vec2 *)region->points;
    size_t count = region->point_count;
    if ((count & (count - 1)) == 0) {
        points = realloc(points, (count ? 2 * count : 1) * sizeof *points);
        if (!points) {
            return check_status(RP_ERROR_MEMORY, flag_table[reading->flag].name, reading->error);
        }
    }
    points[region->point_count++] = (rp_vec2){values[0], values[1]};
    region->points = points;
    return true;
}

/* A long lasso does not fit in one argument. */
static bool read_lasso_file(const flag_reading *reading, const char *path) {
    query_file file;
    double v[POINT_VALUES];
    read_result result = READ_FAILED;
    bool going = query_file_open(&file, path, POINT_VALUES, reading->error);
    while (going) {
        result = query_file_next(&file, true, v, reading->error);
        going = result == READ_ONE && add_region_point(reading, v);
    }
    query_file_close(&file);
    return result == READ_END;
}

static bool read_lasso_list(const flag_reading *reading) {
    const char *cursor = reading->value;
    double v[POINT_VALUES] = {0};
    size_t found = 0;
    for (app_field field; next_field(&cursor, ANY_SEPARATOR, &field); found++) {
        if (!finite_field(reading, field, &v[found % 2]) ||
            (found % 2 == 1 && !add_region_point(reading, v))) {
            return false;
        }
    }
    return require(reading, found % 2 == 0, "the last X has no Y");
}

static bool read_region(const flag_reading *reading) {
    rp_region *region = &reading->options->region;
    double v[4] = {0};
    reading->options->has_region = true;
    if (reading->flag == FLAG_RECT) {
        region->kind = RP_REGION_RECT;
        return numbers(reading, v, 4) && add_region_point(reading, v) &&
               add_region_point(reading, v + 2);
    }
    if (reading->flag == FLAG_CIRCLE) {
        bool read = numbers(reading, v, 3);
        region->kind = RP_REGION_CIRCLE;
        region->radius = v[2];
        return read && require(reading, v[2] >= 0, "the radius cannot be negative") &&
               add_region_point(reading, v);
    }
    region->kind = RP_REGION_LASSO;
    return (reading->value[0] == '@' ? read_lasso_file(reading, reading->value + 1)
                                     : read_lasso_list(reading)) &&
           require(reading, region->point_count >= 3, "a lasso needs at least three points");
}

static bool read_object_number(const flag_reading *reading) {
    double number = 0;
    bool read =
        numbers(reading, &number, 1) && require(reading, number >= 0 && number == floor(number),
                                                "objects are numbered in whole numbers from 0");
    reading->options->object = read ? (uint32_t)min_double(number, UINT32_MAX) : 0;
    return read;
}

static bool read_space_region(const flag_reading *reading) {
    app_options *options = reading->options;
    double v[6] = {0};
    options->has_region = options->selects_in_space = true;
    if (reading->flag == FLAG_TOUCHING) {
        return read_object_number(reading);
    }
    bool is_box = reading->flag == FLAG_BOX, read = numbers(reading, v, is_box ? 6 : 4);
    rp_vec3 first = {v[0], v[1], v[2]};
    options->volume =
        is_box ? *RP_WITH(rp_volume, .box = {first, {v[3], v[4], v[5]}})
               : *RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .centre = first, .radius = v[3]);
    return read && require(reading, is_box || v[3] >= 0, "the radius cannot be negative");
}

bool read_flag(app_options *options, app_flag flag, app_error *error) {
    const flag_reading *reading = &(flag_reading){options, flag, options->given[flag], error};
    app_camera *camera = &options->camera;
    switch (flag) {
    case FLAG_PIXEL:
    case FLAG_AT:
        return read_point(reading);
    case FLAG_POINT:
        return vector(reading, &options->place);
    case FLAG_OBJECT:
        return read_object_number(reading);
    case FLAG_BY:
        return vector(reading, &options->by);
    case FLAG_BALL:
        return numbers(reading, &options->ball_radius, 1) &&
               require(reading, options->ball_radius >= 0, "it cannot be negative");
    case FLAG_BOX:
    case FLAG_SPHERE:
    case FLAG_TOUCHING:
        return read_space_region(reading);
    case FLAG_PLANE:
        return read_plane(reading, &options->plane);
    case FLAG_RAY:
        return read_ray(reading);
    case FLAG_RADIUS:
        return length_in_pixels(reading, &options->snap.radius);
    case FLAG_SNAP:
        return read_snap(reading);
    case FLAG_FROM:
        return vector(reading, &options->snap.from);
    case FLAG_CREASE:
        return read_crease(reading);
    case FLAG_RECT:
    case FLAG_LASSO:
    case FLAG_CIRCLE:
        return read_region(reading);
    case FLAG_WHAT:
    case FLAG_GROW:
    case FLAG_TOOL:
    case FLAG_CAMERA:
    case FLAG_DEPTH:
    case FLAG_CULL:
        return read_choice(reading);
    case FLAG_SIZE:
        return read_size(reading);
    case FLAG_VIEWPORT:
        return read_viewport(reading);
    case FLAG_EYE:
        return vector(reading, &camera->eye);
    case FLAG_TARGET:
        return vector(reading, &camera->target);
    case FLAG_UP:
        return vector(reading, &camera->up) &&
               require(reading, vec3_largest(camera->up) > 0, "the direction is zero");
    case FLAG_FOV:
        return numbers(reading, &camera->fov, 1) &&
               require(reading, camera->fov > 0 && camera->fov < 180,
                       "it must be above 0 and below 180 degrees");
    case FLAG_ORTHO:
        return numbers(reading, &camera->ortho_height, 1) &&
               require(reading, camera->ortho_height > 0, "the height must be above 0");
    case FLAG_NEAR:
        return numbers(reading, &camera->z_near, 1);
    case FLAG_FAR:
        return read_far(reading);
    case FLAG_VIEW:
        return affine_matrix(reading, &camera->view);
    case FLAG_PROJECTION:
        return numbers(reading, camera->projection.m, 16);
    case FLAG_TRANSFORM:
        return affine_matrix(reading, &options->transform);
    case FLAG_TIME:
        return numbers(reading, &options->time, 1);
    case FLAG_HIDE:
    case FLAG_ONLY:
        options->rules[options->rule_count++] = (app_name_rule){flag, reading->value};
        return true;
    case FLAG_CLIP:
        return read_clip(reading);
    case FLAG_POINT_SIZE:
        return length_in_pixels(reading, &options->point_size);
    case FLAG_POINT_WIDTH:
        return numbers(reading, &options->point_width, 1) &&
               require(reading, options->point_width >= 0, "it cannot be negative");
    default:
        return true; /* a switch, a name or a path */
    }
}
