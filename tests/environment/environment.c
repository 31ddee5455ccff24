/* What base.h says of the calling thread: its stack, and its floating-point modes. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */
#include "queries.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#if !defined(__OPTIMIZE__) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define HAS_LARGER_FRAMES
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define HAS_LARGER_FRAMES
#endif
#endif

enum { STACK_PROMISED = 64 << 10 };
enum { STACK_ALIGNMENT = 64 << 10, STACK_GIVEN = 256 << 10, PAINT = 0xA5 };

typedef struct job {
    stage *stage;
    const query_family *family;
} job;

static void *run_job(void *context) {
    const job *j = context;
    j->family->run(j->stage);
    return NULL;
}

/* The thread gets more than it may use, so that too much is a number and not a crash. That counts
 * what the thread library keeps at the top, as it would in a stack of just that size. */
static size_t stack_used_by(job j) {
    uint8_t *stack = aligned_alloc(STACK_ALIGNMENT, STACK_GIVEN);
    assert_non_null(stack);
    memset(stack, PAINT, STACK_GIVEN);
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstack(&attributes, stack, STACK_GIVEN), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_job, &j), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    size_t untouched = 0;
    while (stack[untouched] == PAINT) {
        untouched++;
    }
    free(stack);
    return STACK_GIVEN - untouched;
}

/* Each index and each variant comes up, though not every pair of them. */
static const uint32_t mesh_flags[STAGE_VARIANTS] = {0, RP_FAST_INDEX | RP_EDGE_TABLE,
                                                    RP_DEFER_INDEX, RP_DEFER_INDEX};

TEST(every_query_fits_a_small_stack) {
#ifdef HAS_LARGER_FRAMES
    skip();
#endif
    bool fits = true;
    for (const query_family *family = query_families; family->name; family++) {
        size_t most = 0;
        FOR_EACH_ISA(host) {
            for (uint32_t variant = 0; variant < STAGE_VARIANTS; variant++) {
                stage *s =
                    stage_create(&host, mesh_flags[(variant + host.isa) % STAGE_VARIANTS], variant);
                size_t used = stack_used_by((job){s, family});
                most = used > most ? used : most;
                assert_true(s->failures == 0 && s->found > 0);
                stage_destroy(s);
            }
        }
        print_message("%s: %zu bytes\n", family->name, most);
        fits &= most <= STACK_PROMISED;
    }
    assert_true(fits);
}

#ifdef __SSE2__
/* It is built, and asked, with these bits of MXCSR set. */
static uint64_t digest_under(unsigned modes, uint32_t variant) {
    unsigned before = _mm_getcsr();
    _mm_setcsr(before | modes);
    stage *s = stage_create(NULL, mesh_flags[variant], variant);
    for (const query_family *family = query_families; family->name; family++) {
        family->run(s);
    }
    unsigned after = _mm_getcsr();
    _mm_setcsr(before);
    assert_int_equal(after & ~_MM_EXCEPT_MASK, (before | modes) & ~_MM_EXCEPT_MASK);
    assert_int_equal(s->failures, 0);
    uint64_t digest = s->digest;
    stage_destroy(s);
    return digest;
}
#endif

TEST(flushing_denormals_changes_no_answer_at_ordinary_sizes) {
#ifdef __SSE2__
    enum { FLUSH_TO_ZERO = 0x8000, DENORMALS_ARE_ZERO = 0x40 };
    for (uint32_t variant = 0; variant < STAGE_VARIANTS; variant++) {
        assert_int_equal(digest_under(FLUSH_TO_ZERO | DENORMALS_ARE_ZERO, variant),
                         digest_under(0, variant));
    }
#else
    skip();
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_query_fits_a_small_stack),
        cmocka_unit_test(flushing_denormals_changes_no_answer_at_ordinary_sizes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
