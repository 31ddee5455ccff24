/* Compiled against the first release's headers, or the recorded declarations, and run with today's
 * libraries. It passes each struct that begins with a size, so AddressSanitizer sees any access
 * past the size that it gave. Use nothing here that is newer than the first release. */
#include <raypick/interact.h>
#include <raypick/io.h>
#include <raypick/pool.h>
#include <raypick/raypick.h>
#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition)
#define CALL(call) expect((call) == RP_OK, #call)

static void expect(bool holds, const char *text) {
    if (!holds) {
        fprintf(stderr, "old client: %s\n", text);
        exit(1);
    }
}

static bool about(double value, double wanted) {
    return value > wanted - 1e-9 && value < wanted + 1e-9;
}

/* Two triangles, at z = -5 and z = -7, under the middle of the camera's window. */
static const float corners[] = {-1, -1, -5, 1, -1, -5, 0, 1, -5, -1, -1, -7, 1, -1, -7, 0, 1, -7};

static bool never_hit(void *user, const rp_ray *ray, double *t, rp_vec3 *normal, uint32_t *face) {
    (void)user, (void)ray, (void)t, (void)normal, (void)face;
    return false;
}

static void make_geometries(const rp_host *host) {
    rp_geometry *made[3] = {0};
    rp_geometry_info info = RP_INIT(rp_geometry_info);
    float posed[18];
    CALL(rp_heightfield_create(
        RP_WITH(rp_heightfield_desc, .columns = 3, .rows = 3, .heights = corners, .host = host),
        &made[0]));
    CALL(rp_shape_create(RP_WITH(rp_shape_desc, .kind = RP_SHAPE_SPHERE, .radius = 1), &made[1]));
    CALL(rp_custom_create(RP_WITH(rp_custom_desc, .bounds.max = {1, 1, 1}, .intersect = never_hit),
                          &made[2]));
    CALL(rp_geometry_get_info(made[0], &info));
    EXPECT(info.primitive_count == 8 && info.size == sizeof info);
    CALL(rp_pose(RP_WITH(rp_pose_desc, .vertex_count = 6, .positions = corners), posed));
    EXPECT(posed[17] == -7);
    for (int i = 0; i < 3; i++) {
        rp_geometry_destroy(made[i]);
    }
}

static void query(const rp_scene *scene, const rp_camera *camera) {
    const rp_filter *filter = RP_WITH(rp_filter, .flags = RP_CULL_BACK);
    const rp_vec2 points[] = {{0, 0}, {50, 50}, {60, 60}};
    const rp_ray ray = {.direction = {0, 0, -1}};
    rp_hit hit = RP_INIT(rp_hit), hits[2] = {RP_INIT(rp_hit)};
    float blended[3];

    CALL(rp_pick(scene, camera, 50, 50, filter, &hit));
    EXPECT(hit.tag == 7 && hit.primitive == 1 && about(hit.distance, 7) && hit.size == sizeof hit);
    CALL(rp_hit_interpolate(&hit, corners, 0, 3, blended));
    CALL(rp_pick_batch(scene, camera, points, 2, filter, hits));
    EXPECT(hits[0].object == 0 && hits[1].tag == 7 && about(hits[1].distance, 7));
    CALL(rp_snap(scene, camera, 50, 50, RP_WITH(rp_snap_options, .radius = 2), filter, &hit));
    EXPECT(hit.kind == RP_HIT_FACE);
    CALL(rp_nearest(scene, ray.origin, 10, filter, &hit));
    EXPECT(hit.tag == 7);
    CALL(rp_ray_sphere(&ray, (rp_vec3){0, 0, -3}, 1, &hit));
    EXPECT(about(hit.distance, 2));

    rp_selection *selection = NULL;
    CALL(rp_selection_create(RP_ELEMENT_FACES, NULL, &selection));
    CALL(rp_select(scene, camera, RP_WITH(rp_region, .points = points + 1, .point_count = 2),
                   RP_WITH(rp_select_options, .mode = RP_SELECT_ADD), filter, selection));
    EXPECT(rp_selection_contains(selection, 1, 1));
    rp_selection_destroy(selection);
}

static void interact(rp_scene *scene, const rp_camera *camera, rp_id id) {
    const rp_gizmo *gizmo =
        RP_WITH(rp_gizmo, .length = 30, .transform = rp_mat4_translation((rp_vec3){0, 0, -5}));
    uint32_t handle = 0;
    CALL(rp_gizmo_pick(gizmo, camera, 75, 50, &handle));
    EXPECT(handle == RP_HANDLE_MOVE_X);

    rp_pointers *pointers = NULL;
    CALL(rp_pointers_create(NULL, &pointers));
    CALL(rp_pointers_feed(pointers, scene, camera, RP_WITH(rp_input, .x = 50, .y = 50),
                          RP_WITH(rp_pointer_options, .filter = &RP_INIT(rp_filter))));
    const rp_event *event = rp_pointers_next(pointers);
    EXPECT(event && event->kind == RP_EVENT_ENTER && event->hit->tag == 7);
    rp_pointers_destroy(pointers);

    rp_drag *drag = NULL;
    rp_motion motion = RP_INIT(rp_motion);
    CALL(rp_drag_create(
        scene, camera, 75, 50,
        RP_WITH(rp_drag_desc, .handle = handle, .gizmo = gizmo, .objects = &id, .object_count = 1),
        &drag));
    CALL(rp_drag_update(drag, scene, camera, 95, 50, RP_WITH(rp_drag_options, .step = 1), &motion));
    EXPECT(about(motion.offset.x, 1) && motion.size == sizeof motion);
    rp_drag_destroy(drag);
}

static void load(rp_scene *scene) {
    static const char text[] = "o one\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const rp_load_options *options = RP_WITH(rp_load_options, .name = "one.obj");
    rp_load_error error = RP_INIT(rp_load_error);
    rp_model_info info = RP_INIT(rp_model_info);
    rp_model_object object = RP_INIT(rp_model_object);
    rp_model_part part = RP_INIT(rp_model_part);
    rp_model_material material = RP_INIT(rp_model_material);
    rp_model *model = NULL;

    EXPECT(rp_model_load_memory("f 1 2 3\n", 8, options, &model, &error) == RP_ERROR_FILE);
    EXPECT(error.message[0] == 'o');
    CALL(rp_model_load_memory(text, sizeof text - 1, options, &model, &error));
    CALL(rp_model_get_info(model, &info));
    CALL(rp_model_get_object(model, 0, &object));
    CALL(rp_model_get_part(model, 0, &part));
    CALL(rp_model_get_material(model, 0, &material));
    EXPECT(rp_model_get_animation(model, 0, &RP_INIT(rp_model_animation)) == RP_ERROR_ID);
    EXPECT(info.triangles == 1 && object.name[0] == 'o' && part.mesh->vertex_count == 3);
    EXPECT(material.color[0] == 1);
    CALL(rp_model_add(model, scene, RP_WITH(rp_placement, .first_tag = 1), NULL));
    rp_model_destroy(model);
}

int main(void) {
    const rp_host *host = RP_WITH(rp_host, .isa = RP_ISA_SCALAR);
    const rp_camera *camera =
        RP_WITH(rp_camera, .convention = RP_OPENGL, .viewport = {0, 0, 100, 100},
                .projection = rp_perspective(1, 1, 0.1, 100, RP_OPENGL));

    /* An array of structs with a size: the first triangle is cut out, and the second is not. */
    const uint8_t alpha[] = {0, 255};
    rp_cutout cutouts[2];
    for (uint32_t i = 0; i < 2; i++) {
        cutouts[i] = *RP_WITH(rp_cutout, .first_triangle = i, .triangle_count = 1, .width = 1,
                              .height = 1, .uvs = corners, .alpha = alpha + i);
    }

    rp_pool *pool = NULL;
    rp_geometry *mesh = NULL;
    rp_scene *scene = NULL;
    rp_id id = 0;
    rp_object object = RP_INIT(rp_object);
    rp_scene_info info = RP_INIT(rp_scene_info);
    CALL(rp_pool_create(2, &pool));
    CALL(rp_mesh_create(RP_WITH(rp_mesh_desc, .positions = corners, .vertex_count = 6,
                                .cutouts = cutouts, .cutout_count = 2, .host = host),
                        &mesh));
    CALL(rp_scene_create(rp_pool_host(pool), &scene));
    CALL(rp_scene_add(scene, RP_WITH(rp_object, .geometry = mesh, .tag = 7), &id));
    CALL(rp_scene_get(scene, id, &object));
    CALL(rp_scene_set(scene, id, &object));
    CALL(rp_scene_get_info(scene, &info));
    EXPECT(object.geometry == mesh && info.object_count == 1);

    make_geometries(host);
    query(scene, camera);
    interact(scene, camera, id);
    load(scene);

    rp_scene_destroy(scene);
    rp_geometry_destroy(mesh);
    rp_pool_destroy(pool);
    return 0;
}
