/* Answers on standard output: one line of JSON with --json, and otherwise lines for people. */
#ifndef APP_PRINT_H
#define APP_PRINT_H

#include "query.h"
#include "text.h"

/* These take the library's hits and selections, and print the files' own numbers. */
void print_hits(const app_world *world, const app_options *options, const app_hits *hits);
void print_selection(const app_world *world, const app_options *options,
                     const rp_selection *selection, rp_element what);

/* What print_hits would write. Any thread may call it. */
void format_hits(app_text *text, const app_world *world, const app_options *options,
                 const app_hits *hits);

/* The selected sides of an object's polygons, as pairs of vertices. There must be some. */
void format_edges(app_text *text, const app_world *world, const world_object *object,
                  const rp_selection *selection, bool json);

/* For people: `object 3 "wheel"`, and a place with the digits that its size calls for. */
void format_object(app_text *text, const app_world *world, uint32_t object);
void format_place(app_text *text, const app_world *world, rp_vec3 place);

/* Such as "face" or "vertex". */
const char *hit_kind_name(rp_hit_kind kind);

#endif
