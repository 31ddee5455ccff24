/* Whether two triangles have a point in common, decided exactly from their forward transforms. */
#ifndef RP_EXACT_MEETING_H
#define RP_EXACT_MEETING_H

#include "exact/crossing.h"

/* Both are closed and finite. Corners may coincide, so this serves segments and points too. */
bool rpi_triangles_meet(const rpi_triangle *a, const rpi_triangle *b);

#endif
