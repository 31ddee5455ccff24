#include "io/assimp/fbx.h"

#include "common/vec3.h"
#include "io/load/scalar.h"
#include "io/mesh/soup.h"
#include "io/text/number.h"

#include <stdlib.h>

typedef enum fbx_doubt {
    DUAL_QUATERNIONS,
    IN_BETWEENS,
    SHAPE_WEIGHTS,
    BIND_POSE,
    INHERITANCE,
    DOUBTS
} fbx_doubt;

typedef enum fbx_kind { MODEL, GEOMETRY, DEFORMER, KINDS } fbx_kind;

/* A model shows a geometry. That has skins and blend shapes, whose clusters and channels are
 * deformers too. A cluster has a model as its bone, and a channel has geometries as its shapes. */
typedef struct fbx_object {
    fbx_kind kind;
    const char *name, *values, *end;
    uint32_t parent;      /* what a deformer is connected to */
    uint32_t shape_count; /* of a channel */
} fbx_object;

struct fbx_facts {
    loader *load;
    const char *start, *end;
    bool binary, assimp_keeps_bind, any_weight, doubts[DOUBTS];
    key_table ids;
    ARRAY(fbx_object) objects;

    /* A model's geometry, by its name; and a geometry's clusters and channels, by the names of
     * their bones and shapes. Where namesakes differ, it is AMBIGUOUS. */
    key_table links;
    index_list linked;
};

#define AMBIGUOUS NOT_IN_TABLE
#define SHAPES 0x80000000u /* added to a geometry, since a shape may have a bone's name */

/* The values of the next record of that name before `end`, or NULL. In a binary file a name follows
 * its length, and in text a colon follows it. */
static const char *find_record(const fbx_facts *fbx, const char *at, const char *end,
                               const char *name) {
    char pattern[32];
    int length = fbx->binary ? snprintf(pattern, sizeof pattern, "%c%s", (int)strlen(name), name)
                             : snprintf(pattern, sizeof pattern, "%s:", name);
    while ((at = rpio_find_text(at, (size_t)(end - at), pattern))) {
        bool begins = at > fbx->start && (fbx->binary ? at[-1] == 0 : at[-1] <= ' ');
        at += length;
        if (begins) {
            return at;
        }
    }
    return NULL;
}

/* Reads number `index` of a record's array, or its one number. `at` moves on in text, where the
 * numbers must be read in order. False past the last, and for an array that is compressed. */
static bool read_number(const fbx_facts *fbx, const char **at, size_t index, double *value) {
    enum { ARRAY_HEADER = 13 };
    if (!*at) {
        return false;
    }
    const uint8_t *bytes = (const uint8_t *)*at;
    size_t left = (size_t)(fbx->end - *at);
    if (fbx->binary) {
        bool listed = left > ARRAY_HEADER && bytes[0] == 'd' &&
                      index < little_endian_32(bytes + 1) && little_endian_32(bytes + 5) == 0;
        size_t offset = listed ? ARRAY_HEADER + 8 * index : 1;
        bool there = offset + 8 <= left && (listed || (bytes[0] == 'D' && index == 0));
        *value = there ? decode_scalar(bytes + offset, SCALAR_FLOAT64, false) : 0;
        return there;
    }
    *at += strspn(*at, " \t\r\n,");
    *at += **at == '*' ? strcspn(*at, ":}") : 0;
    *at += strspn(*at, ": \t");
    text_word word = {*at, strcspn(*at, " \t\r\n,}")};
    *at += word.length;
    return rpio_parse_number(&(scanner){0}, word, value);
}

static bool read_matrix(const fbx_facts *fbx, const char *at, rp_mat4 *matrix) {
    size_t count = 0;
    while (count < 16 && read_number(fbx, &at, count, &matrix->m[count])) {
        count++;
    }
    return count == 16;
}

/* Moves past an object's id, and returns its number among the objects. */
static uint32_t read_id(fbx_facts *fbx, const char **at, bool is_new) {
    int64_t id = 0;
    if (fbx->binary && fbx->end - *at > 9 && **at == 'L') {
        memcpy(&id, *at + 1, sizeof id);
        *at += 9;
    } else if (!fbx->binary) {
        id = strtoll(*at + strspn(*at, ", "), (char **)at, 10);
    }
    return is_new && id ? rpio_table_add(fbx->load, &fbx->ids, &id, sizeof id)
                        : rpio_table_find(&fbx->ids, &id, sizeof id);
}

static double weight_of(const fbx_facts *fbx, const fbx_object *channel) {
    const char *at = find_record(fbx, channel->values, channel->end, "DeformPercent");
    double percent;
    return read_number(fbx, &at, 0, &percent) ? percent / 100 : 0;
}

/* 3ds Max writes a blend of the two ways of skinning even where all of it is linear. */
static bool uses_dual_quaternions(const fbx_facts *fbx, const char *at, const char *end) {
    const char *type = find_record(fbx, at, end, "SkinningType");
    const char *shares = find_record(fbx, at, end, "BlendWeights");
    size_t length = type ? (size_t)min_double(20, (double)(end - type)) : 0, count = 0;
    if (!type || !rpio_find_text(type, length, "Blend")) {
        return type && rpio_find_text(type, length, "DualQuaternion");
    }
    double share = 0;
    while (share == 0 && read_number(fbx, &shares, count, &share)) {
        count++;
    }
    return shares && (share != 0 || count == 0);
}

/* A name is "Class::name" in text, and otherwise a counted string in which a zero ends the name. */
static void read_objects(fbx_facts *fbx, fbx_kind kind) {
    static const char *const records[KINDS] = {"Model", "Geometry", "Deformer"};
    const char *at = find_record(fbx, fbx->start, fbx->end, records[kind]);
    for (const char *next; at; at = next) {
        next = find_record(fbx, at, fbx->end, records[kind]);
        const char *end = next ? next : fbx->end;
        uint32_t number = read_id(fbx, &at, true);
        if (number != fbx->objects.count) {
            continue;
        }
        const char *name = at + strcspn(at, fbx->binary ? "" : ":\n");
        name = fbx->binary ? (fbx->end - at > 5 ? at + 5 : "") : name + strspn(name, ":");
        name = rpio_keep_name(fbx->load, name, strcspn(name, fbx->binary ? "" : "\"\n"));
        fbx_object object = {kind, name, at < end ? at : end, end, NOT_IN_TABLE, 0};
        *ARRAY_ADD(fbx->load, fbx->objects, 1) = object;
        if (kind == DEFORMER) {
            fbx->doubts[DUAL_QUATERNIONS] |= uses_dual_quaternions(fbx, object.values, end);
            fbx->any_weight |= weight_of(fbx, &object) != 0;
        }
    }
}

static size_t make_key(char key[512], uint32_t owner, const char *first, const char *second) {
    (void)snprintf(key, 512, "%u %s%s%s", (unsigned)owner, first, second ? "." : "",
                   second ? second : "");
    return strlen(key);
}

static void add_link(fbx_facts *fbx, uint32_t owner, const char *first, const char *second,
                     uint32_t object) {
    char key[512];
    uint32_t number =
        rpio_table_add(fbx->load, &fbx->links, key, make_key(key, owner, first, second));
    if (number == fbx->linked.count) {
        *ARRAY_ADD(fbx->load, fbx->linked, 1) = object;
    }
    fbx->linked.items[number] = fbx->linked.items[number] == object ? object : AMBIGUOUS;
}

static uint32_t find_link(const fbx_facts *fbx, uint32_t owner, const char *name) {
    char key[512];
    uint32_t number = rpio_table_find(&fbx->links, key, make_key(key, owner, name, NULL));
    return number == NOT_IN_TABLE ? AMBIGUOUS : fbx->linked.items[number];
}

/* Assimp names a shape after its channel, itself or both, by its release and the mesh's materials.
 */
static void add_connection(fbx_facts *fbx, uint32_t from, uint32_t to) {
    fbx_object *objects = fbx->objects.items, *child = &objects[from], *parent = &objects[to];
    if (child->kind == GEOMETRY && parent->kind == MODEL) {
        add_link(fbx, NOT_IN_TABLE, parent->name, NULL, from);
    } else if (child->kind != DEFORMER && parent->kind == DEFORMER &&
               parent->parent != NOT_IN_TABLE) {
        uint32_t geometry = objects[parent->parent].parent;
        add_link(fbx, geometry + (child->kind == GEOMETRY ? SHAPES : 0), child->name, NULL, to);
        if (child->kind == GEOMETRY) {
            add_link(fbx, geometry + SHAPES, parent->name, NULL, to);
            add_link(fbx, geometry + SHAPES, parent->name, child->name, to);
            fbx->doubts[IN_BETWEENS] |= ++parent->shape_count > 1;
        }
    }
}

/* Deformers find their parents in the first pass. */
static void read_connections(fbx_facts *fbx) {
    const char *first = find_record(fbx, fbx->start, fbx->end, "Connections");
    for (int pass = 0; first && fbx->objects.items && pass < 2; pass++) {
        for (const char *at = first; (at = find_record(fbx, at, fbx->end, "C"));) {
            const char *type =
                rpio_find_text(at, (size_t)min_double(8, (double)(fbx->end - at)), "OO");
            at = type ? type + 2 + (type[2] == '"') : at;
            uint32_t from = type ? read_id(fbx, &at, false) : NOT_IN_TABLE;
            uint32_t to = from != NOT_IN_TABLE ? read_id(fbx, &at, false) : NOT_IN_TABLE;
            if (to != NOT_IN_TABLE && pass == 0) {
                fbx->objects.items[from].parent = to;
            } else if (to != NOT_IN_TABLE) {
                add_connection(fbx, from, to);
            }
        }
    }
}

fbx_facts *rpio_fbx_open(const byte_source *source, bool assimp_keeps_bind) {
    /* A copy, so that it ends in a zero. */
    char *bytes = memcpy(rpio_zeroed(source->load, (size_t)source->size + 1, 1), source->data,
                         (size_t)source->size);
    fbx_facts *fbx = NEW(source->load, fbx_facts, 1);
    *fbx = (fbx_facts){source->load, bytes, bytes + source->size,
                       .binary = strncmp(bytes, "Kaydara FBX Binary", 18) == 0,
                       .assimp_keeps_bind = assimp_keeps_bind};
    for (fbx_kind kind = MODEL; kind < KINDS; kind++) {
        read_objects(fbx, kind);
    }
    read_connections(fbx);
    return fbx;
}

static const fbx_object *find_deformer(const fbx_facts *fbx, const char *node, uint32_t offset,
                                       const char *name) {
    uint32_t geometry = find_link(fbx, NOT_IN_TABLE, node);
    uint32_t found = geometry == AMBIGUOUS ? AMBIGUOUS : find_link(fbx, geometry + offset, name);
    return found == AMBIGUOUS ? NULL : &fbx->objects.items[found];
}

double rpio_fbx_weight(fbx_facts *fbx, const char *node, const char *shape, double given) {
    const fbx_object *channel = find_deformer(fbx, node, SHAPES, shape);
    fbx->doubts[SHAPE_WEIGHTS] |= !channel && fbx->any_weight;
    return channel && channel->shape_count == 1 ? weight_of(fbx, channel) : given == 1 ? 0 : given;
}

rp_mat4 rpio_fbx_inverse_bind(fbx_facts *fbx, const char *node, const char *bone, rp_mat4 given) {
    if (fbx->assimp_keeps_bind) {
        return given;
    }
    const fbx_object *cluster = find_deformer(fbx, node, 0, bone);
    rp_mat4 own;
    bool found =
        cluster &&
        read_matrix(fbx, find_record(fbx, cluster->values, cluster->end, "Transform"), &own);
    fbx->doubts[BIND_POSE] |= !found;
    for (size_t i = 0; found && i < 16; i++) {
        given.m[i] = i % 4 == 3 ? i == 15 : (float)own.m[i];
    }
    return given;
}

static double scale_of(const rp_mat4 *matrix, size_t axis) {
    const double *column = matrix->m + 4 * axis;
    return vec3_length(vec3(column[0], column[1], column[2]));
}

/* Type 0 applies the parent's scale along the node's own axes, and type 2 leaves it out. */
void rpio_fbx_check_inheritance(fbx_facts *fbx, int type, const rp_mat4 *parent_local,
                                const rp_mat4 *parent_world, const rp_mat4 *local) {
    for (size_t i = 0; i < 9; i++) {
        size_t row = i % 3, column = i / 3;
        double uneven = fabs(scale_of(parent_world, row) / scale_of(parent_world, column) - 1);
        double turned = fabs(local->m[4 * column + row]) / scale_of(local, column);
        double error = type == 0   ? uneven * turned
                       : type == 2 ? fabs(scale_of(parent_local, row) - 1)
                                   : 0;
        fbx->doubts[INHERITANCE] |= error > 1e-3;
    }
}

void rpio_fbx_warn(const fbx_facts *fbx) {
    static const char *const causes[DOUBTS] = {
        "dual-quaternion skinning, which Assimp blends linearly",
        "blend shapes with in-betweens, which Assimp adds up",
        "blend shapes that are on at rest, whose weights Assimp loses",
        "a skin whose bind pose this release of Assimp loses",
        "an inherit mode for a parent's scale, which Assimp ignores"};
    for (size_t i = 0; i < DOUBTS; i++) {
        if (fbx->doubts[i]) {
            rpio_warn(fbx->load, "it uses %s, so some of it may be out of place; export it as glTF",
                      causes[i]);
        }
    }
}
