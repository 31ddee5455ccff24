#include "common/solids.h"
#include "commands.h"
#include "stream.h"

static bool answer_point(const app_world *world, const app_options *options, app_error *error) {
    app_text text = {0};
    rp_status status = format_inside(&text, world, options, options->place);
    text_write(&text, stdout);
    return check_status(status, "--point", error);
}

bool run_inside(const app_options *options, app_error *error) {
    query_file points = {0};
    app_world *world = NULL;
    if (!options->query_file ||
        query_file_open(&points, options->query_file, PLACE_VALUES, error)) {
        world = world_load_aloud(options, error);
    }
    bool answered =
        world && (options->query_file ? answer_stream(world, options, NULL, &points, error)
                                      : answer_point(world, options, error));
    world_destroy(world);
    query_file_close(&points);
    return answered;
}

bool run_section(const app_options *options, app_error *error) {
    app_world *world = world_load_aloud(options, error);
    if (!world) {
        return false;
    }
    rp_filter filter = options_filter(options);
    rp_outline_list *sections = NULL;
    rp_status status = rp_outline_list_create(&world->host, &sections);
    if (status == RP_OK) {
        status = rp_section(world->scene, options->plane, &filter, sections);
    }
    if (status == RP_OK) {
        print_sections(world, options, sections);
    }
    rp_outline_list_destroy(sections);
    world_destroy(world);
    return check_status(status, "--plane", error);
}
