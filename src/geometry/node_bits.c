#include "geometry/node_bits.h"

enum {
    MOST_POINTS = 8192, /* in a larger node the words of its children are as few */
    FEWEST_IN_WORD = 4, /* on average; with fewer they would take more memory than they are worth */
    PLACES = 1024
};

typedef struct word_list {
    rpi_word *words;
    uint32_t count;
    uint16_t places[PLACES]; /* by the hash of a word's index. A collision merely repeats it. */
} word_list;

/* It does not branch on whether the word is new, which would be a coin toss. */
RPI_INLINE void add_word(word_list *list, rpi_word word) {
    uint16_t *place = &list->places[word.index * 0x9E3779B1U / (UINT32_MAX / PLACES + 1)];
    list->words[list->count] = (rpi_word){word.index, 0};
    *place = list->words[*place].index == word.index ? *place : (uint16_t)list->count;
    list->words[*place].bits |= word.bits;
    list->count += *place == list->count;
}

static uint32_t list_node(const rpi_node_bits *lists, const rpi_bvh *bvh, const rpi_node *node) {
    word_list list = {.words = lists->words + lists->starts[lists->node_count]};
    for (uint32_t slot = 0; slot < node->child_count; slot++) {
        uint32_t child = node->children[slot];
        rpi_run leaf = child < RPI_LEAF ? (rpi_run){NULL, 0, 0} : rpi_bvh_leaf(bvh, child);
        for (uint32_t i = 0; i < leaf.count; i++) {
            uint32_t point = rpi_run_item(leaf, i);
            add_word(&list, (rpi_word){point / 32, 1U << point % 32});
        }
        const rpi_word *words = NULL;
        uint32_t count = rpi_words_of_node(lists, child, &words);
        for (uint32_t i = 0; i < count; i++) {
            add_word(&list, words[i]);
        }
        if ((!count && !leaf.count) || list.count > node->item_count / FEWEST_IN_WORD) {
            return 0;
        }
    }
    return list.count;
}

bool rpi_node_bits_step(rpi_node_bits *lists, const rpi_bvh *bvh, const rp_host *host,
                        uint32_t node_count) {
    if (RPI_GROW(host, lists->starts, (size_t)bvh->node_count + 1) != RP_OK) {
        return false;
    }
    lists->starts[0] = 0;
    for (; node_count-- && lists->node_count < bvh->node_count; lists->node_count++) {
        const rpi_node *node = &bvh->nodes[lists->node_count];
        uint32_t start = lists->starts[lists->node_count];
        bool small = node->item_count <= MOST_POINTS;
        if (small && RPI_GROW(host, lists->words, (size_t)start + node->item_count) != RP_OK) {
            return false;
        }
        lists->starts[lists->node_count + 1] = start + (small ? list_node(lists, bvh, node) : 0);
    }
    return lists->node_count < bvh->node_count;
}

void rpi_node_bits_free(rpi_node_bits *lists, const rp_host *host) {
    rpi_free(host, lists->words);
    rpi_free(host, lists->starts);
    *lists = (rpi_node_bits){0};
}
