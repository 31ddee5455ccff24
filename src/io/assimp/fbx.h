/* What Assimp leaves out of an FBX, or gets wrong. Its scene lacks the facts, so a few records are
 * looked up in the file's own bytes. */
#ifndef RP_IO_ASSIMP_FBX_H
#define RP_IO_ASSIMP_FBX_H

#include "io/load/source.h"

typedef struct fbx_facts fbx_facts;

/* The source is in memory. `assimp_keeps_bind` says that its inverse bind matrices are right. */
fbx_facts *rpio_fbx_open(const byte_source *source, bool assimp_keeps_bind);

/* The weight at rest of a blend shape of a node's mesh. Assimp gives 1 unless it has in-betweens.
 */
double rpio_fbx_weight(fbx_facts *fbx, const char *node, const char *shape, double given);

/* The file's own inverse bind matrix. Assimp gives it up to 5.3, and each later release another. */
rp_mat4 rpio_fbx_inverse_bind(fbx_facts *fbx, const char *node, const char *bone, rp_mat4 given);

/* Notes a node that takes its parent's scale otherwise than by a product of matrices. */
void rpio_fbx_check_inheritance(fbx_facts *fbx, int type, const rp_mat4 *parent_local,
                                const rp_mat4 *parent_world, const rp_mat4 *local);

void rpio_fbx_warn(const fbx_facts *fbx);

#endif
