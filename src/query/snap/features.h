/* A snap that sees the part, and not its triangles. */
#ifndef RP_QUERY_SNAP_FEATURES_H
#define RP_QUERY_SNAP_FEATURES_H

#include "query/feature/feature.h"
#include "query/snap/snapper.h"

enum { RPI_REMEMBERED_EDGES = 8 };

/* Where a piece is. Its primitive is gone by the time that it is read. */
typedef struct rpi_kept_piece {
    uint32_t slot, cap;
    rpi_piece piece;
} rpi_kept_piece;

typedef struct rpi_feature_snap {
    rpi_kept_piece best; /* that the best candidate is on */
    rp_id other;         /* what crosses it there */
    rp_vec3 on_arc;      /* where it was, if it is now a centre */
    double radius;

    /* An edge's pieces all lead to it, so the last few that were followed are remembered. */
    uint32_t edge_count;
    struct rpi_remembered_edge {
        uint32_t slot, cap;
        rpi_feature_edge edge;
    } edges[RPI_REMEMBERED_EDGES];
} rpi_feature_snap;

/* ---- features.c ---- */

/* Offers what the present pass wants of a primitive's pieces. */
void rpi_snap_to_pieces(rpi_snapper *snapper, const rpi_primitive *primitive);

/* The same of only the pieces of caps' outlines, which every snap takes as feature edges. */
void rpi_snap_to_outlines(rpi_snapper *snapper, const rpi_primitive *triangle);

/* The same of the edges between caps, which lie in no primitive. */
void rpi_snap_to_seams(rpi_snapper *snapper);

rpi_candidate rpi_candidate_on(rpi_snapper *snapper, const rpi_creases *creases,
                               const rpi_piece *piece, rp_hit_kind kind);

/* A point in object space, if it is on the piece. Returns whether it is now the best. */
bool rpi_offer_on_piece(rpi_snapper *snapper, const rpi_creases *creases, const rpi_piece *piece,
                        rp_hit_kind kind, rp_vec3 point);

/* Moves the best candidate, which is on an edge or a line, to the centre of its arc if it has one.
 */
bool rpi_snap_to_centre(rpi_snapper *snapper);

rp_feature rpi_feature_of_best(rpi_snapper *snapper);

/* ---- intersections.c ---- */

void rpi_snap_to_intersections(rpi_snapper *snapper, const rpi_creases *creases,
                               const rpi_piece *piece);

#endif
