/* The libFuzzer target of one reader, FUZZ_READER. Whatever the bytes, a load must give either a
 * consistent model or a printable message, and free all that it took. */
#include "../io/consistency.h"
#include "../io/zip_writer.h"
#include "io/load/load.h"

#include <stdlib.h>
#include <string.h>

#ifndef FUZZ_READER /* for tools that read this file outside its build */
#define FUZZ_READER rpio_read_obj
#define FUZZ_SUFFIX "obj"
#endif

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "broken: %s\n", what);
        abort();
    }
}

static rp_model_info load_as(model_reader *read, uint32_t flags, const uint8_t *data, size_t size) {
    rp_model *model = NULL;
    rp_model_info info = RP_INIT(rp_model_info);
    rp_load_error error = RP_INIT(rp_load_error);
    rp_status status = rpio_load_memory_as(
        read, data, size, RP_WITH(rp_load_options, .name = "input." FUZZ_SUFFIX, .flags = flags),
        &model, &error);
    if (status == RP_OK) {
        const char *fault = model_fault(model);
        require(!fault, fault);
        rp_model_get_info(model, &info);
        for (uint32_t i = 0; i < info.animation_count && i < 3; i++) {
            (void)rp_model_pose(model, i, 0.5, NULL);
        }
        rp_model_destroy(model);
    } else {
        require(status == RP_ERROR_FILE && !model, "a refusal is about the file");
        require(strncmp(error.message, "input.", 6) == 0 && is_printable(error.message),
                "the message");
    }
    return info;
}

static void load_both_ways(const uint8_t *data, size_t size) {
    rp_model_info plain = load_as(FUZZ_READER, 0, data, size);
    rp_model_info drawn = load_as(FUZZ_READER, RP_LOAD_APPEARANCE | RP_LOAD_SPLATS, data, size);
    require(plain.object_count == 0 || drawn.object_count == 0 ||
                (plain.object_count == drawn.object_count && plain.faces == drawn.faces &&
                 plain.triangles == drawn.triangles && plain.points == drawn.points),
            "appearance changes no geometry");
}

/* A checksum would keep nearly every mutation from the XML, so XML is packed here. */
static void load_in_archive(const uint8_t *data, size_t size) {
    byte_list xml = {0};
    put_bytes(&xml, data, size);
    const zip_entry entries[] = {{"3D/3dmodel.model", xml.data},
                                 {"Metadata/model_settings.config", xml.data}};
    byte_list archive = write_zip(entries, 2);
    load_both_ways((const uint8_t *)archive.data, archive.size);
    free(archive.data);
    free(xml.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (strcmp(FUZZ_SUFFIX, "3mf") == 0 && size > 0 && data[0] == '<') {
        load_in_archive(data, size);
    } else {
        load_both_ways(data, size);
    }
    if (strcmp(FUZZ_SUFFIX, "stl") == 0) {
        load_as(rpio_read_binary_stl, 0, data, size);
    }
    load_as(rpio_read_any, 0, data, size);
    return 0;
}
