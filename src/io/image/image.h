/* Textures. One that cannot be read is left out, and counted for a warning. */
#ifndef RP_IO_IMAGE_IMAGE_H
#define RP_IO_IMAGE_IMAGE_H

#include "io/load/loader.h"

typedef struct decoded_image {
    const uint8_t *texels; /* RGBA, kept; NULL if it could not be read */
    uint32_t width, height;
    bool tried;
} decoded_image;

/* PNG, JPEG, BMP, TGA, GIF or WebP. `name` is for the warning. */
decoded_image rpio_decode_image(loader *load, const char *name, const uint8_t *bytes, size_t size);
decoded_image rpio_lose_image(loader *load, const char *name, const char *problem);

bool rpio_reads_webp(void);

#endif
