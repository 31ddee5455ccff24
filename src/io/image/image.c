#include "io/image/image.h"

#include "io/load/scalar.h"
#include <limits.h>
#include <string.h>

#define MAX_TEXELS_A_SIDE 16384

#ifdef RPIO_HAS_STB
/* Static, so that a program with its own stb_image can link this library. */
#define STB_IMAGE_STATIC
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_MAX_DIMENSIONS MAX_TEXELS_A_SIDE
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_NO_THREAD_LOCALS /* only failure strings need them, and MinGW's need a DLL */
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_ONLY_TGA
#pragma GCC diagnostic ignored "-Wunused-function"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <stb_image.h>
#endif

#ifdef RPIO_HAS_WEBP
#include <webp/decode.h>
#endif

decoded_image rpio_lose_image(loader *load, const char *name, const char *problem) {
    if (load->skipped.lost_images++ == 0) {
        (void)snprintf(load->skipped.first_lost_image, sizeof load->skipped.first_lost_image,
                       "cannot read '%.120s': %s", name, problem);
    }
    return (decoded_image){.tried = true};
}

/* Returns whether it has a size that is allowed. */
static inline bool make_room(loader *load, int width, int height, decoded_image *image) {
    if (width < 1 || height < 1 || width > MAX_TEXELS_A_SIDE || height > MAX_TEXELS_A_SIDE) {
        return false;
    }
    rpio_count_unpacked(load, 4.0 * width * height, "its textures");
    *image = (decoded_image){rpio_resize(load, NULL, (size_t)width * (size_t)height, 4),
                             (uint32_t)width, (uint32_t)height, true};
    return true;
}

/* stb takes memory for a PNG's chunk of texels by the length that it claims. */
static inline bool overstates_its_texels(const uint8_t *bytes, size_t size) {
    enum { SIGNATURE = 8, HEADING = 8, CHECKSUM = 4 };
    bool is_png = size >= SIGNATURE && memcmp(bytes, "\x89PNG", 4) == 0;
    for (uint64_t at = SIGNATURE; is_png && at + HEADING <= size;) {
        uint64_t end = at + HEADING + read_32(bytes + at, true);
        if (end > size) {
            return memcmp(bytes + at + 4, "IDAT", 4) == 0;
        }
        at = end + CHECKSUM;
    }
    return false;
}

/* These two return NULL, or why they cannot. */
static const char *decode_webp(loader *load, const uint8_t *bytes, size_t size,
                               decoded_image *image) {
#ifdef RPIO_HAS_WEBP
    int width, height;
    bool decoded = WebPGetInfo(bytes, size, &width, &height) &&
                   make_room(load, width, height, image) &&
                   WebPDecodeRGBAInto(bytes, size, (uint8_t *)image->texels,
                                      4 * (size_t)width * (size_t)height, 4 * width);
    return decoded ? NULL : "it is damaged";
#else
    (void)load, (void)bytes, (void)size, (void)image;
    return "raypick was built without libwebp (Debian: libwebp-dev)";
#endif
}

static const char *decode_other(loader *load, const uint8_t *bytes, size_t size,
                                decoded_image *image) {
#ifdef RPIO_HAS_STB
    int width, height, channels, columns = 0, rows = 0;
    if (size > INT_MAX || overstates_its_texels(bytes, size) ||
        !stbi_info_from_memory(bytes, (int)size, &width, &height, &channels) ||
        !make_room(load, width, height < 0 && height > INT_MIN ? -height : height, image)) {
        return "it is damaged, too large, or not PNG, JPEG, WebP, TGA, BMP or GIF";
    }
    uint8_t *texels = stbi_load_from_memory(bytes, (int)size, &columns, &rows, &channels, 4);
    bool decoded = texels && (uint32_t)columns == image->width && (uint32_t)rows == image->height;
    if (decoded) {
        memcpy((uint8_t *)image->texels, texels, 4 * (size_t)columns * (size_t)rows);
    }
    stbi_image_free(texels);
    return decoded ? NULL : "it is damaged";
#else
    (void)load, (void)bytes, (void)size, (void)image;
    return "raypick was built without stb (Debian: libstb-dev)";
#endif
}

decoded_image rpio_decode_image(loader *load, const char *name, const uint8_t *bytes, size_t size) {
    decoded_image image = {0};
    bool is_webp = size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WEBP", 4) == 0;
    const char *problem = (is_webp ? decode_webp : decode_other)(load, bytes, size, &image);
    if (problem) {
        rpio_free(load, (void *)image.texels);
        return rpio_lose_image(load, name, problem);
    }
    rpio_keep(load, (void *)image.texels);
    return image;
}

bool rpio_reads_webp(void) {
#ifdef RPIO_HAS_WEBP
    return true;
#else
    return false;
#endif
}
