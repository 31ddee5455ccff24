#include "io/readers/mtl.h"

#include "common/vec3.h"
#include "io/model/model.h"
#include "io/text/number.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_LIBRARY_FILES = 256 };

static void read_color(scanner *scan, rp_model_material *material) {
    double value = 1;
    for (int channel = 0; channel < 3; channel++) {
        (void)rpio_scan_try_number(scan, &value); /* one number stands for a grey */
        material->color[channel] = (float)clamp_double(value, 0, 1);
    }
}

/* Returns NULL, or why the file cannot be read. */
static const char *read_library(loader *load, text_word name) {
    byte_source source;
    char *path = rpio_side_path(load, name.start, name.length);
    const char *problem = rpio_source_open_side(load, path, &source);
    rpio_free(load, path);
    if (problem) {
        return problem;
    }
    scanner scan = rpio_scan_open(&source);
    rp_model_material *material = NULL;
    while (scan_line(&scan)) {
        text_word keyword = rpio_scan_word(&scan);
        if (rpio_word_is(keyword, "newmtl")) {
            text_word own = rpio_scan_rest(&scan);
            material = rpio_model_add_material(load, rpio_keep_name(load, own.start, own.length));
        } else if (material && rpio_word_is(keyword, "kd")) {
            read_color(&scan, material);
        }
    }
    rpio_free(load, scan.window.items);
    rpio_free(load, (void *)source.data);
    return NULL;
}

void rpio_mtl_read(loader *load, material_library *library, text_word names) {
    if (names.length == 0 || library->files_read++ >= MAX_LIBRARY_FILES) {
        return;
    }
    /* Blanks part several names, but more often they are within one. */
    const char *problem = read_library(load, names);
    if (problem && memchr(names.start, ' ', names.length)) {
        scanner scan = {.at = names.start};
        while (scan_more(&scan) && library->files_read++ < MAX_LIBRARY_FILES) {
            problem = read_library(load, rpio_scan_word(&scan)) ? problem : NULL;
        }
    }
    if (problem && !library->warned) {
        library->warned = true;
        rpio_warn(load, "cannot read the colours in '%.*s': %s", WORD_ARGUMENTS(names), problem);
    }
}

void rpio_mtl_use(mesh_soup *soup, material_library *library, text_word name) {
    const char *kept = rpio_keep_name(soup->load, name.start, name.length);
    *ARRAY_ADD(soup->load, library->uses, 1) = kept;
    rpio_soup_material(soup, (uint32_t)library->uses.count);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const rp_model_material *)a)->name, ((const rp_model_material *)b)->name);
}

void rpio_mtl_resolve(mesh_soup *soup, const material_library *library) {
    rp_model_material *materials = soup->load->model->materials.items;
    size_t named = soup->load->model->materials.count - 1;
    qsort(materials + 1, named, sizeof *materials, compare_names);
    for (size_t i = 0; i < soup->marks.count; i++) {
        uint32_t *material = &soup->marks.items[i].material;
        if (*material) {
            rp_model_material key = {.name = library->uses.items[*material - 1]};
            const rp_model_material *found =
                bsearch(&key, materials + 1, named, sizeof *materials, compare_names);
            *material = found ? (uint32_t)(found - materials) : 0;
        }
    }
}
