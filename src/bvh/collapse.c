/* Collapses a binary tree into the wide nodes of least total area, by dynamic programming (Ylitie,
 * Karras and Laine, "Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs",
 * 2017). */
#include "bvh/cluster.h"

/* What a node costs beside its area, as a share of a typical one's. It keeps nodes full. */
#define NODE_PRICE 0.25F

/* So few are not worth a node, and are left for a later round to place. */
enum { FEW_TIPS = 2 };

typedef struct pricing {
    rpi_fork *forks;
    float per_area; /* 1 over the area of a typical lowest node; 0 to count nodes alone */
} pricing;

/* The least cost of a fork in k slots of a node, for each k up to its tips. */
typedef struct cost_table {
    float in_slots[RPI_WIDTH + 1];
    float as_roots; /* and as any number of roots, each of which costs a later round about 1 */
} cost_table;

static float node_cost(const pricing *prices, const rpi_fork *fork) {
    float area = prices->per_area * rpi_aabb4_area(rpi_aabb4_load(&fork->subtree.bounds));
    return area < (float)RPI_CLUSTER_SIZE ? area + NODE_PRICE : 1;
}

/* shares[0] tells whether the fork is best left to a later round, as the roots of its two sides. */
static void price_fork(const pricing *prices, rpi_fork *fork, cost_table *costs) {
    if (fork->tip_count == 1) {
        costs->in_slots[1] = 0;
        costs->as_roots = 1;
        fork->shares[0] = 0;
        return;
    }
    cost_table left, right;
    price_fork(prices, &prices->forks[fork->left], &left);
    price_fork(prices, &prices->forks[fork->right], &right);
    uint32_t lefts = rpi_min(prices->forks[fork->left].tip_count, RPI_WIDTH - 1);
    uint32_t rights = rpi_min(prices->forks[fork->right].tip_count, RPI_WIDTH - 1);
    uint32_t most = rpi_min(fork->tip_count, RPI_WIDTH);
    for (uint32_t slots = 2; slots <= most; slots++) {
        /* A cost's bits rise with it, so the share can ride in the lowest, with no branch. */
        uint32_t best = UINT32_MAX;
        for (uint32_t share = slots > rights ? slots - rights : 1; share <= lefts && share < slots;
             share++) {
            uint32_t cost = rpi_bits_of(left.in_slots[share] + right.in_slots[slots - share]);
            best = rpi_min(best, (cost & ~15U) | share);
        }
        costs->in_slots[slots] = rpi_float_of(best & ~15U);
        fork->shares[slots] = best & 15;
    }
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a fork has two tips */
    costs->in_slots[1] = costs->in_slots[most] + node_cost(prices, fork);
    float whole = costs->in_slots[1] + 1, parted = left.as_roots + right.as_roots;
    costs->as_roots = parted < whole ? parted : whole;
    fork->shares[0] = parted < whole;
}

static void make_node(rpi_cluster *cluster, rpi_fork *fork);

/* Lists what takes a fork's place in some slots of a node. Returns the end of the list. */
static const rpi_subtree **fill_slots(rpi_cluster *cluster, rpi_fork *fork, uint32_t slots,
                                      const rpi_subtree **list) {
    if (slots == 1) {
        make_node(cluster, fork);
        *list = &fork->subtree;
        return list + 1;
    }
    uint32_t share =
        slots == fork->tip_count ? cluster->forks[fork->left].tip_count : fork->shares[slots];
    list = fill_slots(cluster, &cluster->forks[fork->left], share, list);
    return fill_slots(cluster, &cluster->forks[fork->right], slots - share, list);
}

/* A tip is a subtree already. */
static void make_node(rpi_cluster *cluster, rpi_fork *fork) {
    if (fork->tip_count == 1) {
        return;
    }
    const rpi_subtree *children[RPI_WIDTH];
    uint32_t count =
        (uint32_t)(fill_slots(cluster, fork, rpi_min(fork->tip_count, RPI_WIDTH), children) -
                   children);
    rpi_node *node = &cluster->nodes[cluster->node_count];
    uint32_t height = 0, local = 0;
    memset(node, 0, offsetof(rpi_node, rows));

    for (uint32_t slot = 0; slot < count; slot++) {
        node->children[slot] = children[slot]->child;
        cluster->child_bounds[slot] = children[slot]->bounds;
        height = rpi_max(height, children[slot]->height);
        local |= children[slot]->is_local << slot;
    }
    node->parent = RPI_NONE;
    node->child_count = count;
    node->height = height + 1;
    node->item_count = fork->subtree.item_count;
    rpi_node_fit(node, cluster->child_bounds);
    cluster->local_children[cluster->node_count] = (uint16_t)local;
    fork->subtree.child = cluster->node_count++;
    fork->subtree.height = height + 1;
    fork->subtree.is_local = true;
}

/* Without prices, a root is whatever fits in one node. */
static void make_roots(rpi_cluster *cluster, rpi_fork *fork, bool priced) {
    if (priced
            ? fork->shares[0]
            : fork->tip_count > RPI_WIDTH || (fork->tip_count > 1 && fork->tip_count <= FEW_TIPS)) {
        make_roots(cluster, &cluster->forks[fork->left], priced);
        make_roots(cluster, &cluster->forks[fork->right], priced);
    } else {
        make_node(cluster, fork);
        cluster->roots[cluster->root_count++] = fork->subtree;
    }
}

void rpi_collapse(rpi_cluster *cluster, uint32_t top, bool is_whole, bool by_count) {
    /* The default index is built for speed, and its lowest nodes are most of the work. */
    if (!is_whole && !by_count && !cluster->subtrees && !cluster->items->by_area) {
        make_roots(cluster, &cluster->forks[top], false);
        return;
    }
    /* The typical lowest node is taken from the forks that are just small enough to be one. */
    float areas = 0, count = 0;
    for (const rpi_fork *fork = cluster->forks; fork <= cluster->forks + top; fork++) {
        if (fork->tip_count > RPI_WIDTH / 2 && fork->tip_count <= RPI_WIDTH) {
            areas += rpi_aabb4_area(rpi_aabb4_load(&fork->subtree.bounds));
            count++;
        }
    }
    pricing prices = {cluster->forks, by_count || !(areas > FLT_MIN) ? 0 : count / areas};
    cost_table costs;
    price_fork(&prices, &cluster->forks[top], &costs);
    cluster->forks[top].shares[0] &= !is_whole;
    make_roots(cluster, &cluster->forks[top], true);
}
