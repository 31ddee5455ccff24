/* Whether, and when, a moving triangle passes into a still one. Either may be a segment or a point.
 */
#ifndef RP_QUERY_SWEEP_PASSAGE_H
#define RP_QUERY_SWEEP_PASSAGE_H

#include "common/vec3.h"

/* The plane of a face of either, and of each pair of their sides. */
enum { RPI_MOST_PARTING_PLANES = 11 };

/* The moving one is tried at this many places that lie a little to the side of its path. */
enum { RPI_NUDGES = 4, RPI_ALL_NUDGES = (1 << RPI_NUDGES) - 1 };

/* Seen along the first of three square unit axes: a bit for each nudge of this length with which
 * they overlap. All the bits, and `deep`, if they overlap by more than `depth`. */
typedef struct rpi_overlap {
    uint32_t nudges;
    bool deep;
} rpi_overlap;

rpi_overlap rpi_overlap_along(const rp_vec3 axes[3], const rp_vec3 moving[3],
                              const rp_vec3 still[3], double depth, double nudge);

/* How two lie along the normal of a plane that may part them. */
typedef struct rpi_parting {
    rp_vec3 normal; /* unit, and not against the motion */
    double speed;   /* along it */
    double ahead;   /* how far along it the moving one must go to reach the other */
    double past;    /* and to be past it */
} rpi_parting;

/* Those of the still one's face, the moving one's, and their sides. Returns their number. */
uint32_t rpi_partings_of(const rp_vec3 moving[3], const rp_vec3 still[3], rp_vec3 direction,
                         rpi_parting partings[RPI_MOST_PARTING_PLANES]);

#endif
