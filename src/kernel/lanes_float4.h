/* Four lanes of SSE2, NEON or WebAssembly SIMD. lanes_scalar.h describes the operations. */
typedef float4 lanes;
enum { LANES = 4 };

#define lanes_add float4_add
#define lanes_sub float4_sub
#define lanes_mul float4_mul
#define lanes_div float4_div
#define lanes_sqrt float4_sqrt
#define lanes_min float4_min
#define lanes_max float4_max
#define lanes_splat float4_splat
#define lanes_load float4_load
#define lanes_store float4_store
#define lanes_mul_add float4_mul_add
#define lanes_first float4_first
#define lanes_abs float4_abs
#define lanes_at_most float4_at_most
#define lanes_if_at_most float4_if_at_most
#define lanes_greatest float4_greatest

RPI_INLINE lanes lanes_splat_at(const float *value) {
    return float4_splat(*value);
}

RPI_INLINE lanes lanes_mul_sub(lanes a, lanes b, lanes c) {
    return float4_sub(float4_mul(a, b), c);
}

RPI_INLINE lanes lanes_numbered(lanes a, const uint32_t *numbers) {
    return float4_merge_bits(~15U, a, numbers);
}

RPI_INLINE float lanes_least(lanes a) {
    return float4_first(float4_least(a));
}

RPI_INLINE void lanes_from_points(const float *const points[LANES], lanes coordinates[3]) {
    float4 rows[4] = {float4_load3(points[0]), float4_load3(points[1]), float4_load3(points[2]),
                      float4_load3(points[3])};
    float4_transpose(rows);
    memcpy(coordinates, rows, 3 * sizeof *rows);
}

/* These sets cannot permute so many, so each pair is a row in memory. */
typedef struct lanes_table {
    float4 rows[16];
} lanes_table;

RPI_INLINE void lanes_table_set(lanes_table *table, uint32_t first, lanes x, lanes y) {
    float4 rows[4] = {x, y, x, y};
    float4_transpose(rows);
    memcpy(table->rows + first, rows, sizeof rows);
}

RPI_INLINE void lanes_table_get(const lanes_table *table, const uint8_t *numbers, lanes *x,
                                lanes *y) {
    float4 rows[4] = {table->rows[numbers[0] % 16], table->rows[numbers[1] % 16],
                      table->rows[numbers[2] % 16], table->rows[numbers[3] % 16]};
    float4_transpose(rows);
    *x = rows[0];
    *y = rows[1];
}
