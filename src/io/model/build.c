/* Puts a model together during a load. */
#include "io/model/model.h"

#include "common/affine_rule.h"
#include "io/mesh/box.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_UNMEASURED = 32 }; /* primitives of a part whose bounds are not stored */

void rpio_model_begin(loader *load) {
    rp_model *model = rpio_zeroed(load, 1, sizeof *model);
    model->memory.host = load->scratch.host;
    load->model = model;
    rpio_keep(load, model);
    ARRAY_RESERVE(load, load->held, 1);
    rpio_tree_begin(load);
    (void)rpio_model_add_material(load, "");
}

void rpio_model_add_object(loader *load, part_set parts, uint32_t node, matrix_id local) {
    rp_model *model = load->model;
    model->placed_parts += part_count_of(parts.kinds);
    rpio_check_object_count(load, (double)model->objects.count + 1, "objects");
    rpio_check_object_count(load, (double)model->placed_parts, "meshes");
    *ARRAY_ADD(load, model->objects, 1) = (model_object){parts.first, parts.kinds, node, local};
}

void rpio_model_add_root_object(loader *load, part_set parts, name_id name) {
    rpio_model_add_object(load, parts, (uint32_t)load->model->objects.count, IDENTITY_MATRIX);
    *ARRAY_ADD(load, load->model->tree.names, 1) = name;
}

rp_model_material *rpio_model_add_material(loader *load, const char *kept_name) {
    rp_model_material *material = ARRAY_ADD(load, load->model->materials, 1);
    *material =
        (rp_model_material){.size = sizeof *material, .color = {1, 1, 1, 1}, .name = kept_name};
    return material;
}

part_details *rpio_part_details(loader *load, model_part *part) {
    if (!part->details) {
        part->details = NEW_KEPT(load, part_details, 1);
    }
    return part->details;
}

void *rpio_part_gather(loader *load, const model_part *part, const void *items, size_t size) {
    char *own = rpio_new_kept(load, part->vertex_count, size);
    for (uint32_t i = 0; i < part->vertex_count; i++) {
        memcpy(own + i * size, (const char *)items + file_vertex(part, i) * size, size);
    }
    return own;
}

/* False if the material cuts nothing out. */
static bool make_cutout(const model_part *part, const rp_model_material *material,
                        rp_cutout *cutout) {
    static const uint8_t clear = 0;
    if (material->cutoff <= 0) {
        return false;
    }
    if (material->color[3] < material->cutoff) {
        /* All of it is cut out, so any floats will do as UVs. */
        *cutout = (rp_cutout){
            .uv_stride = 12, .width = 1, .height = 1, .uvs = part->positions, .alpha = &clear};
        return true;
    }
    const float *uvs = details_of(part)->attributes[ATTRIBUTE_UVS];
    if (!material->texels || !uvs) {
        return false;
    }
    *cutout = (rp_cutout){.width = material->width,
                          .height = material->height,
                          .texel_stride = 4,
                          .wrap_u = material->wrap_u,
                          .wrap_v = material->wrap_v,
                          .cutoff = material->cutoff / material->color[3],
                          .uvs = uvs,
                          .alpha = material->texels + 3};
    return true;
}

static void add_cutouts(loader *load, model_part *part) {
    ARRAY(rp_cutout) cutouts = {0};
    const part_details *details = details_of(part);
    for (uint32_t i = 0; i < (details->runs ? details->run_count : 1); i++) {
        rp_material_run run = details->runs ? details->runs[i] : whole_run(part);
        rp_cutout cutout;
        if (make_cutout(part, &load->model->materials.items[run.material], &cutout)) {
            cutout.size = sizeof cutout;
            cutout.first_triangle = run.first;
            cutout.triangle_count = run.count;
            *ARRAY_ADD(load, cutouts, 1) = cutout;
        }
    }
    if (cutouts.count) {
        rpio_part_details(load, part)->cutouts = ARRAY_KEEP(load, cutouts);
        part->details->cutout_count = (uint32_t)cutouts.count;
    }
}

/* Returns whether any of it is finite. */
static bool finish_part(loader *load, model_part *part) {
    if (part->kind == RP_PART_TRIANGLES) {
        add_cutouts(load, part);
    }
    uint32_t not_finite;
    rp_box bounds = rpio_part_measure(part, &not_finite);
    if (part->primitive_count > MOST_UNMEASURED) {
        part_details *details = rpio_part_details(load, part);
        details->not_finite = not_finite;
        details->bounds = memcpy(NEW_KEPT(load, rp_box, 1), &bounds, sizeof bounds);
    }
    load->skipped.not_finite += not_finite;
    return !box_is_empty(bounds);
}

static void check_transforms(loader *load) {
    const rp_model *model = load->model;
    for (size_t i = 0; model->tree.nodes.count && i < model->objects.count; i++) {
        rp_mat4 transform = rpio_object_transform(model, &model->objects.items[i]);
        if (affine_check(transform.m) != RP_OK) {
            rpio_fail(load, 0, "the transform of object %u '%.60s' is not finite", (unsigned)i,
                      node_name(&model->tree, model->objects.items[i].node));
        }
    }
}

static void warn_of_counts(loader *load) {
    const skipped_counts *skipped = &load->skipped;
    if (skipped->not_finite) {
        rpio_warn(load, "skipped %" PRIu64 " primitive%s with a NaN or infinite corner",
                  skipped->not_finite, plural(skipped->not_finite));
    }
    if (skipped->short_faces) {
        rpio_warn(load, "read %" PRIu64 " face%s with fewer than three corners as lines or points",
                  skipped->short_faces, plural(skipped->short_faces));
    }
    if (skipped->tangled_faces) {
        rpio_warn(load,
                  "the triangles of %" PRIu64 " self-crossing polygon%s may leave the outline",
                  skipped->tangled_faces, plural(skipped->tangled_faces));
    }
    if (skipped->bad_channels) {
        rpio_warn(load,
                  "skipped %" PRIu64 " animation channel%s with missing, unordered or NaN keys",
                  skipped->bad_channels, plural(skipped->bad_channels));
    }
    if (skipped->lost_bones) {
        rpio_warn(load, "skipped %" PRIu64 " bone%s that the scene does not hold",
                  skipped->lost_bones, plural(skipped->lost_bones));
    }
    if (skipped->lost_images) {
        rpio_warn(load, "skipped %" PRIu64 " texture%s, with any alpha mask; %s",
                  skipped->lost_images, plural(skipped->lost_images), skipped->first_lost_image);
    }
}

void rpio_model_finish(loader *load) {
    rp_model *model = load->model;
    ARRAY_KEEP(load, model->objects);
    ARRAY_KEEP(load, model->parts);
    ARRAY_KEEP(load, model->materials);
    model->loans = NEW_KEPT(load, loan_page, model->parts.count / LOANS_PER_PAGE + 1);
    rpio_tree_finish(load);
    rpio_rig_finish(load);
    check_transforms(load);
    bool any_finite = false;
    for (size_t i = 0; i < model->parts.count; i++) {
        any_finite |= finish_part(load, &model->parts.items[i]);
    }
    if (!any_finite) {
        rpio_fail(load, 0, "no geometry%s",
                  load->skipped.not_finite ? ": everything in it has a NaN or infinite corner"
                                           : " in it");
    }
    warn_of_counts(load);
    rpio_keep(load, model->warnings.items);
}
