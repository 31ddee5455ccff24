/* The sides near a point or a segment that may be pieces. A straight run asks at every corner, so
 * it lists those that lie ahead of it for several steps at once. */
#include "query/feature/feature.h"
#include "region/distance.h"

/* ---- Corridors ---- */

static rpi_corridor corridor_along(rp_vec3 from, rp_vec3 to, double width) {
    rpi_corridor way = {.from = from, .length = vec3_length(vec3_sub(to, from)), .width = width};
    rpi_axes_along(vec3_sub(to, from), way.axes);
    return way;
}

/* How far along it, and how far to the side in two directions. */
static rp_vec3 place_in(const rpi_corridor *way, rp_vec3 point) {
    return rpi_rows_times(way->axes, vec3_sub(point, way->from));
}

/* Whether the box around two places overlaps it. A negative margin narrows it. */
static bool reaches_corridor(const rpi_corridor *way, rp_vec3 a, rp_vec3 b, double margin) {
    rp_vec3 low = vec3_min(a, b), high = vec3_max(a, b);
    double width = way->width + margin;
    return (low.x <= way->length + width) & (high.x >= -width) & (low.y <= width) &
           (high.y >= -width) & (low.z <= width) & (high.z >= -width);
}

bool rpi_lies_ahead(const rpi_creases *creases, rp_vec3 point) {
    const rpi_sides_ahead *ahead = creases->ahead;
    if (!ahead) {
        return false;
    }
    rp_vec3 place = place_in(&ahead->way, point);
    return reaches_corridor(&ahead->way, place, place, -creases->margin);
}

/* ---- From the mesh ---- */

typedef struct sharp_search {
    const rpi_creases *creases;
    const rpi_corridor *way; /* NULL around a point */
    rpi_sharp_side_taker *take;
    void *context;
} sharp_search;

/* Of a side and its one mate only the first is taken, unless it has no area. */
static bool take_if_sharp(void *context, uint32_t number, rp_vec3 a, rp_vec3 b) {
    const sharp_search *search = context;
    const rpi_adjacency *around = &search->creases->around;
    uint32_t mate = around->mates ? around->mates[number] : RPI_ASK_BVH;
    if (mate < number ||
        (search->way &&
         !reaches_corridor(search->way, place_in(search->way, a), place_in(search->way, b), 0)) ||
        rpi_is_plainly_smooth(around, number, search->creases->smooth)) {
        return true;
    }
    double fold = rpi_side_fold(around, number);
    if (fold == 0 && mate < RPI_ASK_BVH) {
        fold = rpi_side_fold(around, number = mate);
    }
    bool open = fold == RPI_BORDER_FOLD && around->mesh->corner_count == 3;
    return fold <= search->creases->smooth ||
           search->take(
               search->context,
               &(rpi_sharp_side){{a, b},
                                 open ? rpi_face_normal(around, number / 3) : vec3(0, 0, 0),
                                 rpi_tolerance_between(a, b),
                                 number,
                                 open});
}

static bool list_side_ahead(void *context, const rpi_sharp_side *side) {
    rpi_sides_ahead *ahead = context;
    double one = place_in(&ahead->way, side->ends[0]).x,
           other = place_in(&ahead->way, side->ends[1]).x;
    ahead->spans[ahead->count][0] = min_double(one, other);
    ahead->spans[ahead->count][1] = max_double(one, other);
    ahead->sides[ahead->count++] = *side;
    return ahead->count < RPI_MOST_SIDES_AHEAD;
}

bool rpi_look_ahead(const rpi_creases *creases, rp_vec3 from, rp_vec3 to, rpi_sides_ahead *ahead) {
    const double drift = 0x1p-10; /* of its length, by which the run may leave the line */
    ahead->way =
        corridor_along(from, to, 4 * creases->margin + drift * vec3_length(vec3_sub(to, from)));
    ahead->count = 0;
    return rpi_each_side_near(&creases->around, from, to, 2 * ahead->way.width, take_if_sharp,
                              &(sharp_search){creases, &ahead->way, list_side_ahead, ahead});
}

/* ---- From either ---- */

static bool each_side_ahead(const rpi_creases *creases, rp_vec3 from, rp_vec3 to,
                            rpi_sharp_side_taker *take, void *context) {
    const rpi_sides_ahead *ahead = creases->ahead;
    double one = place_in(&ahead->way, from).x, other = place_in(&ahead->way, to).x;
    double first = min_double(one, other) - creases->margin,
           last = max_double(one, other) + creases->margin;
    for (uint32_t i = 0; i < ahead->count; i++) {
        if ((ahead->spans[i][0] <= last) & (ahead->spans[i][1] >= first) &&
            !take(context, &ahead->sides[i])) {
            return false;
        }
    }
    return true;
}

bool rpi_each_sharp_side(const rpi_creases *creases, rp_vec3 from, rp_vec3 to,
                         rpi_sharp_side_taker *take, void *context) {
    bool at_point = vec3_equal(from, to);
    if (rpi_lies_ahead(creases, from) && (at_point || rpi_lies_ahead(creases, to))) {
        return each_side_ahead(creases, from, to, take, context);
    }
    rpi_corridor way = at_point ? (rpi_corridor){0} : corridor_along(from, to, creases->margin);
    return rpi_each_side_near(&creases->around, from, to, creases->margin, take_if_sharp,
                              &(sharp_search){creases, at_point ? NULL : &way, take, context});
}
