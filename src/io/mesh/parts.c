#include "io/mesh/parts.h"

#include "io/mesh/origin.h"
#include "io/mesh/triangulate.h"

#include <raypick/matrix.h>
#include <stdlib.h>
#include <string.h>

enum { FEW_VERTICES = 20 };

typedef struct vertex_array {
    void *items; /* NULL unless there is one for every vertex */
    size_t item_bytes;
} vertex_array;

typedef struct part_maker {
    mesh_soup *soup;
    loader *load;
    uint32_t *slots; /* for each vertex of the soup; zero between parts */
    vertex_array positions, attributes[ATTRIBUTE_COUNT];
    bool lends_vertices; /* some part points into the soup's own */

    /* Where the next part of each kind begins. */
    size_t next_index[RP_PART_KINDS], next_mark[RP_PART_KINDS], next_face;
} part_maker;

static int compare_numbers(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

/* Lists in order the vertices whose slots are marked, by whichever way is quicker. */
static void list_marked(part_maker *maker, const model_part *part, uint32_t span,
                        uint32_t *numbers) {
    uint32_t count = 0;
    if (span / 16 <= part->vertex_count) {
        for (uint32_t vertex = part->first_vertex; count < part->vertex_count; vertex++) {
            numbers[count] = vertex;
            count += maker->slots[vertex];
        }
        return;
    }
    for (uint32_t i = 0; i < corners_of(part->kind) * part->primitive_count; i++) {
        uint32_t vertex = part->indices[i];
        if (maker->slots[vertex]) {
            maker->slots[vertex] = 0;
            numbers[count++] = vertex;
        }
    }
    qsort(numbers, count, sizeof *numbers, compare_numbers);
}

/* Numbers the vertices that the part uses from 0, in the file's order. */
static void renumber_vertices(part_maker *maker, model_part *part, uint32_t *indices) {
    uint32_t *slots = maker->slots, low = UINT32_MAX, high = 0, used = 0;
    const uint32_t index_count = corners_of(part->kind) * part->primitive_count;
    for (uint32_t i = 0; i < index_count; i++) {
        uint32_t vertex = indices[i];
        low = vertex < low ? vertex : low;
        high = vertex > high ? vertex : high;
        used += 1 - slots[vertex];
        slots[vertex] = 1;
    }
    part->vertex_count = used;
    part->first_vertex = low;
    if (used == high - low + 1) {
        memset(slots + low, 0, used * sizeof *slots);
        for (uint32_t i = 0; low > 0 && i < index_count; i++) {
            indices[i] -= low;
        }
        return;
    }
    uint32_t *numbers = NEW_KEPT(maker->load, uint32_t, used);
    list_marked(maker, part, high - low, numbers);
    for (uint32_t i = 0; i < used; i++) {
        slots[numbers[i]] = i;
    }
    for (uint32_t i = 0; i < index_count; i++) {
        indices[i] = slots[indices[i]];
    }
    for (uint32_t i = 0; i < used; i++) {
        slots[numbers[i]] = 0;
    }
    rpio_part_details(maker->load, part)->vertex_numbers = numbers;
}

static const void *share_of(part_maker *maker, const model_part *part, vertex_array array) {
    if (details_of(part)->vertex_numbers) {
        return rpio_part_gather(maker->load, part, array.items, array.item_bytes);
    }
    maker->lends_vertices = true;
    return (const char *)array.items + part->first_vertex * array.item_bytes;
}

/* The soup's marks end with one past all its indices. */
static void make_runs(part_maker *maker, model_part *part, size_t first, size_t end) {
    const uint32_t kind = part->kind;
    const soup_mark *mark = maker->soup->marks.items + maker->next_mark[kind];
    while (mark[1].first[kind] <= first) {
        mark++;
    }
    maker->next_mark[kind] = (size_t)(mark - maker->soup->marks.items);
    part->material = mark->material;
    if (mark[1].first[kind] >= end) {
        return;
    }
    ARRAY(rp_material_run) runs = {0};
    for (uint32_t done = 0; done < part->primitive_count; mark++) {
        size_t stop = mark[1].first[kind] < end ? mark[1].first[kind] : end;
        uint32_t length = (uint32_t)((stop - first) / corners_of(kind)) - done;
        if (runs.count > 0 && runs.items[runs.count - 1].material == mark->material) {
            runs.items[runs.count - 1].count += length;
        } else if (length > 0) {
            *ARRAY_ADD(maker->load, runs, 1) = (rp_material_run){done, length, mark->material};
        }
        done += length;
    }
    rpio_part_details(maker->load, part)->runs = ARRAY_KEEP(maker->load, runs);
    part->details->run_count = (uint32_t)runs.count;
}

static void triangulate_faces(const part_maker *maker, uint32_t *indices, const uint32_t *faces,
                              size_t count) {
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && faces[end] == faces[first]) {
            end++;
        }
        if (end - first > 1) {
            rpio_triangulate(maker->load, maker->soup->positions.items, indices + 3 * first,
                             end - first);
        }
    }
}

static void take_indices(part_maker *maker, model_part *part) {
    size_t first = maker->next_index[part->kind];
    size_t end = first + corners_of(part->kind) * (size_t)part->primitive_count;
    uint32_t *indices = maker->soup->indices[part->kind].items + first;
    maker->next_index[part->kind] = end;
    part->indices = indices;
    if (details_of(part)->face_count) {
        part->details->faces = maker->soup->faces.items + maker->next_face;
        maker->next_face += part->primitive_count;
        triangulate_faces(maker, indices, part->details->faces, part->primitive_count);
    }
    renumber_vertices(maker, part, indices);
    make_runs(maker, part, first, end);
}

static void complete_part(part_maker *maker, model_part *part) {
    uint32_t vertex_zero = part->first_vertex;
    if (maker->slots) {
        take_indices(maker, part);
    } else {
        part->vertex_count = (uint32_t)maker->soup->positions.count;
        part->material = maker->soup->marks.items[0].material;
    }
    part->positions = share_of(maker, part, maker->positions);
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        if (maker->attributes[i].items) {
            const void *own = share_of(maker, part, maker->attributes[i]);
            rpio_part_details(maker->load, part)->attributes[i] = own;
        }
    }
    uint32_t *numbers = (uint32_t *)details_of(part)->vertex_numbers;
    for (uint32_t i = 0; vertex_zero && numbers && i < part->vertex_count; i++) {
        numbers[i] -= vertex_zero;
    }
    part->first_vertex -= vertex_zero;
}

/* Parts point into the soup's arrays, so those must stop moving first. A large one stays scratch
 * until it is known whether any part does. */
static vertex_array settle(mesh_soup *soup, void *items, size_t count, size_t item_bytes) {
    if (count != soup->positions.count || count == 0) {
        rpio_free(soup->load, items);
        return (vertex_array){0};
    }
    return (vertex_array){count <= FEW_VERTICES
                              ? rpio_keep_trimmed(soup->load, items, count * item_bytes)
                              : rpio_resize(soup->load, items, count, item_bytes),
                          item_bytes};
}

#define SETTLE(soup, array) settle(soup, (array).items, (array).count, sizeof *(array).items)

static part_maker begin(mesh_soup *soup) {
    loader *load = soup->load;
    if (soup->positions.count > MAX_VERTICES) {
        rpio_fail(load, 0, "it has more than %u vertices", MAX_VERTICES);
    }
    part_maker maker = {.soup = soup,
                        .load = load,
                        .positions = SETTLE(soup, soup->positions),
                        .attributes = {SETTLE(soup, soup->normals), SETTLE(soup, soup->uvs),
                                       SETTLE(soup, soup->colors), SETTLE(soup, soup->deviations),
                                       SETTLE(soup, soup->rotations),
                                       SETTLE(soup, soup->opacities)}};
    soup->positions.items = maker.positions.items;
    ARRAY_KEEP(load, soup->faces);
    for (uint32_t kind = 0; kind < RP_PART_KINDS; kind++) {
        ARRAY_KEEP(load, soup->indices[kind]);
    }
    *ARRAY_ADD(load, soup->marks, 1) = (soup_mark){{SIZE_MAX, SIZE_MAX, SIZE_MAX}, 0};
    if (rpio_soup_has_elements(soup)) {
        maker.slots = rpio_zeroed(load, soup->positions.count, sizeof *maker.slots);
    }
    return maker;
}

matrix_id rpio_soup_finish(mesh_soup *soup) {
    loader *load = soup->load;
    rp_mat4 origin = rp_mat4_translation(rpio_subtract_origin(soup));
    part_maker maker = begin(soup);
    for (size_t i = soup->first_part; i < load->model->parts.count; i++) {
        complete_part(&maker, &load->model->parts.items[i]);
    }
    for (size_t i = 0; soup->positions.count > FEW_VERTICES && i <= ATTRIBUTE_COUNT; i++) {
        void *items = i < ATTRIBUTE_COUNT ? maker.attributes[i].items : maker.positions.items;
        if (maker.lends_vertices) {
            rpio_keep(load, items);
        } else {
            rpio_free(load, items);
        }
    }
    rpio_free(load, maker.slots);
    rpio_free(load, soup->corners.items);
    rpio_free(load, soup->marks.items);
    return rpio_tree_add_matrix(load, &origin);
}

void rpio_soup_to_objects(mesh_soup *soup, const char *format) {
    rp_model *model = soup->load->model;
    if (!rpio_soup_has_elements(soup) && soup->positions.count > 0) {
        uint32_t kind = soup->unindexed_triangles ? RP_PART_TRIANGLES : RP_PART_POINTS;
        (void)rpio_soup_add_part(soup, kind, soup->positions.count);
        rpio_model_add_root_object(soup->load, (part_set){0, 1u << kind}, soup->group.name);
    }
    rpio_soup_object(soup, "", 0);
    matrix_id origin = rpio_soup_finish(soup);
    for (size_t i = 0; i < model->objects.count; i++) {
        model->objects.items[i].local = origin;
    }
    model->format = format;
}
