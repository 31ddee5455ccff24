/* Which candidate of a snap wins. */
#include "query/snap/snapper.h"

/* To 36 bits, for the same reason as rpi_on_pixel_grid. */
static double on_distance_grid(double distance) {
    uint64_t bits;
    memcpy(&bits, &distance, sizeof bits);
    bits = (bits + 0x8000) >> 16 << 16;
    memcpy(&distance, &bits, sizeof bits);
    return distance;
}

static bool beats(const rp_hit *hit, const rp_hit *best) {
    if (rpi_on_pixel_grid(hit->pixels) != rpi_on_pixel_grid(best->pixels) || !best->kind) {
        return rpi_on_pixel_grid(hit->pixels) <= rpi_on_pixel_grid(best->pixels);
    }
    if (on_distance_grid(hit->distance) != on_distance_grid(best->distance)) {
        return hit->distance < best->distance;
    }
    if (hit->object != best->object) {
        return hit->object < best->object;
    }
    if (hit->kind != best->kind) {
        return hit->kind < best->kind;
    }
    if ((hit->kind == RP_HIT_VERTEX || hit->kind == RP_HIT_POINT) &&
        hit->ends[0] != best->ends[0]) {
        return hit->ends[0] < best->ends[0];
    }
    return hit->primitive != best->primitive ? hit->primitive < best->primitive
                                             : hit->ends[0] < best->ends[0];
}

/* The triangles around a vertex all offer it, so the last few that were hidden are remembered. */
static uint32_t place_of_sample(rpi_sample sample) {
    return rpi_bits_of((float)(sample.from_eye.x + 3 * sample.from_eye.y + 7 * sample.from_eye.z)) %
           RPI_REMEMBERED_SAMPLES;
}

bool rpi_snap_knows_hidden(const rpi_snapper *snapper, rpi_sample sample) {
    if (rpi_capped_disc_hides(snapper, sample)) {
        return true;
    }
    uint32_t at = place_of_sample(sample);
    return snapper->hidden_places >> at & 1 &&
           snapper->hidden[at].object == snapper->visitor.instance.object &&
           vec3_equal(snapper->hidden[at].sample.from_eye, sample.from_eye) &&
           snapper->hidden[at].sample.tolerance == sample.tolerance;
}

bool rpi_snap_sees(rpi_snapper *snapper, rpi_sample sample) {
    /* A face that a cap hides loses to that cap's border anyway, and is a bound until then. */
    rp_filter *filter = &snapper->viewpoint.query.filter;
    uint32_t unasked =
        snapper->pass == RPI_SNAP_FACES && !snapper->has_gaps ? filter->flags & RP_CAP : 0;
    filter->flags ^= unasked;
    bool seen =
        rpi_visible_samples(&snapper->occlusion, snapper->visitor.instance.object, &sample, 1);
    filter->flags ^= unasked;
    if (seen) {
        return true;
    }
    uint32_t at = place_of_sample(sample);
    snapper->hidden[at].sample = sample;
    snapper->hidden[at].object = snapper->visitor.instance.object;
    snapper->hidden_places |= 1U << at;
    snapper->wasted++;
    return false;
}

void rpi_snap_follow_best(rpi_snapper *snapper) {
    const rp_hit *best = &snapper->best;
    snapper->visitor.limit =
        (float)min_double((best->pixels + 2 * RPI_PIXEL_GRID) * (1 + RPI_BOX_SLACK), FLT_MAX);
    if (best->kind && rpi_on_pixel_grid(best->pixels) == 0) { /* only a nearer one can win */
        double slack = RPI_BOX_SLACK * vec3_largest(snapper->best_from_eye) +
                       RPI_VIEW_ROUNDING * vec3_largest(snapper->viewpoint.view.eye);
        snapper->visitor.limit =
            rpi_rank_under_cursor((float)clamp_double(best->distance + slack, -FLT_MAX, FLT_MAX));
    }
}

bool rpi_snap_offer(rpi_snapper *snapper, const rp_hit *hit, rpi_sample sample) {
    if (!beats(hit, &snapper->best)) {
        return true;
    }
    bool seen_already = snapper->best.kind && snapper->best.object == hit->object &&
                        vec3_equal(sample.from_eye, snapper->best_from_eye);
    if (!seen_already && !rpi_snap_sees(snapper, sample)) {
        return false;
    }
    snapper->best = *hit;
    snapper->best_count++;
    snapper->best_from_eye = sample.from_eye;
    rpi_snap_follow_best(snapper);
    return true;
}
