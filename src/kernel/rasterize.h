/* A tile of samples that triangles are drawn into. Like every kernel the rasteriser only culls: for
 * each sample it says that one triangle is surely the nearest, that none is hit, or that it cannot
 * tell, in which case a ray decides. */
#ifndef RP_KERNEL_RASTERIZE_H
#define RP_KERNEL_RASTERIZE_H

#include "base/boxes.h"
#include "bvh/node.h"

enum {
    RPI_BLOCK_SIDE = 4,  /* in samples */
    RPI_TILE_BLOCKS = 8, /* along each side */
    RPI_TILE_SIDE = RPI_TILE_BLOCKS * RPI_BLOCK_SIDE
};

/* No function of a raster may exceed this within an object, so that no product overflows. */
#define RPI_GREATEST_DRAWN 0x1p38

/* Depths are FLT_MAX where there is nothing. */
typedef struct rpi_raster_block {
    float nearest[RPI_WIDTH], second[RPI_WIDTH]; /* the two least that a candidate may have */
    float surely_by[RPI_WIDTH]; /* the most that the first may have, if it is surely hit */
    float primitives[RPI_WIDTH], slots[RPI_WIDTH]; /* of the first: the bits are integers */
} rpi_raster_block;

static inline void rpi_clear_block(rpi_raster_block *block, float nearest) {
    for (size_t i = 0; i < RPI_WIDTH; i++) {
        block->nearest[i] = nearest;
        block->second[i] = block->surely_by[i] = FLT_MAX;
        block->primitives[i] = block->slots[i] = FLT_MAX; /* whose bits no slot has */
    }
}

/* Sixteen blocks whose samples lie anywhere in the tile. Places are from its middle. */
typedef struct rpi_scatter {
    float places[RPI_WIDTH][2][RPI_WIDTH];
    float low[2][RPI_WIDTH], high[2][RPI_WIDTH]; /* for each axis and block */
    float farthest[RPI_WIDTH];                   /* nothing behind this depth is drawn in a block */
} rpi_scatter;

typedef struct rpi_raster {
    /* Functions of the present object's points. A point is drawn (x, y) / w samples from the middle
     * of the tile. */
    rpi_rough_plane x, y, w, depth;
    uint32_t slot;
    float side_bias[2];   /* for triangles that wind each way: 0, or far below it to cull them */
    float most_clearance; /* 0 if its triangles may have holes, so that none is surely hit */

    float least_depth; /* nothing nearer can be hit */
    int work_left;     /* a unit is one triangle in one block */
    rpi_raster_block *blocks;
    rpi_scatter *scatter; /* NULL if the blocks lie in rows, with a sample at each step */
} rpi_raster;

#endif
