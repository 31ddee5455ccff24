#include "io/3mf/package.h"

#include <expat.h>
#include <stdarg.h>
#include <zip.h>

/* What the parts may unpack to: this much, and a share for each byte of the archive. */
enum { BASE_MEGABYTES = 64, RATIO = 200 };

typedef struct xml_event {
    zip_package *package;
    element_handler *handle;
    void *context;
    const char *name, **attributes;
} xml_event;

static void release_archive(void *archive) {
    zip_discard(archive);
}

static void release_file(void *file) {
    (void)zip_fclose(file);
}

static void release_parser(void *parser) {
    XML_ParserFree(parser);
}

zip_package rpio_package_open(const byte_source *source) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *bytes =
        zip_source_buffer_create(rpio_source_whole(source), source->size, 0, &error);
    zip_t *archive = bytes ? zip_open_from_source(bytes, ZIP_RDONLY, &error) : NULL;
    char cause[100];
    (void)snprintf(cause, sizeof cause, "%s", zip_error_strerror(&error));
    zip_error_fini(&error);
    if (!archive) {
        zip_source_free(bytes);
        rpio_fail(source->load, 0,
                  "a 3MF is a ZIP archive, but this one is damaged or cut short: %s", cause);
    }
    return (zip_package){source->load, rpio_hold(source->load, archive, release_archive),
                         .size = (double)source->size};
}

int64_t rpio_package_find(zip_package *package, const char *uri) {
    uri += strspn(uri, "/");
    char *decoded = rpio_decode_percents(package->load, uri);
    int64_t part = zip_name_locate(package->archive, uri, 0);
    part = part >= 0 ? part : zip_name_locate(package->archive, decoded, 0);
    if (part < 0) { /* this search is by no index */
        rpio_count_unpacked(package->load, 64.0 * (double)zip_get_num_entries(package->archive, 0),
                            "its references");
        part = zip_name_locate(package->archive, decoded, ZIP_FL_NOCASE);
    }
    rpio_free(package->load, decoded);
    return part;
}

static const char *without_prefix(const char *name) {
    const char *colon = strrchr(name, ':');
    return colon ? colon + 1 : name;
}

const char *rpio_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(without_prefix(attributes[0]), name) == 0 &&
            strncmp(attributes[0], "xmlns", 5) != 0) {
            return attributes[1];
        }
    }
    return NULL;
}

void rpio_package_fail(const zip_package *package, const char *format, ...) {
    char cause[300];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    rpio_fail(package->load, 0, "%.100s, line %lu: %s", package->part,
              (unsigned long)XML_GetCurrentLineNumber(package->parser), cause);
}

static void deliver(void *context) {
    const xml_event *event = context;
    event->handle(event->context, without_prefix(event->name), event->attributes);
}

/* A failure must not jump over Expat's own frames. */
static void on_start(void *context, const char *name, const char **attributes) {
    xml_event *event = context;
    event->name = name;
    event->attributes = attributes;
    if (event->package->load->status == RP_OK && !rpio_try(event->package->load, deliver, event)) {
        (void)XML_StopParser(event->package->parser, XML_FALSE);
    }
}

static void on_end(void *context, const char *name) {
    on_start(context, name, NULL);
}

/* The format forbids one, and its entities could multiply. */
static void on_doctype(void *context, const char *name, const char *system, const char *public,
                       int has_subset) {
    (void)name, (void)system, (void)public;
    if (has_subset) {
        (void)XML_StopParser(((xml_event *)context)->package->parser, XML_FALSE);
    }
}

static void check_size(const zip_package *package, double bytes) {
    if (bytes > BASE_MEGABYTES * 0x1p20 + RATIO * package->size) {
        rpio_fail(package->load, 0,
                  "its parts would unpack to more than the limit of %d MiB and %d times its size",
                  BASE_MEGABYTES, RATIO);
    }
}

void rpio_package_read(zip_package *package, int64_t part, element_handler *handle, void *context) {
    loader *load = package->load;
    size_t held = load->held.count;
    zip_stat_t status;
    zip_file_t *file = zip_stat_index(package->archive, (zip_uint64_t)part, 0, &status) == 0
                           ? zip_fopen_index(package->archive, (zip_uint64_t)part, 0)
                           : NULL;
    if (!file) {
        rpio_fail(load, 0, "cannot unpack one of its parts: %.100s",
                  zip_strerror(package->archive));
    }
    (void)rpio_hold(load, file, release_file);
    check_size(package, package->declared += (double)status.size);
    xml_event event = {package, handle, context, NULL, NULL};
    XML_Parser parser = package->parser = rpio_hold(load, XML_ParserCreate(NULL), release_parser);
    package->part = status.name;
    XML_SetUserData(parser, &event);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    for (zip_int64_t count = 1; count > 0;) {
        void *bytes = XML_GetBuffer(parser, WINDOW_BYTES);
        count = bytes ? zip_fread(file, bytes, WINDOW_BYTES) : 0;
        if (count < 0) {
            rpio_package_fail(package, "cannot unpack it: %.100s", zip_file_strerror(file));
        }
        check_size(package, package->unpacked += (double)count);
        if (!bytes || XML_ParseBuffer(parser, (int)count, count == 0) != XML_STATUS_OK) {
            if (load->status != RP_OK) {
                rpio_escape(load, load->status);
            }
            enum XML_Error code = XML_GetErrorCode(parser);
            rpio_package_fail(package, "its XML is not valid: %s",
                              code == XML_ERROR_ABORTED ? "it declares entities"
                                                        : XML_ErrorString(code));
        }
        rpio_progress(load, 0.9 * package->unpacked / (package->unpacked + 3 * package->size));
    }
    rpio_release(load, held);
}
