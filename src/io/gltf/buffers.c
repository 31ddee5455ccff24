/* Buffers and their views, wherever they lie and however they are packed. */
#include "io/gltf/document.h"

#include <inttypes.h>
#include <string.h>

#ifdef RPIO_HAS_MESHOPT
#include <meshoptimizer.h>
#endif

static byte_range in_memory(loader *load, const uint8_t *bytes, size_t size) {
    return (byte_range){{load, NULL, bytes, size, false}, 0, size};
}

static const char *decode_base64(loader *load, const char *text, byte_range *range) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t values[256] = {0}; /* each plus 1 */
    for (uint8_t i = 0; digits[i]; i++) {
        values[(uint8_t)digits[i]] = i + 1;
    }
    uint8_t *bytes = NEW(load, uint8_t, strlen(text) / 4 * 3 + 3);
    size_t size = 0;
    for (uint32_t bits = 0, held = 0; *text && *text != '='; text++) {
        if (!values[(uint8_t)*text]) {
            return "it is not base64";
        }
        bits = bits << 6 | (values[(uint8_t)*text] - 1u);
        held += 6;
        if (held >= 8) {
            held -= 8;
            bytes[size++] = (uint8_t)(bits >> held);
        }
    }
    *range = in_memory(load, bytes, size);
    return NULL;
}

const char *rpio_gltf_open_uri(gltf_document *gltf, const char *uri, byte_range *bytes) {
    loader *load = gltf->load;
    if (strncmp(uri, "data:", 5) == 0) {
        const char *encoded = strstr(uri, ";base64,");
        return encoded ? decode_base64(load, encoded + 8, bytes) : "it is not base64";
    }
    uri += strncmp(uri, "file:///", 8) == 0 ? 7 : 0;
    const char *decoded = rpio_decode_percents(load, uri);
    byte_source file;
    const char *problem =
        rpio_side_file(load, &gltf->files, rpio_side_path(load, decoded, strlen(decoded)), &file);
    /* Some exporters do not escape a percent sign. */
    if (problem &&
        rpio_side_file(load, &gltf->files, rpio_side_path(load, uri, strlen(uri)), &file)) {
        return problem;
    }
    *bytes = (byte_range){file, 0, file.size};
    return NULL;
}

const uint8_t *rpio_gltf_bytes(gltf_document *gltf, const byte_range *range) {
    return rpio_source_view(&range->source, &gltf->window, range->offset, (size_t)range->size);
}

static byte_range **slot_in(gltf_document *gltf, byte_range ***slots, gltf_list list,
                            size_t index) {
    if (!*slots) {
        *slots = rpio_zeroed(gltf->load, gltf->lists[list].count, sizeof(byte_range *));
    }
    return *slots + index;
}

static const byte_range *open_buffer(gltf_document *gltf, const json_t *reference) {
    uint32_t index = rpio_gltf_index(gltf, LIST_BUFFERS, reference);
    byte_range **slot = slot_in(gltf, &gltf->buffers, LIST_BUFFERS, index);
    if (*slot) {
        return *slot;
    }
    const json_t *buffer = rpio_gltf_item(gltf, LIST_BUFFERS, index);
    const char *uri = STRING(buffer, "uri");
    byte_range bytes = index == 0 && gltf->binary_chunk.size
                           ? gltf->binary_chunk
                           : in_memory(gltf->load, (const uint8_t *)"", 0);
    const char *problem = uri ? rpio_gltf_open_uri(gltf, uri, &bytes) : NULL;
    if (problem) {
        rpio_fail(gltf->load, 0, "cannot read its buffer '%.120s': %s", uri, problem);
    }
    uint64_t declared = rpio_gltf_size(gltf, buffer, "byteLength", bytes.size);
    if (declared > bytes.size) {
        rpio_fail(gltf->load, 0, "buffers[%u] declares %" PRIu64 " bytes, but has %" PRIu64,
                  (unsigned)index, declared, bytes.size);
    }
    bytes.size = declared;
    return *slot = memcpy(NEW(gltf->load, byte_range, 1), &bytes, sizeof bytes);
}

/* By the `buffer`, `byteOffset` and `byteLength` of `holder`. */
static byte_range find_range(gltf_document *gltf, uint32_t index, const json_t *holder) {
    byte_range range = *open_buffer(gltf, FIELD(holder, "buffer"));
    uint64_t offset = rpio_gltf_size(gltf, holder, "byteOffset", 0);
    uint64_t size = rpio_gltf_size(gltf, holder, "byteLength", 0);
    if (offset + size > range.size) {
        rpio_fail(gltf->load, 0,
                  "bufferViews[%u] ends at byte %" PRIu64 ", but its buffer has %" PRIu64,
                  (unsigned)index, offset + size, range.size);
    }
    return (byte_range){range.source, range.offset + offset, size};
}

#ifdef RPIO_HAS_MESHOPT
typedef int meshopt_decoder(void *out, size_t count, size_t stride, const uint8_t *bytes,
                            size_t size);
typedef void meshopt_filter(void *items, size_t count, size_t stride);

#if MESHOPTIMIZER_VERSION < 250
#define meshopt_decodeFilterColor NULL
#endif

static byte_range unpack_view(gltf_document *gltf, uint32_t index, const json_t *packing) {
    enum { ATTRIBUTES, TRIANGLES, INDICES, MODES };
    enum { NONE, EXPONENTIAL, OCTAHEDRAL, QUATERNION, COLOR, FILTERS };
    static const char *const modes[MODES] = {"ATTRIBUTES", "TRIANGLES", "INDICES"};
    static const char *const filter_names[FILTERS] = {"NONE", "EXPONENTIAL", "OCTAHEDRAL",
                                                      "QUATERNION", "COLOR"};
    static meshopt_decoder *const decoders[MODES] = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    static meshopt_filter *const filters[FILTERS] = {
        NULL, meshopt_decodeFilterExp, meshopt_decodeFilterOct, meshopt_decodeFilterQuat,
        meshopt_decodeFilterColor};
    loader *load = gltf->load;
    size_t mode = rpio_gltf_choose(STRING(packing, "mode"), modes, MODES);
    size_t filter = FIELD(packing, "filter")
                        ? rpio_gltf_choose(STRING(packing, "filter"), filter_names, FILTERS)
                        : NONE;
    uint64_t count = rpio_gltf_size(gltf, packing, "count", 0);
    uint64_t stride = rpio_gltf_size(gltf, packing, "byteStride", 0);
    bool valid =
        mode == ATTRIBUTES
            ? stride > 0 && stride <= 256 && stride % 4 == 0 && filter < FILTERS &&
                  (filter <= EXPONENTIAL || stride == 8 || (stride == 4 && filter != QUATERNION))
            : (stride == 2 || stride == 4) && filter == NONE &&
                  (mode == INDICES || (mode == TRIANGLES && count % 3 == 0));
    if (!valid) {
        rpio_fail(load, 0,
                  "bufferViews[%u] has a meshopt mode, filter, count and stride that do not agree",
                  (unsigned)index);
    }
    byte_range packed = find_range(gltf, index, packing);
    rpio_count_unpacked(load, (double)(count * stride + packed.size), "its compressed buffers");
    uint8_t *items = rpio_resize(load, NULL, (size_t)count, (size_t)stride);
    const uint8_t *bytes = rpio_gltf_bytes(gltf, &packed);
    bool is_newer =
        MESHOPTIMIZER_VERSION < 230 && mode == ATTRIBUTES && packed.size && bytes[0] == 0xa1;
    if (is_newer || (filter != NONE && !filters[filter])) {
        rpio_fail_absent(load, "KHR_meshopt_compression", "meshoptimizer 0.25 or later");
    }
    if (decoders[mode](items, (size_t)count, (size_t)stride, bytes, (size_t)packed.size) != 0) {
        rpio_fail(load, 0, "the meshopt data of bufferViews[%u] is damaged", (unsigned)index);
    }
    if (filter != NONE) {
        filters[filter](items, (size_t)count, (size_t)stride);
    }
    return in_memory(load, items, (size_t)(count * stride));
}
#else
/* A file that does not require the extension has the same data unpacked. */
static byte_range unpack_view(gltf_document *gltf, uint32_t index, const json_t *packing) {
    (void)packing;
    const json_t *view = rpio_gltf_item(gltf, LIST_BUFFER_VIEWS, index);
    if (!FIELD(rpio_gltf_follow(gltf, LIST_BUFFERS, FIELD(view, "buffer")), "uri")) {
        rpio_fail_absent(gltf->load, "meshopt compression",
                         "meshoptimizer (Debian: libmeshoptimizer-dev)");
    }
    return find_range(gltf, index, view);
}
#endif

byte_range rpio_gltf_view(gltf_document *gltf, const json_t *reference, uint64_t *stride) {
    size_t held = gltf->load->held.count;
    uint32_t index = rpio_gltf_index(gltf, LIST_BUFFER_VIEWS, reference);
    const json_t *view = rpio_gltf_item(gltf, LIST_BUFFER_VIEWS, index);
    const json_t *packing = EXTENSION(view, "EXT_meshopt_compression");
    packing = packing ? packing : EXTENSION(view, "KHR_meshopt_compression");
    byte_range **slot =
        packing ? slot_in(gltf, &gltf->unpacked_views, LIST_BUFFER_VIEWS, index) : NULL;
    byte_range range = !slot   ? find_range(gltf, index, view)
                       : *slot ? **slot
                               : unpack_view(gltf, index, packing);
    if (slot && !*slot) {
        *slot = memcpy(NEW(gltf->load, byte_range, 1), &range, sizeof range);
    }
    *stride = rpio_gltf_size(gltf, view, "byteStride", 0);
    rpio_release(gltf->load, held);
    return range;
}
