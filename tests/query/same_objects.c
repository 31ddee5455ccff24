/* Every query sees the same objects. One object of any kind stands in full view under some matrix
 * and some filter, and the rules alone say whether it is there. The matrices hold small whole
 * numbers, so that what they flatten is exactly flat. */
#include "support/awkward.h"

typedef enum kind {
    /* Closed. */
    CUBE,
    BOX,
    SPHERE,
    CAPSULE,
    CYLINDER,
    CUSTOM,
    /* In the plane y = 0, and facing +Y. */
    SHEET,
    HEIGHTFIELD,
    PLANE,
    /* With no area. */
    LINES,
    STRIP,
    POINTS,
    SPLATS,
    KINDS
} kind;

typedef enum rule {
    /* These leave it there. */
    NO_RULE,
    IN_LAYER,
    HAS_PRIORITY,
    OTHER_IGNORED,
    CLIP_KEEPS,
    CLIP_CUTS,
    CLIP_CAPS,
    ACCEPTED,
    CUTOUT_IGNORED,
    /* These take it away. */
    HIDDEN,
    GROUP_HIDDEN,
    OTHER_LAYER,
    BLOCKS,
    IGNORED,
    GROUP_IGNORED,
    CLIPPED_AWAY,
    REFUSED,
    /* With these it depends. */
    CUT_OUT,
    FILTER_CULLS_BACK,
    FILTER_CULLS_FRONT,
    OBJECT_CULLS_BACK,
    MIRROR_CULLS_BACK,
    BOTH_CULLED,
    RULES
} rule;

enum { WINDOW = 31, EYE_DISTANCE = 60 };

/* A point that is on each open kind, and within each closed one. */
static const float aim[3] = {0.25F, 0, 0.125F};

typedef struct trial {
    uint32_t seed;
    kind kind;
    rule rule;
    int rank;
    test_scene scene;
    rp_id id, group;
    rp_mat4 matrix;
    rp_vec3 target, eye;
    rp_camera camera;
    rp_filter filter;
    rp_plane clip;
    rp_id ignored;
} trial;

static bool cross_unit_ball(void *user, const rp_ray *ray, double *t, rp_vec3 *normal,
                            uint32_t *face) {
    (void)user;
    rp_hit hit = RP_INIT(rp_hit);
    rp_ray_sphere(ray, vec3(0, 0, 0), 1, &hit);
    *t = hit.t;
    *normal = hit.normal;
    *face = 0;
    return hit.kind != RP_HIT_NONE;
}

static rp_geometry *own_mesh(trial *t, uint32_t flags) {
    static const float cube[] = {-1, -1, -1, 1, -1, -1, -1, 1, -1, 1, 1, -1,
                                 -1, -1, 1,  1, -1, 1,  -1, 1, 1,  1, 1, 1};
    static const uint32_t sides[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                     2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    static const float sheet[] = {-1, 0, -1, 0, 0, 1, 1, 0, 0},
                       wire[] = {0.25F, 0, 0.125F, 1, 1, 1, 1, -1, 0, 0, 0, -1};
    static const uint8_t clear = 0;
    rp_mesh_desc desc =
        *RP_WITH(rp_mesh_desc, .flags = flags, .positions = wire, .vertex_count = 4);
    desc.cutouts = RP_WITH(rp_cutout, .width = 1, .height = 1, .uvs = cube, .alpha = &clear);
    if (t->kind == CUBE || t->kind == SHEET) {
        desc.positions = t->kind == CUBE ? cube : sheet;
        desc.vertex_count = t->kind == CUBE ? 8 : 3;
        desc.indices = t->kind == CUBE ? sides : NULL;
        desc.index_count = t->kind == CUBE ? COUNT_OF(sides) : 0;
        desc.cutout_count = t->rule == CUT_OUT || t->rule == CUTOUT_IGNORED;
    } else {
        desc.topology = RP_LINES + (t->kind - LINES);
    }
    return scene_own_desc(&t->scene, &desc);
}

static rp_geometry *own_geometry(trial *t, uint32_t flags) {
    static const float level[4] = {0}, deviations[] = {0.3F, 0.2F, 0.1F}, rotation[] = {1, 0, 0, 0},
                       opacity = 1;
    rp_geometry *made = NULL;
    if (t->kind >= BOX && t->kind <= CYLINDER) {
        return scene_own_shape(&t->scene, (rp_shape_kind)(t->kind - BOX), vec3(1, 0.5, 1), 1);
    }
    if (t->kind == PLANE) {
        return scene_own_shape(&t->scene, RP_SHAPE_PLANE, vec3(1, 0, 1), 0);
    }
    if (t->kind == CUSTOM) {
        assert_ok(rp_custom_create(RP_WITH(rp_custom_desc, .bounds = {{-1, -1, -1}, {1, 1, 1}},
                                           .intersect = cross_unit_ball),
                                   &made));
    } else if (t->kind == HEIGHTFIELD) {
        assert_ok(rp_heightfield_create(
            RP_WITH(rp_heightfield_desc, .flags = flags, .columns = 2, .rows = 2, .heights = level),
            &made));
    } else if (t->kind == SPLATS) {
        assert_ok(rp_splats_create(RP_WITH(rp_splats_desc, .flags = flags, .count = 1,
                                           .positions = aim, .deviations = deviations,
                                           .rotations = rotation, .opacities = &opacity),
                                   &made));
    }
    return made ? scene_own(&t->scene, made) : own_mesh(t, flags);
}

static rp_vec3 axis_of(rp_mat4 matrix, int axis) {
    return rp_mat4_direction(matrix, vec3_axis(axis));
}

/* That of the open kinds, in the world, unless the matrix mirrors. */
static rp_vec3 normal_of(rp_mat4 matrix) {
    return vec3_cross(axis_of(matrix, 2), axis_of(matrix, 0));
}

static double volume_of(rp_mat4 matrix) {
    return vec3_dot(normal_of(matrix), axis_of(matrix, 1));
}

/* It has an inverse, and may mirror. */
static rp_mat4 random_shear(test_random *random) {
    rp_mat4 matrix = rp_mat4_identity();
    for (bool wanted = !random_one_in(random, 3); wanted || volume_of(matrix) == 0;
         wanted = false) {
        for (int i = 0; i < 9; i++) {
            matrix.m[i / 3 * 4 + i % 3] = (double)random_below(random, 3) - 1;
        }
    }
    return matrix;
}

static rp_mat4 random_matrix(test_random *random, int rank) {
    uint32_t first = random_below(random, 3);
    rp_vec3 kept = {0};
    for (int i = 0; i < rank; i++) {
        kept = vec3_along(kept, vec3_axis(((int)first + i) % 3), random_one_in(random, 2) ? 1 : -1);
    }
    rp_mat4 inner = rp_mat4_multiply(rp_mat4_scaling(kept), random_shear(random));
    return rp_mat4_multiply(random_shear(random), inner);
}

static bool accept_by_rule(void *user, const rp_hit *candidate) {
    const trial *t = user;
    return (candidate->object == t->id) == (t->rule == ACCEPTED);
}

static void choose_filter(trial *t, test_random *random) {
    const uint32_t flags[RULES] = {[CLIP_CAPS] = RP_CAP,
                                   [CUTOUT_IGNORED] = RP_IGNORE_CUTOUTS,
                                   [FILTER_CULLS_BACK] = RP_CULL_BACK,
                                   [FILTER_CULLS_FRONT] = RP_CULL_FRONT,
                                   [BOTH_CULLED] = RP_CULL_FRONT};
    const double clearances[RULES] = {
        [CLIP_KEEPS] = 30, [CLIP_CUTS] = 0.5, [CLIP_CAPS] = 0.5, [CLIPPED_AWAY] = -30};
    const rp_id ignored[RULES] = {
        [OTHER_IGNORED] = t->id + 1, [IGNORED] = t->id, [GROUP_IGNORED] = t->group};
    t->clip.normal = random_direction(random);
    t->clip.offset = clearances[t->rule] - vec3_dot(t->clip.normal, t->target);
    t->ignored = ignored[t->rule];
    t->filter = *RP_WITH(rp_filter, .flags = flags[t->rule], .clip = &t->clip,
                         .clip_count = clearances[t->rule] != 0, .ignore = &t->ignored,
                         .ignore_count = t->ignored != 0, .user = t);
    t->filter.layers = t->rule == IN_LAYER ? 6 : t->rule == OTHER_LAYER ? 5 : 0;
    t->filter.priority_layers = t->rule == HAS_PRIORITY ? 2 : 0;
    t->filter.blocking_layers = t->rule == BLOCKS ? 2 : 0;
    t->filter.accept = t->rule == ACCEPTED || t->rule == REFUSED ? accept_by_rule : NULL;
}

static void set_up(trial *t, test_random *random) {
    const uint32_t flags[RULES] = {[HIDDEN] = RP_HIDDEN,
                                   [OBJECT_CULLS_BACK] = RP_CULL_BACK,
                                   [MIRROR_CULLS_BACK] = RP_CULL_BACK | RP_MIRROR_FLIPS_FRONT,
                                   [BOTH_CULLED] = RP_CULL_BACK};
    uint32_t isa = random_below(random, RP_ISA_AVX512 + 1);
    t->scene = scene_open(RP_WITH(rp_host, .isa = rp_isa_supported(isa) ? isa : RP_ISA_BEST));
    t->matrix = random_matrix(random, t->rank);
    rp_vec3 place = lattice_point(random, 100);
    t->group = scene_add(&t->scene, RP_WITH(rp_object, .transform = rp_mat4_translation(place),
                                            .flags = t->rule == GROUP_HIDDEN ? RP_HIDDEN : 0));
    t->id = scene_add(&t->scene,
                      RP_WITH(rp_object, .geometry = own_geometry(t, random_below(random, 3)),
                              .transform = t->matrix, .parent = t->group, .layers = 2,
                              .flags = flags[t->rule]));
    t->target = vec3_add(place, rp_mat4_point(t->matrix, vec3_from_floats(aim)));
    t->eye = vec3_along(t->target, random_direction(random), EYE_DISTANCE);
    t->camera =
        *RP_WITH(rp_camera, .convention = RP_OPENGL, .viewport = {0, 0, WINDOW, WINDOW},
                 .view = rp_look_at(t->eye, t->target, random_direction(random), RP_OPENGL));
    t->camera.projection = random_one_in(random, 2) ? rp_perspective(0.8, 1, 1, 200, RP_OPENGL)
                                                    : rp_orthographic(50, 1, 1, 200, RP_OPENGL);
    choose_filter(t, random);
}

/* ---- The rules ---- */

static bool is_surface(const trial *t) {
    return t->kind < LINES;
}

/* To a query that culls nothing. */
static bool is_there(const trial *t) {
    bool has_area = t->kind < SHEET ? t->rank >= 2 : vec3_length(normal_of(t->matrix)) > 0;
    bool cut_out = t->rule == CUT_OUT && (t->kind == CUBE || t->kind == SHEET);
    return (t->rule < HIDDEN || t->rule > REFUSED) && !cut_out &&
           (is_surface(t) ? has_area : t->rank > 0);
}

static bool is_seen(const trial *t) {
    if (!is_there(t) || !is_surface(t) || t->rule < FILTER_CULLS_BACK) {
        return is_there(t);
    }
    if (t->rule == BOTH_CULLED || t->kind < SHEET) {
        return t->rule != BOTH_CULLED; /* what is closed shows both a front and a back */
    }
    bool front = vec3_dot(normal_of(t->matrix), vec3_sub(t->eye, t->target)) > 0;
    front ^= volume_of(t->matrix) < 0 && t->rule != MIRROR_CULLS_BACK;
    return front == (t->rule != FILTER_CULLS_FRONT);
}

/* ---- The queries ---- */

static uint32_t disagreements;

static void check(const trial *t, const char *query, rp_id found, bool expected) {
    if (found != (expected ? t->id : 0)) {
        print_error("seed %u, kind %d, rule %d, rank %d: %s %s\n", t->seed, t->kind, t->rule,
                    t->rank, query, expected ? "misses it" : "finds it");
        disagreements++;
    }
}

#define CHECK_HIT(t, call, expected) (assert_ok(call), check(t, #call, hit.object, expected))
#define CHECK_SELECTION(t, call, expected)                                                         \
    (assert_ok(call), check(t, #call, rp_selection_next_object(selection, 0), expected))

static void check_hits(const trial *t) {
    const rp_scene *scene = t->scene.scene;
    const rp_filter *filter = &t->filter;
    const rp_ray ray = {.origin = t->eye, .direction = vec3_sub(t->target, t->eye)};
    const double middle = WINDOW / 2.0;
    bool seen = is_seen(t), stops_rays = seen && (is_surface(t) || t->kind == SPLATS);
    rp_hit hit = RP_INIT(rp_hit);
    if (t->kind != SPLATS || t->rank == 3) { /* a flattened splat has no distance in deviations */
        CHECK_HIT(t, rp_pick(scene, &t->camera, middle, middle, filter, &hit), stops_rays);
        CHECK_HIT(t, rp_cast(scene, &ray, filter, &hit), stops_rays);
        CHECK_HIT(t, rp_cast_any(scene, &ray, filter, &hit), stops_rays);
        CHECK_HIT(t, rp_cast_batch(scene, &ray, 1, filter, &hit), stops_rays);
    }
    for (uint32_t flags = 0; flags <= RP_SNAP_FEATURES;
         flags = flags ? 2 * flags : RP_SNAP_VERTICES) {
        const rp_snap_options *options = RP_WITH(rp_snap_options, .radius = WINDOW, .flags = flags);
        CHECK_HIT(t, rp_snap(scene, &t->camera, middle, middle, options, filter, &hit), seen);
    }
    CHECK_HIT(t, rp_nearest(scene, t->eye, INFINITY, filter, &hit), seen);
    CHECK_HIT(t, rp_cast_ball(scene, &ray, 0.5, filter, &hit), seen);
}

static void check_selections(const trial *t, rp_element element) {
    const rp_scene *scene = t->scene.scene;
    const rp_filter *filter = &t->filter;
    const rp_vec2 corners[] = {{0, 0}, {WINDOW, WINDOW}};
    const rp_region *window = RP_WITH(rp_region, .point_count = 2, .points = corners);
    const rp_volume *ball =
        RP_WITH(rp_volume, .kind = RP_VOLUME_SPHERE, .centre = t->target, .radius = 25);
    const rp_select_options *visible = RP_WITH(rp_select_options, .flags = RP_SELECT_VISIBLE);
    const rp_select_options *enclosed = RP_WITH(rp_select_options, .flags = RP_SELECT_ENCLOSED);
    rp_selection *selection = NULL;
    assert_ok(rp_selection_create(element, NULL, &selection));
    CHECK_SELECTION(t, rp_select(scene, &t->camera, window, NULL, filter, selection), is_seen(t));
    CHECK_SELECTION(t, rp_select(scene, &t->camera, window, visible, filter, selection),
                    is_seen(t));
    CHECK_SELECTION(t, rp_select_volume(scene, ball, NULL, filter, selection), is_there(t));
    if (t->rule != CLIP_CUTS && t->rule != CLIP_CAPS) {
        CHECK_SELECTION(t, rp_select(scene, &t->camera, window, enclosed, filter, selection),
                        is_seen(t));
    }
    rp_selection_destroy(selection);
}

TEST(every_kind_with_every_matrix_and_every_filter) {
    enum { RANKS = 4 };
    uint32_t seen = 0, rounds = test_rounds(KINDS * RULES * RANKS);
    for (uint32_t seed = 0; seed < rounds; seed++) {
        trial t = {.seed = seed,
                   .kind = (kind)(seed % KINDS),
                   .rule = (rule)(seed / KINDS % RULES),
                   .rank = (int)(seed / KINDS / RULES % RANKS)};
        set_up(&t, &(test_random){seed});
        check_hits(&t);
        check_selections(&t, RP_ELEMENT_OBJECTS);
        check_selections(&t, RP_ELEMENT_FACES);
        seen += is_seen(&t);
        scene_close(&t.scene);
    }
    assert_int_equal(disagreements, 0);
    assert_in_range(seen, rounds / 8, rounds / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_with_every_matrix_and_every_filter)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
