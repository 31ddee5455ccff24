/* Base colours and alpha masks. */
#include "io/gltf/document.h"

#include <math.h>
#include <string.h>

static decoded_image read_image(gltf_document *gltf, const json_t *reference) {
    uint32_t index = rpio_gltf_index(gltf, LIST_IMAGES, reference);
    if (!gltf->images) {
        gltf->images =
            rpio_zeroed(gltf->load, gltf->lists[LIST_IMAGES].count, sizeof *gltf->images);
    }
    decoded_image *image = &gltf->images[index];
    if (!image->tried) {
        const json_t *source = rpio_gltf_item(gltf, LIST_IMAGES, index);
        const char *uri = STRING(source, "uri");
        const char *name = uri && strncmp(uri, "data:", 5) != 0 ? uri : "an embedded image";
        byte_range bytes = uri ? (byte_range){0}
                               : rpio_gltf_view(gltf, FIELD(source, "bufferView"), &(uint64_t){0});
        const char *problem = uri ? rpio_gltf_open_uri(gltf, uri, &bytes) : NULL;
        *image = problem ? rpio_lose_image(gltf->load, name, problem)
                         : rpio_decode_image(gltf->load, name, rpio_gltf_bytes(gltf, &bytes),
                                             (size_t)bytes.size);
    }
    return *image;
}

static uint32_t wrap_of(const gltf_document *gltf, const json_t *sampler, const char *key) {
    enum { CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };
    uint64_t mode = rpio_gltf_size(gltf, sampler, key, 0);
    return mode == CLAMP_TO_EDGE     ? RP_WRAP_CLAMP
           : mode == MIRRORED_REPEAT ? RP_WRAP_MIRROR
                                     : RP_WRAP_REPEAT;
}

static void read_texture(gltf_document *gltf, const json_t *use, rp_model_material *material) {
    const json_t *texture = rpio_gltf_follow(gltf, LIST_TEXTURES, FIELD(use, "index"));
    const json_t *webp = FIELD(EXTENSION(texture, "EXT_texture_webp"), "source");
    const json_t *source = FIELD(texture, "source");
    source = webp && (!source || rpio_reads_webp()) ? webp : source;
    decoded_image image = source ? read_image(gltf, source)
                                 : rpio_lose_image(gltf->load, material->name,
                                                   "its texture is not PNG, JPEG or WebP");
    const json_t *sampler = FIELD(texture, "sampler")
                                ? rpio_gltf_follow(gltf, LIST_SAMPLERS, FIELD(texture, "sampler"))
                                : NULL;
    material->texels = image.texels;
    material->width = image.width;
    material->height = image.height;
    material->wrap_u = wrap_of(gltf, sampler, "wrapS");
    material->wrap_v = wrap_of(gltf, sampler, "wrapT");
}

static void read_mapping(const gltf_document *gltf, const json_t *use, gltf_material *own) {
    const json_t *transform = EXTENSION(use, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    rpio_gltf_numbers(FIELD(transform, "offset"), offset, 2);
    rpio_gltf_numbers(FIELD(transform, "scale"), scale, 2);
    double angle = json_number_value(FIELD(transform, "rotation"));
    own->uv_set = (uint32_t)rpio_gltf_size(gltf, transform, "texCoord",
                                           rpio_gltf_size(gltf, use, "texCoord", 0));
    memcpy(own->uv_matrix,
           (double[]){scale[0] * cos(angle), scale[1] * sin(angle), offset[0],
                      -scale[0] * sin(angle), scale[1] * cos(angle), offset[1]},
           sizeof own->uv_matrix);
}

static void read_material(gltf_document *gltf, const json_t *source, gltf_material *own) {
    loader *load = gltf->load;
    own->number = (uint32_t)load->model->materials.count;
    rp_model_material *material = rpio_model_add_material(
        load, rpio_keep_name(load, name_of(source), strlen(name_of(source))));
    const json_t *metallic = FIELD(source, "pbrMetallicRoughness");
    const json_t *glossy = EXTENSION(source, "KHR_materials_pbrSpecularGlossiness");
    double color[4] = {1, 1, 1, 1};
    rpio_gltf_numbers(glossy ? FIELD(glossy, "diffuseFactor") : FIELD(metallic, "baseColorFactor"),
                      color, 4);
    for (size_t i = 0; i < 4; i++) {
        material->color[i] = (float)color[i];
    }
    const char *mode = STRING(source, "alphaMode");
    if (mode && strcmp(mode, "MASK") == 0) {
        const json_t *cutoff = FIELD(source, "alphaCutoff");
        material->cutoff = json_is_number(cutoff) ? fmax(json_number_value(cutoff), 0) : 0.5;
    }
    const json_t *use = FIELD(glossy, "diffuseTexture");
    use = use ? use : FIELD(metallic, "baseColorTexture");
    if (use && (load->appearance || material->cutoff > 0)) {
        read_texture(gltf, use, material);
        read_mapping(gltf, use, own);
        own->textured = material->texels != NULL;
    }
}

const gltf_material *rpio_gltf_material(gltf_document *gltf, const json_t *reference) {
    static const gltf_material plain;
    if (!reference) {
        return &plain;
    }
    uint32_t index = rpio_gltf_index(gltf, LIST_MATERIALS, reference);
    if (!gltf->materials) {
        gltf->materials = rpio_zeroed(gltf->load, gltf->lists[LIST_MATERIALS].count, sizeof plain);
    }
    if (gltf->materials[index].number == 0) {
        read_material(gltf, rpio_gltf_item(gltf, LIST_MATERIALS, index), &gltf->materials[index]);
    }
    return &gltf->materials[index];
}
