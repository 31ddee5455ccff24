/* Selecting objects, faces or vertices in a region of the screen. */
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

typedef enum rp_element {
    RP_ELEMENT_OBJECTS = 0, /* each object has the one element 0 */
    RP_ELEMENT_FACES = 1,   /* numbered as in rp_hit.face */
    RP_ELEMENT_VERTICES = 2 /* only those that a primitive uses */
} rp_element;

typedef enum rp_select_mode {
    RP_SELECT_REPLACE = 0,
    RP_SELECT_ADD = 1,
    RP_SELECT_SUBTRACT = 2,
    RP_SELECT_TOGGLE = 3
} rp_select_mode;

/* By default an element is selected if its part between near and far touches the region. */
enum {
    RP_SELECT_ENCLOSED = 1 << 24, /* all of it is in the region, and no plane cuts it */
    RP_SELECT_VISIBLE = 1 << 25   /* some of it can be seen in the region */
};

typedef struct rp_select_options {
    uint32_t size;
    uint32_t mode; /* rp_select_mode */
    uint32_t flags;
    uint32_t reserved; /* 0 */

    /* Called now and then on the calling thread, with 0..1. Return false for RP_ERROR_CANCELLED. */
    bool (*progress)(void *user, double fraction);
    void *user;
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

RP_API void rp_selection_clear(rp_selection *selection);

/* Applies one element, such as a click's, or a whole selection of the same kind. */
RP_API rp_status rp_selection_edit(rp_selection *selection, rp_select_mode mode, rp_id object,
                                   uint32_t element);
RP_API rp_status rp_selection_combine(rp_selection *selection, rp_select_mode mode,
                                      const rp_selection *other);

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
