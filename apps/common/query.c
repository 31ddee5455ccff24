#include "query.h"

#include "flag_values.h"
#include "progress.h"
#include "space.h"

const rp_hit *hits_at(const app_hits *hits, size_t index) {
    if (!hits->in_list) {
        return &hits->one;
    }
    if (hits->count == rp_hit_list_count(hits->list) || index < hits->one_at) {
        return rp_hit_list_at(hits->list, index);
    }
    return index == hits->one_at ? &hits->one : rp_hit_list_at(hits->list, index - 1);
}

void hits_release(app_hits *hits) {
    rp_hit_list_destroy(hits->list);
    *hits = (app_hits){0};
}

static rp_status begin_query(const app_world *world, bool all, app_hits *hits) {
    *hits = (app_hits){
        .one = RP_INIT(rp_hit), .feature = RP_INIT(rp_feature), .list = hits->list, .in_list = all};
    return all && !hits->list ? rp_hit_list_create(&world->host, &hits->list) : RP_OK;
}

/* With --all, what was found within the radius takes its place among the faces under the cursor. */
static rp_status end_query(rp_status status, app_hits *hits) {
    const rp_hit *one = &hits->one;
    if (status != RP_OK) {
        return status;
    }
    size_t listed = hits->in_list ? rp_hit_list_count(hits->list) : 0;
    bool one_is_listed =
        listed > 0 && (one->kind == RP_HIT_FACE || one->kind == RP_HIT_CAP) && one->pixels == 0;
    hits->count = listed + (one->object && !one_is_listed);
    while (hits->one_at < listed &&
           rp_hit_list_at(hits->list, hits->one_at)->distance < one->distance) {
        hits->one_at++;
    }
    return RP_OK;
}

rp_status query_pick(const app_world *world, const app_options *options, const rp_camera *camera,
                     rp_vec2 point, app_hits *hits) {
    const rp_scene *scene = world->scene;
    rp_filter filter = options_filter(options);
    rp_status status = begin_query(world, options->all, hits);
    if (status == RP_OK && options->within_radius) {
        status = rp_snap_feature(scene, camera, point.x, point.y, &options->snap, &filter,
                                 &hits->one, &hits->feature);
    } else if (status == RP_OK && !options->all) {
        status = rp_pick(scene, camera, point.x, point.y, &filter, &hits->one);
    }
    if (status == RP_OK && options->all) {
        status = rp_pick_all(scene, camera, point.x, point.y, &filter, hits->list);
    }
    return end_query(status, hits);
}

rp_status query_cast(const app_world *world, const app_options *options, const rp_ray *ray,
                     app_hits *hits) {
    rp_filter filter = options_filter(options);
    rp_status status = begin_query(world, options->all, hits);
    if (status == RP_OK && options->given[FLAG_BALL]) {
        status = rp_cast_ball(world->scene, ray, options->ball_radius, &filter, &hits->one);
    } else if (status == RP_OK) {
        status = options->all   ? rp_cast_all(world->scene, ray, &filter, hits->list)
                 : options->any ? rp_cast_any(world->scene, ray, &filter, &hits->one)
                                : rp_cast(world->scene, ray, &filter, &hits->one);
    }
    return end_query(status, hits);
}

static rp_status select_with(const app_world *world, const app_options *options,
                             const rp_camera *camera, uint32_t flags, rp_selection **selection) {
    rp_filter filter = options_filter(options);
    progress_bar bar = progress_start("selecting");
    flags |= options->snap.flags & RP_SNAP_CREASES_ONLY ? RP_SELECT_CREASES_ONLY : 0;
    const rp_select_options *how =
        RP_WITH(rp_select_options, .flags = flags, .progress = progress_update, .user = &bar,
                .crease_angle = options->snap.crease_angle);
    rp_status status = rp_selection_create(options->what, &world->host, selection);
    if (status == RP_OK) {
        status = options->selects_in_space
                     ? select_in_space(world, options, how, *selection)
                     : rp_select(world->scene, camera, &options->region, how, &filter, *selection);
    }
    progress_finish(&bar);
    return status;
}

static rp_status select_at_point(const app_world *world, const app_options *options,
                                 const rp_camera *camera, rp_selection **selection) {
    app_hits hits = {0};
    rp_status status = rp_selection_create(options->what, &world->host, selection);
    if (status == RP_OK) {
        status = query_pick(world, options, camera, options->point, &hits);
    }
    if (status == RP_OK && hits.count) {
        const rp_hit *hit = hits.one.kind ? &hits.one : hits_at(&hits, 0);
        status = rp_selection_edit_hit(*selection, RP_SELECT_ADD, world->scene, hit);
    }
    hits_release(&hits);
    return status;
}

static unsigned count_parts(const world_object *object, const rp_selection *among) {
    unsigned count = 0;
    for (unsigned kind = 0; kind < RP_PART_KINDS; kind++) {
        count +=
            object->ids[kind] && (!among || rp_selection_contains(among, object->ids[kind], 0));
    }
    return count;
}

/* An object's faces, lines and points are apart in the scene; it is enclosed if all of them are. */
static rp_status keep_whole_objects(const app_world *world, const app_options *options,
                                    const rp_camera *camera, rp_selection *selection) {
    rp_selection *enclosed = NULL;
    rp_status status = RP_OK;
    for (uint32_t i = 0; status == RP_OK && i < world->object_count; i++) {
        const world_object object = world_object_at(world, i);
        unsigned selected = count_parts(&object, selection);
        if (selected == 0 || selected == count_parts(&object, NULL)) {
            continue;
        }
        if (!enclosed) {
            status = select_with(world, options, camera, RP_SELECT_ENCLOSED, &enclosed);
        }
        bool whole =
            status == RP_OK && count_parts(&object, enclosed) == count_parts(&object, NULL);
        for (unsigned kind = 0; status == RP_OK && !whole && kind < RP_PART_KINDS; kind++) {
            if (object.ids[kind]) {
                status = rp_selection_edit(selection, RP_SELECT_SUBTRACT, object.ids[kind], 0);
            }
        }
    }
    rp_selection_destroy(enclosed);
    return status;
}

rp_status query_build_index(app_world *world) {
    const double slice_seconds = 0.2;
    progress_bar bar = progress_start("indexing");
    rp_status status = RP_OK;
    for (double done = 0; status == RP_OK && done < 1; progress_update(&bar, done)) {
        status = rp_scene_build(world->scene, slice_seconds, rp_seconds, &done);
    }
    progress_finish(&bar);
    return status;
}

rp_status query_build_edge_tables(app_world *world) {
    rp_status status = rp_scene_add_edge_tables(world->scene);
    return status == RP_OK ? query_build_index(world) : status;
}

/* One pass over the model is quicker than an index of it. A ray for each pixel is not, and neither
 * is a search for each side's neighbours. */
static rp_status prepare_to_select(app_world *world, const app_options *options) {
    bool grows = options->given[FLAG_GROW], by_edge = options->what == RP_ELEMENT_EDGES;
    if ((grows && options->growth == RP_GROW_CONNECTED) ||
        (!options->selects_at_point && (grows || by_edge))) {
        return query_build_edge_tables(world);
    }
    return grows || by_edge || options->given[FLAG_TOUCHING] ||
                   options->select_flags & RP_SELECT_VISIBLE
               ? query_build_index(world)
               : RP_OK;
}

static bool refuse_region(const app_options *options, app_error *error) {
    static const char cause[] = "a region has at most 2^24 points, each within 1e12 pixels, and "
                                "with --visible it spans at most 2^30 pixels of the viewport";
    for (int flag = FLAG_RECT; flag <= FLAG_CIRCLE; flag++) {
        if (options->given[flag]) {
            return refuse_flag(options, (app_flag)flag, cause, error);
        }
    }
    return FAIL(error, EXIT_USAGE, "%s", cause);
}

bool query_select(app_world *world, const app_options *options, const rp_camera *camera,
                  rp_selection **selection, app_error *error) {
    uint32_t flags = options->select_flags;
    *selection = NULL;
    if (!check_object_number(world, options, error)) {
        return false;
    }
    rp_status status = prepare_to_select(world, options);
    if (status == RP_OK) {
        status = options->selects_at_point ? select_at_point(world, options, camera, selection)
                                           : select_with(world, options, camera, flags, selection);
    }
    if (status == RP_OK && options->given[FLAG_GROW]) {
        status = rp_selection_grow(*selection, world->scene, options->growth,
                                   options->snap.crease_angle);
    }
    if (status == RP_OK && options->what == RP_ELEMENT_OBJECTS && flags & RP_SELECT_ENCLOSED) {
        status = keep_whole_objects(world, options, camera, *selection);
    }
    if (status != RP_OK) {
        rp_selection_destroy(*selection);
        *selection = NULL;
    }
    return status == RP_ERROR_LIMIT ? refuse_region(options, error)
                                    : check_status(status, "selecting", error);
}
