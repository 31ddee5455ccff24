/* The vertices and faces of a node's meshes, numbered on from one mesh to the next. */
#include "io/assimp/convert.h"

#include "common/vec3.h"
#include "io/mesh/parts.h"

typedef struct wanted_attributes {
    bool normals, uvs, colors;
} wanted_attributes;

static const struct aiVector3D *uvs_of(converter *convert, const struct aiMesh *mesh) {
    const converted_material *material = rpio_convert_material(convert, mesh->mMaterialIndex);
    bool textured = convert->load->model->materials.items[material->material].texels;
    return textured && material->uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS
               ? mesh->mTextureCoords[material->uv_set]
               : NULL;
}

static wanted_attributes find_attributes(converter *convert, const struct aiNode *node) {
    wanted_attributes wanted = {0};
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        const struct aiMesh *mesh = mesh_of(convert, node, i);
        wanted.normals |= convert->load->appearance && mesh->mNormals;
        wanted.colors |= convert->load->appearance && mesh->mColors[0];
        wanted.uvs |= uvs_of(convert, mesh) != NULL;
    }
    return wanted;
}

static float3 convert_vector(struct aiVector3D v) {
    return (float3){{v.x, v.y, v.z}};
}

/* Assimp's v runs up from a texture's last row. */
static float2 convert_uv(struct aiVector3D given) {
    return (float2){{given.x, 1 - given.y}};
}

static color8 convert_color(struct aiColor4D given) {
    return rpio_color((double[]){given.r, given.g, given.b, 1}, 1);
}

static void add_vertices(converter *convert, mesh_soup *soup, const struct aiMesh *mesh,
                         wanted_attributes wanted) {
    loader *load = convert->load;
    const struct aiVector3D *uvs = uvs_of(convert, mesh);
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        *ARRAY_ADD(load, soup->positions, 1) = convert_vector(mesh->mVertices[i]);
        if (wanted.normals) {
            *ARRAY_ADD(load, soup->normals, 1) =
                mesh->mNormals ? convert_vector(mesh->mNormals[i]) : (float3){{0}};
        }
        if (wanted.uvs) {
            *ARRAY_ADD(load, soup->uvs, 1) = uvs ? convert_uv(uvs[i]) : (float2){{0}};
        }
        if (wanted.colors) {
            *ARRAY_ADD(load, soup->colors, 1) = mesh->mColors[0]
                                                    ? convert_color(mesh->mColors[0][i])
                                                    : (color8){{255, 255, 255, 255}};
        }
    }
}

static void add_faces(mesh_soup *soup, const struct aiMesh *mesh, uint32_t first_vertex) {
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (unsigned k = 0; k < face->mNumIndices; k++) {
            if (face->mIndices[k] >= mesh->mNumVertices) {
                rpio_fail(soup->load, 0,
                          "mesh '%.60s': vertex index %u is out of range: there are %u",
                          mesh->mName.data, face->mIndices[k], mesh->mNumVertices);
            }
            soup_corner(soup, first_vertex + face->mIndices[k]);
        }
        (face->mNumIndices > 2    ? rpio_soup_face
         : face->mNumIndices == 2 ? rpio_soup_polyline
                                  : rpio_soup_points)(soup);
    }
}

part_set rpio_convert_meshes(converter *convert, const struct aiNode *source) {
    wanted_attributes wanted = find_attributes(convert, source);
    mesh_soup soup = rpio_soup_open(convert->load);
    soup.needs_no_origin = true;
    for (unsigned i = 0; i < source->mNumMeshes; i++) {
        const struct aiMesh *mesh = mesh_of(convert, source, i);
        rpio_soup_material(&soup, convert->materials[mesh->mMaterialIndex].material);
        add_faces(&soup, mesh, (uint32_t)soup.positions.count);
        add_vertices(convert, &soup, mesh, wanted);
    }
    part_set parts = rpio_soup_end_group(&soup);
    (void)rpio_soup_finish(&soup);
    return parts;
}
