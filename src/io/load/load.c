#include "io/load/load.h"

#include "common/sized.h"
#include "io/model/model.h"

#include <string.h>

typedef struct load_request {
    model_reader *read;
    bool from_path;
    const char *path;
    const void *data;
    size_t bytes;
    const rp_load_options *options;
    rp_model **model;
    loader *load;
} load_request;

static void check(loader *load, rp_status status) {
    if (status != RP_OK) {
        rpio_fail_status(load, status);
    }
}

static void take_options(loader *load, const load_request *request) {
    rp_load_options options;
    rp_host *host = &load->scratch.host;
    check(load, SIZED_READ(rp_load_options, &options, request->options));
    if (!request->path && options.name) {
        load->name = options.name;
    }
    bool has_input = request->from_path ? request->path != NULL : request->data || !request->bytes;
    check(load, has_input && request->model ? RP_OK : RP_ERROR_NULL);
    check(load, options.flags & ~(uint32_t)(RP_LOAD_APPEARANCE | RP_LOAD_SPLATS) ? RP_ERROR_OPTION
                                                                                 : RP_OK);
    check(load, SIZED_READ(rp_host, host, options.host));
    check(load, !host->allocate == !host->deallocate ? RP_OK : RP_ERROR_HOST);
    load->appearance = options.flags & RP_LOAD_APPEARANCE;
    load->splats = options.flags & RP_LOAD_SPLATS;
    load->progress = options.progress;
    load->progress_user = options.user;
}

static void read_model(void *context) {
    const load_request *request = context;
    loader *load = request->load;
    take_options(load, request);
    rpio_model_begin(load);
    byte_source source = request->from_path
                             ? rpio_source_open(load)
                             : (byte_source){load, NULL, request->data, request->bytes, true};
    load->input_bytes = (double)source.size;
    request->read(&source);
    rpio_model_finish(load);
    rpio_progress(load, 1);
}

static rp_status run(load_request *request, rp_load_error *error) {
    RPI_TRY(error ? SIZED_CHECK(rp_load_error, error) : RP_OK);
    loader load = {.name = request->path ? request->path : "<memory>"};
    request->load = &load;
    (void)rpio_try(&load, read_model, request);
    rpio_release(&load, 0);
    if (load.file) {
        (void)fclose(load.file);
    }
    if (load.side_file) {
        (void)fclose(load.side_file);
    }
    rpio_arena_clear(&load.scratch);
    if (load.status == RP_OK) {
        *request->model = load.model;
    } else if (load.model) {
        block_arena memory = load.model->memory;
        rpio_arena_clear(&memory);
    }
    if (error) {
        error->line = load.error.line;
        memcpy(error->message, load.error.message, sizeof error->message);
    }
    return load.status;
}

rp_status rp_model_load(const char *path, const rp_load_options *options, rp_model **model,
                        rp_load_error *error) {
    return run(&(load_request){rpio_read_any, true, path, NULL, 0, options, model, NULL}, error);
}

rp_status rpio_load_memory_as(model_reader *read, const void *data, size_t bytes,
                              const rp_load_options *options, rp_model **model,
                              rp_load_error *error) {
    return run(&(load_request){read, false, NULL, data, bytes, options, model, NULL}, error);
}

rp_status rp_model_load_memory(const void *data, size_t bytes, const rp_load_options *options,
                               rp_model **model, rp_load_error *error) {
    return rpio_load_memory_as(rpio_read_any, data, bytes, options, model, error);
}
