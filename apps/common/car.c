/* A round little saloon, made of superellipses: shapes between a circle (power 2) and a square. */
#include "car.h"

#include "common/vec3.h"
#include "patch.h"

enum {
    PAINT = 0xe23b2e,
    CREAM = 0xfaf3e0,
    GLASS = 0x5fa8d3,
    RUBBER = 0x2b2d33,
    SHADOW = 0x18191c,
    CHROME = 0xdfe4ea,
    LAMP = 0xfff1a8,
    AMBER = 0xffa21f,
    BRAKE = 0x9c0f1a
};

static const double half_length = 2;
static const double half_width = 0.96;
static const double waist = 0.78; /* the height at which the body is widest */
static const double sill = 0.34;
static const double axle_x = 1.17;
static const double wheel_radius = 0.45;
static const double arch_radius = 0.57;

/* The point at an angle on the superellipse |x|^power + |y|^power = 1. */
static rp_vec2 rounded(double angle, double power) {
    double x = cos(angle);
    double y = sin(angle);
    double scale = pow(pow(fabs(x), power) + pow(fabs(y), power), -1 / power);
    return (rp_vec2){x * scale, y * scale};
}

/* The angle, on its right half, at which y is `level`. */
static double angle_at_level(double level, double power) {
    level = clamp_double(level, -1, 1);
    return atan2(level, pow(1 - pow(fabs(level), power), 1 / power));
}

static double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

/* The right half of the body: u runs from tail to nose, v from the lower edge up to the spine. */
static rp_vec3 body_surface(const void *shape, double u, double v) {
    const double power = 3.2;
    const double depth = 0.52;
    rp_vec2 plan = rounded(RP_PI * (1 - u), 4.5);
    double x = half_length * plan.x;
    double girth = max_double(plan.y, 1e-9);
    double from_axle = min_double(fabs(fabs(x) - axle_x), arch_radius);
    double arch = wheel_radius + sqrt(arch_radius * arch_radius - from_axle * from_axle);
    double edge = min_double(arch, sill + 8 * (arch_radius - from_axle));
    double height = girth * (0.57 - 0.035 * x - 0.012 * x * x);

    /* Rows run level along the car, and those that an arch cuts bunch up on its edge. */
    double lowest = angle_at_level((sill - waist) / (girth * depth), power);
    double cut = angle_at_level((edge - waist) / (edge > waist ? height : girth * depth), power);
    rp_vec2 section = rounded(max_double(cut, mix(lowest, RP_PI / 2, v)), power);
    (void)shape;
    return vec3(x, waist + section.y * (section.y > 0 ? height : girth * depth),
                half_width * girth * section.x);
}

static rp_vec3 underside_surface(const void *shape, double u, double v) {
    rp_vec3 edge = body_surface(shape, u, 0);
    return vec3(edge.x, edge.y, edge.z * v);
}

/* `turn` is 0 at the front and 0.25 on the right; `rise` is 0 in the body and 1 on top. */
static rp_vec3 cabin_point(double turn, double rise, double lift) {
    rp_vec2 plan = rounded(2 * RP_PI * turn, 4.5);
    rp_vec2 side = rounded(RP_PI / 2 * rise, 4.5);
    return vec3(-0.26 - 0.1 * side.y + (mix(1.36, 0.92, side.y) + lift) * side.x * plan.x,
                1.02 + (1.08 + lift) * side.y, (mix(0.85, 0.73, side.y) + lift) * side.x * plan.y);
}

/* A part of the cabin's surface, standing proud of it by `lift`. */
typedef struct panel {
    double turn[2], rise[2], lift;
} panel;

static rp_vec3 band_surface(const void *shape, double u, double v) {
    const panel *band = shape;
    return cabin_point(mix(band->turn[1], band->turn[0], u), mix(band->rise[0], band->rise[1], v),
                       band->lift);
}

/* The same with round corners: u runs round it, v from its rim to its middle. */
static rp_vec3 pane_surface(const void *shape, double u, double v) {
    rp_vec2 rim = rounded(2 * RP_PI * u, 7);
    return band_surface(shape, (1 + rim.x * (1 - v)) / 2, (1 + rim.y * (1 - v)) / 2);
}

/* A rounded box, whose ends along Z are swept back along X by `bend`. */
typedef struct blob {
    rp_vec3 centre, radii;
    double power, bend;
} blob;

static rp_vec3 blob_surface(const void *shape, double u, double v) {
    const blob *self = shape;
    rp_vec2 around = rounded(2 * RP_PI * u, self->power);
    rp_vec2 along = rounded(RP_PI * (v - 0.5), self->power);
    return vec3_add(self->centre,
                    vec3(self->radii.x * along.x * around.x - self->bend * pow(along.y, 4),
                         self->radii.y * along.x * around.y, self->radii.z * along.y));
}

/* A tube round the Z axis or the X axis, between two angles in turns. */
typedef struct ring {
    rp_vec3 centre;
    double radius, thickness, width, power;
    double from, to;
    bool round_x;
} ring;

static rp_vec3 ring_surface(const void *shape, double u, double v) {
    const ring *self = shape;
    rp_vec2 tube = rounded(2 * RP_PI * v, self->power);
    double angle = 2 * RP_PI * mix(self->from, self->to, u);
    /* Less than a whole turn has round ends. */
    double girth = self->to - self->from < 1 ? cbrt(1 - pow(2 * u - 1, 24)) : 1;
    double radius = self->radius + girth * self->thickness * tube.x;
    rp_vec3 p = vec3(radius * cos(angle), radius * sin(angle), girth * self->width * tube.y);
    return vec3_add(self->centre, self->round_x ? vec3(p.z, p.x, p.y) : p);
}

static void add_blob(patch_writer *out, uint32_t color, blob shape) {
    bool large = vec3_largest(shape.radii) > 0.2;
    bool small = vec3_largest(shape.radii) < 0.05;
    write_patch(out, color, blob_surface, &shape, small ? 8 : 16, large ? 20 : small ? 4 : 8);
}

static void add_ring(patch_writer *out, uint32_t color, ring shape) {
    write_patch(out, color, ring_surface, &shape,
                shape.radius > 0.5   ? 64
                : shape.radius > 0.2 ? 36
                                     : 20,
                shape.thickness > 0.1 ? 16 : 8);
}

static void add_body(patch_writer *out) {
    write_patch(out, PAINT, body_surface, NULL, 112, 18);
    write_patch(out, SHADOW, underside_surface, NULL, 112, 1);
    for (int end = -1; end <= 1; end += 2) {
        add_ring(out, PAINT,
                 (ring){{end * axle_x, wheel_radius, 0.78},
                        arch_radius,
                        0.075,
                        0.24,
                        3,
                        -0.045,
                        0.545,
                        false});
    }
}

static void add_cabin(patch_writer *out) {
    write_patch(out, PAINT, band_surface, &(panel){{0, 0.5}, {0, 0.49}, 0}, 32, 6);
}

static void add_roof(patch_writer *out) {
    write_patch(out, CREAM, band_surface, &(panel){{0, 0.5}, {0.49, 1}, 0}, 32, 10);
}

static void add_panes(patch_writer *out, const panel *panes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        write_patch(out, GLASS, pane_surface, &panes[i], 64, 4);
    }
}

static void add_end_windows(patch_writer *out) {
    static const panel panes[] = {{{-0.115, 0.115}, {0.185, 0.46}, 0.01},
                                  {{0.395, 0.605}, {0.23, 0.46}, 0.01}};
    add_panes(out, panes, 2);
}

static void add_side_windows(patch_writer *out) {
    static const panel panes[] = {{{0.137, 0.255}, {0.19, 0.46}, 0.01},
                                  {{0.272, 0.367}, {0.19, 0.46}, 0.01}};
    add_panes(out, panes, 2);
}

static void add_wheel(patch_writer *out, double x) {
    const rp_vec3 centre = {x, wheel_radius, 0.85};
    const rp_vec3 face = vec3_add(centre, vec3(0, 0, 0.13));
    add_ring(out, RUBBER, (ring){centre, wheel_radius - 0.11, 0.11, 0.19, 3, 0, 1, false});
    add_ring(out, CREAM, (ring){face, 0.235, 0.035, 0.05, 2, 0, 1, false});
    add_blob(out, CREAM, (blob){centre, {0.27, 0.27, 0.14}, 3, 0});
    add_blob(out, CHROME, (blob){face, {0.115, 0.115, 0.085}, 2, 0});
    for (int hole = 0; hole < 5; hole++) {
        double angle = 2 * RP_PI * hole / 5 + x;
        rp_vec3 at = vec3_add(face, vec3(0.16 * cos(angle), 0.16 * sin(angle), -0.015));
        add_blob(out, SHADOW, (blob){at, {0.03, 0.03, 0.03}, 2, 0});
    }
}

static void add_front_wheel(patch_writer *out) {
    add_wheel(out, axle_x);
}

static void add_rear_wheel(patch_writer *out) {
    add_wheel(out, -axle_x);
}

static void add_headlight(patch_writer *out) {
    add_blob(out, PAINT, (blob){{1.78, 0.99, 0.55}, {0.22, 0.19, 0.19}, 2.3, 0});
    add_ring(out, CHROME, (ring){{1.94, 0.99, 0.55}, 0.16, 0.03, 0.06, 2, 0, 1, true});
    add_blob(out, LAMP, (blob){{1.96, 0.99, 0.55}, {0.09, 0.15, 0.15}, 2, 0});
    add_blob(out, AMBER, (blob){{1.9, 0.72, 0.66}, {0.07, 0.05, 0.08}, 2, 0});
}

static void add_tail_light(patch_writer *out) {
    add_blob(out, BRAKE, (blob){{-1.92, 0.9, 0.58}, {0.08, 0.1, 0.1}, 2.5, 0});
    add_blob(out, AMBER, (blob){{-1.89, 1.05, 0.56}, {0.08, 0.055, 0.085}, 2.5, 0});
}

static void add_bumpers(patch_writer *out) {
    for (int end = -1; end <= 1; end += 2) {
        add_blob(out, CHROME, (blob){{end * 2.03, 0.52, 0}, {0.1, 0.085, 0.9}, 3, end * 0.24});
    }
}

static void add_grille(patch_writer *out) {
    add_blob(out, SHADOW, (blob){{1.96, 0.8, 0}, {0.06, 0.15, 0.34}, 4, 0});
    for (int bar = -1; bar <= 1; bar++) {
        add_blob(out, CHROME, (blob){{2.01, 0.8 + 0.08 * bar, 0}, {0.03, 0.018, 0.32}, 4, 0});
    }
}

static void add_handle(patch_writer *out) {
    add_blob(out, CHROME, (blob){{-0.2, 1.08, 0.93}, {0.11, 0.028, 0.04}, 3, 0});
}

static void add_mirror(patch_writer *out) {
    add_blob(out, CHROME, (blob){{0.7, 1.3, 0.76}, {0.025, 0.025, 0.2}, 3, 0});
    add_blob(out, CREAM, (blob){{0.7, 1.34, 0.96}, {0.055, 0.08, 0.11}, 2.5, 0});
}

static void add_chassis(patch_writer *out) {
    add_blob(out, SHADOW, (blob){{0, 0.66, 0}, {1.78, 0.38, 0.64}, 8, 0});
}

typedef enum sides { AS_BUILT = 1, MIRRORED = 2, BOTH = 3 } sides;

void car_write_obj(app_text *text) {
    static const struct {
        const char *name; /* NULL goes on with the last object */
        void (*add)(patch_writer *out);
        sides sides;
    } parts[] = {
        {"body", add_body, BOTH},
        {"cabin", add_cabin, BOTH},
        {"roof", add_roof, BOTH},
        {"windows", add_end_windows, AS_BUILT},
        {NULL, add_side_windows, BOTH},
        {"front left wheel", add_front_wheel, MIRRORED},
        {"front right wheel", add_front_wheel, AS_BUILT},
        {"rear left wheel", add_rear_wheel, MIRRORED},
        {"rear right wheel", add_rear_wheel, AS_BUILT},
        {"headlights", add_headlight, BOTH},
        {"tail lights", add_tail_light, BOTH},
        {"bumpers", add_bumpers, AS_BUILT},
        {"grille", add_grille, AS_BUILT},
        {"door handles", add_handle, BOTH},
        {"mirrors", add_mirror, BOTH},
        {"chassis", add_chassis, AS_BUILT},
    };
    patch_writer out = {.text = text};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (parts[i].name) {
            text_format(text, "o %s\n", parts[i].name);
        }
        for (unsigned side = AS_BUILT; side <= MIRRORED; side++) {
            out.mirrored = side == MIRRORED;
            if (parts[i].sides & side) {
                parts[i].add(&out);
            }
        }
    }
}
