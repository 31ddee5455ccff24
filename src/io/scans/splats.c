#include "io/scans/splats.h"

#include "common/vec3.h"
#include "io/load/scalar.h"
#include "io/mesh/parts.h"
#include "io/readers/readers.h"

#include <inttypes.h>

static void add_color(mesh_soup *soup, const double rgb[3], double full) {
    if (soup->load->appearance || soup->load->splats) {
        *ARRAY_ADD(soup->load, soup->colors, 1) =
            rpio_color((double[]){rgb[0], rgb[1], rgb[2], full}, full);
    }
}

/* A splat whose shape is no number is no geometry. */
static void add_shape(mesh_soup *soup, const double deviations[3], const double rotation[4],
                      double opacity) {
    float3 size = to_float3(vec3_abs(vec3(deviations[0], deviations[1], deviations[2])));
    float4 turn;
    bool usable = vec3_finite(vec3_from_floats(size.xyz)) && !isnan(opacity), turns = false;
    for (size_t i = 0; i < 4; i++) {
        turn.wxyz[i] = (float)rotation[i];
        usable &= isfinite(turn.wxyz[i]) != 0;
        turns |= turn.wxyz[i] != 0;
    }
    if (!usable) {
        soup->positions.items[soup->positions.count - 1].xyz[0] = NAN;
    }
    *ARRAY_ADD(soup->load, soup->deviations, 1) = usable ? size : (float3){{0}};
    *ARRAY_ADD(soup->load, soup->rotations, 1) = usable && turns ? turn : (float4){{1}};
    *ARRAY_ADD(soup->load, soup->opacities, 1) = usable ? (float)opacity : 0;
}

void rpio_add_trained_shape(mesh_soup *soup, const double scales[3], const double rotation[4],
                            double opacity) {
    add_shape(soup, (double[]){exp(scales[0]), exp(scales[1]), exp(scales[2])}, rotation,
              1 / (1 + exp(-opacity)));
}

void rpio_add_trained_color(mesh_soup *soup, const double coefficients[3]) {
    const double harmonic = 0.28209479177387814; /* 1 / (2 sqrt(pi)) */
    double rgb[3];
    for (size_t i = 0; i < 3; i++) {
        rgb[i] = 0.5 + harmonic * coefficients[i];
    }
    add_color(soup, rgb, 1);
}

static double fraction(uint32_t packed, int shift, int bits) {
    uint32_t most = (1u << bits) - 1;
    return (double)(packed >> shift & most) / most;
}

static void place_within(const splat_range *range, double values[3]) {
    for (size_t i = 0; i < 3; i++) {
        values[i] = range->low[i] * (1 - values[i]) + range->high[i] * values[i];
    }
}

static void unpack_vector(uint32_t packed, const splat_range *range, double values[3]) {
    values[0] = fraction(packed, 21, 11);
    values[1] = fraction(packed, 11, 10);
    values[2] = fraction(packed, 0, 11);
    place_within(range, values);
}

/* Two bits say which component is the largest, and it follows from the other three. */
static void unpack_rotation(uint32_t packed, double rotation[4]) {
    double rest = 1;
    int shift = 20;
    for (uint32_t i = 0; i < 4; i++) {
        if (i != packed >> 30) {
            rotation[i] = (fraction(packed, shift, 10) - 0.5) * sqrt(2);
            rest -= rotation[i] * rotation[i];
            shift -= 10;
        }
    }
    rotation[packed >> 30] = sqrt(max_double(rest, 0));
}

void rpio_add_packed_splat(mesh_soup *soup, const splat_chunk *chunk, const uint32_t packed[4]) {
    double values[3], rotation[4];
    unpack_vector(packed[0], &chunk->position, values);
    rpio_soup_vertex(soup, vec3(values[0], values[1], values[2]));
    if (soup->load->splats) {
        unpack_rotation(packed[1], rotation);
        unpack_vector(packed[2], &chunk->scale, values);
        add_shape(soup, (double[]){exp(values[0]), exp(values[1]), exp(values[2])}, rotation,
                  fraction(packed[3], 0, 8));
    }
    for (int i = 0; i < 3; i++) {
        values[i] = fraction(packed[3], 24 - 8 * i, 8);
    }
    place_within(&chunk->color, values);
    add_color(soup, values, 1);
}

/* No header, and for each splat six floats and eight bytes: position, deviations, colour with
 * opacity, and rotation. */
void rpio_read_splat(const byte_source *source) {
    enum { ROW_BYTES = 32 };
    loader *load = source->load;
    if (source->size % ROW_BYTES != 0) {
        rpio_fail(load, 0,
                  "byte %" PRIu64 ": the file ends within a splat, as each has %d bytes; it was "
                  "cut short, or is of another kind",
                  source->size, ROW_BYTES);
    }
    mesh_soup soup = rpio_soup_open(load);
    rpio_reserve_points(&soup, source->size / ROW_BYTES);
    byte_stream stream = rpio_stream_open(source, 0);
    for (const uint8_t *row; (row = stream_take(&stream, ROW_BYTES));) {
        double floats[6], rotation[4];
        for (size_t i = 0; i < 6; i++) {
            floats[i] = decode_scalar(row + 4 * i, SCALAR_FLOAT32, false);
            rotation[i % 4] = row[28 + i % 4] / 128.0 - 1;
        }
        rpio_soup_vertex(&soup, vec3(floats[0], floats[1], floats[2]));
        if (load->splats) {
            add_shape(&soup, floats + 3, rotation, row[27] / 255.0);
        }
        add_color(&soup, (double[]){row[24], row[25], row[26]}, 255);
    }
    rpio_soup_to_objects(&soup, "SPLAT");
}
