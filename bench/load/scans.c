/* How the readers of point clouds and splats grow from a million points to ten million. The binary
 * writers take the machine to be little-endian. */
#include "common/vec3.h"
#include "load/duel.h"

#include <stdlib.h>
#include <string.h>

#ifdef RPIO_HAS_LZF
#include <lzf.h>
#endif
#ifdef RPIO_HAS_LASZIP
#include <laszip/laszip_api.h>
#endif

/* Rolling ground in metres, scanned in rows. */
static rp_vec3 ground(uint32_t point) {
    uint32_t column = point % 4000, row = point / 4000;
    double x = 0.05 * column + 0.01 * sin(point), y = 0.05 * row + 0.01 * cos(3.0 * point);
    return vec3(x, y, 3 * sin(x / 9) * cos(y / 7));
}

static void write_position(FILE *file, uint32_t point) {
    rp_vec3 p = ground(point);
    fwrite((float[]){(float)p.x, (float)p.y, (float)p.z}, 4, 3, file);
}

static void write_xyz(FILE *file, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        rp_vec3 p = ground(i);
        fprintf(file, "%.3f %.3f %.3f\n", p.x, p.y, p.z);
    }
}

static void write_csv(FILE *file, uint32_t count) {
    fputs("id,X,Y,Z,intensity\r\n", file);
    for (uint32_t i = 0; i < count; i++) {
        rp_vec3 p = ground(i);
        fprintf(file, "%u,%.3f,%.3f,%.3f,%u\r\n", i, 500000 + p.x, 4500000 + p.y, p.z, i % 256);
    }
}

static void write_pcd_header(FILE *file, uint32_t count, const char *data) {
    fprintf(file,
            "VERSION 0.7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nCOUNT 1 1 1\n"
            "WIDTH %u\nHEIGHT 1\nPOINTS %u\nDATA %s\n",
            count, count, data);
}

static void write_text_pcd(FILE *file, uint32_t count) {
    write_pcd_header(file, count, "ascii");
    write_xyz(file, count);
}

static void write_binary_pcd(FILE *file, uint32_t count) {
    write_pcd_header(file, count, "binary");
    for (uint32_t i = 0; i < count; i++) {
        write_position(file, i);
    }
}

#ifdef RPIO_HAS_LZF
static void write_compressed_pcd(FILE *file, uint32_t count) {
    uint32_t bytes = 12 * count;
    float *columns = malloc(3 * (size_t)bytes);
    if (!columns) {
        bench_fail("out of memory");
    }
    for (uint32_t i = 0; i < count; i++) {
        rp_vec3 p = ground(i);
        columns[i] = (float)p.x;
        columns[count + i] = (float)p.y;
        columns[2 * count + i] = (float)p.z;
    }
    float *packed = columns + 3 * (size_t)count;
    uint32_t length = lzf_compress(columns, bytes, packed, 2 * bytes);
    write_pcd_header(file, count, "binary_compressed");
    fwrite((uint32_t[]){length, bytes}, 4, 2, file);
    fwrite(packed, 1, length, file);
    free(columns);
}
#endif

/* Version 1.2 and point format 0, in millimetres at map coordinates. */
static void write_las(FILE *file, uint32_t count) {
    uint8_t header[227] = {
        'L', 'A', 'S', 'F', [24] = 1, 2, [94] = sizeof header, [96] = sizeof header, [105] = 20};
    const double scales_and_offsets[6] = {1e-3, 1e-3, 1e-3, 500000, 4500000, 0};
    memcpy(header + 107, &count, sizeof count);
    memcpy(header + 131, scales_and_offsets, sizeof scales_and_offsets);
    fwrite(header, 1, sizeof header, file);
    for (uint32_t i = 0; i < count; i++) {
        rp_vec3 p = vec3_scale(ground(i), 1000);
        fwrite((int32_t[5]){(int32_t)p.x, (int32_t)p.y, (int32_t)p.z}, 4, 5, file);
    }
}

#ifdef RPIO_HAS_LASZIP
static void write_laz(FILE *file, uint32_t count) {
    char path[32];
    laszip_POINTER writer;
    laszip_header_struct *header;
    laszip_point_struct *point;
    snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    if (laszip_create(&writer) || laszip_get_header_pointer(writer, &header)) {
        bench_fail("LASzip does not start");
    }
    header->number_of_point_records = count;
    header->x_scale_factor = header->y_scale_factor = header->z_scale_factor = 1e-3;
    header->x_offset = 500000;
    header->y_offset = 4500000;
    bool failed = laszip_open_writer(writer, path, 1) || laszip_get_point_pointer(writer, &point);
    for (uint32_t i = 0; i < count && !failed; i++) {
        rp_vec3 p = vec3_scale(ground(i), 1000);
        point->X = (int32_t)p.x;
        point->Y = (int32_t)p.y;
        point->Z = (int32_t)p.z;
        failed = laszip_write_point(writer);
    }
    if (failed || laszip_close_writer(writer) || laszip_destroy(writer)) {
        bench_fail("LASzip cannot write");
    }
}
#endif

static void write_splat_rows(FILE *file, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        write_position(file, i);
        fwrite((float[]){0.03f, 0.03f, 0.01f}, 4, 3, file);
        fwrite((uint8_t[]){90, 140, 60, 230, 255, 128, 128, 128}, 1, 8, file);
    }
}

/* `names` has a space after each. */
static void write_element(FILE *file, const char *element, uint32_t count, const char *type,
                          const char *names) {
    fprintf(file, "element %s %u\n", element, count);
    for (size_t length; (length = strcspn(names, " ")) > 0; names += length + 1) {
        fprintf(file, "property %s %.*s\n", type, (int)length, names);
    }
}

/* With no spherical harmonics past the first, which the reader would skip. */
static void write_splat_ply(FILE *file, uint32_t count) {
    fputs("ply\nformat binary_little_endian 1.0\n", file);
    write_element(
        file, "vertex", count, "float",
        "x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3 ");
    fputs("end_header\n", file);
    for (uint32_t i = 0; i < count; i++) {
        write_position(file, i);
        fwrite((float[]){-1, 1, -1, 2, -3, -3, -4, 1, 0, 0, 0}, 4, 11, file);
    }
}

static void write_compressed_splat_ply(FILE *file, uint32_t count) {
    uint32_t chunks = (count + 255) / 256;
    fputs("ply\nformat binary_little_endian 1.0\n", file);
    write_element(file, "chunk", chunks, "float",
                  "min_x min_y min_z max_x max_y max_z min_scale_x min_scale_y min_scale_z "
                  "max_scale_x max_scale_y max_scale_z ");
    write_element(file, "vertex", count, "uint",
                  "packed_position packed_rotation packed_scale packed_color ");
    fputs("end_header\n", file);
    for (uint32_t i = 0; i < chunks; i++) {
        write_position(file, 256 * i);
        write_position(file, 256 * i + 255);
        fwrite((float[]){-5, -5, -5, -3, -3, -3}, 4, 6, file);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t bits = i * 2654435761u;
        fwrite((uint32_t[]){bits, 0x20080200, ~bits, 0x5a8c3ce6}, 4, 4, file);
    }
}

static const struct {
    const char *name, *suffix;
    void (*write)(FILE *file, uint32_t count);
} formats[] = {
    {"xyz", "xyz", write_xyz},
    {"csv", "csv", write_csv},
    {"pcd", "pcd", write_binary_pcd},
    {"pcd-text", "pcd", write_text_pcd},
#ifdef RPIO_HAS_LZF
    {"pcd-compressed", "pcd", write_compressed_pcd},
#endif
    {"las", "las", write_las},
#ifdef RPIO_HAS_LASZIP
    {"laz", "laz", write_laz},
#endif
    {"splat", "splat", write_splat_rows},
    {"splat-ply", "ply", write_splat_ply},
    {"splat-ply-compressed", "ply", write_compressed_splat_ply},
};

static void run_scans(const bench_run *run) {
    for (size_t i = 0; !run->quick && i < sizeof formats / sizeof *formats; i++) {
        load_side sides[2];
        for (size_t k = 0; k < 2; k++) {
            FILE *file =
                load_side_open(&sides[k], "raypick", formats[i].suffix, k ? 1000000 : 10000000);
            formats[i].write(file, sides[k].elements);
            load_side_close(&sides[k], file);
        }
        load_measure(run, formats[i].name, &sides[0], &sides[1], "our own load of 1M, scaled up");
    }
}

const bench_case load_scans_case = {"load-scan", "the same for ten million points or splats", NULL,
                                    "10M-points", run_scans};
