/* Floods a mesh from some of its faces, across the sides where they meet. */
#include "base/host.h"
#include "query/edges.h"
#include "query/select/grow.h"
#include <stdlib.h>

typedef struct flood {
    const rpi_growing *growing;
    uint64_t *by_face; /* each triangle below its face's number, if the mesh's are out of order */
    rpi_bits reached;
    uint32_t *queue, queued; /* the faces that were reached */
    rp_status status;

    /* Of a flat side: the first face's normal, and how far it could turn and let in no more. */
    rp_vec3 normal;
    double leeway;
} flood;

/* ---- The triangles of a face ---- */

static int compare_face_keys(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static rp_status sort_by_face(flood *fill) {
    const rpi_mesh *mesh = fill->growing->around.mesh;
    RPI_TRY(RPI_GROW(fill->growing->host, fill->by_face, mesh->primitive_count));
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        fill->by_face[i] = (uint64_t)mesh->faces[i] << 32 | i;
    }
    qsort(fill->by_face, mesh->primitive_count, sizeof *fill->by_face, compare_face_keys);
    return RP_OK;
}

/* Places count the triangles in the order of their faces. */
static uint32_t triangle_at_place(const flood *fill, uint32_t place) {
    return fill->by_face ? (uint32_t)fill->by_face[place] : place;
}

static uint32_t face_at_place(const flood *fill, uint32_t place) {
    const rpi_mesh *mesh = fill->growing->around.mesh;
    return place < mesh->primitive_count ? rpi_mesh_face(mesh, triangle_at_place(fill, place))
                                         : RPI_NONE;
}

static uint32_t first_place_of(const flood *fill, uint32_t face) {
    const rpi_mesh *mesh = fill->growing->around.mesh;
    if (!mesh->faces) {
        return face << (mesh->kind == RPI_HEIGHTFIELD);
    }
    uint32_t place = 0;
    for (uint32_t left = mesh->primitive_count + 1; left > 1; left -= left / 2) {
        place += face_at_place(fill, place + left / 2 - 1) < face ? left / 2 : 0;
    }
    return place;
}

/* The mean of its triangles', by area. */
static rp_vec3 normal_of_whole_face(const flood *fill, uint32_t face) {
    const rpi_adjacency *around = &fill->growing->around;
    rp_vec3 sum = {0, 0, 0}, corners[3];
    for (uint32_t at = first_place_of(fill, face); face_at_place(fill, at) == face; at++) {
        if (rpi_triangle_corners(around->mesh, triangle_at_place(fill, at), corners)) {
            sum = vec3_add(sum, vec3_cross(vec3_sub(corners[1], corners[0]),
                                           vec3_sub(corners[2], corners[0])));
        }
    }
    return vec3_normalize(rpi_rows_times(around->cofactors, sum));
}

/* ---- Flooding ---- */

static void reach_face(flood *fill, uint32_t face) {
    if (fill->status == RP_OK && (fill->status = RPI_GROW(fill->growing->host, fill->queue,
                                                          (size_t)fill->queued + 1)) == RP_OK) {
        rpi_bits_set(fill->reached, face);
        fill->queue[fill->queued++] = face;
    }
}

static bool is_flat_enough(flood *fill, uint32_t face) {
    rp_vec3 normal = normal_of_whole_face(fill, face);
    double excess = vec3_largest(normal) > 0
                        ? vec3_length(vec3_sub(normal, fill->normal)) - fill->growing->fold
                        : INFINITY;
    fill->leeway = excess > 0 ? min_double(excess, fill->leeway) : fill->leeway;
    return excess <= 0;
}

typedef struct side_crossing {
    flood *fill;
    uint32_t side;
} side_crossing;

static bool cross_to_mate(void *context, uint32_t mate) {
    const side_crossing *from = context;
    flood *fill = from->fill;
    const rpi_growing *growing = fill->growing;
    uint32_t face = rpi_mesh_face(growing->around.mesh, mate / 3);
    if (rpi_bits_has(fill->reached, face)) {
        return true;
    }
    if (growing->growth == RP_GROW_SMOOTH &&
        rpi_side_exceeds(&growing->around, from->side, growing->fold)) {
        return false;
    }
    if (growing->growth != RP_GROW_FLAT || is_flat_enough(fill, face)) {
        reach_face(fill, face);
    }
    return true;
}

/* From the first `count` faces that are reached, or from all. */
static void spread(flood *fill, uint32_t count) {
    for (uint32_t i = 0; i < count && i < fill->queued && fill->status == RP_OK; i++) {
        uint32_t face = fill->queue[i];
        for (uint32_t at = first_place_of(fill, face); face_at_place(fill, at) == face; at++) {
            for (uint32_t n = 0; n < 3; n++) {
                side_crossing from = {fill, 3 * triangle_at_place(fill, at) + n};
                rpi_each_mate(&fill->growing->around, from.side, cross_to_mate, &from);
            }
        }
    }
}

static void flood_from_all(flood *fill) {
    fill->reached = fill->growing->found;
    RPI_EACH_SEED(seed, fill->growing) {
        reach_face(fill, seed);
    }
    spread(fill, fill->growing->growth == RP_GROW_RING ? fill->queued : UINT32_MAX);
}

/* Each seed has its own normal, and so its own flood. One that an earlier flood reached is spared
 * if its normal is within that flood's leeway, since it could not get out of it. */
static void flood_from_each(flood *fill, rpi_bits spared) {
    const rpi_growing *growing = fill->growing;
    const rpi_bits seeds = {(uint32_t *)growing->seeds, false};
    RPI_EACH_SEED(seed, growing) {
        fill->normal =
            rpi_bits_has(spared, seed) ? vec3(0, 0, 0) : normal_of_whole_face(fill, seed);
        if (vec3_largest(fill->normal) == 0) {
            continue;
        }
        fill->leeway = INFINITY;
        fill->queued = 0;
        reach_face(fill, seed);
        spread(fill, UINT32_MAX);
        for (uint32_t i = 0; i < fill->queued; i++) {
            uint32_t face = fill->queue[i];
            rpi_bits_clear(fill->reached, face);
            rpi_bits_set(growing->found, face);
            if (face > seed && face / 32 < growing->seed_words && rpi_bits_has(seeds, face) &&
                vec3_length(vec3_sub(normal_of_whole_face(fill, face), fill->normal)) <
                    fill->leeway) {
                rpi_bits_set(spared, face);
            }
        }
    }
}

static void flood_flat_sides(flood *fill) {
    size_t words = rpi_divide_up(fill->growing->element_count, 32);
    uint32_t *room = rpi_allocate(fill->growing->host, 2 * words, sizeof *room);
    fill->status = room ? RP_OK : RP_ERROR_MEMORY;
    if (room) {
        memset(room, 0, 2 * words * sizeof *room);
        fill->reached = (rpi_bits){room, false};
        flood_from_each(fill, (rpi_bits){room + words, false});
    }
    rpi_free(fill->growing->host, room);
}

rp_status rpi_grow_faces(const rpi_growing *growing) {
    const rpi_mesh *mesh = growing->around.mesh;
    flood fill = {.growing = growing};
    RPI_TRY(mesh->faces && !mesh->faces_ascend ? sort_by_face(&fill) : RP_OK);
    (growing->growth == RP_GROW_FLAT ? flood_flat_sides : flood_from_all)(&fill);
    rpi_free(growing->host, fill.by_face);
    rpi_free(growing->host, fill.queue);
    return fill.status;
}
