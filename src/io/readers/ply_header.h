/* The header of a PLY file: which elements follow, and what each of their properties is for. */
#ifndef RP_IO_READERS_PLY_HEADER_H
#define RP_IO_READERS_PLY_HEADER_H

#include "io/load/scalar.h"
#include "io/text/scanner.h"

typedef enum ply_format { PLY_TEXT, PLY_LITTLE_ENDIAN, PLY_BIG_ENDIAN } ply_format;

typedef enum ply_role {
    PLY_X,
    PLY_Y,
    PLY_Z,
    PLY_NX,
    PLY_NY,
    PLY_NZ,
    PLY_RED,
    PLY_GREEN,
    PLY_BLUE,
    PLY_END_1,
    PLY_END_2,
    PLY_INDICES,

    /* Splats. Each of these begins a run. */
    PLY_SH_COLOR,
    PLY_OPACITY = PLY_SH_COLOR + 3,
    PLY_SCALE,
    PLY_ROTATION = PLY_SCALE + 3,
    PLY_PACKED = PLY_ROTATION + 4, /* position, rotation, scale and colour */
    PLY_RANGES = PLY_PACKED + 4,   /* a chunk's least and greatest position, scale and colour */
    PLY_UNUSED = PLY_RANGES + 18
} ply_role;

typedef struct ply_property {
    ply_role role;
    scalar_type type, count_type;
    bool is_list;
} ply_property;

typedef enum ply_element_kind {
    PLY_VERTICES,
    PLY_FACES,
    PLY_STRIPS,
    PLY_EDGES,
    PLY_CHUNKS,
    PLY_OTHER
} ply_element_kind;

typedef struct ply_element {
    ply_element_kind kind;
    char things[64]; /* for messages: "vertices" */
    uint32_t count, line;
    uint64_t roles; /* a bit for each that it has */
    double full_color;
    ARRAY(ply_property) properties;
} ply_element;

typedef struct ply_header {
    ply_format format;
    ARRAY(ply_element) elements;
    uint32_t vertex_count;
    uint64_t data_offset; /* of binary data */
} ply_header;

static inline bool ply_has(const ply_element *element, unsigned first, unsigned last) {
    uint64_t wanted = ((uint64_t)2 << last) - ((uint64_t)1 << first);
    return (element->roles & wanted) == wanted;
}

static inline bool ply_is_packed(const ply_element *element) {
    return ply_has(element, PLY_PACKED, PLY_PACKED + 3);
}

/* Leaves the scanner on the `end_header` line. The counts are ones that the file could hold. */
ply_header rpio_read_ply_header(scanner *scan);

#endif
