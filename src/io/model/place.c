/* A model's objects in scenes. */
#include "common/sized.h"
#include "io/model/model.h"

#include <raypick/matrix.h>
#include <stdlib.h>
#include <string.h>

static void destroy_geometries(rp_model *model) {
    rp_geometry_destroy(model->nothing);
    model->nothing = NULL;
    for (size_t i = 0; i < model->parts.count; i++) {
        rp_geometry_destroy(model->parts.items[i].geometry);
        model->parts.items[i].geometry = NULL;
    }
}

void rp_model_destroy(rp_model *model) {
    if (model) {
        destroy_geometries(model);
        for (size_t i = 0; i <= model->parts.count / LOANS_PER_PAGE; i++) {
            free(model->loans[i]);
        }
        block_arena memory = model->memory;
        rpio_arena_clear(&memory);
    }
}

static rp_status make_part_geometry(const rp_model *model, model_part *part, uint32_t flags) {
    const void *const *attributes = details_of(part)->attributes;
    rp_mesh_desc desc = rpio_part_mesh(model, part);
    desc.flags = flags;
    if (!attributes[ATTRIBUTE_OPACITIES]) {
        return rp_mesh_create(&desc, &part->geometry);
    }
    return rp_splats_create(
        RP_WITH(rp_splats_desc, .flags = flags, .count = desc.vertex_count,
                .positions = desc.positions, .deviations = attributes[ATTRIBUTE_DEVIATIONS],
                .rotations = attributes[ATTRIBUTE_ROTATIONS],
                .opacities = attributes[ATTRIBUTE_OPACITIES], .host = desc.host),
        &part->geometry);
}

static rp_status make_group_geometry(rp_model *model, const rp_placement *options) {
    /* Of a kind that is there anyway: queries save work where a scene lacks some kinds. */
    rp_mesh_desc empty = *RP_WITH(rp_mesh_desc, .host = &model->memory.host,
                                  .topology = rpio_part_mesh(model, model->parts.items).topology);
    bool needed = options->flags & RP_KEEP_TREE && !model->nothing;
    return needed ? rp_mesh_create(&empty, &model->nothing) : RP_OK;
}

/* ---- Adding ---- */

typedef struct placer {
    rp_model *model;
    rp_scene *scene;
    rp_placement options;
    rp_id root, last;   /* the object that was added last */
    rp_id *ids, *nodes; /* either may be NULL */
} placer;

static uint32_t hidden_if(bool hidden) {
    return hidden ? RP_HIDDEN : 0;
}

static rp_status add_parts(placer *p, size_t number, rp_id parent, rp_mat4 transform, bool hidden) {
    const model_object *object = &p->model->objects.items[number];
    rp_object added = {.size = sizeof added,
                       .flags = hidden_if(hidden),
                       .transform = transform,
                       .tag = p->options.first_tag + number,
                       .layers = p->options.layers,
                       .parent = parent};
    for (uint32_t k = 0; k < part_count_of(object->kinds); k++) {
        /* Made only now, so that they fill the memory which the scene's growing arrays leave. */
        model_part *part = &p->model->parts.items[object->first_part + k];
        RPI_TRY(part->geometry ? RP_OK : make_part_geometry(p->model, part, p->options.mesh_flags));
        added.pixel_size = part->kind == RP_PART_POINTS ? p->options.pixel_size : 0;
        added.world_size = part->kind == RP_PART_POINTS ? p->options.world_size : 0;
        added.geometry = part->geometry;
        RPI_TRY(rp_scene_add(p->scene, &added, &p->last));
        if (p->ids) {
            p->ids[number * RP_PART_KINDS + part->kind] = p->last;
        }
    }
    return RP_OK;
}

static rp_status add_flat(placer *p) {
    for (size_t i = 0; i < p->model->objects.count; i++) {
        const model_object *object = &p->model->objects.items[i];
        RPI_TRY(add_parts(
            p, i, p->options.parent,
            rp_mat4_multiply(p->options.transform, rpio_object_transform(p->model, object)),
            node_of(&p->model->tree, object->node).within_hidden));
    }
    return RP_OK;
}

static rp_status add_group(placer *p, size_t node, rp_id parent, rp_mat4 transform, bool hidden) {
    return rp_scene_add(p->scene,
                        RP_WITH(rp_object, .flags = hidden_if(hidden), .transform = transform,
                                .tag = p->options.first_tag + p->model->objects.count + node,
                                .layers = p->options.layers, .geometry = p->model->nothing,
                                .parent = parent),
                        &p->last);
}

/* With the objects that hang from it, which begin at *next. */
static rp_status add_node(placer *p, uint32_t node, rp_id parent, size_t *next, rp_id *id) {
    const model_tree *tree = &p->model->tree;
    const model_object *objects = p->model->objects.items;
    node_entry own = node_of(tree, node);
    size_t first = *next;
    while (*next < p->model->objects.count && objects[*next].node == node) {
        ++*next;
    }
    bool flat = tree->nodes.count == 0; /* so the node has no transform, and its object may */
    bool is_part = *next == first + 1 && part_count_of(objects[first].kinds) == 1 &&
                   (flat || objects[first].local == IDENTITY_MATRIX) &&
                   !is_skinned(p->model, &objects[first]);
    rp_mat4 local = rpio_tree_matrix(tree, flat && is_part ? objects[first].local : own.local);
    RPI_TRY(is_part ? add_parts(p, first, parent, local, own.hidden)
                    : add_group(p, node, parent, local, own.hidden));
    *id = p->last;
    for (size_t i = first; !is_part && i < *next; i++) {
        RPI_TRY(rpio_object_is_loose(p->model, &objects[i])
                    ? add_parts(p, i, p->root, rp_mat4_identity(), own.within_hidden)
                    : add_parts(p, i, *id, rpio_tree_matrix(tree, objects[i].local), false));
    }
    return RP_OK;
}

/* Nodes come depth first, so each one's parent is on the path up from the node before. */
static rp_status add_tree(placer *p) {
    const model_tree *tree = &p->model->tree;
    RPI_TRY(add_group(p, tree->names.count, p->options.parent, p->options.transform, false));
    rp_id id = p->root = p->last;
    size_t next_object = 0;
    for (uint32_t node = 0, up = RP_NO_NODE; node < tree->names.count; up = node++) {
        for (; up != node_of(tree, node).parent; up = node_of(tree, up).parent) {
            id = rp_scene_lift(p->scene, id, -1);
        }
        RPI_TRY(add_node(p, node, id, &next_object, &id));
        if (p->nodes) {
            p->nodes[node] = id;
        }
    }
    return RP_OK;
}

/* Within one scene ids never repeat, so an equal first id tells of a destroyed scene whose address
 * was used again. */
static void remember(rp_model *model, model_placement *placed) {
    size_t first = 0;
    while (!placed->ids[first]) {
        first++;
    }
    model_placement **link = &model->placements;
    while (*link) {
        model_placement *old = *link;
        if (old->scene == placed->scene && old->ids[first] == placed->ids[first]) {
            *link = old->next;
            rpio_arena_free(&model->memory, old);
        } else {
            link = &old->next;
        }
    }
    placed->next = NULL;
    *link = placed;
}

static rp_status read_placement(const rp_placement *given, rp_placement *options) {
    RPI_TRY(SIZED_READ(rp_placement, options, given));
    bool known = !(options->mesh_flags & ~(uint32_t)(RP_DEFER_INDEX | RP_FAST_INDEX)) &&
                 !(options->flags & ~(uint32_t)RP_KEEP_TREE) && !options->reserved;
    bool fits = options->flags & RP_KEEP_TREE || !(options->root_id || options->node_ids);
    return known && fits ? RP_OK : RP_ERROR_OPTION;
}

static void give_ids(rp_id *theirs, const rp_id *ours, size_t count) {
    if (theirs) {
        memcpy(theirs, ours, count * sizeof *ours);
    }
}

rp_status rp_model_add(rp_model *model, rp_scene *scene, const rp_placement *placement,
                       rp_id *ids) {
    placer p = {.model = model, .scene = scene};
    RPI_TRY(read_placement(placement, &p.options));
    RPI_TRY(model && scene ? RP_OK : RP_ERROR_NULL);
    /* A failed add is undone by removing its root or, if it is the first, by destroying the
     * geometries. Either can do without ids. */
    bool first = !model->was_added, moves = model->rig.animations.count > 0;
    bool tree = p.options.flags & RP_KEEP_TREE;
    size_t id_count = moves || ids || !(first || tree) ? model->objects.count * RP_PART_KINDS : 0;
    size_t node_count = tree && (moves || p.options.node_ids) ? model->tree.names.count : 0;
    size_t bytes = sizeof(model_placement) + (id_count + node_count) * sizeof(rp_id);
    model_placement *placed = rpio_arena_resize(&model->memory, NULL, bytes);
    RPI_TRY(placed ? RP_OK : RP_ERROR_MEMORY);
    memset(placed, 0, bytes);
    p.ids = id_count ? placed->ids : NULL;
    p.nodes = node_count ? placed->ids + id_count : NULL;

    rp_status status = make_group_geometry(model, &p.options);
    status = status != RP_OK ? status : tree ? add_tree(&p) : add_flat(&p);
    if (status == RP_OK) {
        model->was_added = true;
        give_ids(ids, placed->ids, id_count);
        give_ids(p.options.node_ids, placed->ids + id_count, node_count);
        give_ids(p.options.root_id, &p.root, 1);
    } else if (first) {
        destroy_geometries(model);
    } else {
        (void)rp_scene_remove(scene, p.root);
        for (size_t i = id_count; i-- > 0;) {
            (void)rp_scene_remove(scene, placed->ids[i]);
        }
    }
    if (status == RP_OK && moves) {
        *placed = (model_placement){NULL, scene, p.options.transform, p.root};
        remember(model, placed);
    } else {
        rpio_arena_free(&model->memory, placed);
    }
    return status;
}

/* ---- Following a pose ---- */

/* The caller may have removed an object, or made a new scene where a destroyed one was. */
static bool get_if_there(const rp_scene *scene, rp_id id, const rp_geometry *geometry,
                         rp_object *object) {
    *object = RP_INIT(rp_object);
    return rp_scene_get(scene, id, object) == RP_OK && object->geometry == geometry;
}

/* In a tree a part follows its node by itself, but for a skin whose node has become flat or has
 * ceased to be. */
static rp_status move_part(const rp_model *model, const model_placement *placed, size_t index,
                           rp_scene *scene) {
    const model_object *source = &model->objects.items[index / RP_PART_KINDS];
    node_entry node = node_of(&model->tree, source->node);
    rp_id id = placed->ids[index];
    rp_object object;
    if (!id || !node.can_move || (placed->root && !is_skinned(model, source)) ||
        !get_if_there(scene, id,
                      model->parts.items[object_part(source, index % RP_PART_KINDS)].geometry,
                      &object)) {
        return RP_OK;
    }
    if (!placed->root) {
        return rp_scene_move(
            scene, id, rp_mat4_multiply(placed->transform, rpio_object_transform(model, source)));
    }
    rp_id group = placed->ids[model->objects.count * RP_PART_KINDS + source->node];
    bool loose = rpio_object_is_loose(model, source);
    if (object.parent != (loose ? group : placed->root)) {
        return RP_OK;
    }
    object.parent = loose ? placed->root : group;
    object.transform = rpio_tree_matrix(&model->tree, loose ? IDENTITY_MATRIX : source->local);
    object.flags |= hidden_if(loose && node.within_hidden);
    return rp_scene_lift(scene, object.parent, 0) ? rp_scene_set(scene, id, &object) : RP_OK;
}

static bool is_node_there(const rp_model *model, const rp_scene *scene, rp_id id, uint32_t node) {
    rp_object object;
    size_t first = rpio_objects_before(model, node);
    return get_if_there(scene, id, model->nothing, &object) ||
           (object.geometry && first < model->objects.count &&
            object.geometry == model->parts.items[model->objects.items[first].first_part].geometry);
}

/* In batches, so that what is below many moving nodes is not placed again for each. */
static rp_status move_nodes(const rp_model *model, const rp_id *node_ids, rp_scene *scene) {
    enum { BATCH = 64 };
    rp_id ids[BATCH];
    rp_mat4 transforms[BATCH];
    for (size_t i = 0, count = 0; i < model->rig.factors.count; i++) {
        uint32_t node = model->rig.factors.items[i].node;
        if (is_node_there(model, scene, node_ids[node], node)) {
            ids[count] = node_ids[node];
            transforms[count++] = rpio_tree_matrix(&model->tree, node_of(&model->tree, node).local);
        }
        if (count == BATCH || (count && i + 1 == model->rig.factors.count)) {
            RPI_TRY(rp_scene_move_batch(scene, ids, transforms, count));
            count = 0;
        }
    }
    return RP_OK;
}

rp_status rpio_model_move_objects(const rp_model *model, rp_scene *scene) {
    size_t id_count = model->objects.count * RP_PART_KINDS;
    for (const model_placement *placed = model->placements; placed; placed = placed->next) {
        if (placed->scene == scene && placed->root) {
            RPI_TRY(move_nodes(model, placed->ids + id_count, scene));
        }
        for (size_t i = 0; placed->scene == scene && i < id_count; i++) {
            RPI_TRY(move_part(model, placed, i, scene));
        }
    }
    return RP_OK;
}
