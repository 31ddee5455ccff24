/* From a click to the part that it means: a flat side, a smooth patch, a rim. */
#ifndef RAYPICK_GROW_H
#define RAYPICK_GROW_H

#include "select.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Applies what a hit in this scene names, by the selection's kind: its object, its face, its
 * vertex, or its edge with every side that has the same ends. Vertices and edges need a hit of that
 * kind from rp_snap. A miss, or a hit that names none, is like an empty region. */
RP_API rp_status rp_selection_edit_hit(rp_selection *selection, rp_select_mode mode,
                                       const rp_scene *scene, const rp_hit *hit);

/* Faces meet where the ends of a side have equal positions, welded or not. A crease is a border, or
 * a side whose faces' normals differ by more than the angle. */
typedef enum rp_growth {
    RP_GROW_RING = 0,      /* the faces that meet a selected one */
    RP_GROW_CONNECTED = 1, /* all that can be reached so */
    RP_GROW_SMOOTH = 2,    /* those reached without crossing a crease */
    RP_GROW_FLAT = 3,      /* those reached through faces within the angle of the first */
    RP_GROW_CHAIN = 4      /* the creases, or segments, reached through corners where two end */
} rp_growth;

/* Adds to a selection of faces, or for a chain of edges, what each of its elements leads to within
 * its own object. `angle` is in radians, from 0 to pi; 30 degrees suits creases, and 1 a flat side.
 * The cost grows with the result, once the mesh is indexed. Shapes, and ids or elements that are no
 * longer in the scene, stay as they are. */
RP_API rp_status rp_selection_grow(rp_selection *selection, const rp_scene *scene, rp_growth growth,
                                   double angle);

typedef struct rp_edge {
    uint32_t size;
    uint32_t face;
    uint32_t ends[2];     /* vertices, as in rp_hit */
    rp_vec3 positions[2]; /* theirs, in world space */
} rp_edge;

/* Of an element of RP_ELEMENT_EDGES. A number that is no side of the object is RP_ERROR_INDEX. */
RP_API rp_status rp_scene_get_edge(const rp_scene *scene, rp_id object, uint32_t element,
                                   rp_edge *edge);

#ifdef __cplusplus
}
#endif
#endif
