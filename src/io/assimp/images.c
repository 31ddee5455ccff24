/* Finds and decodes textures, within the model or beside it. */
#include "io/assimp/convert.h"

#include <stdlib.h>
#include <string.h>

static const char *base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\') {
        name--;
    }
    return name;
}

/* Assimp refers to an embedded texture as "*N", or by the name of the file that it came from. */
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *reference) {
    if (reference[0] == '*') {
        unsigned long index = strtoul(reference + 1, NULL, 10);
        return index < scene->mNumTextures ? scene->mTextures[index] : NULL;
    }
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        if (strcmp(base_name(scene->mTextures[i]->mFilename.data), base_name(reference)) == 0) {
            return scene->mTextures[i];
        }
    }
    return NULL;
}

static decoded_image copy_texels(loader *load, const struct aiTexture *texture) {
    size_t count = (size_t)texture->mWidth * texture->mHeight;
    uint8_t *texels = rpio_resize(load, NULL, count, 4);
    for (size_t i = 0; i < count; i++) {
        struct aiTexel texel = texture->pcData[i];
        memcpy(texels + 4 * i, (uint8_t[]){texel.r, texel.g, texel.b, texel.a}, 4);
    }
    return (decoded_image){count ? texels : NULL, texture->mWidth, texture->mHeight, true};
}

static const char *find_file(converter *convert, const char *reference, byte_source *file) {
    loader *load = convert->load;
    reference += strncmp(reference, "//", 2) == 0 ? 2 : 0; /* Blender's mark of a relative path */
    const char *path = rpio_side_path(load, reference, strlen(reference));
    const char *problem = rpio_side_file(load, &convert->files, path, file);
    /* Exporters write the path on the author's machine; the image often travels with the model. */
    const char *name = base_name(reference);
    path = rpio_side_path(load, name, strlen(name));
    return problem && rpio_side_file(load, &convert->files, path, file) ? problem : NULL;
}

static decoded_image read_image(converter *convert, const char *reference) {
    loader *load = convert->load;
    const struct aiTexture *embedded = find_embedded(convert->scene, reference);
    const char *name = reference[0] == '*' ? "an embedded image" : reference;
    if (embedded) { /* with no height it is still compressed, and mWidth bytes long */
        return embedded->mHeight ? copy_texels(load, embedded)
                                 : rpio_decode_image(load, name, (const uint8_t *)embedded->pcData,
                                                     embedded->mWidth);
    }
    byte_source file;
    const char *problem = find_file(convert, reference, &file);
    rpio_child_note_input(load);
    return problem ? rpio_lose_image(load, name, problem)
                   : rpio_decode_image(load, name, file.data, (size_t)file.size);
}

decoded_image rpio_convert_image(converter *convert, const char *reference) {
    uint32_t number =
        rpio_table_add(convert->load, &convert->image_names, reference, strlen(reference));
    if (number == convert->images.count) {
        decoded_image image = read_image(convert, reference);
        *ARRAY_ADD(convert->load, convert->images, 1) = image;
    }
    return convert->images.items[number];
}
