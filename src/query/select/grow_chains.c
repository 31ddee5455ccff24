/* Follows creases, or segments, through the corners at which just two end. */
#include "query/select/grow.h"

typedef struct edge_marking {
    const rpi_adjacency *around;
    rpi_bits bits;
    rp_vec3 ends[2];
} edge_marking;

static bool mark_mate(void *context, uint32_t side) {
    const edge_marking *marking = context;
    if (!rpi_bits_has(marking->bits, side) && rpi_side_is_edge(marking->around, side)) {
        rpi_bits_set(marking->bits, side);
    }
    return true;
}

static bool mark_equal_segment(void *context, uint32_t side, rp_vec3 from, rp_vec3 to) {
    const rp_vec3 *ends = ((const edge_marking *)context)->ends;
    bool equal = (vec3_equal(from, ends[0]) && vec3_equal(to, ends[1])) ||
                 (vec3_equal(from, ends[1]) && vec3_equal(to, ends[0]));
    return !equal || mark_mate(context, side);
}

void rpi_mark_edge(const rpi_adjacency *around, rpi_bits bits, uint32_t side) {
    edge_marking marking = {.around = around, .bits = bits};
    rpi_bits_set(bits, side);
    if (around->mesh->corner_count == 3) {
        rpi_each_mate(around, side, mark_mate, &marking);
    } else if (rpi_side_ends(around->mesh, side, marking.ends)) {
        rpi_each_side_near(around, marking.ends[0], marking.ends[0], 0, mark_equal_segment,
                           &marking);
    }
}

typedef struct chain_link {
    const rpi_growing *growing;
    rp_vec3 from, corner, to;
    uint32_t next; /* the side from `corner` to `to`, or RPI_NONE */
} chain_link;

static bool is_chain_crease(const rpi_growing *growing, uint32_t side) {
    return rpi_side_fold(&growing->around, side) > growing->fold;
}

/* Ends the search at a third crease. */
static bool note_crease_at_corner(void *context, uint32_t side, rp_vec3 a, rp_vec3 b) {
    chain_link *link = context;
    rp_vec3 other = vec3_equal(a, link->corner) ? b : a;
    if (!(vec3_equal(a, link->corner) || vec3_equal(b, link->corner)) ||
        vec3_equal(other, link->from) || (link->next != RPI_NONE && vec3_equal(other, link->to)) ||
        !is_chain_crease(link->growing, side)) {
        return true;
    }
    bool second = link->next == RPI_NONE;
    link->next = side;
    link->to = other;
    return second;
}

static void follow_chain(const rpi_growing *growing, rp_vec3 from, rp_vec3 corner) {
    chain_link link = {growing, from, corner, corner, RPI_NONE};
    while (rpi_each_side_near(&growing->around, link.corner, link.corner, 0, note_crease_at_corner,
                              &link) &&
           link.next != RPI_NONE && !rpi_bits_has(growing->found, link.next)) {
        rpi_mark_edge(&growing->around, growing->found, link.next);
        link = (chain_link){growing, link.corner, link.to, link.to, RPI_NONE};
    }
}

void rpi_grow_chains(const rpi_growing *growing) {
    RPI_EACH_SEED(seed, growing) {
        rp_vec3 ends[2];
        if (!rpi_bits_has(growing->found, seed) &&
            rpi_side_ends(growing->around.mesh, seed, ends) && is_chain_crease(growing, seed)) {
            rpi_mark_edge(&growing->around, growing->found, seed);
            follow_chain(growing, ends[0], ends[1]);
            follow_chain(growing, ends[1], ends[0]);
        }
    }
}
