/* Tells a file's format by its content and, where that does not tell, by its suffix. */
#include "io/assimp/import.h"
#include "io/readers/readers.h"

#include <stdlib.h>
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
    bool count_left_out = count == 0 && (file_size - STL_HEADER_BYTES) % STL_FACET_BYTES == 0;
    is_likely |= count_left_out;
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

static bool is_pcd(scanner *scan, text_word first) {
    return rpio_word_is(first, "fields") ||
           (scan_line(scan) && rpio_word_is(rpio_scan_word(scan), "fields"));
}

/* The code 999 is followed by a comment. */
static bool is_dxf(scanner *scan, text_word first) {
    while (rpio_word_is(first, "999")) {
        if (!rpio_scan_next_line(scan) || !scan_line(scan)) {
            return false;
        }
        first = rpio_scan_word(scan);
    }
    return rpio_word_is(first, "0") && scan_line(scan) && rpio_scan_prefix(scan, "section");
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
    if (rpio_word_is(first, "fields") || rpio_word_is(first, "version")) {
        return is_pcd(scan, first) ? rpio_read_pcd : NULL;
    }
    if (first.start[0] == '{') {
        return rpio_read_gltf;
    }
    if (rpio_word_is(first, "999") || rpio_word_is(first, "0")) {
        return is_dxf(scan, first) ? rpio_read_dxf : NULL;
    }
    return looks_like_text(head, scan) && looks_like_obj(scan, first) ? rpio_read_obj : NULL;
}

static model_reader *own_reader_by_suffix(const file_head *head, bool is_text) {
    static const struct {
        const char *suffix;
        model_reader *read;
    } readers[] = {{"obj", rpio_read_obj},  {"ply", rpio_read_ply},      {"off", rpio_read_off},
                   {"txt", rpio_read_txt},  {"stl", rpio_read_text_stl}, {"gltf", rpio_read_gltf},
                   {"glb", rpio_read_gltf}, {"3mf", rpio_read_3mf},      {"dxf", rpio_read_dxf},
                   {"xyz", rpio_read_xyz},  {"xyzn", rpio_read_xyz},     {"xyzrgb", rpio_read_xyz},
                   {"pts", rpio_read_xyz},  {"asc", rpio_read_xyz},      {"csv", rpio_read_xyz},
                   {"tsv", rpio_read_xyz},  {"pcd", rpio_read_pcd},      {"las", rpio_read_las},
                   {"laz", rpio_read_las},  {"splat", rpio_read_splat}};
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

static const char *find_in_head(const file_head *head, const char *text) {
    return rpio_find_text((const char *)head->bytes.data, (size_t)head->bytes.size, text);
}

static bool begins_with(const file_head *head, const char *magic) {
    return match(head, &(signature){magic, ""}, 1) != NULL;
}

static model_reader *own_reader_by_magic(const file_head *head) {
    bool is_3mf = begins_with(head, "PK\3\4") &&
                  (find_in_head(head, "3D/") || find_in_head(head, "3dmodel") ||
                   rpio_word_is(head->suffix, "3mf"));
    return begins_with(head, "glTF")   ? rpio_read_gltf
           : begins_with(head, "LASF") ? rpio_read_las
           : is_3mf                    ? rpio_read_3mf
                                       : NULL;
}

/* The suffix under which Assimp knows the content, or NULL. */
static const char *foreign_by_content(const file_head *head, text_word first) {
    static const signature magics[] = {
        {"Kaydara FBX Binary", "fbx"}, {"; FBX", "fbx"}, {"BLENDER", "blend"}};
    if (first.start[0] == '<' && find_in_head(head, "<COLLADA")) {
        return "dae";
    }
    return match(head, magics, COUNT_OF(magics));
}

static void refuse_old_fbx(loader *load, const file_head *head) {
    enum { OLDEST = 7100, BINARY_VERSION_AT = 23 };
    const char *text = find_in_head(head, "FBXVersion: ");
    unsigned long version = OLDEST;
    if (begins_with(head, "Kaydara FBX Binary") && head->bytes.size >= BINARY_VERSION_AT + 4) {
        version = little_endian_32(head->bytes.data + BINARY_VERSION_AT);
    } else if (text && (begins_with(head, "; FBX") || rpio_word_is(head->suffix, "fbx"))) {
        version = strtoul(text + strlen("FBXVersion: "), NULL, 10);
    }
    if (version < OLDEST) {
        rpio_fail(load, 0,
                  "this is FBX %lu.%lu, which is too old for Assimp; export it as FBX 2011 or "
                  "later, or as glTF",
                  version / 1000, version / 100 % 10);
    }
}

/* What people end up with in place of a model. */
static void refuse_look_alikes(loader *load, const file_head *head, text_word first,
                               bool has_own_suffix) {
    static const signature never[] = {
        {"version https://git-lfs", "a Git LFS pointer, not the model; run 'git lfs pull'"},
        {"AutoCAD Binary DXF", "a binary DXF; save it as a text (ASCII) DXF"},
        {"AC10", "a DWG drawing; save it as DXF"}};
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
        (rpio_word_is(first, "<!doctype") && find_in_head(head, "<html"))) {
        what = "a web page, not a model; download the raw file";
    }
    /* IFC is written as STEP is. */
    if (first.length >= 9 && rpio_word_is((text_word){first.start, 9}, "iso-10303") &&
        !find_in_head(head, "'IFC") && !rpio_word_is(head->suffix, "ifc")) {
        what = "a STEP file, which holds exact surfaces and no mesh; export it from your CAD "
               "program as glTF, 3MF, STL or OBJ";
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
    model_reader *by_magic = own_reader_by_magic(head);
    *foreign = foreign_by_content(head, first);
    refuse_old_fbx(scan->load, head);
    if (by_suffix == rpio_read_splat && !by_magic && !is_text && !rpio_word_is(first, "ply")) {
        return by_suffix; /* it has no header, and may begin as any format does */
    }
    bool may_be_padded =
        !is_text && !*foreign && !by_magic && (by_suffix || head->suffix.length == 0);
    if (fits_binary_stl(head, file_size, may_be_padded)) {
        return rpio_read_binary_stl;
    }
    model_reader *by_content = by_magic ? by_magic : own_reader_by_content(head, scan, first);
    if (by_content || *foreign) {
        return by_content;
    }
    refuse_look_alikes(scan->load, head, first, by_suffix != NULL);
    bool may_be_points = is_text && (by_suffix == rpio_read_txt || head->suffix.length == 0);
    return may_be_points && rpio_looks_like_xyz(&head->bytes) ? rpio_read_xyz : by_suffix;
}

void rpio_read_any(const byte_source *source) {
    loader *load = source->load;
    if (source->size == 0) {
        rpio_fail(load, 0, "the file is empty");
    }
    size_t head_bytes = source->size < HEAD_BYTES ? (size_t)source->size : HEAD_BYTES;
    uint8_t *bytes = rpio_zeroed(load, head_bytes + 1, 1);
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
