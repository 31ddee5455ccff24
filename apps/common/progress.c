#include "progress.h"

#include "common/vec3.h"
#include "platform.h"

#include <raypick/pool.h>
#include <stdio.h>

static const double first_draw_seconds = 0.25;
static const double redraw_seconds = 0.05;
static const char full_bar[] = "########################";
enum {
    BAR_WIDTH = sizeof full_bar - 1,
    LABEL_WIDTH = 10,
    LINE_WIDTH = LABEL_WIDTH + BAR_WIDTH + 8
};

progress_bar progress_start(const char *label) {
    bool watched = platform_stderr_is_terminal();
    return (progress_bar){label, watched ? rp_seconds() + first_draw_seconds : INFINITY, false};
}

bool progress_update(void *bar, double done) {
    progress_bar *self = bar;
    double now = rp_seconds();
    if (now >= self->next_draw) {
        done = clamp_double(done, 0, 1);
        fprintf(stderr, "\r%-*s [%-*.*s] %3d%%", LABEL_WIDTH, self->label, BAR_WIDTH,
                (int)(done * BAR_WIDTH), full_bar, (int)(done * 100));
        self->next_draw = now + redraw_seconds;
        self->drawn = true;
    }
    return true;
}

void progress_finish(progress_bar *bar) {
    if (bar->drawn) {
        fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
        bar->drawn = false;
    }
}
