/* Reading and writing the public structs that begin with their size. A caller's struct may be from
 * an older release, and so shorter than ours, or from a newer one.
 *
 * A struct that the library lends by pointer (a hit, an event, a part's mesh) must not grow: an old
 * program that copied one would hold a size that is larger than its copy. */
#ifndef RP_COMMON_SIZED_H
#define RP_COMMON_SIZED_H

#include "common/try.h"
#include <string.h>

/* The last field that each struct had when it was first released. These lines never change. */
#define FIRST_END_rp_body others
#define FIRST_END_rp_camera pixel_ratio
#define FIRST_END_rp_contact tolerance
#define FIRST_END_rp_custom_desc reserved_pointer
#define FIRST_END_rp_cutout alpha
#define FIRST_END_rp_drag_desc reserved
#define FIRST_END_rp_drag_options filter
#define FIRST_END_rp_edge positions
#define FIRST_END_rp_editor_options drag
#define FIRST_END_rp_editor_state reserved
#define FIRST_END_rp_event reserved
#define FIRST_END_rp_event_details ray
#define FIRST_END_rp_feature other
#define FIRST_END_rp_filter user
#define FIRST_END_rp_geometry_info bounds
#define FIRST_END_rp_gizmo tolerance
#define FIRST_END_rp_heightfield_desc host
#define FIRST_END_rp_hit ends
#define FIRST_END_rp_host reserved
#define FIRST_END_rp_image reserved
#define FIRST_END_rp_input reserved
#define FIRST_END_rp_load_error message
#define FIRST_END_rp_load_options user
#define FIRST_END_rp_loop reserved
#define FIRST_END_rp_mesh_desc host
#define FIRST_END_rp_model_animation reserved_pointer
#define FIRST_END_rp_model_info warnings
#define FIRST_END_rp_model_material name
#define FIRST_END_rp_model_node reserved_pointer
#define FIRST_END_rp_model_object reserved
#define FIRST_END_rp_model_part colors
#define FIRST_END_rp_motion target
#define FIRST_END_rp_object reserved
#define FIRST_END_rp_outline loop_count
#define FIRST_END_rp_placement pixel_size
#define FIRST_END_rp_pointer_options reserved
#define FIRST_END_rp_pose_desc reserved_pointer
#define FIRST_END_rp_prepared_camera solved
#define FIRST_END_rp_region points
#define FIRST_END_rp_scene_info bounds
#define FIRST_END_rp_screen_point world_per_pixel
#define FIRST_END_rp_select_options user
#define FIRST_END_rp_shape_desc reserved
#define FIRST_END_rp_snap_options crease_angle
#define FIRST_END_rp_splats_desc reserved_pointer
#define FIRST_END_rp_volume planes

/* NOLINTNEXTLINE(bugprone-sizeof-expression): that field may be a pointer */
#define SIZED_FIRST(type) (offsetof(type, FIRST_END_##type) + sizeof((type *)0)->FIRST_END_##type)

/* Whether the library can write to a caller's struct. */
#define SIZED_CHECK(type, theirs) sized_check(theirs, SIZED_FIRST(type))

/* Copies a caller's struct into ours. Fields that it lacks, or all of them for NULL, are zero. */
#define SIZED_READ(type, ours, theirs) sized_read(ours, sizeof(type), theirs, SIZED_FIRST(type))

/* The same where NULL is an error. */
#define SIZED_NEED(type, ours, theirs) ((theirs) ? SIZED_READ(type, ours, theirs) : RP_ERROR_NULL)

/* Fills a caller's struct that was checked. It keeps its size, and newer fields are cleared. */
#define SIZED_WRITE(theirs, ours) sized_write(theirs, ours, sizeof *(ours))

static inline uint32_t sized_size(const void *sized) {
    return *(const uint32_t *)sized;
}

static inline rp_status sized_check(const void *theirs, size_t first_size) {
    enum { LARGEST = 4096 }; /* a larger size is one that was never set */
    if (!theirs) {
        return RP_ERROR_NULL;
    }
    uint32_t size = sized_size(theirs);
    return size < first_size || size > LARGEST || size % 4 ? RP_ERROR_STRUCT_SIZE : RP_OK;
}

static inline rp_status sized_read(void *ours, size_t size, const void *theirs, size_t first_size) {
    if (theirs && sized_size(theirs) == size) {
        memcpy(ours, theirs, size);
        return RP_OK;
    }
    memset(ours, 0, size);
    if (theirs) {
        RPI_TRY(sized_check(theirs, first_size));
        /* A newer struct is fine while the fields that are unknown here keep their defaults. */
        for (size_t i = size; i < sized_size(theirs); i++) {
            RPI_TRY(((const uint8_t *)theirs)[i] ? RP_ERROR_STRUCT_SIZE : RP_OK);
        }
        memcpy(ours, theirs, sized_size(theirs) < size ? sized_size(theirs) : size);
    }
    *(uint32_t *)ours = (uint32_t)size;
    return RP_OK;
}

static inline void sized_write(void *theirs, const void *ours, size_t size) {
    uint32_t their_size = sized_size(theirs);
    if (their_size == size) {
        memcpy(theirs, ours, size);
    } else {
        memset(theirs, 0, their_size);
        memcpy(theirs, ours, their_size < size ? their_size : size);
    }
    *(uint32_t *)theirs = their_size;
}

#endif
