#include "patch.h"

#include "common/vec3.h"

/* Rounded to four decimals, so that patches which meet have equal corners. */
static rp_vec3 in_steps(rp_vec3 v) {
    return vec3(round(v.x * 1e4), round(v.y * 1e4), round(v.z * 1e4));
}

static void add_triple(app_text *text, rp_vec3 v) {
    for (int axis = 0; axis < 3; axis++) {
        double steps = vec3_at(in_steps(v), axis);
        text_add(text, steps < 0 ? " -" : " ");
        text_add_integer(text, (uint64_t)fabs(steps));
        text_add(text, "e-4");
    }
}

/* Taken a little inside the patch, whose border may shrink to a point, and past rows that coincide.
 */
static rp_vec3 normal_at(patch_surface *surface, const void *shape, double u, double v) {
    const double step = 1e-4;
    u = clamp_double(u, 10 * step, 1 - 10 * step);
    v = clamp_double(v, 10 * step, 1 - 10 * step);
    rp_vec3 here = surface(shape, u, v);
    while (v < 1 && vec3_equal(here, surface(shape, u, v + step))) {
        v += 0.01;
        here = surface(shape, u, v);
    }
    return vec3_normalize(vec3_cross(vec3_sub(surface(shape, u + step, v), here),
                                     vec3_sub(surface(shape, u, v + step), here)));
}

static void add_vertex(patch_writer *writer, rp_vec3 position, rp_vec3 normal, uint32_t color) {
    double side = writer->mirrored ? -1 : 1;
    text_add(writer->text, "v");
    add_triple(writer->text, vec3(position.x, position.y, side * position.z));
    add_triple(writer->text, vec3_divide(vec3(color >> 16, color >> 8 & 255, color & 255), 255));
    text_add(writer->text, "\nvn");
    add_triple(writer->text, vec3(normal.x, normal.y, side * normal.z));
    text_add(writer->text, "\n");
    writer->vertex_count++;
}

/* At a pole two corners are one, and the quad is a triangle. */
static void add_quad(const patch_writer *writer, const uint32_t numbers[4],
                     const rp_vec3 corners[4]) {
    uint32_t kept[4];
    unsigned count = 0;
    for (unsigned i = 0; i < 4; i++) {
        if (!vec3_equal(in_steps(corners[i]), in_steps(corners[(i + 1) % 4]))) {
            kept[count++] = numbers[i];
        }
    }
    for (unsigned i = 0; count >= 3 && i < count; i++) {
        uint32_t number = kept[writer->mirrored ? count - 1 - i : i];
        text_add(writer->text, i ? " " : "f ");
        text_add_integer(writer->text, number);
        text_add(writer->text, "//");
        text_add_integer(writer->text, number);
        text_add(writer->text, i == count - 1 ? "\n" : "");
    }
}

void write_patch(patch_writer *writer, uint32_t color, patch_surface *surface, const void *shape,
                 unsigned u_steps, unsigned v_steps) {
    rp_vec3 rows[2][PATCH_MOST_STEPS + 1] = {{{0}}};
    for (unsigned j = 0; j <= v_steps; j++) {
        rp_vec3 *row = rows[j % 2];
        const rp_vec3 *above = rows[(j + 1) % 2];
        for (unsigned i = 0; i <= u_steps; i++) {
            double u = (double)i / u_steps;
            double v = (double)j / v_steps;
            row[i] = surface(shape, u, v);
            add_vertex(writer, row[i], normal_at(surface, shape, u, v), color);
            if (i > 0 && j > 0) {
                uint32_t last = writer->vertex_count;
                add_quad(writer,
                         (const uint32_t[]){last - u_steps - 2, last - u_steps - 1, last, last - 1},
                         (const rp_vec3[]){above[i - 1], above[i], row[i], row[i - 1]});
            }
        }
    }
}
