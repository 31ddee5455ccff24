/* Picks on one indexed mesh. */
#include "picks.h"

static void run_picks(const bench_run *run, const embree_settings *settings, pick_duel duel) {
    uint32_t flags = settings == &embree_compact ? 0 : RP_FAST_INDEX;
    mesh_scene ours = mesh_scene_create(&run->model->mesh, flags, run->host);
    RTCDevice device = embree_open(1, NULL);
    duel.camera = &run->model->camera;
    duel.mesh = &run->model->mesh;
    duel.scene = ours.scene;
    duel.peer_name = settings->name;
    duel.embree = embree_mesh_scene(device, duel.mesh, settings);
    measure_picks(run, &duel);
    rtcReleaseScene(duel.embree);
    rtcReleaseDevice(device);
    mesh_scene_destroy(&ours);
}

static void pick(const bench_run *run) {
    run_picks(run, &embree_compact, (pick_duel){0});
}

static void pick_fast(const bench_run *run) {
    run_picks(run, &embree_robust, (pick_duel){0});
}

static void pick_pixel(const bench_run *run) {
    run_picks(run, &embree_compact, (pick_duel){.by_pixel = true});
}

static void pick_cold(const bench_run *run) {
    run_picks(run, &embree_robust, (pick_duel){.cold = true});
}

static void pick_leaky(const bench_run *run) {
    run_picks(run, &embree_default, (pick_duel){0});
}

static void pick_on_own_model(const bench_run *run) {
    bench_model model;
    bench_run on_model = *run;
    on_model.model = &model;
    if (model_make(run->what->scene, &model)) {
        pick_fast(&on_model);
        mesh_free(&model.mesh);
    }
}

const bench_case pick_leaky_case = {"pick-leaky", "as pick-fast, against Embree's default flags",
                                    SIZED_MODELS, NULL, pick_leaky};
const bench_case pick_small_case = {"pick-small", "as pick-fast, on a model that fits the cache",
                                    NULL, "skull", pick_on_own_model};
const bench_case pick_ties_case = {"pick-ties", "as pick-fast, through a grid's edges and corners",
                                   NULL, "grid", pick_on_own_model};
const bench_case pick_case = {"pick", "one ray, default index", EVERY_MODEL, NULL, pick};
const bench_case pick_fast_case = {"pick-fast", "one ray, fast index", EVERY_MODEL, NULL,
                                   pick_fast};
const bench_case pick_pixel_case = {"pick-pixel", "from the cursor; the peer is handed the ray",
                                    "1M", NULL, pick_pixel};
const bench_case pick_cold_case = {"pick-cold", "one ray after 8 ms asleep, fast index",
                                   SIZED_MODELS, NULL, pick_cold};
