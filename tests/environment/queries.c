#include "queries.h"

#include "support/allocator.h"
#include "support/awkward.h"
#include <stdlib.h>

enum { SIDE = 4, SAMPLES = SIDE * SIDE, CELLS = 12 };

static bool accept_most(void *user, const rp_hit *candidate) {
    (void)user;
    return candidate->primitive % 7 != 3;
}

static bool cross_ball(void *user, const rp_ray *ray, double *t, rp_vec3 *normal, uint32_t *face) {
    (void)user;
    rp_hit hit = RP_INIT(rp_hit);
    rp_ray_sphere(ray, vec3(0, 0, 0), 0.5, &hit);
    *t = hit.t;
    *normal = hit.normal;
    *face = 0;
    return hit.kind != RP_HIT_NONE;
}

/* A third is no double, so nothing under this matrix is settled without big numbers. */
static rp_mat4 thirds_at(double x, double y, double z) {
    return rp_mat4_multiply(rp_mat4_translation(vec3(x, y, z)),
                            rp_mat4_scaling(vec3(1.0 / 3, 1.0 / 3, 1.0 / 3)));
}

static void add_meshes(stage *s, uint32_t flags) {
    static const uint8_t alpha[] = {255, 0, 255, 255};
    test_scene *scene = &s->scene;
    rp_mesh_desc desc = mesh_desc(&s->grid, flags, NULL);
    s->sheet = scene_place(scene, scene_own_desc(scene, &desc), thirds_at(-2, -2, -10));
    desc.cutout_count = 1;
    desc.cutouts =
        RP_WITH(rp_cutout, .width = 2, .height = 2, .uvs = s->grid.positions, .alpha = alpha);
    scene_place(scene, scene_own_desc(scene, &desc), thirds_at(-1, -2, -10));
    rp_geometry *ball = scene_own_mesh(scene, &s->ball, flags);
    s->solid = scene_place_at(scene, ball, 0, 0, -10);
    scene_add(scene,
              RP_WITH(rp_object, .geometry = ball, .transform = thirds_at(1, 0, -10), .layers = 2));
    for (uint32_t topology = RP_LINES; topology <= RP_POINTS; topology++) {
        desc = mesh_desc(&s->grid, flags, NULL);
        desc.topology = topology;
        desc.index_count = 120;
        scene_add(scene, RP_WITH(rp_object, .geometry = scene_own_desc(scene, &desc),
                                 .transform = thirds_at(-2, topology - 2.0, -10), .pixel_size = 2));
    }
}

static void add_other_kinds(stage *s, uint32_t flags) {
    test_scene *scene = &s->scene;
    rp_geometry *made[3];
    for (size_t i = 0; i < COUNT_OF(s->sizes); i++) {
        s->sizes[i] = s->opacities[i % STAGE_SPLATS] = 0.4F;
    }
    assert_ok(rp_splats_create(RP_WITH(rp_splats_desc, .flags = flags, .count = STAGE_SPLATS,
                                       .positions = s->grid.positions, .deviations = s->sizes,
                                       .rotations = s->sizes, .opacities = s->opacities),
                               &made[0]));
    assert_ok(rp_heightfield_create(RP_WITH(rp_heightfield_desc, .flags = flags, .columns = 9,
                                            .rows = 9, .heights = s->ball.positions),
                                    &made[1]));
    assert_ok(rp_custom_create(
        RP_WITH(rp_custom_desc, .bounds = {{-1, -1, -1}, {1, 1, 1}}, .intersect = cross_ball),
        &made[2]));
    for (int i = 0; i < 3; i++) {
        scene_place(scene, scene_own(scene, made[i]), thirds_at(-2, -1, -9.5 - i / 2.0));
    }
    for (rp_shape_kind kind = RP_SHAPE_BOX; kind <= RP_SHAPE_PLANE; kind++) {
        rp_id id = scene_place(scene, scene_own_shape(scene, kind, vec3(1, 1, 1), 1),
                               thirds_at(kind - 2.0, 1, -10 + 1.0 / 3));
        s->crate = kind == RP_SHAPE_BOX ? id : s->crate;
    }
}

stage *stage_create(const rp_host *host, uint32_t mesh_flags, uint32_t variant) {
    static const rp_plane planes[] = {{{0, 0, -1}, -9.5}, {{-3, 0, 0}, 2}};
    stage *s = allocate_zeroed(1, sizeof *s);
    s->scene = scene_open(host);
    s->grid = mesh_grid(CELLS);
    s->ball = mesh_ball(400, 0.1);
    add_meshes(s, mesh_flags);
    add_other_kinds(s, mesh_flags);
    /* The pixels' centres fall on whole coordinates, among others. */
    s->camera = plain_camera(variant % 2);
    s->camera.viewport = (rp_viewport){0.5, 0.5, 60, 60};
    s->filter = RP_INIT(rp_filter);
    if (variant / 2) {
        s->filter = *RP_WITH(rp_filter, .flags = RP_CAP, .clip = planes, .clip_count = 2,
                             .accept = accept_most, .priority_layers = variant % 2 * 2);
    }
    return s;
}

void stage_destroy(stage *s) {
    scene_close(&s->scene);
    mesh_free(&s->grid);
    mesh_free(&s->ball);
    free(s);
}

/* ---- Keeping the answers ---- */

static void note_status(stage *s, rp_status status) {
    s->failures += status != RP_OK;
}

static void note_number(stage *s, uint64_t number) {
    s->digest = (s->digest ^ number) * UINT64_C(0x100000001B3);
    s->found += number != 0;
}

/* To a millionth, which a denormal does not change. */
static void note_length(stage *s, double length) {
    note_number(s, (uint64_t)llround(length * 1e6));
}

static void note_hit(stage *s, rp_status status, const rp_hit *hit) {
    note_status(s, status);
    note_number(s, hit->object << 40 | (uint64_t)hit->kind << 32 | hit->primitive);
    note_length(s, hit->distance);
}

static void note_selection(stage *s, rp_status status, const rp_selection *selection) {
    note_status(s, status);
    uint32_t element = 0;
    for (rp_id object = 0; rp_selection_next(selection, &object, &element);) {
        note_number(s, object << 32 | element);
    }
}

static rp_vec3 point_of(int sample) {
    return vec3(sample % SIDE - 2, floor(sample / (double)SIDE) - 2, -10);
}

static rp_ray ray_of(int sample) {
    return ray_down(point_of(sample).x, point_of(sample).y);
}

static rp_vec2 cursor_of(int sample) {
    return (rp_vec2){30.5 + 3 * point_of(sample).x, 30.5 - 3 * point_of(sample).y};
}

/* ---- The queries ---- */

static void run_rays(stage *s) {
    const rp_scene *scene = s->scene.scene;
    rp_prepared_camera prepared = RP_INIT(rp_prepared_camera);
    rp_hit hit = RP_INIT(rp_hit);
    rp_hit_list *list = NULL;
    note_status(s, rp_camera_prepare(&s->camera, &prepared));
    note_status(s, rp_hit_list_create(NULL, &list));
    for (int i = 0; i < SAMPLES; i++) {
        rp_vec2 at = cursor_of(i);
        rp_ray ray = ray_of(i);
        note_hit(s, rp_pick(scene, &s->camera, at.x, at.y, &s->filter, &hit), &hit);
        note_hit(s, rp_pick_prepared(scene, &prepared, at.x, at.y, &s->filter, &hit), &hit);
        note_hit(s, rp_cast(scene, &ray, &s->filter, &hit), &hit);
        note_hit(s, rp_ray_triangle(&ray, point_of(0), point_of(3), point_of(15), &hit), &hit);
        note_status(s, rp_cast_any(scene, &ray, &s->filter, &hit));
        note_status(s, rp_pick_all(scene, &s->camera, at.x, at.y, &s->filter, list));
        note_number(s, rp_hit_list_count(list));
        note_status(s, rp_cast_all(scene, &ray, &s->filter, list));
        note_number(s, rp_hit_list_count(list));
    }
    rp_hit_list_destroy(list);
}

static void run_batches(stage *s) {
    static rp_hit hits[SAMPLES];
    static rp_ray rays[SAMPLES];
    static rp_vec2 cursors[SAMPLES];
    static uint32_t faces[SAMPLES * SAMPLES];
    static size_t starts[SAMPLES + 1];
    const rp_scene *scene = s->scene.scene;
    for (int i = 0; i < SAMPLES; i++) {
        hits[i].size = sizeof *hits;
        rays[i] = ray_of(i);
        cursors[i] = cursor_of(i);
    }
    rp_hit_list *list = NULL;
    note_hit(s, rp_pick_batch(scene, &s->camera, cursors, SAMPLES, &s->filter, hits), &hits[10]);
    note_hit(s, rp_cast_batch(scene, rays, SAMPLES, &s->filter, hits), &hits[10]);
    note_status(s, rp_hit_list_create(NULL, &list));
    note_status(s, rp_cast_all_batch(scene, rays, SAMPLES, &s->filter, list, starts));
    note_number(s, starts[SAMPLES]);
    rp_hit_list_destroy(list);
    note_status(s, rp_pick_image(scene, &s->camera, &s->filter,
                                 RP_WITH(rp_image, .left = 22, .top = 22, .width = SAMPLES,
                                         .height = SAMPLES, .face = faces)));
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        note_number(s, faces[i]);
    }
}

static void run_snaps(stage *s) {
    const uint32_t flags[] = {0,
                              RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS,
                              RP_SNAP_EDGES,
                              RP_SNAP_EDGES | RP_SNAP_CREASES_ONLY,
                              RP_SNAP_FEATURES | RP_SNAP_VERTICES | RP_SNAP_MIDPOINTS,
                              RP_SNAP_CENTERS,
                              RP_SNAP_INTERSECTIONS,
                              RP_SNAP_PERPENDICULARS};
    rp_hit hit = RP_INIT(rp_hit);
    rp_feature feature = RP_INIT(rp_feature);
    for (int i = 0; i < 2 * SAMPLES; i++) {
        rp_vec2 at = cursor_of(i * 3 / 2 % SAMPLES);
        const rp_snap_options *options =
            RP_WITH(rp_snap_options, .flags = flags[i % COUNT_OF(flags)], .radius = 2);
        note_hit(s,
                 i < SAMPLES
                     ? rp_snap(s->scene.scene, &s->camera, at.x, at.y, options, &s->filter, &hit)
                     : rp_snap_feature(s->scene.scene, &s->camera, at.x, at.y, options, &s->filter,
                                       &hit, &feature),
                 &hit);
    }
}

static void run_selections(stage *s) {
    const uint32_t flags[] = {RP_SELECT_AS_DRAWN, RP_SELECT_VISIBLE | RP_SELECT_CREASES_ONLY,
                              RP_SELECT_VISIBLE | RP_SELECT_ENCLOSED};
    const rp_vec2 points[] = {{24.5, 27.5}, {33.5, 33.5}, {33.5, 24.5}};
    const size_t point_counts[] = {2, 3, 1, 3};
    for (rp_element element = RP_ELEMENT_OBJECTS; element <= RP_ELEMENT_EDGES; element++) {
        rp_selection *selection = NULL;
        note_status(s, rp_selection_create(element, NULL, &selection));
        for (uint32_t i = 0; i < COUNT_OF(flags); i++) {
            uint32_t kind = (element + i) % 4;
            const rp_region *region = RP_WITH(rp_region, .kind = kind, .points = points,
                                              .point_count = point_counts[kind],
                                              .radius = kind >= RP_REGION_CIRCLE ? 3 : 0);
            note_selection(s,
                           rp_select(s->scene.scene, &s->camera, region,
                                     RP_WITH(rp_select_options, .flags = flags[i]), &s->filter,
                                     selection),
                           selection);
        }
        rp_selection_destroy(selection);
    }
}

static void run_volumes(stage *s) {
    static const rp_plane plane = {{-1, 0, 0}, -1};
    static rp_volume volume = {.size = sizeof volume,
                               .box = {{-2, -1, -10}, {1, 1, -9}},
                               .centre = {-1, 0, -10},
                               .ends = {{-2, 0, -10}, {0, 0, -10}},
                               .radius = 1,
                               .plane_count = 1,
                               .planes = &plane};
    const rp_scene *scene = s->scene.scene;
    for (rp_element element = RP_ELEMENT_OBJECTS; element <= RP_ELEMENT_EDGES; element++) {
        rp_selection *selection = NULL;
        note_status(s, rp_selection_create(element, NULL, &selection));
        volume.kind = element;
        note_selection(s, rp_select_volume(scene, &volume, NULL, &s->filter, selection), selection);
        note_selection(s,
                       rp_select_touching(scene,
                                          RP_WITH(rp_body, .objects = &s->crate, .object_count = 1),
                                          NULL, &s->filter, selection),
                       selection);
        rp_selection_destroy(selection);
    }
}

static void run_growth(stage *s) {
    for (rp_growth growth = RP_GROW_RING; growth <= RP_GROW_CHAIN; growth++) {
        rp_selection *selection = NULL;
        note_status(
            s, rp_selection_create(growth == RP_GROW_CHAIN ? RP_ELEMENT_EDGES : RP_ELEMENT_FACES,
                                   NULL, &selection));
        note_status(s,
                    rp_selection_edit_hit(selection, RP_SELECT_ADD, s->scene.scene,
                                          RP_WITH(rp_hit, .kind = RP_HIT_EDGE, .object = s->sheet,
                                                  .corners = {0, 1, CELLS + 2}, .ends = {0, 1})));
        note_selection(s, rp_selection_grow(selection, s->scene.scene, growth, 0.5), selection);
        rp_selection_destroy(selection);
    }
}

static void run_distances(stage *s) {
    static rp_vec3 points[SAMPLES];
    static rp_id objects[SAMPLES];
    static double distances[SAMPLES];
    const rp_scene *scene = s->scene.scene;
    rp_hit hit = RP_INIT(rp_hit);
    for (int i = 0; i < SAMPLES; i++) {
        size_t count = 0;
        rp_ray ray = ray_of(i);
        points[i] = point_of(i);
        note_hit(s, rp_nearest(scene, vec3_along(points[i], vec3_axis(2), 1), 9, &s->filter, &hit),
                 &hit);
        note_hit(s, rp_cast_ball(scene, &ray, i % 2 * 0.25, &s->filter, &hit), &hit);
        note_status(s, rp_inside(scene, points[i], &s->filter, objects, SAMPLES, &count));
        note_status(s, rp_signed_distance(scene, points[i], 9, &s->filter, distances));
        note_number(s, count);
        note_length(s, distances[0]);
    }
    note_status(s, rp_inside_batch(scene, points, SAMPLES, &s->filter, objects));
    note_status(s, rp_signed_distance_batch(scene, points, SAMPLES, 9, &s->filter, distances));
    note_number(s, objects[10]);
    note_length(s, distances[10]);
}

static void run_bodies(stage *s) {
    const rp_scene *scene = s->scene.scene;
    rp_hit hit = RP_INIT(rp_hit);
    rp_contact contact = RP_INIT(rp_contact);
    for (int lifted = 0; lifted < 2; lifted++) {
        const rp_body *body = RP_WITH(rp_body, .objects = lifted ? &s->solid : &s->crate,
                                      .object_count = 1, .offset.z = -2 * lifted);
        note_status(s, rp_touch(scene, body, &s->filter, &hit, &contact));
        note_hit(s, rp_gap(scene, body, 9, &s->filter, &hit, &contact), &hit);
        note_hit(s, rp_slide(scene, body, vec3(1, 0, 3 * lifted), &s->filter, &hit, &contact),
                 &hit);
    }
}

static void run_outlines(stage *s) {
    rp_outline_list *list = NULL;
    rp_outline outline = RP_INIT(rp_outline);
    note_status(s, rp_outline_list_create(NULL, &list));
    for (int i = 0; i < 3; i++) {
        note_status(s, i < 2 ? rp_section(s->scene.scene, (rp_plane){vec3_axis(2 * i), 10 * i},
                                          &s->filter, list)
                             : rp_find_borders(s->scene.scene, s->sheet, list));
        for (size_t k = 0; rp_outline_list_get(list, k, &outline) == RP_OK; k++) {
            note_length(s, outline.length + outline.area);
        }
    }
    rp_outline_list_destroy(list);
    note_number(s, rp_geometry_is_solid(s->scene.geometries[0]));
}

const query_family query_families[] = {{"rays", run_rays},           {"batches", run_batches},
                                       {"snaps", run_snaps},         {"selections", run_selections},
                                       {"volumes", run_volumes},     {"growth", run_growth},
                                       {"distances", run_distances}, {"bodies", run_bodies},
                                       {"outlines", run_outlines},   {NULL, NULL}};
