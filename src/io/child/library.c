#include "io/child/child.h"

#include <dlfcn.h>
#include <string.h>

void *rpio_open_library(loader *load, const char *package, const char *path) {
    void *library = dlopen(path, RTLD_LAZY);
    if (!library && !(library = dlopen(strrchr(path, '/') + 1, RTLD_LAZY))) {
        rpio_fail(load, 0, "this file needs %s; install it. %s", package, dlerror());
    }
    return library;
}

void rpio_find_function(loader *load, void *library, const char *name, void *pointer) {
    void *function = dlsym(library, name);
    if (!function) {
        rpio_fail(load, 0, "the library that this file needs is too old: %s", dlerror());
    }
    memcpy(pointer, &function, sizeof function);
}
