/* A child that spins or grows without end is stopped. Each takes its whole allowance. */
#include "io/loading.h"

#include "io/child/child.h"
#include "io/load/load.h"

#include <string.h>

static void spin_or_grow(const byte_source *source, const char *suffix) {
    (void)suffix;
    for (volatile bool grows = source->data[0] == 'g';;) {
        if (grows) {
            memset(NEW(source->load, char, 1 << 20), 1, 1 << 20);
        }
    }
}

static void read_badly(const byte_source *source) {
    rpio_read_in_child("Assimp", spin_or_grow, source, NULL);
}

static void assert_stopped(const char *file, const char *cause) {
    rp_model *model;
    rp_load_error error = RP_INIT(rp_load_error);
    assert_status(rpio_load_memory_as(read_badly, file, strlen(file), NULL, &model, &error),
                  RP_ERROR_FILE);
    assert_contains(error.message, cause);
}

TEST(a_hang_is_an_error_about_the_file) {
    assert_stopped("spin", "Assimp took far too long");
}

/* Where pages are slow to come by, time runs out first. */
TEST(so_is_endless_growth) {
    assert_stopped("grow", "Assimp took far too ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hang_is_an_error_about_the_file),
        cmocka_unit_test(so_is_endless_growth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
