/* Base colours and textures. */
#include "io/assimp/convert.h"

#include <string.h>

static uint32_t convert_wrap(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? RP_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? RP_WRAP_MIRROR
                                             : RP_WRAP_CLAMP;
}

static void add_texture(converter *convert, const struct aiMaterial *source,
                        rp_model_material *material, uint32_t *uv_set) {
    static const enum aiTextureType types[] = {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR};
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        struct aiString reference;
        unsigned set = 0;
        enum aiTextureMapMode modes[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
        if (convert->api.aiGetMaterialTexture(source, types[i], 0, &reference, NULL, &set, NULL,
                                              NULL, modes, NULL) == aiReturn_SUCCESS &&
            reference.length > 0) {
            decoded_image image = rpio_convert_image(convert, reference.data);
            material->texels = image.texels;
            material->width = image.width;
            material->height = image.height;
            material->wrap_u = convert_wrap(modes[0]);
            material->wrap_v = convert_wrap(modes[1]);
            *uv_set = set;
            return;
        }
    }
}

const converted_material *rpio_convert_material(converter *convert, uint32_t index) {
    loader *load = convert->load;
    if (index >= convert->scene->mNumMaterials) {
        rpio_fail(load, 0, "a mesh names material %u, which is not there", (unsigned)index);
    }
    converted_material *result = &convert->materials[index];
    if (result->converted) {
        return result;
    }
    *result = (converted_material){.converted = true};
    const struct aiMaterial *source = convert->scene->mMaterials[index];
    struct aiString name = {0};
    (void)convert->api.aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    struct aiColor4D color = {1, 1, 1, 1};
    (void)convert->api.aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    rp_model_material material = {
        .size = sizeof material, .color = {color.r, color.g, color.b, color.a}, .name = name.data};
    bool is_files_own = strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0;
    if (load->appearance) {
        add_texture(convert, source, &material, &result->uv_set);
    }
    if (material.texels) { /* a texture replaces the colour */
        material.color[0] = material.color[1] = material.color[2] = 1;
    }
    if (is_files_own || material.texels) {
        material.name = rpio_keep_name(load, material.name, strlen(material.name));
        result->material = (uint32_t)load->model->materials.count;
        *rpio_model_add_material(load, material.name) = material;
    }
    return result;
}
