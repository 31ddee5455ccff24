#include "io/assimp/api.h"

#include "io/assimp/import.h"

#include <string.h>

assimp_api rpio_assimp_open(loader *load) {
    void *library = rpio_open_library(load, ASSIMP_PACKAGE, ASSIMP_PATH);
    assimp_api api;
#define FIND(name) rpio_find_function(load, library, #name, &api.name);
    ASSIMP_FUNCTIONS(FIND)

    /* Its structs change between releases of one major version, as in 5.4.3. */
    char version[48];
    (void)snprintf(version, sizeof version, "%u.%u.%u", api.aiGetVersionMajor(),
                   api.aiGetVersionMinor(), api.aiGetVersionPatch());
    if (ASSIMP_VERSION[0] && strcmp(version, ASSIMP_VERSION) != 0) {
        rpio_fail(
            load, 0,
            "this file needs Assimp, and raypick was built for %s but finds %s; build it again",
            ASSIMP_VERSION, version);
    }
    return api;
}
