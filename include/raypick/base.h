/* What every part of raypick shares: statuses, small values and the host's services. */
#ifndef RAYPICK_BASE_H
#define RAYPICK_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RP_VERSION_MAJOR 0
#define RP_VERSION_MINOR 1
#define RP_VERSION_PATCH 0

#ifndef RP_API
#if defined(_WIN32) && defined(RP_EXPORTS)
#define RP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RP_API __attribute__((visibility("default")))
#else
#define RP_API
#endif
#endif

/* A struct that begins with `size` may grow in later releases; `size` tells the library which
 * one you compiled against. Fields left at zero take their defaults. These macros fill it in:
 *
 *     rp_hit hit = RP_INIT(rp_hit);                                 C and C++
 *     rp_scene_add(scene, RP_WITH(rp_object, .geometry = g), &id);  C
 */
#ifdef __cplusplus
#define RP_INIT(type)                                                                              \
    [] {                                                                                           \
        type value{};                                                                              \
        value.size = sizeof value;                                                                 \
        return value;                                                                              \
    }()
extern "C" {
#else
#define RP_INIT(type) ((type){.size = sizeof(type)})
#define RP_WITH(type, ...) (&(type){.size = sizeof(type), __VA_ARGS__})
#endif

/* A miss is RP_OK. After any other status, everything you own is as it was before the call. */
typedef enum rp_status {
    RP_OK = 0,
    RP_ERROR_MEMORY = 1,
    RP_ERROR_NULL = 2,
    RP_ERROR_STRUCT_SIZE = 3,
    RP_ERROR_OPTION = 4,
    RP_ERROR_HOST = 5,
    RP_ERROR_ISA = 6,
    RP_ERROR_LIMIT = 7,
    RP_ERROR_STRIDE = 8,
    RP_ERROR_INDEX = 9,
    RP_ERROR_COUNT = 10,
    RP_ERROR_SHAPE = 11,
    RP_ERROR_CUTOUT = 12,
    RP_ERROR_GEOMETRY_KIND = 13,
    RP_ERROR_MATRIX = 14,
    RP_ERROR_NOT_AFFINE = 15,
    RP_ERROR_SINGULAR = 16,
    RP_ERROR_ID = 17,
    RP_ERROR_RAY = 18,
    RP_ERROR_RAY_DIRECTION = 19,
    RP_ERROR_RAY_LIMITS = 20,
    RP_ERROR_POINT = 21,
    RP_ERROR_PLANE = 22,
    RP_ERROR_CONVENTION = 23,
    RP_ERROR_VIEWPORT = 24,
    RP_ERROR_VIEW = 25,
    RP_ERROR_PROJECTION = 26,
    RP_ERROR_RADIUS = 27,
    RP_ERROR_ANGLE = 28,
    RP_ERROR_REGION = 29,
    RP_ERROR_CANCELLED = 30,
    RP_ERROR_BUDGET = 31,
    RP_ERROR_THREAD = 32,
    RP_ERROR_FILE = 33,
    RP_ERROR_AXIS = 34,
    RP_ERROR_GRAB = 35,
    RP_ERROR_STEP = 36,
    RP_ERROR_POINTERS = 37,
    RP_ERROR_CYCLE = 38,
    RP_ERROR_NESTING = 39
} rp_status;

/* One English sentence that names the cause. The text is static. */
RP_API const char *rp_status_message(rp_status status);

/* The library's version, such as "0.1.0". */
RP_API const char *rp_version(void);

typedef struct rp_vec2 {
    double x, y;
} rp_vec2;

typedef struct rp_vec3 {
    double x, y, z;
} rp_vec3;

/* The translation is at 12..14, as OpenGL, Direct3D, glTF, cglm and three.js all store it.
 *
 * A transform or a view must be affine, with 0 at 3, 7 and 11 and 1 at 15. What a general inverse
 * leaves is tidied away: up to 1e-6 in those three together, and 2^-12 in the last, which is
 * divided out. Sixteen zeros stand for the identity. */
typedef struct rp_mat4 {
    double m[16];
} rp_mat4;

/* Empty when min.x > max.x. */
typedef struct rp_box {
    rp_vec3 min, max;
} rp_box;

/* The points p where dot(normal, p) + offset = 0. The normal may have any length. */
typedef struct rp_plane {
    rp_vec3 normal;
    double offset;
} rp_plane;

/* The points origin + t * direction for t from t_min to t_max, both included. Leave both at zero
 * for 0 to infinity, or else set both: t_min may be negative, and t_max INFINITY. The direction
 * may have any length but zero. */
typedef struct rp_ray {
    rp_vec3 origin, direction;
    double t_min, t_max;
} rp_ray;

/* Names an object in one scene. 0 is none, a removed object's id never returns, and every id is
 * below 2^53. In another scene the same number may name another object. */
typedef uint64_t rp_id;

/* Sets of SIMD kernels. Answers are identical under each. */
typedef enum rp_isa {
    RP_ISA_BEST = 0,
    RP_ISA_SCALAR = 1,
    RP_ISA_SSE2 = 2,
    RP_ISA_AVX2 = 3,
    RP_ISA_NEON = 4,
    RP_ISA_WASM = 5,
    RP_ISA_AVX512 = 6
} rp_isa;

RP_API bool rp_isa_supported(rp_isa isa);

/* "scalar", "sse2", "avx2", "neon", "wasm" or "avx512": for RP_ISA_BEST the one it stands for here,
 * and NULL past the last. */
RP_API const char *rp_isa_name(rp_isa isa);

/* The thread that calls a query, or runs a task:
 *
 * It needs 64 kB of stack in an optimised build, beside what your own frames and callbacks use.
 *
 * It may flush denormals to zero, as many engines do. A number that small (below 1e-38 in a float)
 * may then count as zero, so an answer that hangs on one is no longer exact. Others do not change.
 *
 * It must not trap floating-point exceptions. Builds and queries overflow, underflow, divide by
 * zero and make NaNs on purpose, with valid input too, so mask the traps around each call. The
 * library never changes these modes, and leaves the exceptions' flags raised. */

typedef void rp_task(void *context, uint32_t index);

/* What your program lends to an owner (a geometry, a scene, a list of results). The owner keeps
 * a copy. A NULL host means malloc, the calling thread and the best kernels. */
typedef struct rp_host {
    uint32_t size;
    uint32_t isa; /* rp_isa; queries use that of the scene's host */

    /* Both or neither. Blocks need malloc's alignment. Tasks never call them. */
    void *(*allocate)(void *user, size_t bytes);
    void (*deallocate)(void *user, void *block, size_t bytes);
    void *allocator_user;

    /* Calls task(context, i) once for each i below count, on any threads in any order, and
     * returns when all are done. Builds, batches and selections use it; their results do not
     * depend on it. <raypick/pool.h> has a ready one. */
    void (*parallel_for)(void *user, rp_task *task, void *context, uint32_t count);
    void *parallel_user;

    void *reserved; /* NULL */
} rp_host;

#ifdef __cplusplus
}
#endif
#endif
