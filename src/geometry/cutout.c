#include "geometry/cutout.h"

#include "common/sized.h"

static rp_status read_image(rp_cutout *cutout) {
    if (!cutout->uvs || !cutout->alpha) {
        return RP_ERROR_NULL;
    }
    if (cutout->wrap_u > RP_WRAP_MIRROR || cutout->wrap_v > RP_WRAP_MIRROR) {
        return RP_ERROR_OPTION;
    }
    if (!cutout->width || !cutout->height || !(cutout->cutoff >= 0) || isinf(cutout->cutoff)) {
        return RP_ERROR_CUTOUT;
    }
    cutout->cutoff = cutout->cutoff == 0 ? 0.5 : cutout->cutoff;
    cutout->texel_stride = rpi_max(cutout->texel_stride, 1);
    if (cutout->width > UINT32_MAX / cutout->texel_stride) {
        return RP_ERROR_STRIDE;
    }
    RPI_TRY(rpi_read_stride(NULL, &cutout->row_stride, cutout->width * cutout->texel_stride, 1));
    return rpi_read_stride(cutout->uvs, &cutout->uv_stride, 2 * sizeof(float), sizeof(float));
}

rp_status rpi_read_cutouts(rpi_mesh *mesh, const rp_mesh_desc *desc, const rp_host *host) {
    mesh->cutout_count = desc->cutout_count;
    RPI_TRY(desc->cutout_count ? RPI_GROW(host, mesh->cutouts, desc->cutout_count) : RP_OK);
    const char *given = (const char *)desc->cutouts;
    uint32_t covered = 0;
    for (uint32_t i = 0; i < desc->cutout_count; i++, given += desc->cutouts->size) {
        rp_cutout *cutout = &mesh->cutouts[i];
        RPI_TRY(SIZED_READ(rp_cutout, cutout, given));
        if (mesh->kind != RPI_TRIANGLES || cutout->first_triangle < covered ||
            cutout->first_triangle > mesh->primitive_count ||
            cutout->triangle_count > mesh->primitive_count - cutout->first_triangle) {
            return RP_ERROR_CUTOUT;
        }
        if (cutout->triangle_count == 0) {
            cutout->triangle_count = mesh->primitive_count - cutout->first_triangle;
        }
        covered = cutout->first_triangle + cutout->triangle_count;
        RPI_TRY(read_image(cutout));
    }
    return RP_OK;
}

static const rp_cutout *cutout_over(const rpi_mesh *mesh, uint32_t triangle) {
    uint32_t low = 0, high = mesh->cutout_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const rp_cutout *cutout = &mesh->cutouts[middle];
        if (triangle < cutout->first_triangle) {
            high = middle;
        } else if (triangle - cutout->first_triangle >= cutout->triangle_count) {
            low = middle + 1;
        } else {
            return cutout;
        }
    }
    return NULL;
}

static size_t nearest_texel(double coordinate, double size, uint32_t wrap) {
    double texel = isfinite(coordinate) ? floor(coordinate * size) : 0;
    if (wrap != RP_WRAP_CLAMP) {
        double period = wrap == RP_WRAP_MIRROR ? 2 * size : size;
        texel = fmod(texel, period);
        texel += texel < 0 ? period : 0;
        texel = texel < size ? texel : period - 1 - texel;
    }
    return (size_t)clamp_double(texel, 0, size - 1);
}

bool rpi_is_cut_out(const rpi_mesh *mesh, uint32_t triangle, const double weights[3]) {
    const rp_cutout *cutout = cutout_over(mesh, triangle);
    if (!cutout) {
        return false;
    }
    uint32_t corners[3];
    rpi_mesh_corners(mesh, triangle, corners);
    const float *uvs[3];
    for (int i = 0; i < 3; i++) {
        uvs[i] = cutout->uvs + (size_t)corners[i] * (cutout->uv_stride / sizeof(float));
    }
    /* From differences, so that a constant coordinate stays in its texel. */
    double uv[2];
    for (int i = 0; i < 2; i++) {
        double base = uvs[0][i];
        uv[i] = base + weights[1] * (uvs[1][i] - base) + weights[2] * (uvs[2][i] - base);
    }
    size_t x = nearest_texel(uv[0], cutout->width, cutout->wrap_u);
    size_t y = nearest_texel(uv[1], cutout->height, cutout->wrap_v);
    return cutout->alpha[y * cutout->row_stride + x * cutout->texel_stride] / 255.0 <
           cutout->cutoff;
}
