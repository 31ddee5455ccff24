#include <raypick/base.h>

#define QUOTE(text) #text
#define VERSION_TEXT(major, minor, patch) QUOTE(major) "." QUOTE(minor) "." QUOTE(patch)

const char *rp_version(void) {
    return VERSION_TEXT(RP_VERSION_MAJOR, RP_VERSION_MINOR, RP_VERSION_PATCH);
}

const char *rp_status_message(rp_status status) {
    static const char *const messages[] = {
        [RP_OK] = "no error",
        [RP_ERROR_MEMORY] = "out of memory",
        [RP_ERROR_NULL] = "a required pointer is NULL",
        [RP_ERROR_STRUCT_SIZE] = "a struct's size is not set (use RP_INIT or RP_WITH), or it uses "
                                 "a newer release's field",
        [RP_ERROR_OPTION] = "a flag, kind or other option is unknown or contradicts another",
        [RP_ERROR_HOST] = "a host needs both allocate and deallocate, or neither",
        [RP_ERROR_ISA] = "this CPU or this build does not have that kernel set",
        [RP_ERROR_LIMIT] = "more primitives, faces, objects, planes or threads than the limit",
        [RP_ERROR_STRIDE] = "a stride is shorter than its element, or a buffer is misaligned",
        [RP_ERROR_INDEX] = "an index is out of range",
        [RP_ERROR_COUNT] = "the count of indices or vertices does not make whole primitives",
        [RP_ERROR_SHAPE] = "a shape's size is missing, negative or not finite, or a splat's "
                           "deviation, rotation or opacity is out of range",
        [RP_ERROR_CUTOUT] =
            "a cutout has no texels or a bad cutoff, or its triangles are out of range or order",
        [RP_ERROR_GEOMETRY_KIND] = "this kind of geometry has no vertices",
        [RP_ERROR_MATRIX] = "a matrix or weight holds a NaN or an infinity",
        [RP_ERROR_NOT_AFFINE] =
            "a transform is not affine: 3, 7 and 11 must be 0, and 15 must be 1",
        [RP_ERROR_SINGULAR] = "the matrix has no inverse",
        [RP_ERROR_ID] = "no object has this id: it was removed, or never added",
        [RP_ERROR_RAY] = "the ray's origin or direction holds a NaN or an infinity",
        [RP_ERROR_RAY_DIRECTION] = "the ray's direction is zero",
        [RP_ERROR_RAY_LIMITS] = "the ray's t_min is above its t_max, or one is NaN",
        [RP_ERROR_POINT] = "a point holds a NaN or an infinity",
        [RP_ERROR_PLANE] = "a plane's normal is zero, or it holds a NaN or an infinity",
        [RP_ERROR_CONVENTION] =
            "the camera's convention must name one depth range, as RP_OPENGL does",
        [RP_ERROR_VIEWPORT] = "the viewport's size and the pixel ratio must be positive and finite",
        [RP_ERROR_VIEW] = "the view matrix is singular, not affine or not finite",
        [RP_ERROR_PROJECTION] = "the projection matrix is singular or not finite",
        [RP_ERROR_RADIUS] = "a radius, distance or size is negative or not finite",
        [RP_ERROR_ANGLE] = "an angle is out of range or not finite",
        [RP_ERROR_REGION] = "a lasso needs three points or more, a rectangle two, a circle one, a "
                            "brush one or more",
        [RP_ERROR_CANCELLED] = "cancelled by the progress callback",
        [RP_ERROR_BUDGET] = "the time budget is negative or NaN",
        [RP_ERROR_THREAD] = "the system refused a thread or a lock",
        [RP_ERROR_FILE] = "the file cannot be used",
        [RP_ERROR_AXIS] = "an axis or a direction is zero or not finite",
        [RP_ERROR_GRAB] = "a drag has no point to grab, or that point is behind the eye",
        [RP_ERROR_STEP] = "a step or a time is negative or not finite",
        [RP_ERROR_POINTERS] = "too many pointers or buttons at once: a finger that lifts needs "
                              "RP_INPUT_GONE",
        [RP_ERROR_CYCLE] = "an object cannot be put below itself",
        [RP_ERROR_NESTING] = "groups would be nested deeper than RP_MAX_LEVEL",
    };
    bool known = (size_t)status < sizeof messages / sizeof *messages;
    return known ? messages[status] : "unknown status";
}
