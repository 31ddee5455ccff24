/* The card that lists the files' nodes, and what is chosen, hidden and isolated among them. */
#ifndef VIEWER_TREE_H
#define VIEWER_TREE_H

#include "common/world.h"

#include <raypick/interact.h>

typedef struct session session;

/* A model, or a node of one. Rows count depth first. */
typedef struct tree_row {
    rp_id id;
    const char *name;
    uint32_t depth;
    uint32_t end; /* the row after all that are below it */
    bool open;
    bool entered; /* the cursor is on something within it */
} tree_row;

/* What the tree knows of each object of the scene. */
typedef struct tree_object {
    uint32_t row;                    /* its own, or for a mere part its node's */
    bool was_hidden, was_taken_away; /* as it was loaded */
} tree_object;

/* Start from {0}. */
typedef struct model_tree {
    tree_row *rows;
    uint32_t *listed;     /* the rows that no closed one holds */
    tree_object *objects; /* by id */
    uint32_t row_count, listed_count;
    uint32_t first_line; /* among the listed */
    rp_pointers *pointers;

    bool shown, changed; /* something was hidden or shown since the load */
    bool isolated;
    rp_id chosen;     /* or 0 */
    rp_viewport card; /* as last drawn; of no size if it was not */
} model_tree;

/* ---- tree.c ---- */

/* Release it whatever this returns. */
rp_status tree_make(model_tree *tree, const app_world *world);
void tree_release(model_tree *tree);

/* The row of an object of the scene. */
const tree_row *tree_row_of(const model_tree *tree, rp_id id);

void tree_toggle_open(model_tree *tree, uint32_t row);

/* Opens the way down to an object's row and scrolls to it, unless its model's own row is closed. */
void tree_reveal(session *view, rp_id id);

/* Once a frame, if the cursor, the camera or the scene changed. */
void tree_update_hover(session *view);

/* ---- tree_card.c ---- */

/* Above `bottom`. */
void tree_draw(session *view, double bottom);

/* Tints what is chosen, and what the row under the cursor holds. */
void tree_mark(session *view);

bool tree_covers(const model_tree *tree, rp_vec2 point);
void tree_click(session *view, rp_vec2 point);
void tree_scroll(model_tree *tree, double lines);

#endif
