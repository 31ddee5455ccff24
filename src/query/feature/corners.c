/* The pieces that end at a corner. Sides that leave it in one direction make one piece. */
#include "query/feature/feature.h"

/* A corner with more directions than this is taken for a meeting of many creases. */
enum { MOST_SPOKES = 16 };

typedef struct spoke_group {
    rpi_spoke spoke;
    /* While it is open: its first face, and the greatest fold from that, or -1 if it has no other.
     */
    uint32_t triangle;
    rp_vec3 normal;
    double fold;
} spoke_group;

typedef struct corner_search {
    rp_vec3 corner;
    uint32_t count;
    spoke_group groups[MOST_SPOKES + 1];
} corner_search;

static void add_spoke(corner_search *search, rp_vec3 to, const rpi_sharp_side *side) {
    rp_vec3 corner = search->corner, along = vec3_sub(to, corner);
    for (spoke_group *group = search->groups; group < search->groups + search->count; group++) {
        rpi_spoke *known = &group->spoke;
        rp_vec3 theirs = vec3_sub(known->to, corner);
        double tolerance = max_double(side->tolerance, known->tolerance);
        bool shorter = vec3_dot(along, along) < vec3_dot(theirs, theirs);
        if (vec3_dot(along, theirs) > 0 && rpi_is_on_segment(shorter ? to : known->to, corner,
                                                             shorter ? known->to : to, tolerance)) {
            *known = (rpi_spoke){shorter ? to : known->to, tolerance, known->open && side->open};
            if (known->open && side->number / 3 != group->triangle) {
                group->fold =
                    max_double(vec3_length(vec3_sub(side->normal, group->normal)), group->fold);
            }
            return;
        }
    }
    if (search->count <= MOST_SPOKES) {
        search->groups[search->count++] =
            (spoke_group){{to, side->tolerance, side->open}, side->number / 3, side->normal, -1};
    }
}

/* An open side that passes through the corner leaves it both ways. */
static bool note_side_at_corner(void *context, const rpi_sharp_side *side) {
    corner_search *search = context;
    const rp_vec3 *ends = side->ends;
    const bool here[2] = {rpi_is_near(ends[0], search->corner, side->tolerance),
                          rpi_is_near(ends[1], search->corner, side->tolerance)};
    if (here[0] != here[1]) {
        add_spoke(search, ends[here[0]], side);
    } else if (!here[0] && side->open &&
               rpi_is_on_segment(search->corner, ends[0], ends[1], side->tolerance)) {
        add_spoke(search, ends[0], side);
        add_spoke(search, ends[1], side);
    }
    return search->count <= MOST_SPOKES;
}

static void note_outline_piece(void *context, const rpi_piece *piece) {
    note_side_at_corner(context, &(rpi_sharp_side){{piece->ends[0], piece->ends[1]},
                                                   .tolerance = piece->tolerance});
}

bool rpi_two_spokes(const rpi_creases *creases, rp_vec3 corner, rpi_spoke spokes[2]) {
    corner_search search;
    search.corner = corner;
    search.count = 0;
    if (creases->cap != RPI_NONE) {
        rpi_each_outline_piece_near(creases, corner, note_outline_piece, &search);
    } else if (creases->instance->mesh) { /* each edge of a shape is whole */
        rpi_each_sharp_side(creases, corner, corner, note_side_at_corner, &search);
    }
    uint32_t count = 0;
    for (const spoke_group *group = search.groups; group < search.groups + search.count; group++) {
        if (!group->spoke.open || group->fold < 0 || group->fold > creases->smooth) {
            spokes[count++ % 2] = group->spoke;
        }
    }
    return count == 2 && search.count <= MOST_SPOKES;
}
