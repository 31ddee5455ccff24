/* The world's three axes, in a corner of the window. */
#ifndef VIEWER_TRIAD_H
#define VIEWER_TRIAD_H

#include "viewer/draw/picture.h"

/* At the left, above `bottom`, as the scene was last drawn. A small window has none. */
void triad_draw(picture *image, double bottom);

#endif
