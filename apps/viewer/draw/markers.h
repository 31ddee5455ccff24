/* How hits, regions and lengths are shown. */
#ifndef VIEWER_MARKERS_H
#define VIEWER_MARKERS_H

#include "picture.h"

/* The primitive in green, with a marker where it alone would be hard to see. */
void mark_picked(picture *image, const rp_hit *hit);

/* The primitive in amber, and in a world of several its object more faintly. */
void mark_hovered(picture *image, const rp_hit *hit);

/* A square on a vertex, a triangle on a midpoint, a diamond on an edge or line, a dot on a centre,
 * and a circle on a face. */
void mark_snap(picture *image, const rp_hit *hit, rgba color);
void mark_symbol(picture *image, rp_vec3 world, rp_hit_kind kind, rgba color);

/* A line with a dark rim, which shows on any colour. */
void mark_line(picture *image, rp_vec3 from, rp_vec3 to, rgba color);

void mark_circle(picture *image, rp_vec3 centre, rp_vec3 axis, double radius, rgba color);

/* Text on a dark pill, above a point of the world. */
void mark_label(picture *image, rp_vec3 world, const char *text);

void mark_region(canvas *overlay, const rp_region *region);

#endif
