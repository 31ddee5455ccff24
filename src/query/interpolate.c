#include "common/sized.h"
#include "geometry/mesh.h"
#include <raypick/hit.h>

rp_status rp_hit_interpolate(const rp_hit *hit, const float *attribute, uint32_t stride,
                             uint32_t components, float *value) {
    RPI_TRY(attribute && value ? SIZED_CHECK(rp_hit, hit) : RP_ERROR_NULL);
    if (components == 0 || components > UINT32_MAX / sizeof(float)) {
        return RP_ERROR_OPTION;
    }
    RPI_TRY(rpi_read_stride(attribute, &stride, components * sizeof(float), sizeof(float)));
    const double *weights = hit->barycentric;
    if (!(weights[0] + weights[1] + weights[2] > 0)) {
        return RP_ERROR_GEOMETRY_KIND;
    }
    for (uint32_t component = 0; component < components; component++) {
        double sum = 0;
        for (int i = 0; i < 3; i++) {
            sum += weights[i] *
                   attribute[(size_t)hit->corners[i] * (stride / sizeof(float)) + component];
        }
        value[component] = (float)sum;
    }
    return RP_OK;
}
