#include "io/assimp/import.h"

#include "io/assimp/convert.h"

#include <assimp/commonMetaData.h>
#include <assimp/config.h>
#include <string.h>

static _Noreturn void fail_unknown(loader *load) {
    rpio_fail(load, 0, "unknown format: this is not " OWN_FORMATS ", nor one that Assimp reads");
}

/* Names the format, and undoes what its importer does to the file's coordinates. */
static void apply_format(converter *convert) {
    loader *load = convert->load;
    const struct aiScene *scene = convert->scene;
    static const struct {
        const char *importer, *format;
        bool turns_root; /* a made-up one, to make Y point up, and scales it to metres */
    } formats[] = {{"glTF", "glTF", false},
                   {"FBX", "FBX", true},
                   {"Collada", "Collada", true},
                   {"Discreet 3DS", "3DS", true},
                   /* Our own readers declined these, and Assimp's would misread them. */
                   {"(DXF)", NULL, false},
                   {"3mf", NULL, false},
                   {"Wavefront", NULL, false},
                   {"Stereolithography", NULL, false},
                   {"Stanford", NULL, false},
                   {"OFF Importer", NULL, false}};
    const struct aiString *named =
        rpio_find_metadata(scene->mMetaData, AI_METADATA_SOURCE_FORMAT, AI_AISTRING);
    const char *importer = named ? named->data : "", *ending = strstr(importer, " Importer");
    load->model->format =
        rpio_keep_name(load, importer, ending ? (size_t)(ending - importer) : strlen(importer));
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!strstr(importer, formats[i].importer)) {
            continue;
        }
        if (!formats[i].format) {
            fail_unknown(load);
        }
        load->model->format = formats[i].format;
        if (formats[i].turns_root) {
            convert->root_is_made_up = true;
            scene->mRootNode->mTransformation =
                (struct aiMatrix4x4){.a1 = 1, .b2 = 1, .c3 = 1, .d4 = 1};
        }
    }
}

/* Assimp chooses by the suffix first, and looks for other files beside this path. */
static const char *path_for_assimp(loader *load, const char *suffix) {
    size_t bytes = strlen(load->name) + (suffix ? strlen(suffix) : 0) + sizeof ".";
    char *path = NEW(load, char, bytes);
    (void)snprintf(path, bytes, "%s%s%s", load->name, suffix ? "." : "", suffix ? suffix : "");
    return path;
}

static const struct aiScene *run_assimp(converter *convert, const char *path, const char *suffix) {
    const assimp_api *api = &convert->api;
    struct aiPropertyStore *settings = api->aiCreatePropertyStore();
    api->aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    api->aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);
    struct aiFileIO files = rpio_files_for_assimp(convert);
    const struct aiScene *scene = api->aiImportFileExWithProperties(path, 0, &files, settings);
    if (scene && scene->mRootNode) {
        return scene;
    }
    const char *cause = scene ? "" : api->aiGetErrorString();
    if (strstr(cause, "No suitable reader")) {
        if (suffix) {
            rpio_fail(convert->load, 0, "Assimp does not read this version of .%s", suffix);
        }
        fail_unknown(convert->load);
    }
    if (strstr(cause, "bad_alloc")) {
        rpio_fail_greedy(convert->load, "Assimp");
    }
    size_t length = strcspn(cause, "\r\n");
    rpio_fail(convert->load, 0, "Assimp cannot read it: %.*s", length ? (int)length : 20,
              length ? cause : "it finds no scene");
}

static void import_here(const byte_source *source, const char *suffix) {
    loader *load = source->load;
    converter convert = {.load = load, .api = rpio_assimp_open(load)};
    byte_source whole = {load, NULL, rpio_source_whole(source), source->size, false};
    const char *path = path_for_assimp(load, suffix);
    rpio_add_side_file(&convert.files, path, &whole);
    convert.scene = run_assimp(&convert, path, suffix);
    apply_format(&convert);
    if (strcmp(load->model->format, "FBX") == 0) {
        unsigned version = 100 * convert.api.aiGetVersionMajor() + convert.api.aiGetVersionMinor();
        convert.fbx = rpio_fbx_open(&whole, version < 504);
    }
    rpio_convert_scene(&convert);
    if (convert.fbx) {
        rpio_fbx_warn(convert.fbx);
    }
}

void rpio_import(const byte_source *source, const char *suffix) {
    rpio_read_in_child("Assimp", import_here, source, suffix);
}
