#include "native.h"

#define FROM_JAVASCRIPT(name) __attribute__((import_module("raypick"), import_name(name)))

FROM_JAVASCRIPT("accept") rp_js_accept js_accept;
FROM_JAVASCRIPT("progress") rp_js_progress js_progress;
FROM_JAVASCRIPT("seconds") rp_clock js_seconds;

rp_js_accept *rp_js_accept_address(void) {
    return js_accept;
}

rp_js_progress *rp_js_progress_address(void) {
    return js_progress;
}

rp_clock *rp_js_clock_address(void) {
    return js_seconds;
}

__attribute__((flatten)) rp_status rp_js_cast_nearest(const rp_scene *scene, const rp_ray *ray,
                                                      rp_hit *hit) {
    return rp_cast(scene, ray, &RP_INIT(rp_filter), hit);
}
