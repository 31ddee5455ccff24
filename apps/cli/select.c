#include "commands.h"
#include "common/print.h"

bool run_select(const app_options *options, app_error *error) {
    app_world *world = world_load_aloud(options, error);
    app_camera camera;
    rp_selection *selection = NULL;
    bool in_space = options->selects_in_space;
    if (world && (in_space || options_camera(options, world->bounds, &camera, error))) {
        rp_camera matrices = in_space ? RP_INIT(rp_camera) : camera_matrices(&camera);
        if (query_select(world, options, &matrices, &selection, error)) {
            print_selection(world, options, selection, options->what);
        }
    }
    bool selected = selection != NULL;
    rp_selection_destroy(selection);
    world_destroy(world);
    return selected;
}
