#include "options.h"

#include "common/vec3.h"
#include "flag_values.h"
#include "flags.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

static const double default_snap_radius = 8;
static const double default_crease_degrees = 30, default_flat_degrees = 1;

static bool is_query(app_flag flag) {
    return flag <= FLAG_RAYS || (flag >= FLAG_RECT && flag <= FLAG_TOUCHING);
}

/* The first flag from `first` to `last` that was typed, or FLAG_COUNT. */
static app_flag first_given(const app_options *options, app_flag first, app_flag last) {
    for (int flag = first; flag <= (int)last; flag++) {
        if (options->given[flag]) {
            return (app_flag)flag;
        }
    }
    return FLAG_COUNT;
}

static app_flag given_query(const app_options *options) {
    app_flag flag = first_given(options, FLAG_PIXEL, FLAG_RAYS);
    return flag != FLAG_COUNT ? flag : first_given(options, FLAG_RECT, FLAG_TOUCHING);
}

/* A setting may be overridden by a later one, but a second query would be lost. */
static bool take_flag(app_options *options, app_flag flag, const char *value, app_error *error) {
    app_flag query = given_query(options);
    if (is_query(flag) && query != FLAG_COUNT) {
        return FAIL(error, EXIT_USAGE, "%s %s comes after %s %s: give one query, or a file of them",
                    flag_table[flag].name, QUOTED(value), flag_table[query].name,
                    QUOTED(options->given[query]));
    }
    options->given[flag] = value;
    return read_flag(options, flag, error);
}

/* Takes "--flag", "--flag VALUE" or "--flag=VALUE" from argv[*at]. */
static bool take_word(app_options *options, int argc, char **argv, int *at, app_error *error) {
    const char *word = argv[*at];
    size_t length = strcspn(word, "=");
    app_flag flag = FLAG_COUNT;
    if (!find_flag(options->command, word, length, &flag, error)) {
        return false;
    }
    const flag_info *info = &flag_table[flag];
    const char *value = word[length] ? word + length + 1 : NULL;
    if (!info->value) {
        return value ? FAIL(error, EXIT_USAGE, "%s takes no value: %s", info->name, QUOTED(word))
                     : take_flag(options, flag, "", error);
    }
    if (!value && *at + 1 < argc && strncmp(argv[*at + 1], "--", 2) != 0) {
        value = argv[++*at];
    }
    return value && *value
               ? take_flag(options, flag, value, error)
               : FAIL(error, EXIT_USAGE, "%s needs a value: %s", info->name, info->value);
}

static bool apart(const app_options *options, app_flag a, app_flag b, app_error *error) {
    if (a == FLAG_COUNT || b == FLAG_COUNT || !options->given[a] || !options->given[b]) {
        return true;
    }
    return FAIL(error, EXIT_USAGE, "%s and %s cannot be used together", flag_table[a].name,
                flag_table[b].name);
}

static bool needs(const app_options *options, app_flag flag, bool met, const char *what,
                  app_error *error) {
    if (met || flag == FLAG_COUNT || !options->given[flag]) {
        return true;
    }
    return FAIL(error, EXIT_USAGE, "%s needs %s", flag_table[flag].name, what);
}

static bool check_camera_flags(const app_options *options, app_error *error) {
    const char *const *given = options->given;
    const app_camera *camera = &options->camera;
    app_flag matrix = first_given(options, FLAG_VIEW, FLAG_Y_DOWN);
    if (!needs(options, matrix, given[FLAG_VIEW], "--view", error) ||
        !needs(options, matrix, given[FLAG_PROJECTION], "--projection", error) ||
        !needs(options, matrix, given[FLAG_DEPTH], "--depth gl|zero-to-one|reversed", error) ||
        !apart(options, first_given(options, FLAG_EYE, FLAG_LEFT_HANDED), matrix, error) ||
        !apart(options, FLAG_FOV, FLAG_ORTHO, error)) {
        return false;
    }
    for (int flag = FLAG_NEAR; flag <= FLAG_FAR && !given[FLAG_ORTHO]; flag++) {
        if (given[flag] && (flag == FLAG_NEAR ? camera->z_near : camera->z_far) <= 0) {
            return refuse_flag(options, (app_flag)flag, "in perspective it must be above 0", error);
        }
    }
    if (given[FLAG_NEAR] && given[FLAG_FAR] && camera->z_near >= camera->z_far) {
        return FAIL(error, EXIT_USAGE, "--near %s must be less than --far %s",
                    QUOTED(given[FLAG_NEAR]), QUOTED(given[FLAG_FAR]));
    }
    return true;
}

static rp_element element_to_grow(rp_growth growth) {
    return growth == RP_GROW_CHAIN ? RP_ELEMENT_EDGES : RP_ELEMENT_FACES;
}

static bool check_element_flags(const app_options *options, app_error *error) {
    const char *const *given = options->given;
    if (given[FLAG_GROW] && options->what != element_to_grow(options->growth)) {
        return FAIL(error, EXIT_USAGE, "--grow %s and --what %s cannot be used together",
                    QUOTED(given[FLAG_GROW]), QUOTED(given[FLAG_WHAT]));
    }
    return needs(options, FLAG_CREASE,
                 given[FLAG_SNAP] || given[FLAG_FEATURES] || given[FLAG_GROW] ||
                     options->what == RP_ELEMENT_EDGES,
                 options->command == COMMAND_PICK     ? "--snap"
                 : options->command == COMMAND_SELECT ? "--what edges or --grow"
                                                      : "--snap, --what edges or --grow",
                 error) &&
           needs(options, given[FLAG_WHAT] ? FLAG_WHAT : FLAG_GROW,
                 given_query(options) != FLAG_COUNT, "--rect, --lasso, --circle, --pixel or --at",
                 error);
}

static bool check_space_flags(const app_options *options, app_error *error) {
    return needs(options, FLAG_OBJECT, options->command != COMMAND_SLIDE || options->given[FLAG_BY],
                 "--by X,Y,Z", error) &&
           apart(options, FLAG_BALL, FLAG_ALL, error) &&
           apart(options, first_given(options, FLAG_BOX, FLAG_TOUCHING), FLAG_VISIBLE, error) &&
           apart(options, FLAG_TOUCHING, FLAG_ENCLOSED, error);
}

static bool check_query_flags(const app_options *options, app_error *error) {
    static const char *const queries[COMMAND_COUNT] = {
        [COMMAND_PICK] = "--pixel I,J, --at X,Y or --points FILE",
        [COMMAND_CAST] = "--ray OX,OY,OZ,DX,DY,DZ or --rays FILE",
        [COMMAND_NEAREST] = "--point X,Y,Z, --points FILE or --object N",
        [COMMAND_SLIDE] = "--object N",
        [COMMAND_INSIDE] = "--point X,Y,Z or --points FILE",
        [COMMAND_SECTION] = "--plane A,B,C,D",
        [COMMAND_SELECT] = "--rect X0,Y0,X1,Y1, --lasso X,Y,X,Y,..., --circle X,Y,R, --at X,Y, "
                           "--box X0,Y0,Z0,X1,Y1,Z1, --sphere X,Y,Z,R or --touching N"};
    app_command command = options->command;
    if (queries[command] && given_query(options) == FLAG_COUNT) {
        return FAIL(error, EXIT_USAGE, "%s needs %s", command_names[command], queries[command]);
    }
    if (command == COMMAND_RENDER && !options->output) {
        return FAIL(error, EXIT_USAGE, "render needs -o OUT.png");
    }
    bool has_feet = options->snap.flags & RP_SNAP_PERPENDICULARS;
    if (has_feet && !options->given[FLAG_FROM]) {
        return FAIL(error, EXIT_USAGE, "--snap perpendicular needs --from X,Y,Z");
    }
    /* In the viewer, the mouse brings the queries. */
    return command == COMMAND_VIEW ||
           (apart(options, FLAG_ALL, FLAG_ANY, error) &&
            needs(options, first_given(options, FLAG_ALL, FLAG_FROM),
                  !command_takes(command, FLAG_WHAT) || options->has_point, "--pixel or --at",
                  error) &&
            needs(options, FLAG_FROM, has_feet, "--snap perpendicular", error) &&
            check_element_flags(options, error) && check_space_flags(options, error) &&
            needs(options, FLAG_ENCLOSED, options->has_region, "--rect, --lasso or --circle",
                  error) &&
            needs(options, FLAG_VISIBLE, options->has_region || options->selects_at_point,
                  "--rect, --lasso or --circle", error));
}

static bool check_standard_input(const app_options *options, app_error *error) {
    const char *lasso = options->given[FLAG_LASSO];
    int readers = (options->query_file && strcmp(options->query_file, "-") == 0) +
                  (lasso && strcmp(lasso, "@-") == 0);
    for (size_t i = 0; i < options->file_count; i++) {
        readers += strcmp(options->files[i], "-") == 0;
    }
    return readers <= 1 ||
           FAIL(error, EXIT_USAGE, "'-' is given twice, but standard input can be read only once");
}

bool options_read_isa(rp_isa *isa, app_error *error) {
    const char *name = getenv("RAYPICK_ISA");
    *isa = RP_ISA_BEST;
    if (!name || !*name) {
        return true;
    }
    char supported[64] = "";
    bool known = false;
    for (int i = RP_ISA_SCALAR; rp_isa_name((rp_isa)i); i++) {
        bool named = strcmp(name, rp_isa_name((rp_isa)i)) == 0;
        size_t length = strlen(supported);
        known |= named;
        if (rp_isa_supported((rp_isa)i)) {
            *isa = named ? (rp_isa)i : *isa;
            snprintf(supported + length, sizeof supported - length, "%s%s", length ? ", " : "",
                     rp_isa_name((rp_isa)i));
        }
    }
    return *isa != RP_ISA_BEST ||
           FAIL(error, EXIT_USAGE, "RAYPICK_ISA %s is %s; this machine runs %s", QUOTED(name),
                known ? "not supported here" : "not a kernel set", supported);
}

static void read_switches(app_options *options) {
    const char *const *given = options->given;
    options->json = given[FLAG_JSON];
    options->all = given[FLAG_ALL];
    options->tree = given[FLAG_TREE];
    options->any = given[FLAG_ANY];
    options->wireframe = given[FLAG_WIREFRAME];
    options->output = given[FLAG_OUTPUT];
    options->animation = given[FLAG_ANIMATION];
    options->posed = given[FLAG_TIME] || given[FLAG_ANIMATION];
    options->query_file = given[FLAG_POINTS] ? given[FLAG_POINTS] : given[FLAG_RAYS];
    options->within_radius =
        given[FLAG_RADIUS] || given[FLAG_SNAP] || given[FLAG_POINT_SIZE] || given[FLAG_POINT_WIDTH];
    if (given[FLAG_SNAP] && !given[FLAG_RADIUS]) {
        options->snap.radius = default_snap_radius;
    }
    if (given[FLAG_FEATURES] ||
        options->snap.flags & (RP_SNAP_CENTERS | RP_SNAP_INTERSECTIONS | RP_SNAP_PERPENDICULARS)) {
        options->snap.flags |= RP_SNAP_FEATURES;
    }
    options->select_flags = (given[FLAG_ENCLOSED] ? RP_SELECT_ENCLOSED : 0) |
                            (given[FLAG_VISIBLE] ? RP_SELECT_VISIBLE : 0);
    options->camera.from_matrices = given[FLAG_VIEW];
    options->camera.left_handed = given[FLAG_LEFT_HANDED];
    options->camera.convention |= given[FLAG_Y_DOWN] ? RP_Y_DOWN : 0;
}

/* What --grow implies, and a selection that starts from a point. */
static void read_element_switches(app_options *options) {
    const char *const *given = options->given;
    if (given[FLAG_GROW] && !given[FLAG_WHAT]) {
        options->what = element_to_grow(options->growth);
    }
    if (given[FLAG_GROW] && !given[FLAG_CREASE]) {
        bool flat = options->growth == RP_GROW_FLAT;
        options->snap.crease_angle =
            (flat ? default_flat_degrees : default_crease_degrees) / 180 * RP_PI;
        options->snap.flags |= options->growth == RP_GROW_CHAIN ? RP_SNAP_CREASES_ONLY : 0;
    }
    options->selects_at_point = options->has_point && (options->command == COMMAND_SELECT ||
                                                       given[FLAG_WHAT] || given[FLAG_GROW]);
    if (options->selects_at_point && options->what >= RP_ELEMENT_VERTICES) {
        options->within_radius = true;
        options->snap.flags |= options->what == RP_ELEMENT_EDGES ? RP_SNAP_EDGES : RP_SNAP_VERTICES;
        options->snap.radius = given[FLAG_RADIUS] ? options->snap.radius : default_snap_radius;
    }
}

bool options_parse(app_options *options, app_command command, int argc, char **argv,
                   app_error *error) {
    *options = (app_options){
        .command = command,
        .files = calloc((size_t)argc + 1, sizeof(const char *)),
        .rules = calloc((size_t)argc + 1, sizeof(app_name_rule)),
        .transform = rp_mat4_identity(),
        .camera = {.width = 800, .height = 600, .up = {0, 1, 0}, .fov = 45},
        .snap = RP_INIT(rp_snap_options),
        .region = RP_INIT(rp_region),
    };
    if (!options->files || !options->rules) {
        return check_status(RP_ERROR_MEMORY, "the command line", error);
    }
    bool only_files = false;
    for (int at = 0; at < argc; at++) {
        if (only_files || argv[at][0] != '-' || argv[at][1] == '\0') {
            options->files[options->file_count++] = argv[at];
        } else if (strcmp(argv[at], "--") == 0) {
            only_files = true;
        } else if (!take_word(options, argc, argv, &at, error)) {
            return false;
        }
    }
    read_switches(options);
    read_element_switches(options);
    return check_camera_flags(options, error) && check_query_flags(options, error) &&
           check_standard_input(options, error) && options_read_isa(&options->isa, error);
}

void options_release(app_options *options) {
    free((void *)options->files);
    free(options->rules);
    free((void *)options->region.points);
    *options = (app_options){0};
}

rp_filter options_filter(const app_options *options) {
    return *RP_WITH(
        rp_filter, .flags = options->cull | (options->given[FLAG_CAP] ? RP_CAP : 0),
        .layers = options->given[FLAG_ONLY] || options->command == COMMAND_VIEW ? LAYER_SHOWN : 0,
        .clip_count = options->clip_count, .clip = options->clip);
}
