/* What to do about the extensions that a file requires. */
#include "io/gltf/document.h"

#include <string.h>

static const char *const known[] = {"CESIUM_RTC",
                                    "EXT_mesh_gpu_instancing",
                                    "EXT_meshopt_compression",
                                    "EXT_texture_webp",
                                    "KHR_animation_pointer",
                                    "KHR_draco_mesh_compression",
                                    "KHR_lights_punctual",
                                    "KHR_materials_pbrSpecularGlossiness",
                                    "KHR_materials_unlit",
                                    "KHR_mesh_quantization",
                                    "KHR_meshopt_compression",
                                    "KHR_node_visibility",
                                    "KHR_texture_transform"};

/* By its name, which by convention says what it extends, or else by where it is used. */
static bool may_change_geometry(gltf_document *gltf, const char *name) {
    static const char *const harmless[] = {
        "_materials_",    "_texture_",      "_lights_",     "_technique",     "_audio",
        "_xmp",           "_metadata",      "_physics_",    "_mesh_features", "_instance_features",
        "_interactivity", "_selectability", "_hoverability"};
    if (strstr(name, "displace")) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(harmless); i++) {
        if (strstr(name, harmless[i])) {
            return false;
        }
    }
    for (gltf_list list = 0; list < LIST_COUNT; list++) {
        if (rpio_gltf_list_mentions(gltf, list, name)) {
            return list < LIST_MATERIALS;
        }
    }
    return true;
}

void rpio_gltf_check_extensions(gltf_document *gltf) {
    char skipped[300] = "";
    size_t index, length = 0;
    const json_t *item;
    json_array_foreach(FIELD(gltf->root, "extensionsRequired"), index, item) {
        const char *name = json_string_value(item);
        if (!name || !*name || rpio_gltf_choose(name, known, COUNT_OF(known)) < COUNT_OF(known)) {
            continue;
        }
        if (may_change_geometry(gltf, name)) {
            rpio_fail(gltf->load, 0,
                      "it requires the extension %.80s, which can change geometry and which "
                      "raypick does not know; export it without",
                      name);
        }
        (void)snprintf(skipped + length, sizeof skipped - length, "%s%s", length ? ", " : "", name);
        length = strlen(skipped);
    }
    if (length) {
        rpio_warn(gltf->load, "skipped required extensions that change no geometry: %s", skipped);
    }
}
