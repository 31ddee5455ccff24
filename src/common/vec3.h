/* Vector arithmetic on the public types. It has no state, so any part of the project may use it. */
#ifndef RP_COMMON_VEC3_H
#define RP_COMMON_VEC3_H

#include <math.h>
#include <raypick/base.h>

#define RP_PI 3.14159265358979323846

/* Unlike fmin and fmax these compile to one instruction. A NaN in `a` gives `b`. */
static inline double min_double(double a, double b) {
    return a < b ? a : b;
}

static inline double max_double(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp_double(double value, double low, double high) {
    return min_double(max_double(value, low), high);
}

static inline rp_vec3 vec3(double x, double y, double z) {
    return (rp_vec3){x, y, z};
}

static inline rp_vec3 vec3_from_floats(const float *p) {
    return vec3(p[0], p[1], p[2]);
}

static inline double vec3_at(rp_vec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline rp_vec3 vec3_axis(int axis) {
    return vec3(axis == 0, axis == 1, axis == 2);
}

static inline rp_vec3 vec3_add(rp_vec3 a, rp_vec3 b) {
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline rp_vec3 vec3_sub(rp_vec3 a, rp_vec3 b) {
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline rp_vec3 vec3_scale(rp_vec3 v, double factor) {
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

static inline rp_vec3 vec3_divide(rp_vec3 v, double divisor) {
    return vec3(v.x / divisor, v.y / divisor, v.z / divisor);
}

/* from + direction * t */
static inline rp_vec3 vec3_along(rp_vec3 from, rp_vec3 direction, double t) {
    return vec3_add(from, vec3_scale(direction, t));
}

static inline rp_vec3 vec3_abs(rp_vec3 v) {
    return vec3(fabs(v.x), fabs(v.y), fabs(v.z));
}

static inline rp_vec3 vec3_min(rp_vec3 a, rp_vec3 b) {
    return vec3(min_double(a.x, b.x), min_double(a.y, b.y), min_double(a.z, b.z));
}

static inline rp_vec3 vec3_max(rp_vec3 a, rp_vec3 b) {
    return vec3(max_double(a.x, b.x), max_double(a.y, b.y), max_double(a.z, b.z));
}

static inline double vec3_dot(rp_vec3 a, rp_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rp_vec3 vec3_cross(rp_vec3 a, rp_vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* The largest magnitude among the components. */
static inline double vec3_largest(rp_vec3 v) {
    return max_double(max_double(fabs(v.x), fabs(v.y)), fabs(v.z));
}

/* The sum of the magnitudes. */
static inline double vec3_magnitude(rp_vec3 v) {
    return fabs(v.x) + fabs(v.y) + fabs(v.z);
}

static inline bool vec3_finite(rp_vec3 v) {
    return v.x * 0 + v.y * 0 + v.z * 0 == 0;
}

static inline bool vec2_finite(rp_vec2 v) {
    return v.x * 0 + v.y * 0 == 0;
}

static inline bool vec3_equal(rp_vec3 a, rp_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Right even where the squares overflow or vanish. */
static inline double vec3_length(rp_vec3 v) {
    double squared = vec3_dot(v, v);
    if (squared > 1e-280 && squared < 1e280) {
        return sqrt(squared);
    }
    double scale = squared > 1 ? 0x1p-600 : 0x1p600;
    v = vec3_scale(v, scale);
    return sqrt(vec3_dot(v, v)) / scale;
}

/* Zero stays zero. */
static inline rp_vec3 vec3_normalize(rp_vec3 v) {
    double length = vec3_length(v);
    return length == 0 ? v : vec3_divide(v, length);
}

#endif
