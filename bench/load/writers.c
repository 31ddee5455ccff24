#include "load/writers.h"

#include "common/vec3.h"

static void write_vertices(FILE *file, const test_mesh *mesh, const char *prefix, bool normals) {
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        rp_vec3 p = mesh_vertex(mesh, i), n = vec3_normalize(p);
        fprintf(file, "%s%.6f %.6f %.6f", prefix, p.x, p.y, p.z);
        if (normals) {
            fprintf(file, " %.6f %.6f %.6f", n.x, n.y, n.z);
        }
        fputc('\n', file);
    }
}

static void write_triangles(FILE *file, const test_mesh *mesh, const char *prefix, uint32_t first) {
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->indices + 3 * i;
        fprintf(file, "%s%u %u %u\n", prefix, corners[0] + first, corners[1] + first,
                corners[2] + first);
    }
}

void write_obj(FILE *file, const test_mesh *mesh) {
    write_vertices(file, mesh, "v ", false);
    write_triangles(file, mesh, "f ", 1);
}

void write_off(FILE *file, const test_mesh *mesh) {
    fprintf(file, "OFF\n%u %u 0\n", mesh->vertex_count, mesh->triangle_count);
    write_vertices(file, mesh, "", false);
    write_triangles(file, mesh, "3 ", 0);
}

void write_txt(FILE *file, const test_mesh *mesh) {
    fprintf(file, "VertexCount: %u\nTriangleCount: %u\nVertexList (pos, normal)\n{\n",
            mesh->vertex_count, mesh->triangle_count);
    write_vertices(file, mesh, "\t", true);
    fputs("}\nTriangleList\n{\n", file);
    write_triangles(file, mesh, "\t", 0);
    fputs("}\n", file);
}

void write_text_stl(FILE *file, const test_mesh *mesh) {
    fputs("solid ball\n", file);
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        rp_vec3 n = vec3_normalize(mesh_corner(mesh, i, 0));
        fprintf(file, "facet normal %e %e %e\n outer loop\n", n.x, n.y, n.z);
        for (uint32_t corner = 0; corner < 3; corner++) {
            rp_vec3 p = mesh_corner(mesh, i, corner);
            fprintf(file, "  vertex %e %e %e\n", p.x, p.y, p.z);
        }
        fputs(" endloop\nendfacet\n", file);
    }
    fputs("endsolid ball\n", file);
}

/* The binary writers take the machine to be little-endian. */
void write_binary_stl(FILE *file, const test_mesh *mesh) {
    static const char zeros[80];
    fwrite(zeros, 1, sizeof zeros, file);
    fwrite(&mesh->triangle_count, 4, 1, file);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        fwrite(zeros, 4, 3, file);
        for (size_t corner = 0; corner < 3; corner++) {
            fwrite(mesh->positions + 3 * (size_t)mesh->indices[3 * i + corner], 4, 3, file);
        }
        fwrite(zeros, 2, 1, file);
    }
}

static void write_ply_header(FILE *file, const test_mesh *mesh, const char *format, bool normals) {
    fprintf(file,
            "ply\nformat %s 1.0\nelement vertex %u\n"
            "property float x\nproperty float y\nproperty float z\n%s"
            "element face %u\nproperty list uchar int vertex_indices\nend_header\n",
            format, mesh->vertex_count,
            normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "",
            mesh->triangle_count);
}

static void write_ply_lines(FILE *file, const test_mesh *mesh, bool normals) {
    write_ply_header(file, mesh, "ascii", normals);
    write_vertices(file, mesh, "", normals);
    write_triangles(file, mesh, "3 ", 0);
}

void write_text_ply(FILE *file, const test_mesh *mesh) {
    write_ply_lines(file, mesh, false);
}

void write_text_ply_with_normals(FILE *file, const test_mesh *mesh) {
    write_ply_lines(file, mesh, true);
}

void write_binary_ply(FILE *file, const test_mesh *mesh) {
    write_ply_header(file, mesh, "binary_little_endian", false);
    fwrite(mesh->positions, 12, mesh->vertex_count, file);
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        fputc(3, file);
        fwrite(mesh->indices + 3 * i, 4, 3, file);
    }
}

void write_glb(FILE *file, const test_mesh *mesh) {
    uint32_t positions = 12 * mesh->vertex_count, indices = 12 * mesh->triangle_count;
    char json[1024];
    uint32_t length = (uint32_t)snprintf(
        json, sizeof json,
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"indices\":1}]}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":%u},"
        "{\"bufferView\":1,\"componentType\":5125,\"type\":\"SCALAR\",\"count\":%u}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%u},"
        "{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u}],\"buffers\":[{\"byteLength\":%u}]}   ",
        mesh->vertex_count, 3 * mesh->triangle_count, positions, positions, indices,
        positions + indices);
    length -= length % 4;
    fwrite((uint32_t[]){0x46546c67, 2, 28 + length + positions + indices, length, 0x4e4f534a}, 4, 5,
           file);
    fwrite(json, 1, length, file);
    fwrite((uint32_t[]){positions + indices, 0x004e4942}, 4, 2, file);
    fwrite(mesh->positions, 1, positions, file);
    fwrite(mesh->indices, 1, indices, file);
}
