/* Turns entities into faces, lines and points. */
#include "io/dxf/drawing.h"

#include "common/vec3.h"

#include <raypick/matrix.h>

static const double TURN = 6.283185307179586, DEGREE = 6.283185307179586 / 360;
enum { SEGMENTS_PER_TURN = 64 }; /* under 6 degrees each, with corners at the quarters */
enum { FEWEST_SEGMENTS = 4 };    /* of a curve that is divided at all, so that snaps see an arc */
enum { CLOSED = 1, POLYLINE_3D = 8, GRID = 16, CLOSED_ACROSS = 32, POLYFACE = 64 };

typedef struct entity {
    dxf_drawing *drawing;
    const dxf_record *record;
    uint32_t block;
    dxf_style style;
    rp_mat4 plane; /* from the entity's own coordinates, for those that have any */
} entity;

typedef struct path_vertex {
    rp_vec3 position;
    double bulge; /* the tangent of a quarter of the angle of the arc to the next */
} path_vertex;

typedef ARRAY(path_vertex) vertex_list;

static const rp_vec3 ZERO = {0, 0, 0};

/* The reference's arbitrary axis algorithm. */
static rp_mat4 plane_of(const dxf_record *record) {
    rp_vec3 z = rpio_dxf_point(record, 210, vec3(0, 0, 1));
    z = vec3_largest(z) > 0 ? vec3_normalize(z) : vec3(0, 0, 1);
    bool upright = fabs(z.x) < 1.0 / 64 && fabs(z.y) < 1.0 / 64;
    rp_vec3 x = vec3_normalize(vec3_cross(vec3_axis(upright ? 1 : 2), z)), y = vec3_cross(z, x);
    return (rp_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1}};
}

static void skip(const entity *own, const char *kind) {
    (void)rpio_table_add(own->drawing->load, &own->drawing->blocks.items[own->block].skipped, kind,
                         strlen(kind));
}

static void add_shape(const entity *own, const rp_vec3 *corners, size_t count) {
    loader *load = own->drawing->load;
    dxf_block *block = &own->drawing->blocks.items[own->block];
    rpio_count_unpacked(load, (double)(count * sizeof *corners), "its curves");
    *ARRAY_ADD(load, block->shapes, 1) = (dxf_shape){own->style, (uint32_t)count};
    memcpy(ARRAY_ADD(load, block->corners, count), corners, count * sizeof *corners);
}

static void add_flat_shape(const entity *own, rp_vec3 *corners, size_t count) {
    for (size_t i = 0; i < count; i++) {
        corners[i] = rp_mat4_point(own->plane, corners[i]);
    }
    add_shape(own, corners, count);
}

/* The points centre + u cos(angle) + v sin(angle). */
typedef struct curve {
    rp_vec3 centre, u, v;
    double start, sweep;
} curve;

static rp_vec3 point_on(const curve *arc, double share) {
    double angle = arc->start + (share == 1 && arc->sweep == TURN ? 0 : share * arc->sweep);
    return vec3_along(vec3_along(arc->centre, arc->u, cos(angle)), arc->v, sin(angle));
}

/* Its ends are given, so that they meet their neighbours exactly. */
static void add_curve(const entity *own, const curve *arc, rp_vec3 from, rp_vec3 end) {
    double wanted = ceil(fabs(arc->sweep) / TURN * SEGMENTS_PER_TURN - 1e-9);
    int count = wanted > 1 && wanted <= SEGMENTS_PER_TURN ? (int)fmax(wanted, FEWEST_SEGMENTS) : 1;
    for (int i = 1; i <= count; i++) {
        rp_vec3 to = i == count ? end : point_on(arc, (double)i / count);
        add_flat_shape(own, (rp_vec3[]){from, to}, 2);
        from = to;
    }
}

/* It runs anticlockwise. Equal ends make a whole turn. */
static void add_arc(const entity *own, curve arc, double end) {
    arc.sweep = end - arc.start - TURN * floor((end - arc.start) / TURN);
    arc.sweep = arc.sweep < 1e-9 || arc.sweep > TURN - 1e-9 ? TURN : arc.sweep;
    add_curve(own, &arc, point_on(&arc, 0), point_on(&arc, 1));
}

static void read_arc(entity *own) {
    double radius = rpio_dxf_number(own->record, 40, 0);
    bool whole = record_is(own->record, "CIRCLE");
    double start = whole ? 0 : rpio_dxf_number(own->record, 50, 0) * DEGREE;
    double end = whole ? 0 : rpio_dxf_number(own->record, 51, 0) * DEGREE;
    add_arc(own,
            (curve){rpio_dxf_point(own->record, 10, ZERO), vec3(radius, 0, 0), vec3(0, radius, 0),
                    start, 0},
            end);
}

static void read_ellipse(entity *own) {
    rp_vec3 major = rpio_dxf_point(own->record, 11, ZERO),
            normal = rp_mat4_direction(own->plane, vec3(0, 0, 1));
    rp_vec3 minor = vec3_scale(vec3_cross(normal, major), rpio_dxf_number(own->record, 40, 1));
    own->plane = rp_mat4_identity();
    add_arc(own,
            (curve){rpio_dxf_point(own->record, 10, ZERO), major, minor,
                    rpio_dxf_number(own->record, 41, 0), 0},
            rpio_dxf_number(own->record, 42, 0));
}

static void add_path(const entity *own, const vertex_list *path, bool closed) {
    for (size_t i = 0; path->count > 1 && i + !closed < path->count; i++) {
        rp_vec3 from = path->items[i].position, to = path->items[(i + 1) % path->count].position;
        double bulge = path->items[i].bulge;
        curve arc = {0};
        if (fabs(bulge) > 1e-9) {
            rp_vec3 chord = vec3_sub(to, from), across = vec3(-chord.y, chord.x, 0);
            arc.centre = vec3_along(vec3_along(from, chord, 0.5), across, (1 / bulge - bulge) / 4);
            arc.u = vec3_sub(from, arc.centre);
            arc.v = vec3(-arc.u.y, arc.u.x, 0);
            arc.sweep = 4 * atan(bulge);
        }
        add_curve(own, &arc, from, to);
    }
}

static void read_light_polyline(entity *own) {
    vertex_list path = {0};
    double elevation = rpio_dxf_number(own->record, 38, 0);
    for (size_t i = 0; i < own->record->groups.count; i++) {
        dxf_group group = own->record->groups.items[i];
        if (group.code == 10) {
            *ARRAY_ADD(own->drawing->load, path, 1) =
                (path_vertex){vec3(group.value, 0, elevation), 0};
        } else if (path.count && (group.code == 20 || group.code == 42)) {
            path_vertex *last = &path.items[path.count - 1];
            *(group.code == 20 ? &last->position.y : &last->bulge) = group.value;
        }
    }
    add_path(own, &path, dxf_integer(own->record, 70, 0) & CLOSED);
    rpio_free(own->drawing->load, path.items);
}

static rp_vec3 corner_at(const entity *own, const vertex_list *vertices, double index, int first) {
    if (!(index >= first && index < (double)vertices->count + first)) {
        rpio_fail(own->drawing->load, own->record->line,
                  "vertex index %.0f is out of range: there are %zu, counted from %d", index,
                  vertices->count, first);
    }
    return vertices->items[(size_t)index - (size_t)first].position;
}

static void add_grid(const entity *own, const vertex_list *vertices, int flags, size_t rows,
                     size_t columns) {
    if (rows > 0 && columns > 0) {
        (void)corner_at(own, vertices, (double)rows * (double)columns, 1);
    }
    for (size_t row = 0; columns && row + !(flags & CLOSED) < rows; row++) {
        const path_vertex *near = vertices->items + row * columns,
                          *far = vertices->items + (row + 1) % rows * columns;
        for (size_t i = 0; i + !(flags & CLOSED_ACROSS) < columns; i++) {
            size_t next = (i + 1) % columns;
            add_shape(own,
                      (rp_vec3[]){near[i].position, near[next].position, far[next].position,
                                  far[i].position},
                      4);
        }
    }
}

/* A polyface's face: up to four indices from 1. A negative one hides an edge. */
typedef struct face_record {
    double corners[4];
    int32_t color;
} face_record;

static void add_polyface(entity own, const vertex_list *vertices, const face_record *face) {
    rp_vec3 corners[4];
    size_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        if (face->corners[i] != 0) {
            corners[count++] = corner_at(&own, vertices, fabs(face->corners[i]), 1);
        }
    }
    own.style.color = face->color == BY_LAYER ? own.style.color : face->color;
    if (count) {
        add_shape(&own, corners, count);
    }
}

/* Its vertices, and a polyface's faces, are the records that follow. */
static void read_polyline(entity *own) {
    enum { SPLINE_FRAME = 16 };
    dxf_drawing *drawing = own->drawing;
    const dxf_record *record = own->record;
    int flags = dxf_integer(record, 70, 0), sizes = dxf_integer(record, 75, 0) ? 73 : 71;
    int32_t rows = dxf_integer(record, sizes, 0), columns = dxf_integer(record, sizes + 1, 0);
    bool flat = !(flags & (POLYLINE_3D | GRID | POLYFACE));
    double elevation = rpio_dxf_number(record, 30, 0);
    vertex_list vertices = {0};
    ARRAY(face_record) faces = {0};
    while (strcmp(drawing->next_type, "VERTEX") == 0 && rpio_dxf_next_record(drawing)) {
        rpio_dxf_check_numbers(drawing);
        rp_vec3 position = rpio_dxf_point(record, 10, ZERO);
        position.z = flat && elevation != 0 ? elevation : position.z;
        if (!isnan(rpio_dxf_number(record, 71, NAN))) {
            face_record face = {.color = rpio_dxf_style(drawing).color};
            for (int i = 0; i < 4; i++) {
                face.corners[i] = rpio_dxf_number(record, 71 + i, 0);
            }
            *ARRAY_ADD(drawing->load, faces, 1) = face;
        } else if (!(dxf_integer(record, 70, 0) & SPLINE_FRAME)) {
            *ARRAY_ADD(drawing->load, vertices, 1) =
                (path_vertex){position, flat ? rpio_dxf_number(record, 42, 0) : 0};
        }
    }
    own->plane = flat ? own->plane : rp_mat4_identity();
    for (size_t i = 0; i < faces.count; i++) {
        add_polyface(*own, &vertices, &faces.items[i]);
    }
    if (faces.count == 0 && flags & GRID) {
        add_grid(own, &vertices, flags, rows > 0 ? (size_t)rows : 0,
                 columns > 0 ? (size_t)columns : 0);
    } else if (faces.count == 0 && !(flags & POLYFACE)) {
        add_path(own, &vertices, flags & CLOSED);
    }
    rpio_free(drawing->load, vertices.items);
    rpio_free(drawing->load, faces.items);
}

/* After code 92 come the vertices, and after 93 each face's number of corners and its indices. */
static void read_mesh(entity *own) {
    loader *load = own->drawing->load;
    vertex_list vertices = {0};
    ARRAY(rp_vec3) corners = {0};
    double wanted = 0;
    int list = 0;
    for (size_t i = 0; i < own->record->groups.count && list < 94; i++) {
        dxf_group group = own->record->groups.items[i];
        list = group.code > 91 && group.code < 96 && group.code > list ? group.code : list;
        if (list == 92 && group.code == 10) {
            *ARRAY_ADD(load, vertices, 1) = (path_vertex){vec3(group.value, 0, 0), 0};
        } else if (list == 92 && vertices.count && (group.code == 20 || group.code == 30)) {
            rp_vec3 *last = &vertices.items[vertices.count - 1].position;
            *(group.code == 20 ? &last->y : &last->z) = group.value;
        } else if (list == 93 && group.code == 90 && !(wanted > 0)) {
            wanted = group.value;
        } else if (list == 93 && group.code == 90) {
            rp_vec3 corner = corner_at(own, &vertices, group.value, 0);
            *ARRAY_ADD(load, corners, 1) = corner;
            if (!(--wanted > 0)) {
                add_shape(own, corners.items, corners.count);
                corners.count = 0;
            }
        }
    }
    if (dxf_integer(own->record, 91, 0) > 0) {
        skip(own, "the smoothing of MESH");
    }
    rpio_free(load, vertices.items);
    rpio_free(load, corners.items);
}

static bool has_point(const dxf_record *record, int code) {
    rp_vec3 point = rpio_dxf_point(record, code, vec3(INFINITY, INFINITY, INFINITY));
    return point.x != INFINITY || point.y != INFINITY || point.z != INFINITY;
}

/* A fourth corner that repeats the third makes a triangle. A solid's corners run in a Z. */
static void read_corners(entity *own) {
    bool solid = record_is(own->record, "SOLID") || record_is(own->record, "TRACE");
    size_t least = record_is(own->record, "POINT") ? 1 : 2, count = 0;
    size_t most = solid || record_is(own->record, "3DFACE") ? 4 : least;
    rp_vec3 corners[4];
    for (; count < most && (count < least || has_point(own->record, 10 + (int)count)); count++) {
        corners[count] = rpio_dxf_point(own->record, 10 + (int)count, ZERO);
    }
    count -= count == 4 && vec3_equal(corners[2], corners[3]);
    if (solid && count == 4) {
        rp_vec3 third = corners[2];
        corners[2] = corners[3];
        corners[3] = third;
    }
    if (solid) {
        add_flat_shape(own, corners, count);
    } else {
        add_shape(own, corners, count);
    }
}

static void read_insert(entity *own) {
    const dxf_record *record = own->record;
    int32_t columns = dxf_integer(record, 70, 1), rows = dxf_integer(record, 71, 1);
    rp_mat4 frame =
        rp_mat4_multiply(own->plane, rp_mat4_translation(rpio_dxf_point(record, 10, ZERO)));
    double angle = rpio_dxf_number(record, 50, 0) * DEGREE;
    /* Quarter turns are common, and are to be exact. */
    double c = fabs(cos(angle)) < 1e-15 ? 0 : cos(angle),
           s = fabs(sin(angle)) < 1e-15 ? 0 : sin(angle);
    dxf_insert insert = {
        own->style,
        rpio_dxf_block(own->drawing),
        columns > 1 ? (uint32_t)columns : 1,
        rows > 1 ? (uint32_t)rows : 1,
        {rpio_dxf_number(record, 44, 0), rpio_dxf_number(record, 45, 0)},
        vec3(rpio_dxf_number(record, 41, 1), rpio_dxf_number(record, 42, 1),
             rpio_dxf_number(record, 43, 1)),
        rp_mat4_multiply(frame, (rp_mat4){{c, s, 0, 0, -s, c, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})};
    *ARRAY_ADD(own->drawing->load, own->drawing->blocks.items[own->block].inserts, 1) = insert;
}

void rpio_dxf_add_entity(dxf_drawing *drawing, uint32_t block) {
    static const struct {
        const char *type;
        void (*read)(entity *own);
    } kinds[] = {{"3DFACE", read_corners},    {"LINE", read_corners},
                 {"3DLINE", read_corners},    {"POINT", read_corners},
                 {"SOLID", read_corners},     {"TRACE", read_corners},
                 {"CIRCLE", read_arc},        {"ARC", read_arc},
                 {"ELLIPSE", read_ellipse},   {"LWPOLYLINE", read_light_polyline},
                 {"POLYLINE", read_polyline}, {"MESH", read_mesh},
                 {"INSERT", read_insert}};
    static const char *const undrawn[] = {"seqend", "vertex", "attdef", "viewport"};
    const dxf_record *record = &drawing->record;
    entity own = {drawing, record, block, rpio_dxf_style(drawing), plane_of(record)};
    size_t kind = 0;
    while (kind < COUNT_OF(kinds) && !record_is(record, kinds[kind].type)) {
        kind++;
    }
    if (kind == COUNT_OF(kinds)) {
        if (!rpio_word_is_any((text_word){record->type, strlen(record->type)}, undrawn,
                              COUNT_OF(undrawn))) {
            skip(&own, record->type);
        }
    } else if (dxf_integer(record, 60, 0) == 1) {
        skip(&own, "invisible entities");
    } else {
        rpio_dxf_check_numbers(drawing);
        if (rpio_dxf_number(record, 39, 0) != 0) {
            skip(&own, "the thickness of flat entities");
        }
        kinds[kind].read(&own);
    }
}
