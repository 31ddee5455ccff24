/* Tells a file's format by its content and, where that does not tell, by its suffix. */
#include "io/assimp/import.h"
#include "io/readers/readers.h"

#include <string.h>

enum { HEAD_BYTES = 1 << 16, TEXT_PROBE_BYTES = 512 };

typedef struct file_head {
    byte_source bytes;
    text_word suffix;
} file_head;

typedef struct signature {
    const char *magic, *meaning;
} signature;

static text_word suffix_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && !strpbrk(dot, "/\\") ? (text_word){dot + 1, strlen(dot + 1)} : (text_word){"", 0};
}

static const char *match(const file_head *head, const signature *signatures, size_t count) {
    for (size_t i = 0; i < count; i++) {
        size_t length = strlen(signatures[i].magic);
        if (head->bytes.size >= length && !memcmp(head->bytes.data, signatures[i].magic, length)) {
            return signatures[i].meaning;
        }
    }
    return NULL;
}

/* Binary STL has no magic, and its header may begin with another format's. Its count tells it. */
static bool fits_binary_stl(const file_head *head, uint64_t file_size, bool may_be_padded) {
    if (head->bytes.size < STL_HEADER_BYTES + STL_FACET_BYTES) {
        return false;
    }
    uint64_t count = little_endian_32(head->bytes.data + STL_HEADER_BYTES - 4);
    uint64_t size = STL_HEADER_BYTES + STL_FACET_BYTES * count;
    bool count_is_text = count >> 24 >= '\t';
    bool is_likely = size > file_size / 2 || (count > 0 && rpio_word_is(head->suffix, "stl"));
    return size == file_size || (may_be_padded && !count_is_text && size < file_size && is_likely);
}

/* Binary numbers soon give a zero byte, though a binary STL's header may read as text. The last
 * byte may be a string's terminator. */
static bool looks_like_text(const file_head *head, const scanner *scan) {
    size_t probed =
        head->bytes.size <= TEXT_PROBE_BYTES ? (size_t)head->bytes.size - 1 : TEXT_PROBE_BYTES;
    return scan->encoding != TEXT_8_BIT || !memchr(head->bytes.data, 0, probed);
}

static bool looks_like_obj(scanner *scan, text_word keyword) {
    double unused;
    while (rpio_is_obj_keyword(keyword)) {
        if (rpio_word_is(keyword, "v")) {
            return rpio_scan_try_number(scan, &unused);
        }
        if (!scan_line(scan)) {
            return true;
        }
        keyword = rpio_scan_word(scan);
    }
    return false;
}

static model_reader *own_reader_by_content(const file_head *head, scanner *scan, text_word first) {
    if (rpio_word_is(first, "ply")) {
        return rpio_read_ply;
    }
    if (rpio_word_is(first, "solid") || rpio_word_is(first, "facet")) {
        return looks_like_text(head, scan) ? rpio_read_text_stl : rpio_read_binary_stl;
    }
    if (rpio_is_off_keyword(first)) {
        return rpio_read_off;
    }
    if (first.length >= 11 && rpio_word_is((text_word){first.start, 11}, "vertexcount")) {
        return rpio_read_txt;
    }
    return looks_like_text(head, scan) && looks_like_obj(scan, first) ? rpio_read_obj : NULL;
}

static model_reader *own_reader_by_suffix(const file_head *head, bool is_text) {
    static const struct {
        const char *suffix;
        model_reader *read;
    } readers[] = {{"obj", rpio_read_obj},
                   {"ply", rpio_read_ply},
                   {"off", rpio_read_off},
                   {"txt", rpio_read_txt},
                   {"stl", rpio_read_text_stl}};
    if (!is_text && rpio_word_is(head->suffix, "stl")) {
        return rpio_read_binary_stl;
    }
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (rpio_word_is(head->suffix, readers[i].suffix)) {
            return readers[i].read;
        }
    }
    return NULL;
}

static bool head_contains(const file_head *head, const char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; i + length <= head->bytes.size; i++) {
        if (!memcmp(head->bytes.data + i, text, length)) {
            return true;
        }
    }
    return false;
}

/* These two give the suffix under which Assimp knows the content, or NULL. */
static const char *foreign_by_magic(const file_head *head) {
    static const signature magics[] = {
        {"glTF", "glb"}, {"Kaydara FBX Binary", "fbx"}, {"; FBX", "fbx"}, {"BLENDER", "blend"}};
    static const signature zip = {"PK\3\4", "3mf"};
    const char *suffix = match(head, &zip, 1);
    if (suffix && (head_contains(head, "3D/") || head_contains(head, "3dmodel"))) {
        return suffix;
    }
    return match(head, magics, COUNT_OF(magics));
}

static const char *foreign_by_text(const file_head *head, text_word first) {
    if (first.start[0] == '<' && head_contains(head, "<COLLADA")) {
        return "dae";
    }
    return first.start[0] == '{' ? "gltf" : NULL;
}

/* What people end up with in place of a model. */
static void refuse_look_alikes(loader *load, const file_head *head, text_word first,
                               bool has_own_suffix) {
    static const signature never[] = {
        {"version https://git-lfs", "a Git LFS pointer, not the model; run 'git lfs pull'"}};
    static const signature packed[] = {{"\x1f\x8b", "compressed with gzip; unpack it first"},
                                       {"PK\3\4", "a ZIP archive; unpack it first"},
                                       {"7z\xbc\xaf", "a 7-Zip archive; unpack it first"},
                                       {"Rar!\x1a", "a RAR archive; unpack it first"}};
    static const char *const archives[] = {"gz", "tgz", "zip", "7z", "rar", ""};
    const char *what = match(head, never, COUNT_OF(never));
    if (!what && (has_own_suffix || rpio_word_is_any(head->suffix, archives, COUNT_OF(archives)))) {
        what = match(head, packed, COUNT_OF(packed));
    }
    if (rpio_word_is(first, "<html>") || rpio_word_is(first, "<html") ||
        (rpio_word_is(first, "<!doctype") && head_contains(head, "<html"))) {
        what = "a web page, not a model; download the raw file";
    }
    if (head->bytes.size >= 4 && (little_endian_32(head->bytes.data) == 0x0000feff ||
                                  little_endian_32(head->bytes.data) == 0xfffe0000)) {
        what = "UTF-32 text; save it as UTF-8";
    }
    if (what) {
        rpio_fail(load, 0, "this is %s", what);
    }
}

/* NULL for Assimp, with `foreign` set to the suffix for it if the content tells one. */
static model_reader *choose_reader(const file_head *head, uint64_t file_size, scanner *scan,
                                   const char **foreign) {
    /* The first word outlives its line, which the scanner may leave. */
    char first_bytes[32];
    (void)scan_line(scan);
    text_word first = rpio_scan_word(scan);
    first.length = first.length < sizeof first_bytes ? first.length : sizeof first_bytes - 1;
    first.start = memcpy(first_bytes, first.start, first.length);
    first_bytes[first.length] = '\n';

    bool is_text = looks_like_text(head, scan);
    model_reader *by_suffix = own_reader_by_suffix(head, is_text);
    *foreign = foreign_by_magic(head);
    bool may_be_padded = !is_text && !*foreign && (by_suffix || head->suffix.length == 0);
    if (fits_binary_stl(head, file_size, may_be_padded)) {
        return rpio_read_binary_stl;
    }
    model_reader *by_content = own_reader_by_content(head, scan, first);
    *foreign = *foreign ? *foreign : foreign_by_text(head, first);
    if (by_content || *foreign) {
        return by_content;
    }
    refuse_look_alikes(scan->load, head, first, by_suffix != NULL);
    *foreign =
        rpio_word_is(head->suffix, "gltf") || rpio_word_is(head->suffix, "glb") ? "gltf" : NULL;
    return by_suffix;
}

void rpio_read_any(const byte_source *source) {
    loader *load = source->load;
    if (source->size == 0) {
        rpio_fail(load, 0, "the file is empty");
    }
    size_t head_bytes = source->size < HEAD_BYTES ? (size_t)source->size : HEAD_BYTES;
    uint8_t *bytes = NEW(load, uint8_t, head_bytes);
    file_head head = {{load, NULL, bytes, rpio_source_read(source, 0, bytes, head_bytes), false},
                      suffix_of(load->name)};
    scanner scan = rpio_scan_open(&head.bytes);
    const char *foreign;
    model_reader *read = choose_reader(&head, source->size, &scan, &foreign);
    rpio_free(load, scan.window.items);
    rpio_free(load, bytes);
    if (read) {
        read(source);
    } else {
        rpio_import(source, foreign);
    }
}
