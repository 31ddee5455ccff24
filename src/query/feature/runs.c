/* Follows pieces for as long as they run straight. */
#include "query/feature/feature.h"

/* Most runs are short, so a list of the sides ahead is made only after some steps. */
enum { STEPS_BEFORE_LIST = 4, STEPS_IN_LIST = 12 };

/* It rises with the cosine of the angle between `back` and `way`. */
static double heading_of(rp_vec3 way, rp_vec3 back) {
    double along = vec3_dot(way, back);
    return along * fabs(along) / vec3_dot(way, way);
}

static rpi_edge_end arrive_at(const rpi_creases *creases, rp_vec3 corner, rp_vec3 from) {
    rpi_edge_end end = {.at = corner};
    rpi_spoke spokes[2];
    if (rpi_two_spokes(creases, corner, spokes)) {
        rp_vec3 back = vec3_sub(from, corner);
        end.goes_on = true;
        end.onward = spokes[heading_of(vec3_sub(spokes[1].to, corner), back) <
                            heading_of(vec3_sub(spokes[0].to, corner), back)];
        end.onward.to =
            end.onward.open ? rpi_next_junction(creases, corner, end.onward.to) : end.onward.to;
    }
    return end;
}

/* A fine curve is straight at every corner, and bulges most near its middle. So two earlier corners
 * must stay on the line as well: those after the last two powers of two of steps. */
static rpi_edge_end run_straight(const rpi_creases *given, rp_vec3 start, rp_vec3 from,
                                 rp_vec3 corner, double *tolerance) {
    rpi_creases creases = *given;
    rpi_sides_ahead ahead;
    rp_vec3 passed[2] = {from, from};
    rpi_edge_end end = arrive_at(&creases, corner, from);
    for (uint32_t steps = 1; end.goes_on; steps++) {
        rp_vec3 next = end.onward.to, step = vec3_sub(next, end.at);
        double within = max_double(end.onward.tolerance, *tolerance);
        if (!(vec3_dot(step, vec3_sub(end.at, start)) > 0) ||
            !rpi_is_on_segment(end.at, start, next, within) ||
            !rpi_is_on_segment(passed[0], start, next, within) ||
            !rpi_is_on_segment(passed[1], start, next, within)) {
            break;
        }
        if (!(steps & (steps - 1))) {
            passed[0] = passed[1];
            passed[1] = end.at;
        }
        if (steps >= STEPS_BEFORE_LIST && creases.cap == RPI_NONE &&
            (creases.ahead ? !rpi_lies_ahead(&creases, vec3_add(next, step))
                           : steps % STEPS_IN_LIST == STEPS_BEFORE_LIST)) {
            rp_vec3 to = vec3_along(next, vec3_sub(next, corner), (double)STEPS_IN_LIST / steps);
            creases.ahead = rpi_look_ahead(&creases, next, to, &ahead) ? &ahead : NULL;
        }
        *tolerance = within;
        end = arrive_at(&creases, next, end.at);
    }
    return end;
}

rpi_feature_edge rpi_feature_edge_of(const rpi_creases *creases, const rpi_piece *piece) {
    const rp_vec3 *ends = piece->ends;
    rpi_feature_edge edge = {.tolerance = piece->tolerance};
    edge.ends[1] = run_straight(creases, ends[0], ends[0], ends[1], &edge.tolerance);
    edge.ends[0] = run_straight(creases, edge.ends[1].at, ends[1], ends[0], &edge.tolerance);
    return edge;
}

rpi_edge_end rpi_next_edge_end(const rpi_creases *creases, const rpi_edge_end *end) {
    double tolerance = end->onward.tolerance;
    return run_straight(creases, end->at, end->at, end->onward.to, &tolerance);
}

bool rpi_ends_feature_edge(const rpi_creases *creases, rp_vec3 corner) {
    rpi_spoke spokes[2];
    return !rpi_two_spokes(creases, corner, spokes) ||
           !rpi_is_on_segment(corner, spokes[0].to, spokes[1].to,
                              max_double(spokes[0].tolerance, spokes[1].tolerance));
}
