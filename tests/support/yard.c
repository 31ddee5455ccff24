#include "yard.h"

#include "allocator.h"
#include <stdlib.h>

typedef struct kind {
    const test_mesh *mesh;
    rp_mesh_desc desc;
    rp_geometry *geometry;
} kind;

/* Sheets of quads with a gentle or a sharp fold in each cell. */
static test_mesh crumpled_grid(test_random *random) {
    test_mesh mesh = mesh_grid(4);
    mesh_rescale(&mesh, 0.5, vec3(-1, -1, 0));
    for (size_t vertex = 0; vertex < mesh.vertex_count; vertex++) {
        mesh.positions[3 * vertex + 2] =
            random_one_in(random, 2) ? 0 : random_between(random, 0, 0.4);
    }
    return mesh;
}

static kind make_kind(yard *y, uint32_t index, uint32_t flags, test_random *random) {
    uint32_t choice = random_below(random, 6);
    test_mesh *mesh = &y->meshes[index];
    *mesh = choice == 0   ? mesh_ball(64, 0.2)
            : choice == 1 ? crumpled_grid(random)
                          : mesh_soup(random, 12, 0.7);
    if (choice < 2 && random_one_in(random, 2)) {
        test_mesh welded = *mesh;
        *mesh = mesh_unweld(&welded);
        mesh_free(&welded);
    }
    if (choice >= 2 && random_one_in(random, 4)) {
        mesh_spoil(mesh, random);
    }
    kind made = {mesh, mesh_desc(mesh, flags, NULL), NULL};
    made.desc.topology = choice > 2 ? choice - 2 : RP_TRIANGLES;
    made.desc.faces = choice == 1 ? y->faces : NULL;
    made.geometry = scene_own_desc(&y->scene, &made.desc);
    return made;
}

static void lay_out(yard *y, const kind *k, const rp_object *object, rp_id id) {
    const uint32_t corner_counts[] = {3, 2, 2, 1}, steps[] = {3, 2, 1, 1};
    const rp_mat4 *m = &object->transform;
    bool mirrored = vec3_dot(vec3_cross(rp_mat4_direction(*m, vec3_axis(0)),
                                        rp_mat4_direction(*m, vec3_axis(1))),
                             rp_mat4_direction(*m, vec3_axis(2))) < 0;
    primitive p = {.object = id,
                   .corner_count = corner_counts[k->desc.topology],
                   .cull = object->flags | y->filter.flags,
                   .pixel_size = k->desc.topology == RP_TRIANGLES ? 0 : object->pixel_size};
    for (uint32_t first = 0; first + p.corner_count <= k->desc.index_count;
         first += steps[k->desc.topology], p.number++) {
        bool finite = true;
        for (uint32_t i = 0; i < 3; i++) {
            p.vertices[i] = k->mesh->indices[first + (i < p.corner_count ? i : p.corner_count - 1)];
            p.corners[i] = rp_mat4_point(*m, mesh_vertex(k->mesh, p.vertices[i]));
            finite &= vec3_finite(p.corners[i]);
        }
        p.face = k->desc.faces ? k->desc.faces[p.number] : p.number;
        p.normal = vec3_normalize(
            vec3_cross(vec3_sub(p.corners[1], p.corners[0]), vec3_sub(p.corners[2], p.corners[0])));
        p.normal = vec3_scale(p.normal, mirrored ? -1 : 1);
        if (finite) {
            y->primitives[y->count++] = p;
        }
    }
}

static rp_mat4 random_placement(test_random *random) {
    rp_vec3 stretch = random_one_in(random, 2) ? vec3(1, 1, 1) : vec3(1.5, 1, 0.4);
    stretch.y *= random_one_in(random, 2) ? -1 : 1;
    return rp_mat4_multiply(awkward_matrix(random, MATRIX_TURNED), rp_mat4_scaling(stretch));
}

static void choose_filter(yard *y, test_random *random) {
    for (int i = 0; i < 2; i++) {
        y->planes[i].normal = random_direction(random);
        y->planes[i].offset = random_between(random, 0, 1.5);
    }
    y->ignored = 1 + random_below(random, 2 * YARD_OBJECTS);
    y->filter = *RP_WITH(rp_filter, .clip = y->planes, .ignore = &y->ignored, .ignore_count = 1);
    y->filter.clip_count = random_one_in(random, 2) ? 0 : 1 + random_below(random, 2);
    y->filter.flags = random_one_in(random, 2) ? 0 : random_below(random, 3) * RP_CULL_BACK;
}

static void add_solid(yard *y, test_random *random) {
    y->solid = random_solid(random);
    y->solid_transform = random_placement(random);
    rp_geometry *shape =
        scene_own_shape(&y->scene, y->solid.kind, y->solid.half_size, y->solid.radius);
    y->solid_id = scene_place(&y->scene, shape, y->solid_transform);
    scene_place(&y->solids, shape, y->solid_transform);
}

yard *yard_create(uint32_t seed, test_random *random) {
    yard *y = allocate_zeroed(1, sizeof *y);
    rp_host host = *RP_WITH(rp_host, .isa = rp_isa_supported(seed % 4) ? seed % 4 : RP_ISA_BEST);
    y->scene = scene_open(&host);
    y->solids = scene_open(&host);
    choose_filter(y, random);
    for (uint32_t i = 0; i < YARD_PRIMITIVES; i++) {
        y->faces[i] = 100 + i / 2;
    }
    kind kinds[YARD_MESHES];
    for (uint32_t i = 0; i < YARD_MESHES; i++) {
        kinds[i] = make_kind(y, i, (seed + i) % 3 | (seed / 3 % 2 ? RP_EDGE_TABLE : 0), random);
    }
    for (uint32_t left = 1 + random_below(random, YARD_OBJECTS); left > 0; left--) {
        const kind *k = &kinds[random_below(random, YARD_MESHES)];
        rp_object object =
            *RP_WITH(rp_object, .geometry = k->geometry, .transform = random_placement(random));
        object.flags =
            random_one_in(random, 6) ? (uint32_t)RP_CULL_BACK << random_below(random, 3) : 0;
        object.pixel_size = random_one_in(random, 2) ? 0 : (float)random_between(random, 1, 12);
        rp_id id = scene_add(&y->scene, &object);
        if (id != y->ignored && object.flags != RP_HIDDEN) {
            lay_out(y, k, &object, id);
        }
    }
    if (random_one_in(random, 3) && y->ignored > YARD_OBJECTS + 1) {
        add_solid(y, random);
    }
    return y;
}

void yard_destroy(yard *y) {
    scene_close(&y->solids);
    scene_close(&y->scene);
    for (int i = 0; i < YARD_MESHES; i++) {
        mesh_free(&y->meshes[i]);
    }
    free(y);
}

const primitive *yard_primitive(const yard *y, const rp_hit *hit) {
    const primitive *p = y->primitives;
    while (p->object != hit->object || p->number != hit->primitive) {
        assert_true(++p < y->primitives + y->count);
    }
    assert_int_equal(hit->face, p->face);
    assert_memory_equal(hit->corners, p->vertices, sizeof p->vertices);
    rp_vec3 blend = {0};
    for (int i = 0; i < 3; i++) {
        assert_true(hit->barycentric[i] >= -1e-12);
        blend = vec3_along(blend, p->corners[i], hit->barycentric[i]);
    }
    assert_near(hit->barycentric[0] + hit->barycentric[1] + hit->barycentric[2], 1, 1e-9);
    assert_vec3_near(hit->position, blend, 1e-7);
    assert_vec3_near(hit->normal, p->normal, 1e-7);
    return p;
}

double yard_clearance(const yard *y, rp_vec3 point) {
    double least = INFINITY;
    for (uint32_t i = 0; i < y->filter.clip_count; i++) {
        least = min_double(least, vec3_dot(y->planes[i].normal, point) + y->planes[i].offset);
    }
    return least;
}

bool is_culled(const primitive *p, rp_vec3 view_direction) {
    bool front = vec3_dot(p->normal, view_direction) < 0;
    return p->corner_count == 3 && (p->cull & (front ? RP_CULL_FRONT : RP_CULL_BACK));
}

double distance_to_polygon(rp_vec3 point, const rp_vec3 *corners, uint32_t count) {
    rp_vec3 normal = {0};
    for (uint32_t i = 2; i < count; i++) {
        normal = vec3_add(normal, vec3_cross(vec3_sub(corners[i - 1], corners[0]),
                                             vec3_sub(corners[i], corners[0])));
    }
    bool over = vec3_length(normal) > 1e-14;
    double least = INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        rp_vec3 side = vec3_sub(corners[(i + 1) % count], corners[i]);
        rp_vec3 offset = vec3_sub(point, corners[i]);
        double along = clamp_double(vec3_dot(offset, side) / vec3_dot(side, side), 0, 1);
        least = min_double(least, vec3_length(vec3_along(offset, side, -along)));
        over &= vec3_dot(vec3_cross(side, offset), normal) >= 0;
    }
    return over ? fabs(vec3_dot(vec3_sub(point, corners[0]), vec3_normalize(normal))) : least;
}
