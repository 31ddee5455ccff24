/* The pieces that end at a corner. Sides that leave it in one direction make one piece. */
#include "query/feature/feature.h"

/* A corner with more directions than this is taken for a meeting of many creases. */
enum { MOST_SPOKES = 16 };

typedef struct spoke_group {
    rpi_spoke spoke;
    uint32_t first_side; /* if it is open */
    double fold;         /* between the faces of its open sides; negative while there is just one */
} spoke_group;

typedef struct corner_search {
    const rpi_creases *creases;
    rp_vec3 corner;
    uint32_t count;
    spoke_group groups[MOST_SPOKES + 1];
} corner_search;

static void add_spoke(corner_search *search, rpi_spoke spoke, uint32_t side) {
    const rpi_adjacency *around = &search->creases->around;
    for (spoke_group *group = search->groups; group < search->groups + search->count; group++) {
        rpi_spoke *known = &group->spoke;
        double tolerance = max_double(spoke.tolerance, known->tolerance);
        if (!(vec3_dot(vec3_sub(spoke.to, search->corner), vec3_sub(known->to, search->corner)) >
              0)) {
            continue;
        }
        bool shorter = rpi_is_on_segment(spoke.to, search->corner, known->to, tolerance);
        if (shorter || rpi_is_on_segment(known->to, search->corner, spoke.to, tolerance)) {
            *known =
                (rpi_spoke){shorter ? spoke.to : known->to, tolerance, known->open && spoke.open};
            if (known->open && side / 3 != group->first_side / 3) {
                rp_vec3 gap = vec3_sub(rpi_face_normal(around, side / 3),
                                       rpi_face_normal(around, group->first_side / 3));
                group->fold = max_double(vec3_length(gap), group->fold);
            }
            return;
        }
    }
    if (search->count <= MOST_SPOKES) {
        search->groups[search->count++] = (spoke_group){spoke, side, -1};
    }
}

static void note_outline_piece(void *context, const rpi_piece *piece) {
    corner_search *search = context;
    bool at_start = rpi_is_near(piece->ends[0], search->corner, piece->tolerance);
    if (at_start != rpi_is_near(piece->ends[1], search->corner, piece->tolerance)) {
        add_spoke(search, (rpi_spoke){piece->ends[at_start], piece->tolerance, false}, RPI_NONE);
    }
}

/* An open side that passes through the corner leaves it both ways. */
static bool note_side_at_corner(void *context, uint32_t side, rp_vec3 a, rp_vec3 b) {
    corner_search *search = context;
    const rpi_adjacency *around = &search->creases->around;
    double tolerance = rpi_tolerance_between(a, b);
    bool at_a = rpi_is_near(a, search->corner, tolerance),
         at_b = rpi_is_near(b, search->corner, tolerance);
    bool of_face = around->mesh->corner_count == 3, passes = !at_a && !at_b;
    if (passes ? !of_face || !rpi_is_on_segment(search->corner, a, b, tolerance) : at_a && at_b) {
        return true;
    }
    double fold = rpi_side_fold(around, side);
    bool open = of_face && fold == RPI_BORDER_FOLD;
    if (passes ? open : fold > search->creases->smooth) {
        add_spoke(search, (rpi_spoke){at_a ? b : a, tolerance, open}, side);
    }
    if (passes && open) {
        add_spoke(search, (rpi_spoke){b, tolerance, open}, side);
    }
    return search->count <= MOST_SPOKES;
}

bool rpi_two_spokes(const rpi_creases *creases, rp_vec3 corner, rpi_spoke spokes[2]) {
    corner_search search;
    search.creases = creases;
    search.corner = corner;
    search.count = 0;
    if (creases->cap != RPI_NONE) {
        rpi_each_outline_piece_near(creases, corner, note_outline_piece, &search);
    } else if (creases->instance->mesh) { /* each edge of a shape is whole */
        rpi_each_side_near(&creases->around, corner, corner, creases->margin, note_side_at_corner,
                           &search);
    }
    uint32_t count = 0;
    for (const spoke_group *group = search.groups; group < search.groups + search.count; group++) {
        if (!group->spoke.open || group->fold < 0 || group->fold > creases->smooth) {
            spokes[count++ % 2] = group->spoke;
        }
    }
    return count == 2 && search.count <= MOST_SPOKES;
}
