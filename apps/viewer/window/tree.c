#include "tree.h"

#include "common/nodes.h"
#include "common/try.h"
#include "frame.h"

#include <stdlib.h>

/* A file's tree opens as many levels as fit in these. */
enum { FIRST_LINES = 12 };

static void list_rows(model_tree *tree) {
    tree->listed_count = 0;
    for (uint32_t i = 0; i < tree->row_count; i = tree->rows[i].open ? i + 1 : tree->rows[i].end) {
        tree->listed[tree->listed_count++] = i;
    }
}

static void open_levels(model_tree *tree, uint32_t root) {
    tree_row *rows = tree->rows;
    uint32_t lines = 0;
    for (uint32_t depth = 0; depth < FIRST_LINES; depth++) {
        for (uint32_t i = root; i < rows[root].end; i++) {
            lines += rows[i].depth == depth + 1;
        }
        for (uint32_t i = root; i < rows[root].end && (!depth || lines < FIRST_LINES); i++) {
            rows[i].open |= rows[i].depth == depth;
        }
    }
}

static void add_model(model_tree *tree, const world_model *model) {
    uint32_t root = tree->row_count, count = model->node_ids ? model->info.node_count : 0;
    tree_row *rows = tree->rows + root;
    tree->row_count += 1 + count;
    rows[0] =
        (tree_row){model->root, short_file_name(model->name), 0, tree->row_count, false, false};
    for (uint32_t i = 0; i < count; i++) {
        rp_model_node node = node_at(model, i);
        uint32_t depth = node.parent == RP_NO_NODE ? 1 : rows[1 + node.parent].depth + 1;
        rows[1 + i] = (tree_row){model->node_ids[i], node.name, depth, root + i + 2, false, false};
    }
    for (uint32_t i = count; i-- > 0;) {
        uint32_t parent = node_at(model, i).parent;
        if (parent != RP_NO_NODE) {
            rows[1 + parent].end = SDL_max(rows[1 + parent].end, rows[1 + i].end);
        }
    }
    if (model->info.tree_depth > 1) {
        open_levels(tree, root);
    }
}

static void note_objects(model_tree *tree, const app_world *world) {
    for (uint32_t i = 0; i < tree->row_count; i++) {
        tree->objects[tree->rows[i].id].row = i;
    }
    for (rp_id id = 1; id <= world->last_id; id++) {
        rp_object object = RP_INIT(rp_object);
        rp_scene_get(world->scene, id, &object);
        rp_id node = tree_row_of(tree, id)->id == id ? id : object.parent;
        tree->objects[id] = (tree_object){tree->objects[node].row, (object.flags & RP_HIDDEN) != 0,
                                          object.layers != LAYER_SHOWN};
    }
}

rp_status tree_make(model_tree *tree, const app_world *world) {
    size_t count = 1;
    for (uint32_t i = 0; i < world->model_count; i++) {
        count += 1 + (size_t)world->models[i].info.node_count;
    }
    *tree = (model_tree){.rows = calloc(count, sizeof *tree->rows),
                         .listed = calloc(count, sizeof *tree->listed),
                         .objects = calloc((size_t)world->last_id + 1, sizeof *tree->objects),
                         .shown = world->object_count > 1};
    RPI_TRY(tree->rows && tree->listed && tree->objects ? RP_OK : RP_ERROR_MEMORY);
    for (uint32_t i = 0; i < world->model_count; i++) {
        add_model(tree, &world->models[i]);
    }
    note_objects(tree, world);
    list_rows(tree);
    return rp_pointers_create(NULL, &tree->pointers);
}

void tree_release(model_tree *tree) {
    rp_pointers_destroy(tree->pointers);
    free(tree->rows);
    free(tree->listed);
    free(tree->objects);
    *tree = (model_tree){0};
}

const tree_row *tree_row_of(const model_tree *tree, rp_id id) {
    return &tree->rows[tree->objects[id].row];
}

void tree_toggle_open(model_tree *tree, uint32_t row) {
    tree->rows[row].open = !tree->rows[row].open;
    list_rows(tree);
}

void tree_reveal(session *view, rp_id id) {
    model_tree *tree = &view->tree;
    const rp_scene *scene = view->world->scene;
    if (!id || !tree_row_of(tree, rp_scene_lift(scene, id, 0))->open) {
        return;
    }
    uint32_t row = tree->objects[id].row, line = 0;
    for (rp_id at = tree->rows[row].id, above; (above = rp_scene_lift(scene, at, -1)) != at;
         at = above) {
        tree->rows[tree->objects[above].row].open = true;
    }
    list_rows(tree);
    while (tree->listed[line] != row) {
        line++;
    }
    tree->first_line = line > FIRST_LINES / 2 ? line - FIRST_LINES / 2 : 0;
}

/* Events bubble, so each row on the way to what is hovered hears of it. Before there is an index, a
 * second pick for each move would cost too much. */
void tree_update_hover(session *view) {
    model_tree *tree = &view->tree;
    bool hovers = tree->card.width > 0 && view->index_was_built && view->hovered.hit.object;
    const app_options *options = &view->hovered.options;
    rp_filter filter = options_filter(&view->options);
    rp_camera camera = session_camera(view);
    const rp_input *input = RP_WITH(rp_input, .kind = hovers ? RP_INPUT_MOVE : RP_INPUT_GONE,
                                    .x = view->cursor.x, .y = view->cursor.y);
    session_check(
        view,
        rp_pointers_feed(tree->pointers, view->world->scene, &camera, input,
                         RP_WITH(rp_pointer_options, .flags = RP_BUBBLE_EVENTS, .filter = &filter,
                                 .snap = options->within_radius ? &options->snap : NULL)),
        "the tree");
    for (const rp_event *event; (event = rp_pointers_next(tree->pointers));) {
        tree_row *row = &tree->rows[tree->objects[event->object].row];
        row->entered = row->id == event->object ? event->kind == RP_EVENT_ENTER : row->entered;
    }
}
