/* Each reader adds a whole file to the model of the source's load. */
#ifndef RP_IO_READERS_READERS_H
#define RP_IO_READERS_READERS_H

#include "io/mesh/soup.h"
#include "io/text/number.h"

typedef void model_reader(const byte_source *source);

model_reader rpio_read_obj, rpio_read_off, rpio_read_ply, rpio_read_txt;
model_reader rpio_read_text_stl, rpio_read_binary_stl;
model_reader rpio_read_gltf, rpio_read_3mf, rpio_read_dxf;
model_reader rpio_read_xyz, rpio_read_pcd, rpio_read_las, rpio_read_splat;

/* Chooses the reader by the content and, where that does not tell, by the suffix. */
model_reader rpio_read_any;

/* Whether the word is OFF with any of its prefixes, or with the first count glued on. */
bool rpio_is_off_keyword(text_word word);
bool rpio_is_obj_keyword(text_word word);

/* Whether the start of a file is rows of equally many numbers, after any title. */
bool rpio_looks_like_xyz(const byte_source *head);

enum { STL_HEADER_BYTES = 84, STL_FACET_BYTES = 50 };

/* For the formats that declare their counts. */

_Noreturn void rpio_fail_short(const scanner *scan, uint32_t index, uint32_t count,
                               const char *things);

/* Moves to the line of item `index` of `count` `things`, or fails because the file ends. */
static inline void scan_item(scanner *scan, uint32_t index, uint32_t count, const char *things) {
    if (!scan_line(scan)) {
        rpio_fail_short(scan, index, count, things);
    }
}

/* Reads vertex numbers that count from 0, and adds them to the soup's corners. */
void rpio_scan_corners(scanner *scan, mesh_soup *soup, uint64_t count, uint32_t vertex_count);

/* Fails for a vertex number that is out of range. `place` is "" or "byte N: ". */
_Noreturn void rpio_fail_index(loader *load, uint32_t line, const char *place, double index,
                               uint32_t vertex_count);

/* For point clouds. Each fails past the limit, or past the end of the file. */
void rpio_check_point_count(loader *load, uint64_t count);
void rpio_reserve_points(mesh_soup *soup, uint64_t count);
void rpio_check_room(const byte_source *source, uint64_t offset, uint64_t count, uint64_t bytes);

/* What a line is to the count of a file's objects, by its first word. */
typedef enum line_role { LINE_OTHER, LINE_OPENS_OBJECT, LINE_HAS_ELEMENT } line_role;

/* For formats that declare no count, after each rpio_soup_object. Once there are very many, it
 * counts them all, so that a file past the limit is refused before it has filled the memory. */
void rpio_count_objects_ahead(const scanner *scan, mesh_soup *soup,
                              line_role (*role_of)(text_word));

/* The end of each text reader. */
void rpio_finish_text(const scanner *scan, mesh_soup *soup, const char *format);

#endif
