#include "bench.h"

#define EVERY_CASE(X)                                                                              \
    X(first_pick)                                                                                  \
    X(first_pick_loop)                                                                             \
    X(build)                                                                                       \
    X(build_fast)                                                                                  \
    X(build_threads)                                                                               \
    X(build_slice)                                                                                 \
    X(memory)                                                                                      \
    X(memory_fast)                                                                                 \
    X(memory_peak)                                                                                 \
    X(pick)                                                                                        \
    X(pick_fast)                                                                                   \
    X(pick_leaky)                                                                                  \
    X(pick_pixel)                                                                                  \
    X(pick_cold)                                                                                   \
    X(batch)                                                                                       \
    X(image)                                                                                       \
    X(image_ids)                                                                                   \
    X(deform)                                                                                      \
    X(deform_refit)                                                                                \
    X(sculpt)                                                                                      \
    X(snap)                                                                                        \
    X(snap_rim)                                                                                    \
    X(snap_edge)                                                                                   \
    X(lasso)                                                                                       \
    X(volume)                                                                                      \
    X(inside)                                                                                      \
    X(nearest)                                                                                     \
    X(nearest_far)                                                                                 \
    X(ball)                                                                                        \
    X(visible)                                                                                     \
    X(splat)                                                                                       \
    X(move_one)                                                                                    \
    X(move_one_apart)                                                                              \
    X(move_one_far)                                                                                \
    X(move_all)                                                                                    \
    X(move_all_far)                                                                                \
    X(move_group)                                                                                  \
    X(pick_small)                                                                                  \
    X(pick_ties)                                                                                   \
    X(pick_parts)                                                                                  \
    X(pick_scene)                                                                                  \
    X(pick_edited)                                                                                 \
    X(worst_edit)                                                                                  \
    X(worst_hover)                                                                                 \
    X(worst_selection)                                                                             \
    X(memory_instance)

#ifdef BENCH_LOAD_PROGRAM
#define READER_CASES(X) X(load) X(load_scaling) X(load_scans) X(load_objects)
#else
#define READER_CASES(X)
#endif

#define DECLARE(name) extern const bench_case name##_case;
#define LIST(name) &name##_case,

EVERY_CASE(DECLARE)
READER_CASES(DECLARE)

const bench_case *const bench_cases[] = {EVERY_CASE(LIST) READER_CASES(LIST) NULL};
