/* Every public query, in a scene so full of ties that each goes down to exact arithmetic. */
#ifndef TESTS_ENVIRONMENT_QUERIES_H
#define TESTS_ENVIRONMENT_QUERIES_H

#include "support/scenes.h"

enum { STAGE_SPLATS = 40 };

typedef struct stage {
    test_scene scene;
    test_mesh grid, ball;
    float opacities[STAGE_SPLATS], sizes[4 * STAGE_SPLATS];
    rp_id sheet, solid, crate;
    rp_camera camera;
    rp_filter filter;

    /* Of the queries so far. They assert nothing, so that they can run on any thread. */
    uint64_t digest;
    uint32_t found, failures;
} stage;

/* The variant chooses the camera and the filter. */
enum { STAGE_VARIANTS = 4 };

stage *stage_create(const rp_host *host, uint32_t mesh_flags, uint32_t variant);
void stage_destroy(stage *s);

typedef struct query_family {
    const char *name;
    void (*run)(stage *s);
} query_family;

/* The last has no name. */
extern const query_family query_families[];

#endif
