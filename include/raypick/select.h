/* Selecting objects, faces, edges or vertices in a region of the screen, or in a volume. */
#ifndef RAYPICK_SELECT_H
#define RAYPICK_SELECT_H

#include "camera.h"
#include "filter.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum rp_region_kind {
    RP_REGION_RECT = 0,   /* two opposite corners, in any order */
    RP_REGION_LASSO = 1,  /* three or more points; closes itself and fills even-odd */
    RP_REGION_CIRCLE = 2, /* one point and a radius */
    RP_REGION_BRUSH = 3   /* a circle swept along one or more points */
} rp_region_kind;

/* In window units. A region includes its outline and ends at the viewport. */
typedef struct rp_region {
    uint32_t size;
    uint32_t kind; /* rp_region_kind */
    double radius;
    size_t point_count;
    const rp_vec2 *points;
} rp_region;

typedef enum rp_volume_kind {
    RP_VOLUME_BOX = 0,     /* box, transform */
    RP_VOLUME_SPHERE = 1,  /* centre, radius */
    RP_VOLUME_CAPSULE = 2, /* ends, radius */
    RP_VOLUME_PLANES = 3   /* planes, plane_count */
} rp_volume_kind;

/* In world space. A volume includes its surface. */
typedef struct rp_volume {
    uint32_t size;
    uint32_t kind; /* rp_volume_kind */

    rp_box box; /* two opposite corners, in any order */
    rp_mat4
        transform; /* turns and places the box: affine, with an inverse. Zeros for other kinds. */

    rp_vec3 centre;
    rp_vec3 ends[2]; /* the centres of the capsule's two half spheres */
    double radius;

    /* Each keeps dot(normal, p) + offset >= 0, and they need not close. With the filter's clip
     * planes there may be up to 48. */
    size_t plane_count;
    const rp_plane *planes;
} rp_volume;

typedef enum rp_element {
    RP_ELEMENT_OBJECTS = 0,  /* each object has the one element 0 */
    RP_ELEMENT_FACES = 1,    /* numbered as in rp_hit.face */
    RP_ELEMENT_VERTICES = 2, /* only those that a primitive uses */
    /* Edge 3 * p + n is the side of triangle p from its corner n to the next, and segment p is edge
     * 3 * p. A face's diagonals are no edges, and sides with equal ends are selected together. */
    RP_ELEMENT_EDGES = 3
} rp_element;

typedef enum rp_select_mode {
    RP_SELECT_REPLACE = 0,
    RP_SELECT_ADD = 1,
    RP_SELECT_SUBTRACT = 2,
    RP_SELECT_TOGGLE = 3
} rp_select_mode;

/* By default an element is selected if its part between near and far touches the region. Among
 * very many primitives, a gap in one object that is narrower than a pixel may count as closed. */
enum {
    RP_SELECT_ENCLOSED = 1 << 24, /* all of it is in the region, and no plane cuts it */
    RP_SELECT_VISIBLE = 1 << 25   /* some of it can be seen in the region */
};

/* Points and lines count with their object's pixel_size or world_size: as discs, and as strokes
 * with round ends, to within a hundredth of that size. Their centres must still be in view, and for
 * RP_SELECT_VISIBLE be seen. With a volume it is RP_ERROR_OPTION. */
enum { RP_SELECT_AS_DRAWN = 1 << 27 };

/* An edge is only a segment, a border, or a side whose faces' normals differ by more than
 * crease_angle. It does nothing to other kinds of element. */
enum { RP_SELECT_CREASES_ONLY = 1 << 26 };

typedef struct rp_select_options {
    uint32_t size;
    uint32_t mode; /* rp_select_mode */
    uint32_t flags;
    uint32_t reserved; /* 0 */

    /* Called now and then on the calling thread, with 0..1. Return false for RP_ERROR_CANCELLED. */
    bool (*progress)(void *user, double fraction);
    void *user;

    double crease_angle; /* radians, from 0 to pi */
} rp_select_options;

/* A set of one kind of element, by object. It holds ids, not objects, so it may outlive both them
 * and the scene. */
typedef struct rp_selection rp_selection;

RP_API rp_status rp_selection_create(rp_element element, const rp_host *host,
                                     rp_selection **selection);
RP_API void rp_selection_destroy(rp_selection *selection);

/* Runs on the scene's parallel_for. */
RP_API rp_status rp_select(const rp_scene *scene, const rp_camera *camera, const rp_region *region,
                           const rp_select_options *options, const rp_filter *filter,
                           rp_selection *selection);

/* The same with no camera: an element is selected if it has a point in the volume. Surfaces, lines
 * and points count, and the inside of a solid does not. Nothing is culled, and RP_SELECT_VISIBLE
 * is RP_ERROR_OPTION. */
RP_API rp_status rp_select_volume(const rp_scene *scene, const rp_volume *volume,
                                  const rp_select_options *options, const rp_filter *filter,
                                  rp_selection *selection);

RP_API void rp_selection_clear(rp_selection *selection);

/* Applies one element, such as a click's, or a whole selection of the same kind. */
RP_API rp_status rp_selection_edit(rp_selection *selection, rp_select_mode mode, rp_id object,
                                   uint32_t element);
RP_API rp_status rp_selection_combine(rp_selection *selection, rp_select_mode mode,
                                      const rp_selection *other);

/* A flag of the call below: a group counts only if `members` has every object in it that has
 * geometry and is not hidden. That suits RP_SELECT_ENCLOSED. */
enum { RP_LIFT_WHOLE_GROUPS = 1 << 0 };

/* Applies to a selection of objects the groups that rp_scene_lift gives for the objects in
 * `members`, each group once. `members` may be of any kind, or be `selection` itself. Ids that are
 * no longer in the scene are passed over. */
RP_API rp_status rp_selection_lift(rp_selection *selection, rp_select_mode mode,
                                   const rp_selection *members, const rp_scene *scene,
                                   int32_t level, uint32_t flags);

/* The number selected in one object, or with object 0 in all. */
RP_API uint64_t rp_selection_count(const rp_selection *selection, rp_id object);
RP_API bool rp_selection_contains(const rp_selection *selection, rp_id object, uint32_t element);

/* Steps through in ascending order; start with *object = 0. Returns false after the last. */
RP_API bool rp_selection_next(const rp_selection *selection, rp_id *object, uint32_t *element);

/* The lowest id above `after` that has anything selected, or 0. */
RP_API rp_id rp_selection_next_object(const rp_selection *selection, rp_id after);

/* Element e is bit e % 32 of word e / 32; those past the last word are not selected. Valid until
 * the selection changes. */
RP_API const uint32_t *rp_selection_bits(const rp_selection *selection, rp_id object,
                                         size_t *word_count);

#ifdef __cplusplus
}
#endif
#endif
