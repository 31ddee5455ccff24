#include "io/gltf/draco.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

static draco::DecoderBuffer open_buffer(const uint8_t *bytes, size_t size) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes), size);
    return buffer;
}

/* By version 2.2 of the bitstream, which is the one that glTF allows. */
double rpio_draco_declared(const uint8_t *bytes, size_t size) try {
    draco::DecoderBuffer buffer = open_buffer(bytes, size);
    draco::DracoHeader header;
    draco::GeometryMetadata metadata;
    uint32_t counts[2] = {0, 0};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        ((header.flags & METADATA_FLAG_MASK) &&
         !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata))) {
        return 0;
    }
    bool is_mesh = header.encoder_type == draco::TRIANGULAR_MESH;
    bool is_old = header.version_major < 2 || header.version_minor < 2;
    if (is_mesh && header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
        buffer.Advance(1);
        if (header.version_major == 2 && is_old) { /* one more count comes first */
            draco::DecodeVarint(counts, &buffer);
        }
        is_old = header.version_major < 2;
        buffer.Advance(is_old ? 4 : 0);
    }
    for (int i = 0; i < (is_mesh ? 2 : 1); i++) {
        is_mesh && !is_old ? draco::DecodeVarint(counts + i, &buffer) : buffer.Decode(counts + i);
    }
    return static_cast<double>(counts[0]) + counts[1];
} catch (...) {
    return 0;
}

draco_mesh rpio_draco_decode(const uint8_t *bytes, size_t size) try {
    draco::DecoderBuffer buffer = open_buffer(bytes, size);
    auto type = draco::Decoder::GetEncodedGeometryType(&buffer);
    auto mesh = std::make_unique<draco::Mesh>();
    draco::PointCloud *cloud = mesh.get();
    draco::Decoder decoder;
    if (type.ok() && (type.value() == draco::TRIANGULAR_MESH
                          ? decoder.DecodeBufferToGeometry(&buffer, mesh.get())
                          : decoder.DecodeBufferToGeometry(&buffer, cloud))
                         .ok()) {
        size_t vertices = mesh->num_points(), triangles = mesh->num_faces();
        return {mesh.release(), vertices, triangles};
    }
    return {};
} catch (...) {
    return {};
}

void rpio_draco_free(void *decoded) {
    delete static_cast<draco::Mesh *>(decoded);
}

void rpio_draco_indices(const draco_mesh *mesh, uint32_t *out) {
    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        for (auto corner : static_cast<draco::Mesh *>(mesh->decoded)->face(draco::FaceIndex(i))) {
            *out++ = corner.value();
        }
    }
}

bool rpio_draco_attribute(const draco_mesh *mesh, uint32_t id, size_t width, float *out) {
    auto *decoded = static_cast<draco::Mesh *>(mesh->decoded);
    int32_t place = decoded->GetAttributeIdByUniqueId(id);
    draco::PointAttribute *attribute = place < 0 ? nullptr : decoded->attribute(place);
    if (!attribute ||
        (!attribute->is_mapping_identity() && attribute->indices_map_size() < mesh->vertex_count)) {
        return false;
    }
    attribute->set_normalized(false);
    for (uint32_t i = 0; i < mesh->vertex_count; i++, out += width) {
        draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(i));
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, static_cast<int8_t>(width), out)) {
            return false;
        }
    }
    return true;
}
