/* One lane, in plain C. Each lanes header gives these operations on as many floats as a register of
 * its instruction set holds, and the kernels take sixteen in as many parts as that needs. */
typedef float lanes;
enum { LANES = 1 };

#define LANES_OPERATION(name, result)                                                              \
    RPI_INLINE lanes name(lanes a, lanes b) {                                                      \
        return result;                                                                             \
    }

LANES_OPERATION(lanes_add, a + b)
LANES_OPERATION(lanes_sub, a - b)
LANES_OPERATION(lanes_mul, (a) * (b))
LANES_OPERATION(lanes_div, a / b)

/* In these two a NaN in `a` gives `b`. */
LANES_OPERATION(lanes_min, a < b ? a : b)
LANES_OPERATION(lanes_max, a > b ? a : b)

RPI_INLINE lanes lanes_splat(float value) {
    return value;
}

/* Where that is free, from memory each time, which spares the registers. */
RPI_INLINE lanes lanes_splat_at(const float *value) {
    return *value;
}

/* From any address. */
RPI_INLINE lanes lanes_load(const float *values) {
    lanes loaded;
    memcpy(&loaded, (const char *)values, sizeof loaded);
    return loaded;
}

RPI_INLINE void lanes_store(float *values, lanes a) {
    *values = a;
}

/* a * b + c, fused or not. */
RPI_INLINE lanes lanes_mul_add(lanes a, lanes b, lanes c) {
    return a * b + c;
}

/* a * b - c, fused or not. */
RPI_INLINE lanes lanes_mul_sub(lanes a, lanes b, lanes c) {
    return a * b - c;
}

RPI_INLINE lanes lanes_sqrt(lanes a) {
    return sqrtf(a);
}

RPI_INLINE lanes lanes_abs(lanes a) {
    return fabsf(a);
}

/* Bit i is set where a[i] <= b[i]. */
RPI_INLINE uint32_t lanes_at_most(lanes a, lanes b) {
    return a <= b;
}

/* a <= b ? yes : no */
RPI_INLINE lanes lanes_if_at_most(lanes a, lanes b, lanes yes, lanes no) {
    return a <= b ? yes : no;
}

/* Replaces the lowest four bits of each lane by a number. */
RPI_INLINE lanes lanes_numbered(lanes a, const uint32_t *numbers) {
    return rpi_float_of((rpi_bits_of(a) & ~15U) | *numbers);
}

/* Of lanes that are neither negative nor NaN. */
RPI_INLINE float lanes_least(lanes a) {
    return a;
}

RPI_INLINE float lanes_first(lanes a) {
    return a;
}

/* In every lane. None may be NaN. */
RPI_INLINE lanes lanes_greatest(lanes a) {
    return a;
}

/* Reads three floats, and no more, from each address. */
RPI_INLINE void lanes_from_points(const float *const points[LANES], lanes coordinates[3]) {
    for (int axis = 0; axis < 3; axis++) {
        coordinates[axis] = points[0][axis];
    }
}

/* Sixteen pairs of floats to look up. */
typedef struct lanes_table {
    float x[16], y[16];
} lanes_table;

RPI_INLINE void lanes_table_set(lanes_table *table, uint32_t first, lanes x, lanes y) {
    table->x[first] = x;
    table->y[first] = y;
}

/* By a byte for each lane, as rpi_corner_byte makes them. Any other byte gives some entry. */
RPI_INLINE void lanes_table_get(const lanes_table *table, const uint8_t *numbers, lanes *x,
                                lanes *y) {
    *x = table->x[*numbers % 16];
    *y = table->y[*numbers % 16];
}
