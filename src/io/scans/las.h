/* What LAS and its compressed form, LAZ, share. */
#ifndef RP_IO_SCANS_LAS_H
#define RP_IO_SCANS_LAS_H

#include "io/load/source.h"
#include "io/mesh/soup.h"

typedef struct las_header {
    uint64_t count;
    uint32_t data_offset, record_bytes;
    uint32_t color_offset; /* within a record; 0 if there is no colour */
    bool compressed;
    double scale[3], offset[3];
} las_header;

las_header rpio_read_las_header(const byte_source *source);

void rpio_add_las_point(mesh_soup *soup, const las_header *header, const int32_t steps[3],
                        const uint16_t color[3]);

#define LASZIP_PACKAGE "LASzip (conda-forge: laszip)"

void rpio_read_laz(const byte_source *source);

#endif
