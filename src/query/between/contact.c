/* From two fragments to a hit and a contact. */
#include "common/sized.h"
#include "exact/meeting.h"
#include "query/between/pairs.h"

/* Of their coordinates: how near two fragments that were cut must come, to touch. */
#define CUT_ROUNDING 0x1p-40

/* A shape's corners are no floats, so they are placed in doubles. */
static rpi_triangle exact_triangle_of(const rpi_primitive *primitive) {
    static const rpi_affine identity = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
    const rpi_instance *instance = primitive->instance;
    rpi_triangle triangle = {.placement = instance->mesh ? &instance->placement : &identity};
    for (int i = 0; i < 3; i++) {
        triangle.corners[i] = instance->mesh
                                  ? primitive->local[i]
                                  : rpi_affine_point(&instance->placement, primitive->local[i]);
    }
    return triangle;
}

static bool has_finite_corners(const rpi_triangle *triangle) {
    return vec3_finite(triangle->corners[0]) && vec3_finite(triangle->corners[1]) &&
           vec3_finite(triangle->corners[2]);
}

bool rpi_fragments_touch(const rpi_fragment *own, const rpi_fragment *other) {
    rpi_triangle a = exact_triangle_of(own->primitive), b = exact_triangle_of(other->primitive);
    if (!has_finite_corners(&a) || !has_finite_corners(&b) || !rpi_triangles_meet(&a, &b)) {
        return false;
    }
    rp_vec3 on_own, on_other;
    return (!own->weights && !other->weights) ||
           rpi_closest_between(own->corners, other->corners, &on_own, &on_other) <=
               CUT_ROUNDING *
                   (rpi_primitive_reach(own->primitive) + rpi_primitive_reach(other->primitive));
}

static rp_id id_of_fragment(const rpi_fragment *fragment) {
    const rpi_instance *instance = fragment->primitive->instance;
    return rpi_id_of(instance->object, instance->slot);
}

bool rpi_pair_precedes(const rpi_fragment *own, const rpi_fragment *other, double distance,
                       const rpi_pair_hit *best) {
    if (distance != best->hit.distance || !best->hit.kind) {
        return distance <= best->hit.distance;
    }
    const uint64_t keys[][2] = {{id_of_fragment(other), best->hit.object},
                                {other->primitive->number, best->hit.primitive},
                                {id_of_fragment(own), best->contact.object},
                                {own->primitive->number, best->contact.primitive}};
    size_t at = 0;
    while (at + 1 < sizeof keys / sizeof *keys && keys[at][0] == keys[at][1]) {
        at++;
    }
    return keys[at][0] < keys[at][1];
}

static rp_vec3 weights_in_primitive(const rpi_fragment *fragment, rp_vec3 shares) {
    return fragment->weights ? rpi_blend(fragment->weights, shares) : shares;
}

void rpi_describe_pair(rpi_pair_hit *found, const rpi_fragment *own, const rpi_fragment *other,
                       rp_vec3 shift) {
    const rpi_primitive *primitive = own->primitive;
    rp_vec3 moved[3], on_own, on_other;
    for (int i = 0; i < 3; i++) {
        moved[i] = vec3_add(own->corners[i], shift);
    }
    double gap = rpi_closest_between(moved, other->corners, &on_own, &on_other);
    rp_vec3 towards = vec3_sub(rpi_blend(other->corners, on_other), rpi_blend(moved, on_own));
    rpi_describe_primitive(&found->hit, other->primitive, weights_in_primitive(other, on_other),
                           towards);
    found->hit.t = found->hit.distance = gap;
    found->own_weights = weights_in_primitive(own, on_own);
    found->contact = RP_INIT(rp_contact);
    found->contact.primitive = primitive->number;
    found->contact.object = id_of_fragment(own);
    found->contact.from = rpi_affine_point(&primitive->instance->placement,
                                           rpi_blend(primitive->local, found->own_weights));
    found->contact.normal = vec3_sub(vec3(0, 0, 0), vec3_normalize(towards));
}

bool rpi_filter_keeps_pair(const rpi_pair_search *search, const rpi_pair_hit *found) {
    const rpi_query *query = &search->body->query;
    const rpi_instance *own = &search->instances[RPI_OWN];
    const double weights[] = {found->own_weights.x, found->own_weights.y, found->own_weights.z};
    return !(rpi_has_cutouts(query, own->geometry) &&
             rpi_is_cut_out(own->mesh, found->contact.primitive, weights)) &&
           rpi_filter_keeps(query, search->instances[RPI_OTHER].object, &found->hit);
}

rp_status rpi_check_pair_outputs(const rp_hit *hit, const rp_contact *contact) {
    RPI_TRY(SIZED_CHECK(rp_hit, hit));
    return contact ? SIZED_CHECK(rp_contact, contact) : RP_OK;
}

void rpi_write_pair_hit(const rpi_pair_hit *found, rp_hit *hit, rp_contact *contact) {
    static const rpi_pair_hit miss = {0};
    found = found->hit.kind ? found : &miss;
    SIZED_WRITE(hit, &found->hit);
    if (contact) {
        SIZED_WRITE(contact, &found->contact);
    }
}
