/* The pick, cast or selection that the options ask for. */
#ifndef APP_QUERY_H
#define APP_QUERY_H

#include "world.h"

/* Hits as the library gives them, nearest first. Start from {0}; reuse it for many queries. */
typedef struct app_hits {
    size_t count;
    rp_hit one;
    rp_contact contact; /* of a gap or a slide */
    rp_feature feature; /* of `one` */
    rp_hit_list *list;  /* made by the first query that needs it */
    bool in_list;
    size_t one_at; /* where `one` stands among the list's hits, if `count` is one more than those */
} app_hits;

const rp_hit *hits_at(const app_hits *hits, size_t index);
void hits_release(app_hits *hits);

/* At a window point, with the options' --all, --radius, --snap, --crease, --cull and --clip. */
rp_status query_pick(const app_world *world, const app_options *options, const rp_camera *camera,
                     rp_vec2 point, app_hits *hits);

/* With the options' --all, --any, --radius, --cull and --clip. */
rp_status query_cast(const app_world *world, const app_options *options, const rp_ray *ray,
                     app_hits *hits);

/* The options' region or point, as a new selection of options->what that is grown as they say.
 * Builds the index first if that pays. */
bool query_select(app_world *world, const app_options *options, const rp_camera *camera,
                  rp_selection **selection, app_error *error);

/* Finishes every index, with a progress bar. */
rp_status query_build_index(app_world *world);

/* The same with edge tables, for when many sides will be asked about. */
rp_status query_build_edge_tables(app_world *world);

#endif
