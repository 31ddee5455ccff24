/* Three doubles, as estimate.inc computes with them. wide_avx.h gives the same operations in one
 * register, with the very same roundings. */
typedef rp_vec3 wide;

#define wide_add vec3_add
#define wide_sub vec3_sub
#define wide_scale vec3_scale
#define wide_divide vec3_divide
#define wide_min vec3_min
#define wide_max vec3_max
#define wide_cross vec3_cross
#define wide_direction rpi_affine_direction

RPI_INLINE wide wide_of(rp_vec3 v) {
    return v;
}

RPI_INLINE rp_vec3 wide_vec3(wide v) {
    return v;
}

/* The fourth float is 0. */
RPI_INLINE wide wide_from_floats(const float values[4]) {
    return vec3_from_floats(values);
}

RPI_INLINE void wide_four_dots(const wide a[4], const wide b[4], double dots[4]) {
    RPI_UNROLL
    for (int i = 0; i < 4; i++) {
        dots[i] = vec3_dot(a[i], b[i]);
    }
}
