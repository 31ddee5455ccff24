/* The peak memory of `raypick pick` on a file of one-triangle objects, for each of them. */
#include "load/duel.h"

enum { ROW = 1000, BYTES_ALLOWED = 600 };

static void write_obj_objects(FILE *file, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = i % ROW, y = i / ROW;
        fprintf(file, "o part%u\nv %u %u 0\nv %u.9 %u 0\nv %u %u.9 0\nf -3 -2 -1\n", i, x, y, x, y,
                x, y);
    }
}

static void write_stl_solids(FILE *file, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = i % ROW, y = i / ROW;
        fprintf(file,
                "solid part%u\nfacet normal 0 0 1\nouter loop\nvertex %u %u 0\nvertex %u.9 %u 0\n"
                "vertex %u %u.9 0\nendloop\nendfacet\nendsolid\n",
                i, x, y, x, y, x, y);
    }
}

#ifdef RPIO_HAS_JANSSON
/* The nodes share one mesh. */
static void write_gltf_nodes(FILE *file, uint32_t count) {
    fputs("{\"asset\":{\"version\":\"2.0\"},"
          "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],"
          "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"type\":\"VEC3\",\"count\":3}],"
          "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],\"buffers\":[{\"byteLength\":36,"
          "\"uri\":\"data:;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA\"}],\"nodes\":[",
          file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "%s{\"name\":\"part%u\",\"mesh\":0,\"translation\":[%u,%u,0]}", i ? "," : "",
                i, i % ROW, i / ROW);
    }
    fputs("],\"scenes\":[{\"nodes\":[", file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "%s%u", i ? "," : "", i);
    }
    fputs("]}]}", file);
}
#endif

static const struct {
    const char *suffix;
    void (*write)(FILE *file, uint32_t count);
} formats[] = {
    {"obj", write_obj_objects},
    {"stl", write_stl_solids},
#ifdef RPIO_HAS_JANSSON
    {"gltf", write_gltf_nodes},
#endif
};

static double bytes_taken(void *side) {
    return load_once(side).bytes_each;
}

static double bytes_allowed(void *side) {
    (void)side;
    return BYTES_ALLOWED;
}

static void run_objects(const bench_run *run) {
    for (size_t i = 0; i < (run->quick ? 1 : sizeof formats / sizeof *formats); i++) {
        load_side side;
        FILE *file = load_side_open(&side, "command", formats[i].suffix, 1000000);
        formats[i].write(file, side.elements);
        load_side_close(&side, file);
        load_print(run, formats[i].suffix,
                   &(bench_duel){.peer_name = "our limit",
                                 .unit = UNIT_BYTES,
                                 .context = &side,
                                 .ours = bytes_taken,
                                 .peer = bytes_allowed});
        load_remove_files();
    }
}

const bench_case load_objects_case = {"memory-object",
                                      "the command's peak for each object that a file holds", NULL,
                                      "1M-objects", run_objects};
