/* Three doubles and a zero in one AVX register. wide_plain.h describes the operations. */
typedef __m256d wide;

#define wide_add _mm256_add_pd
#define wide_sub _mm256_sub_pd
#define wide_min _mm256_min_pd
#define wide_max _mm256_max_pd

RPI_INLINE wide wide_of(rp_vec3 v) {
    return _mm256_setr_pd(v.x, v.y, v.z, 0);
}

RPI_INLINE rp_vec3 wide_vec3(wide v) {
    double values[4];
    _mm256_storeu_pd(values, v);
    return vec3(values[0], values[1], values[2]);
}

RPI_INLINE wide wide_from_floats(const float values[4]) {
    return _mm256_cvtps_pd(_mm_loadu_ps(values));
}

RPI_INLINE wide wide_scale(wide v, double factor) {
    return _mm256_mul_pd(v, _mm256_set1_pd(factor));
}

RPI_INLINE wide wide_divide(wide v, double divisor) {
    return _mm256_div_pd(v, _mm256_set1_pd(divisor));
}

RPI_INLINE wide wide_cross(wide a, wide b) {
    enum { YZX = _MM_SHUFFLE(3, 0, 2, 1), ZXY = _MM_SHUFFLE(3, 1, 0, 2) };
    return _mm256_sub_pd(
        _mm256_mul_pd(_mm256_permute4x64_pd(a, YZX), _mm256_permute4x64_pd(b, ZXY)),
        _mm256_mul_pd(_mm256_permute4x64_pd(a, ZXY), _mm256_permute4x64_pd(b, YZX)));
}

RPI_INLINE wide wide_direction(const rpi_affine *a, wide v) {
    /* Each column is followed by another, whose first number the zero in `v` cancels. */
    wide x = _mm256_mul_pd(_mm256_loadu_pd(&a->x.x), _mm256_permute4x64_pd(v, 0xC0));
    wide y = _mm256_mul_pd(_mm256_loadu_pd(&a->y.x), _mm256_permute4x64_pd(v, 0xD5));
    wide z = _mm256_mul_pd(_mm256_loadu_pd(&a->z.x), _mm256_permute4x64_pd(v, 0xEA));
    return _mm256_add_pd(_mm256_add_pd(x, y), z);
}

RPI_INLINE void wide_four_dots(const wide a[4], const wide b[4], double dots[4]) {
    RPI_UNROLL
    for (int i = 0; i < 4; i += 2) {
        wide first = _mm256_mul_pd(a[i], b[i]), second = _mm256_mul_pd(a[i + 1], b[i + 1]);
        wide xz = _mm256_unpacklo_pd(first, second), y = _mm256_unpackhi_pd(first, second);
        __m128d sum = _mm_add_pd(_mm256_castpd256_pd128(xz), _mm256_castpd256_pd128(y));
        _mm_storeu_pd(dots + i, _mm_add_pd(sum, _mm256_extractf128_pd(xz, 1)));
    }
}
