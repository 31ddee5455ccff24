/* Selections in random scenes against a search of every primitive. */
#include "regions.h"
#include "support/allocator.h"
#include "support/yard.h"
#include <stdlib.h>
#include <string.h>

enum { MOST_CORNERS = 24, MOST_ELEMENTS = 256, LINE_SAMPLES = 400 };

typedef struct trial {
    yard *y;
    rp_camera camera;
    picture *picture;
    test_region region;
    rp_element element;
    uint32_t flags;
    /* An element needs one part that offers it, and no part that bars it. */
    uint8_t offered[YARD_OBJECTS + 2][MOST_ELEMENTS], barred[YARD_OBJECTS + 2][MOST_ELEMENTS];
} trial;

/* Not negative inside each of the viewport's sides, near, far and the clip planes. */
static double clearance(const trial *t, rp_vec3 world, uint32_t plane) {
    drawn_point p = draw_point(&t->camera, world);
    double ratio = t->camera.pixel_ratio ? t->camera.pixel_ratio : 1;
    rp_viewport port = t->camera.viewport;
    const double drawn[] = {p.x * ratio - port.x,
                            port.x + port.width - p.x * ratio,
                            p.y * ratio - port.y,
                            port.y + port.height - p.y * ratio,
                            p.depth,
                            1 - p.depth};
    if (plane < 6) {
        return drawn[plane] * p.w;
    }
    return vec3_dot(t->y->planes[plane - 6].normal, world) + t->y->planes[plane - 6].offset;
}

static rp_vec2 window_of(const trial *t, rp_vec3 world) {
    drawn_point p = draw_point(&t->camera, world);
    return (rp_vec2){p.x, p.y};
}

static bool is_uncut(const trial *t, rp_vec3 world) {
    return draw_point(&t->camera, world).in_view && yard_clearance(t->y, world) >= 0;
}

static bool holds(const trial *t, rp_vec3 world) {
    return is_uncut(t, world) && region_holds(&t->region, window_of(t, world));
}

static bool touches(const trial *t, const primitive *p) {
    rp_vec3 corners[MOST_CORNERS] = {p->corners[0], p->corners[1], p->corners[2]};
    uint32_t count = p->corner_count;
    for (uint32_t plane = 0; plane < 6 + t->y->filter.clip_count; plane++) {
        rp_vec3 kept[MOST_CORNERS];
        uint32_t kept_count = 0;
        for (uint32_t i = 0; i < count; i++) {
            rp_vec3 a = corners[i], b = corners[(i + 1) % count];
            double from = clearance(t, a, plane), to = clearance(t, b, plane);
            if (from >= 0) {
                kept[kept_count++] = a;
            }
            if ((from < 0) != (to < 0)) {
                kept[kept_count++] = vec3_along(a, vec3_sub(b, a), from / (from - to));
            }
        }
        memcpy(corners, kept, kept_count * sizeof *kept);
        count = kept_count;
    }
    rp_vec2 drawn[MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++) {
        drawn[i] = window_of(t, corners[i]);
    }
    return region_touches(&t->region, drawn, count);
}

static verdict is_enclosed(const trial *t, const primitive *p) {
    rp_vec2 drawn[3];
    for (int i = 0; i < 3; i++) {
        if (!is_uncut(t, p->corners[i])) {
            return NO;
        }
        drawn[i] = window_of(t, p->corners[i]);
    }
    return region_encloses(&t->region, drawn);
}

static verdict is_seen(const trial *t, rp_vec3 world) {
    return holds(t, world) ? picture_shows(t->picture, world, 1) : NO;
}

/* A point may also be behind another's disc. */
static verdict is_corner_seen(const trial *t, const primitive *p, rp_vec3 world) {
    verdict seen = is_seen(t, world);
    rp_vec2 window = window_of(t, world);
    for (uint32_t i = 0; seen == YES && p->corner_count == 1 && i < t->y->count; i++) {
        const primitive *disc = &t->y->primitives[i];
        rp_vec2 centre = window_of(t, disc->corners[0]);
        bool covers = hypot(centre.x - window.x, centre.y - window.y) < disc->pixel_size / 2;
        seen = disc->corner_count == 1 && disc != p && covers ? MAYBE : YES;
    }
    return seen;
}

/* Surely if a stretch of two pixels is. */
static verdict is_line_seen(const trial *t, const primitive *p) {
    rp_vec2 start = {0, 0};
    bool seen_before = false;
    for (int i = 0; i <= LINE_SAMPLES; i++) {
        rp_vec3 world = vec3_along(p->corners[0], vec3_sub(p->corners[1], p->corners[0]),
                                   (double)i / LINE_SAMPLES);
        rp_vec2 window = window_of(t, world);
        bool seen = is_seen(t, world) == YES;
        start = seen_before ? start : window;
        if (seen && hypot(window.x - start.x, window.y - start.y) > 2) {
            return YES;
        }
        seen_before = seen;
    }
    return touches(t, p) ? MAYBE : NO;
}

static void raise_to(uint8_t *known, verdict found) {
    *known = found > *known ? (uint8_t)found : *known;
}

static verdict offers_itself(const trial *t, const primitive *p) {
    if (!(t->flags & RP_SELECT_VISIBLE)) {
        return touches(t, p) ? YES : NO;
    }
    rp_vec3 sum = vec3_add(vec3_add(p->corners[0], p->corners[1]), p->corners[2]);
    return p->corner_count == 1   ? is_corner_seen(t, p, p->corners[0])
           : p->corner_count == 2 ? is_line_seen(t, p)
                                  : is_seen(t, vec3_divide(sum, 3));
}

static void judge_primitive(trial *t, const primitive *p) {
    uint32_t element = t->element == RP_ELEMENT_FACES ? p->face : 0;
    if (t->element != RP_ELEMENT_VERTICES && t->flags & RP_SELECT_ENCLOSED) {
        raise_to(&t->barred[p->object][element], (verdict)(YES - is_enclosed(t, p)));
    }
    if (picture_culls(t->picture, p)) {
        return;
    }
    if (t->element != RP_ELEMENT_VERTICES) {
        raise_to(&t->offered[p->object][element], offers_itself(t, p));
        return;
    }
    for (int i = 0; i < 3; i++) {
        verdict inside = holds(t, p->corners[i]) ? YES : NO;
        raise_to(&t->offered[p->object][p->vertices[i]],
                 t->flags & RP_SELECT_VISIBLE ? is_corner_seen(t, p, p->corners[i]) : inside);
    }
}

static void pick_every_pixel(trial *t) {
    double ratio = t->camera.pixel_ratio ? t->camera.pixel_ratio : 1;
    rp_viewport port = t->camera.viewport;
    for (int row = 0; row < port.height; row++) {
        for (int column = 0; column < port.width; column++) {
            rp_vec2 at = {(port.x + column + 0.5) / ratio, (port.y + row + 0.5) / ratio};
            if (region_holds(&t->region, at)) {
                uint32_t face = 0;
                rp_id object = picture_pick(t->picture, at, &face);
                t->offered[object][t->element == RP_ELEMENT_FACES ? face : 0] = YES;
            }
        }
    }
}

/* Returns how many were surely to be selected. */
static uint32_t compare(const trial *t, const rp_selection *selection, uint32_t seed) {
    uint32_t sure = 0;
    for (rp_id object = 1; object < YARD_OBJECTS + 2; object++) {
        for (uint32_t i = 0; i < MOST_ELEMENTS && object != t->y->solid_id; i++) {
            int offered = t->offered[object][i], allowed = YES - t->barred[object][i];
            int expected = offered < allowed ? offered : allowed;
            sure += expected == YES;
            if (expected == (rp_selection_contains(selection, object, i) ? NO : YES)) {
                fail_msg("seed %u: element %u of object %u is %s", seed, i, (unsigned)object,
                         expected == YES ? "missing" : "wrongly selected");
            }
        }
    }
    return sure;
}

static uint32_t run_trial(uint32_t seed, uint32_t flags) {
    test_random random = {seed};
    trial *t = allocate_zeroed(1, sizeof *t);
    t->y = yard_create(seed, &random);
    t->camera = random_camera(&random, random_point(&random, 1), random_between(&random, 2, 12));
    if (flags & RP_SELECT_VISIBLE) {
        t->camera.viewport.width = floor(t->camera.viewport.width / 3);
        t->camera.viewport.height = floor(t->camera.viewport.height / 3);
    }
    t->region = random_region(&random, &t->camera);
    t->element = (rp_element)random_below(&random, 3);
    t->flags = flags;
    rp_filter of_solids = t->y->filter;
    of_solids.ignore_count = 0; /* that scene has ids of its own */
    t->picture = picture_create(&t->camera, &of_solids, t->y->solids.scene);
    for (uint32_t i = 0; i < t->y->count; i++) {
        if (t->y->primitives[i].corner_count == 3) {
            picture_add(t->picture, &t->y->primitives[i], 1);
        }
    }
    for (uint32_t i = 0; i < t->y->count; i++) {
        judge_primitive(t, &t->y->primitives[i]);
    }
    if (flags & RP_SELECT_VISIBLE && t->element != RP_ELEMENT_VERTICES) {
        pick_every_pixel(t);
    }
    rp_selection *selection = NULL;
    rp_region region = region_of(&t->region);
    assert_ok(rp_selection_create(t->element, NULL, &selection));
    assert_ok(rp_select(t->y->scene.scene, &t->camera, &region,
                        RP_WITH(rp_select_options, .flags = flags), &t->y->filter, selection));
    uint32_t sure = compare(t, selection, seed);
    rp_selection_destroy(selection);
    yard_destroy(t->y);
    free(t->picture);
    free(t);
    return sure;
}

static void run_trials(uint32_t rounds, uint32_t flags) {
    uint32_t selected = 0;
    for (uint32_t seed = 0; seed < test_rounds(rounds); seed++) {
        selected += run_trial(seed, flags);
    }
    assert_true(selected > rounds);
}

TEST(touching) {
    run_trials(500, 0);
}

TEST(enclosed) {
    run_trials(400, RP_SELECT_ENCLOSED);
}

TEST(visible) {
    run_trials(250, RP_SELECT_VISIBLE);
}

TEST(visible_and_enclosed) {
    run_trials(150, RP_SELECT_VISIBLE | RP_SELECT_ENCLOSED);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(touching), cmocka_unit_test(enclosed),
                                       cmocka_unit_test(visible),
                                       cmocka_unit_test(visible_and_enclosed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
