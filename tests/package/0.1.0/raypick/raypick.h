/* raypick: what is under the cursor? This header includes the whole core library. */
#ifndef RAYPICK_RAYPICK_H
#define RAYPICK_RAYPICK_H

#include "base.h"
#include "camera.h"
#include "filter.h"
#include "geometry.h"
#include "hit.h"
#include "intersect.h"
#include "matrix.h"
#include "pick.h"
#include "pose.h"
#include "scene.h"
#include "select.h"
#include "snap.h"

#endif
