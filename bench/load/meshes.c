/* The time and the peak memory of each reader of meshes. */
#include "load/duel.h"
#include "load/writers.h"

typedef struct file_format {
    const char *name, *suffix;
    mesh_writer *write;
} file_format;

/* A quick run takes only the first. */
static const file_format formats[] = {
    {"ply", "ply", write_binary_ply}, {"ply-text", "ply", write_text_ply},
    {"stl", "stl", write_binary_stl}, {"stl-text", "stl", write_text_stl},
    {"obj", "obj", write_obj},        {"off", "off", write_off},
    {"txt", "txt", write_txt},
#ifdef RPIO_HAS_JANSSON
    {"glb", "glb", write_glb},
#endif
};

static load_side write_side(const char *reader, const file_format *format, const test_mesh *mesh) {
    load_side side;
    FILE *file = load_side_open(&side, reader, format->suffix, mesh->triangle_count);
    format->write(file, mesh);
    load_side_close(&side, file);
    return side;
}

static size_t format_count(const bench_run *run) {
    return run->quick ? 1 : sizeof formats / sizeof *formats;
}

static void run_load(const bench_run *run) {
    static const file_format like_txt = {"txt", "ply", write_text_ply_with_normals};
    for (size_t i = 0; i < format_count(run); i++) {
        load_side ours = write_side("raypick", &formats[i], &run->model->mesh), peer = ours;
        const char *peer_name = "Assimp";
        peer.reader = "assimp";
        if (formats[i].write == write_txt) { /* which Assimp does not read */
            peer = write_side("assimp", &like_txt, &run->model->mesh);
            peer_name = "Assimp, the same numbers as PLY";
        } else if (formats[i].write == write_glb) {
            peer = write_side("raypick", &formats[0], &run->model->mesh);
            peer_name = "our own load of the mesh as binary PLY";
        }
        load_measure(run, formats[i].name, &ours, &peer, peer_name);
    }
}

static void run_scaling(const bench_run *run) {
    if (run->quick) {
        return;
    }
    test_mesh small = mesh_ball(1000000, 0.05), large = mesh_ball(10000000, 0.05);
    for (size_t i = 0; i < format_count(run); i++) {
        load_side ours = write_side("raypick", &formats[i], &large);
        load_side peer = write_side("raypick", &formats[i], &small);
        load_measure(run, formats[i].name, &ours, &peer, "our own load of 1M, scaled up");
    }
    mesh_free(&small);
    mesh_free(&large);
}

const bench_case load_case = {"load", "each reader's time and peak memory", "1M", NULL, run_load};
const bench_case load_scaling_case = {"load-10M", "the same for ten times the triangles", NULL,
                                      "10M", run_scaling};
