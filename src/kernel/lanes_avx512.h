/* Sixteen lanes of AVX-512. lanes_scalar.h describes the operations. */
typedef __m512 lanes;
enum { LANES = 16 };

#define lanes_add _mm512_add_ps
#define lanes_sub _mm512_sub_ps
#define lanes_mul _mm512_mul_ps
#define lanes_div _mm512_div_ps
#define lanes_sqrt _mm512_sqrt_ps
#define lanes_first _mm512_cvtss_f32
#define lanes_min _mm512_min_ps
#define lanes_max _mm512_max_ps
#define lanes_splat _mm512_set1_ps
#define lanes_load _mm512_loadu_ps
#define lanes_store _mm512_storeu_ps
#define lanes_mul_add _mm512_fmadd_ps
#define lanes_mul_sub _mm512_fmsub_ps
#define lanes_abs _mm512_abs_ps

RPI_INLINE lanes lanes_splat_at(const float *value) {
    return _mm512_set1_ps(*value);
}

RPI_INLINE uint32_t lanes_at_most(lanes a, lanes b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}

RPI_INLINE lanes lanes_if_at_most(lanes a, lanes b, lanes yes, lanes no) {
    return _mm512_mask_mov_ps(no, _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ), yes);
}

RPI_INLINE lanes lanes_numbered(lanes a, const uint32_t *numbers) {
    __m512i kept = _mm512_and_si512(_mm512_castps_si512(a), _mm512_set1_epi32(~15));
    return _mm512_castsi512_ps(_mm512_or_si512(kept, _mm512_loadu_si512(numbers)));
}

/* As integers, whose minimum takes one cycle on every CPU. */
RPI_INLINE float lanes_least(lanes a) {
    __m512i bits = _mm512_castps_si512(a);
    __m256i half =
        _mm256_min_epi32(_mm512_castsi512_si256(bits), _mm512_extracti64x4_epi64(bits, 1));
    __m128i least = _mm_min_epi32(_mm256_castsi256_si128(half), _mm256_extracti128_si256(half, 1));
    least = _mm_min_epi32(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(1, 0, 3, 2)));
    least = _mm_min_epi32(least, _mm_shuffle_epi32(least, _MM_SHUFFLE(2, 3, 0, 1)));
    return _mm_cvtss_f32(_mm_castsi128_ps(least));
}

RPI_INLINE lanes lanes_greatest(lanes a) {
    a = _mm512_max_ps(a, _mm512_shuffle_f32x4(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    a = _mm512_max_ps(a, _mm512_shuffle_f32x4(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
    a = _mm512_max_ps(a, _mm512_shuffle_ps(a, a, _MM_SHUFFLE(1, 0, 3, 2)));
    return _mm512_max_ps(a, _mm512_shuffle_ps(a, a, _MM_SHUFFLE(2, 3, 0, 1)));
}

RPI_INLINE void lanes_from_points(const float *const points[LANES], lanes coordinates[3]) {
    __m128i three = _mm_setr_epi32(-1, -1, -1, 0);
    lanes rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm512_castps128_ps512(_mm_maskload_ps(points[i], three));
        rows[i] = _mm512_insertf32x4(rows[i], _mm_maskload_ps(points[i + 4], three), 1);
        rows[i] = _mm512_insertf32x4(rows[i], _mm_maskload_ps(points[i + 8], three), 2);
        rows[i] = _mm512_insertf32x4(rows[i], _mm_maskload_ps(points[i + 12], three), 3);
    }
    lanes xy01 = _mm512_unpacklo_ps(rows[0], rows[1]), xy23 = _mm512_unpacklo_ps(rows[2], rows[3]);
    lanes z01 = _mm512_unpackhi_ps(rows[0], rows[1]), z23 = _mm512_unpackhi_ps(rows[2], rows[3]);
    coordinates[0] = _mm512_shuffle_ps(xy01, xy23, _MM_SHUFFLE(1, 0, 1, 0));
    coordinates[1] = _mm512_shuffle_ps(xy01, xy23, _MM_SHUFFLE(3, 2, 3, 2));
    coordinates[2] = _mm512_shuffle_ps(z01, z23, _MM_SHUFFLE(1, 0, 1, 0));
}

typedef struct lanes_table {
    lanes x, y;
} lanes_table;

RPI_INLINE void lanes_table_set(lanes_table *table, uint32_t first, lanes x, lanes y) {
    (void)first;
    *table = (lanes_table){x, y};
}

RPI_INLINE void lanes_table_get(const lanes_table *table, const uint8_t *numbers, lanes *x,
                                lanes *y) {
    __m512i own = _mm512_cvtepu8_epi32(_mm_loadu_si128((const void *)numbers));
    *x = _mm512_permutexvar_ps(own, table->x);
    *y = _mm512_permutexvar_ps(own, table->y);
}
