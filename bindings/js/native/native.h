/* What the TypeScript calls: the public API, and the little that must be written for it in C. */
#ifndef RAYPICK_JS_NATIVE_H
#define RAYPICK_JS_NATIVE_H

#include <raypick/interact.h>
#include <raypick/raypick.h>

typedef bool rp_js_accept(void *user, const rp_hit *candidate);
typedef bool rp_js_progress(void *user, double fraction);

/* JavaScript cannot take the address of one of its own functions, so C does it. */
rp_js_accept *rp_js_accept_address(void);
rp_js_progress *rp_js_progress_address(void);
rp_clock *rp_js_clock_address(void);

/* rp_cast with an empty filter. The core has a second copy of its traversal for casts with no
 * filter at all, which a module that exports this in place of rp_cast is spared. */
rp_status rp_js_cast_nearest(const rp_scene *scene, const rp_ray *ray, rp_hit *hit);

#endif
