#include "clicks.h"

void rpi_ui_clicks_forget(rpi_clicks *clicks, uint64_t pointer) {
    size_t left = 0;
    for (size_t i = 0; i < clicks->count; i++) {
        if (clicks->kept[i].pointer != pointer) {
            clicks->kept[left++] = clicks->kept[i];
        }
    }
    clicks->count = left;
}

void rpi_ui_clicks_add(rpi_clicks *clicks, const rpi_click *click) {
    rpi_ui_clicks_forget(clicks, click->pointer);
    if (clicks->count == RPI_CLICKS_KEPT) {
        rpi_ui_clicks_forget(clicks, clicks->kept[0].pointer);
    }
    clicks->kept[clicks->count++] = *click;
}

static bool same_spot(const rpi_click *a, const rpi_click *b, const rp_pointer_options *options) {
    return a->button == b->button && rpi_ui_aim_distance(&a->at, &b->at) <= options->drag_distance;
}

rp_id rpi_ui_clicks_repeated(const rpi_clicks *clicks, const rpi_click *click,
                             const rp_pointer_options *options) {
    if (clicks->count == 0) {
        return 0;
    }
    const rpi_click *last = &clicks->kept[clicks->count - 1];
    return same_spot(last, click, options) ? last->object : 0;
}

bool rpi_ui_clicks_pair(rpi_clicks *clicks, const rpi_click *click,
                        const rp_pointer_options *options) {
    for (size_t i = clicks->count; i-- > 0;) {
        rpi_click *first = &clicks->kept[i];
        double wait = click->seconds - first->seconds;
        if (first->seconds != 0 && click->seconds != 0 && wait >= 0 &&
            wait <= options->double_click_seconds && same_spot(first, click, options) &&
            first->handle == click->handle && first->object == click->object) {
            first->seconds = 0;
            return true;
        }
    }
    return false;
}
