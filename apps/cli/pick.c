#include "commands.h"
#include "common/print.h"
#include "common/space.h"
#include "stream.h"

static bool answer_in_space(app_world *world, const app_options *options, app_error *error) {
    app_hits hits = {0};
    bool by_object = options->given[FLAG_OBJECT];
    if (by_object && !(check_object_number(world, options, error) &&
                       check_status(query_build_index(world), "building the index", error))) {
        return false;
    }
    rp_status status = by_object ? query_object(world, options, &hits)
                                 : query_nearest(world, options, options->place, &hits);
    if (status == RP_OK) {
        print_hits(world, options, &hits);
    }
    return check_status(status,
                        options->given[FLAG_BY] ? "--by"
                        : by_object             ? "--object"
                                                : "--point",
                        error);
}

/* One query scans the model, which is quicker than building its index. */
static bool answer_one(const app_world *world, const app_options *options, const rp_camera *camera,
                       app_error *error) {
    app_hits hits = {0};
    rp_status status = camera ? query_pick(world, options, camera, options->point, &hits)
                              : query_cast(world, options, &options->ray, &hits);
    if (status == RP_OK) {
        print_hits(world, options, &hits);
    }
    hits_release(&hits);
    return check_status(status,
                        !camera                   ? "--ray"
                        : options->given[FLAG_AT] ? "--at"
                                                  : "--pixel",
                        error);
}

static bool answer(app_world *world, const app_options *options, query_file *queries,
                   app_error *error) {
    if (options->given[FLAG_POINT] || options->given[FLAG_OBJECT]) {
        return answer_in_space(world, options, error);
    }
    rp_camera matrices;
    const rp_camera *camera = NULL;
    if (options->command == COMMAND_PICK) {
        app_camera described;
        if (!options_camera(options, world->bounds, &described, error)) {
            return false;
        }
        matrices = camera_matrices(&described);
        camera = &matrices;
    }
    /* A search for creases looks up the neighbours of every side in its radius. */
    if (options->snap.flags & (RP_SNAP_CREASES_ONLY | RP_SNAP_FEATURES) &&
        !check_status((options->query_file ? query_build_edge_tables : query_build_index)(world),
                      "building the index", error)) {
        return false;
    }
    /* Without an index, each point that might be under the cursor would cost a scan. */
    if (camera && options->point_width > 0 &&
        !check_status(query_build_index(world), "building the index", error)) {
        return false;
    }
    return options->query_file ? answer_stream(world, options, camera, queries, error)
                               : answer_one(world, options, camera, error);
}

bool run_for_hits(const app_options *options, app_error *error) {
    size_t values = options->command == COMMAND_PICK   ? POINT_VALUES
                    : options->command == COMMAND_CAST ? RAY_VALUES
                                                       : PLACE_VALUES;
    query_file queries = {0};
    app_world *world = NULL;
    /* A mistyped path is reported before a long load, not after it. */
    if (!options->query_file || query_file_open(&queries, options->query_file, values, error)) {
        world = world_load_aloud(options, error);
    }
    bool answered = world && answer(world, options, &queries, error);
    world_destroy(world);
    query_file_close(&queries);
    return answered;
}
