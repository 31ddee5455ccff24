/* Writes a mesh as exporters do: text has six decimals, and text STL has exponents. */
#ifndef BENCH_LOAD_WRITERS_H
#define BENCH_LOAD_WRITERS_H

#include "support/meshes.h"
#include <stdio.h>

typedef void mesh_writer(FILE *file, const test_mesh *mesh);

mesh_writer write_obj, write_off, write_txt, write_text_stl, write_binary_stl;
mesh_writer write_text_ply, write_text_ply_with_normals, write_binary_ply, write_glb;

#endif
