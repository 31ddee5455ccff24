/* cmocka with the headers that it needs, and assertions on raypick's values. */
#ifndef SUPPORT_CHECK_H
#define SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "common/vec3.h"
#include <cmocka.h>
#include <raypick/raypick.h>

/* NOLINTNEXTLINE(bugprone-sizeof-expression): an array may hold pointers */
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Defines a test that has no use for cmocka's state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Compares the messages, which read better in a failure than numbers. */
#define assert_status(call, expected)                                                              \
    assert_string_equal(rp_status_message(call), rp_status_message(expected))
#define assert_ok(call) assert_status(call, RP_OK)

#define assert_near(value, expected, tolerance)                                                    \
    check_near(value, expected, tolerance, #value, __FILE__, __LINE__)
#define assert_vec3_near(value, expected, tolerance)                                               \
    check_vec3_near(value, expected, tolerance, #value, __FILE__, __LINE__)

/* Every field, to the last bit. */
#define assert_same_hit(hit, expected) check_same_hit(hit, expected, __FILE__, __LINE__)

/* Declares `host`, and runs its body with each kernel set that this CPU has. */
#define FOR_EACH_ISA(host) for (rp_host host = RP_INIT(rp_host); next_supported_isa(&(host).isa);)

/* A seeded test's number of rounds. For a longer hunt, RAYPICK_TEST_EFFORT multiplies it. */
uint32_t test_rounds(uint32_t usual);

bool next_supported_isa(uint32_t *isa);
void check_near(double value, double expected, double tolerance, const char *text, const char *file,
                int line);
void check_vec3_near(rp_vec3 value, rp_vec3 expected, double tolerance, const char *text,
                     const char *file, int line);
void check_same_hit(const rp_hit *hit, const rp_hit *expected, const char *file, int line);
void print_hit(const char *label, const rp_hit *hit);

#endif
