/* The numbers of binary files. */
#ifndef RP_IO_LOAD_SCALAR_H
#define RP_IO_LOAD_SCALAR_H

#include "io/load/source.h"

#include <string.h>

typedef enum scalar_type {
    SCALAR_INT8,
    SCALAR_UINT8,
    SCALAR_INT16,
    SCALAR_UINT16,
    SCALAR_INT32,
    SCALAR_UINT32,
    SCALAR_FLOAT32,
    SCALAR_INT64,
    SCALAR_UINT64,
    SCALAR_FLOAT64
} scalar_type;

static inline size_t scalar_bytes(scalar_type type) {
    return type < SCALAR_INT16 ? 1 : type < SCALAR_INT32 ? 2 : type < SCALAR_INT64 ? 4 : 8;
}

static inline uint32_t read_32(const uint8_t *b, bool big) {
    return big ? little_endian_32((const uint8_t[]){b[3], b[2], b[1], b[0]}) : little_endian_32(b);
}

static inline double decode_64(const uint8_t *bytes, scalar_type type, bool big) {
    uint64_t bits =
        (uint64_t)read_32(bytes + (big ? 0 : 4), big) << 32 | read_32(bytes + (big ? 4 : 0), big);
    double value;
    memcpy(&value, &bits, sizeof value);
    return type == SCALAR_FLOAT64 ? value
           : type == SCALAR_INT64 ? (double)(int64_t)bits
                                  : (double)bits;
}

static inline double decode_scalar(const uint8_t *bytes, scalar_type type, bool big) {
    switch (type) {
    case SCALAR_INT8:
        return (int8_t)bytes[0];
    case SCALAR_UINT8:
        return bytes[0];
    case SCALAR_INT16:
        return (int16_t)(bytes[!big] << 8 | bytes[big]);
    case SCALAR_UINT16:
        return bytes[!big] << 8 | bytes[big];
    case SCALAR_INT32:
        return (int32_t)read_32(bytes, big);
    case SCALAR_UINT32:
        return read_32(bytes, big);
    case SCALAR_FLOAT32: {
        uint32_t bits = read_32(bytes, big);
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    default:
        return decode_64(bytes, type, big);
    }
}

#endif
