#include "markers.h"

#include "common/vec3.h"
#include "parts.h"

static const double LINE_WIDTH = 2;
static const double RIM_WIDTH = 4;
static const double THINNEST_SEEN = 4; /* a triangle's least height, in window units */

static bool locate(const picture *image, rp_vec3 world, rp_vec2 *at) {
    rp_vec3 drawn;
    bool in_view = lens_point(&image->paint.eye, world, &drawn);
    *at = (rp_vec2){drawn.x, drawn.y};
    return in_view;
}

static void outline_path(canvas *overlay, const rp_vec2 *points, size_t count, rgba color) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < count; i++) {
            canvas_line(overlay, points[i], points[(i + 1) % count], pass ? LINE_WIDTH : RIM_WIDTH,
                        pass ? color : COLOR_INK);
        }
    }
}

static void outline_shape(canvas *overlay, canvas_shape shape, rgba color) {
    shape.outline = RIM_WIDTH;
    canvas_draw(overlay, shape, COLOR_INK);
    shape.outline = LINE_WIDTH;
    canvas_draw(overlay, shape, color);
}

static canvas_shape circle(rp_vec2 center, double radius) {
    return (canvas_shape){.center = center, .half_size = {radius, radius}, .corner_radius = radius};
}

void mark_symbol(picture *image, rp_vec3 world, rp_hit_kind kind, rgba color) {
    canvas *overlay = &image->overlay;
    rp_vec2 at;
    if (!locate(image, world, &at)) {
        return;
    }
    if (kind == RP_HIT_MIDPOINT) {
        rp_vec2 corners[] = {{at.x, at.y - 9}, {at.x + 8, at.y + 5}, {at.x - 8, at.y + 5}};
        outline_path(overlay, corners, 3, color);
    } else if (kind == RP_HIT_FACE || kind == RP_HIT_CAP) {
        outline_shape(overlay, circle(at, 7), color);
    } else if (kind == RP_HIT_CENTER) {
        outline_shape(overlay, circle(at, 2), color);
    } else {
        bool on_line = kind == RP_HIT_EDGE || kind == RP_HIT_LINE;
        outline_shape(overlay,
                      (canvas_shape){.center = at,
                                     .half_size = {6, 6},
                                     .corner_radius = 1,
                                     .angle = on_line ? RP_PI / 4 : 0},
                      color);
    }
}

void mark_line(picture *image, rp_vec3 from, rp_vec3 to, rgba color) {
    rp_vec3 ends[2];
    if (lens_segment(&image->paint.eye, from, to, ends)) {
        outline_path(&image->overlay, (rp_vec2[]){{ends[0].x, ends[0].y}, {ends[1].x, ends[1].y}},
                     2, color);
    }
}

void mark_circle(picture *image, rp_vec3 centre, rp_vec3 axis, double radius, rgba color) {
    enum { SIDES = 96 };
    rp_vec3 u =
        vec3_scale(vec3_normalize(vec3_cross(axis, vec3_axis(fabs(axis.x) < 0.5 ? 0 : 1))), radius);
    rp_vec3 v = vec3_cross(axis, u), from = vec3_add(centre, u), ends[2];
    for (int i = 1; i <= 2 * SIDES; i++) { /* once round for the rim, and again for the colour */
        double angle = 2 * RP_PI * i / SIDES;
        rp_vec3 to = vec3_along(vec3_along(centre, u, cos(angle)), v, sin(angle));
        if (lens_segment(&image->paint.eye, from, to, ends)) {
            canvas_line(&image->overlay, (rp_vec2){ends[0].x, ends[0].y},
                        (rp_vec2){ends[1].x, ends[1].y}, i > SIDES ? LINE_WIDTH : RIM_WIDTH,
                        i > SIDES ? color : COLOR_INK);
        }
        from = to;
    }
}

void mark_snap(picture *image, const rp_hit *hit, rgba color) {
    const app_world *world = image->world;
    if (hit->kind == RP_HIT_EDGE || hit->kind == RP_HIT_MIDPOINT || hit->kind == RP_HIT_LINE) {
        mark_line(image, hit_vertex(world, hit, hit->ends[0]), hit_vertex(world, hit, hit->ends[1]),
                  color);
    }
    mark_symbol(image, hit_position(world, hit), hit->kind, color);
}

static bool is_hard_to_see(const picture *image, const rp_hit *hit) {
    rp_vec2 at[3];
    for (int i = 0; i < 3; i++) {
        if (!locate(image, hit_vertex(image->world, hit, hit->corners[i]), &at[i])) {
            return false;
        }
    }
    double twice_area =
        (at[1].x - at[0].x) * (at[2].y - at[0].y) - (at[1].y - at[0].y) * (at[2].x - at[0].x);
    double longest = 0;
    for (int i = 0; i < 3; i++) {
        rp_vec2 next = at[(i + 1) % 3];
        longest = max_double(hypot(next.x - at[i].x, next.y - at[i].y), longest);
    }
    return fabs(twice_area) <= THINNEST_SEEN * longest;
}

static void mark_hit(picture *image, const rp_hit *hit, rgba color) {
    if (hit->kind == RP_HIT_FACE || hit->kind == RP_HIT_CAP ||
        hit_part_kind(image->world, hit) != RP_PART_TRIANGLES) {
        painter_highlight_hit(&image->paint, hit, color);
    }
    if (hit->kind != RP_HIT_FACE || is_hard_to_see(image, hit)) {
        mark_snap(image, hit, with_alpha(color, 1));
    }
}

void mark_picked(picture *image, const rp_hit *hit) {
    if (hit->object) {
        mark_hit(image, hit, COLOR_PICKED);
    }
}

void mark_hovered(picture *image, const rp_hit *hit) {
    if (!hit->object) {
        return;
    }
    if (image->world->object_count > 1) {
        painter_highlight_object(&image->paint, (uint32_t)hit->tag,
                                 with_alpha(COLOR_HOVERED, 0.25));
    }
    mark_hit(image, hit, COLOR_HOVERED);
}

void mark_label(picture *image, rp_vec3 world, const char *text) {
    rp_vec2 at;
    if (locate(image, world, &at)) {
        canvas *overlay = &image->overlay;
        double width = canvas_text_width(overlay, text) + 16;
        double left = round(clamp_double(at.x - width / 2, 0, overlay->size.x - width));
        double top = round(at.y < 36 ? at.y + 14 : at.y - 36);
        canvas_box(overlay, (rp_viewport){left, top, width, 22}, 11, COLOR_CARD);
        canvas_text(overlay, (rp_vec2){left + 8, top + 11}, text, COLOR_TEXT);
    }
}

void mark_region(canvas *overlay, const rp_region *region) {
    const rp_vec2 *points = region->points;
    size_t count = region->point_count;
    rgba fill = with_alpha(COLOR_SELECTED, 0.14);
    if (region->kind == RP_REGION_CIRCLE || region->kind == RP_REGION_BRUSH) {
        canvas_stroke(overlay, points, count, region->radius, fill);
        outline_shape(overlay, circle(points[count - 1], region->radius), COLOR_TEXT);
        return;
    }
    rp_vec2 corners[4];
    if (region->kind == RP_REGION_RECT) {
        for (int i = 0; i < 4; i++) {
            corners[i] = (rp_vec2){points[i == 1 || i == 2].x, points[i / 2].y};
        }
        points = corners;
        count = 4;
    }
    canvas_polygon(overlay, points, count, fill);
    outline_path(overlay, points, count, COLOR_TEXT);
}
