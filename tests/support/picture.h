/* What a camera sees of some triangles, by trying each in doubles. Ties have no chance to arise. */
#ifndef SUPPORT_PICTURE_H
#define SUPPORT_PICTURE_H

#include "cameras.h"
#include "yard.h"

enum { PICTURE_TRIANGLES = 16384, PICTURE_BANDS = 64 };

typedef enum verdict { NO, MAYBE, YES } verdict;

typedef struct picture {
    rp_camera camera;
    rp_filter filter; /* its culling, clip planes, and blocking and priority layers count */
    /* May be NULL. Shapes and sheets that the library casts at, each with its layers as its tag. */
    const rp_scene *others;
    uint32_t count;
    primitive triangles[PICTURE_TRIANGLES];
    uint32_t layers[PICTURE_TRIANGLES];
    /* For each band of columns, and of rows, a bit for each triangle that may be drawn there. */
    uint64_t bands[2][PICTURE_BANDS][PICTURE_TRIANGLES / 64];
} picture;

/* The caller frees it. */
picture *picture_create(const rp_camera *camera, const rp_filter *filter, const rp_scene *others);
void picture_add(picture *p, const primitive *triangle, uint32_t layers);
void picture_add_mesh(picture *p, const placed_mesh *placed);

/* Whether the camera sees the side of a triangle that is culled. */
bool picture_culls(const picture *p, const primitive *triangle);

/* Whether a point of an object in these layers is in view, uncut and not hidden. */
verdict picture_shows(const picture *p, rp_vec3 world, uint32_t layers);

/* The object that a pick should find, and its face; 0 for none, or for one of the others. */
rp_id picture_pick(const picture *p, rp_vec2 window, uint32_t *face);

#endif
