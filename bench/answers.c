#include "answers.h"

#include "bench.h"
#include "common/vec3.h"
#include <float.h>

/* What a float peer may be off by, as a part of the largest coordinate. */
static const double rounding = 16 * FLT_EPSILON;

bench_answer answer_of_hit(const rp_hit *hit) {
    return (bench_answer){hit->object ? hit->t : INFINITY, (uint32_t)hit->tag, hit->primitive};
}

bench_answer our_cast(const rp_scene *scene, const rp_ray *ray) {
    rp_hit hit;
    hit.size = sizeof hit;
    bench_require(rp_cast(scene, ray, NULL, &hit));
    return answer_of_hit(&hit);
}

/* Whether moving the ray by `rounding` could miss the triangle, or meet it at `other_t`. */
static bool is_tie(const rp_vec3 corners[3], const rp_ray *ray, double t, double other_t) {
    double slack = vec3_largest(ray->origin);
    for (int i = 0; i < 3; i++) {
        slack = max_double(slack, vec3_largest(corners[i]));
    }
    slack *= rounding;
    for (int i = 0; i < 3; i++) {
        rp_vec3 edge = vec3_sub(corners[(i + 1) % 3], corners[i]);
        rp_vec3 across = vec3_normalize(vec3_cross(edge, ray->direction));
        if (fabs(vec3_dot(across, vec3_sub(corners[i], ray->origin))) <= slack) {
            return true;
        }
    }
    rp_vec3 normal = vec3_normalize(
        vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])));
    return fabs((other_t - t) * vec3_dot(normal, ray->direction)) <= slack;
}

static bool excuses(const test_mesh *mesh, const float *transforms, const rp_ray *ray,
                    bench_answer answer, double other_t) {
    if (answer.t == INFINITY) {
        return false;
    }
    rp_mat4 transform = transforms ? rp_mat4_from_floats(transforms + 16 * (size_t)answer.instance)
                                   : rp_mat4_identity();
    rp_vec3 corners[3];
    for (uint32_t i = 0; i < 3; i++) {
        corners[i] = rp_mat4_point(transform, mesh_corner(mesh, answer.triangle, i));
    }
    return is_tie(corners, ray, answer.t, other_t);
}

void check_answers(const test_mesh *mesh, const float *transforms, const rp_ray *ray,
                   bench_answer ours, bench_answer peer) {
    bool same = ours.t == INFINITY ? peer.t == INFINITY
                                   : peer.t != INFINITY && ours.instance == peer.instance &&
                                         ours.triangle == peer.triangle;
    if (!same && !excuses(mesh, transforms, ray, ours, peer.t) &&
        !excuses(mesh, transforms, ray, peer, ours.t)) {
        bench_fail("the answers differ for the ray %.17g,%.17g,%.17g,%.17g,%.17g,%.17g: ours is "
                   "triangle %u of instance %u at %.9g, the peer's %u of %u at %.9g",
                   ray->origin.x, ray->origin.y, ray->origin.z, ray->direction.x, ray->direction.y,
                   ray->direction.z, ours.triangle, ours.instance, ours.t, peer.triangle,
                   peer.instance, peer.t);
    }
}
