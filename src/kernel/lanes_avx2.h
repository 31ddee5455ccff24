/* Eight lanes of AVX2. lanes_scalar.h describes the operations. */
typedef __m256 lanes;
enum { LANES = 8 };

#define lanes_add _mm256_add_ps
#define lanes_sub _mm256_sub_ps
#define lanes_mul _mm256_mul_ps
#define lanes_div _mm256_div_ps
#define lanes_sqrt _mm256_sqrt_ps
#define lanes_first _mm256_cvtss_f32
#define lanes_min _mm256_min_ps
#define lanes_max _mm256_max_ps
#define lanes_splat _mm256_set1_ps
#define lanes_splat_at _mm256_broadcast_ss
#define lanes_load _mm256_loadu_ps
#define lanes_store _mm256_storeu_ps
#define lanes_mul_add _mm256_fmadd_ps
#define lanes_mul_sub _mm256_fmsub_ps

RPI_INLINE lanes lanes_abs(lanes a) {
    return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a);
}

RPI_INLINE uint32_t lanes_at_most(lanes a, lanes b) {
    return (uint32_t)_mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

RPI_INLINE lanes lanes_if_at_most(lanes a, lanes b, lanes yes, lanes no) {
    return _mm256_blendv_ps(no, yes, _mm256_cmp_ps(a, b, _CMP_LE_OQ));
}

RPI_INLINE lanes lanes_numbered(lanes a, const uint32_t *numbers) {
    return _mm256_or_ps(_mm256_and_ps(a, _mm256_castsi256_ps(_mm256_set1_epi32(~15))),
                        _mm256_loadu_ps((const void *)numbers));
}

/* As integers, whose minimum takes one cycle on every CPU. */
RPI_INLINE float lanes_least(lanes a) {
    __m256i bits = _mm256_castps_si256(a);
    __m128i least = _mm_min_epi32(_mm256_castsi256_si128(bits), _mm256_extracti128_si256(bits, 1));
    least = _mm_min_epi32(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(1, 0, 3, 2)));
    least = _mm_min_epi32(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(2, 3, 0, 1)));
    return _mm_cvtss_f32(_mm_castsi128_ps(least));
}

RPI_INLINE lanes lanes_greatest(lanes a) {
    a = _mm256_max_ps(a, _mm256_permute2f128_ps(a, a, 1));
    a = _mm256_max_ps(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm256_max_ps(a, _mm256_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}

RPI_INLINE void lanes_from_points(const float *const points[LANES], lanes coordinates[3]) {
    __m128i three = _mm_setr_epi32(-1, -1, -1, 0);
    lanes rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_maskload_ps(points[i], three)),
                                       _mm_maskload_ps(points[i + 4], three), 1);
    }
    lanes xy01 = _mm256_unpacklo_ps(rows[0], rows[1]), xy23 = _mm256_unpacklo_ps(rows[2], rows[3]);
    lanes z01 = _mm256_unpackhi_ps(rows[0], rows[1]), z23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    coordinates[0] = _mm256_shuffle_ps(xy01, xy23, _MM_SHUFFLE(1, 0, 1, 0));
    coordinates[1] = _mm256_shuffle_ps(xy01, xy23, _MM_SHUFFLE(3, 2, 3, 2));
    coordinates[2] = _mm256_shuffle_ps(z01, z23, _MM_SHUFFLE(1, 0, 1, 0));
}

typedef struct lanes_table {
    lanes x[2], y[2];
} lanes_table;

RPI_INLINE void lanes_table_set(lanes_table *table, uint32_t first, lanes x, lanes y) {
    table->x[first / LANES] = x;
    table->y[first / LANES] = y;
}

RPI_INLINE void lanes_table_get(const lanes_table *table, const uint8_t *numbers, lanes *x,
                                lanes *y) {
    __m256i own = _mm256_cvtepi8_epi32(_mm_loadl_epi64((const void *)numbers));
    lanes upper = _mm256_castsi256_ps(own);
    *x = _mm256_blendv_ps(_mm256_permutevar8x32_ps(table->x[0], own),
                          _mm256_permutevar8x32_ps(table->x[1], own), upper);
    *y = _mm256_blendv_ps(_mm256_permutevar8x32_ps(table->y[0], own),
                          _mm256_permutevar8x32_ps(table->y[1], own), upper);
}
