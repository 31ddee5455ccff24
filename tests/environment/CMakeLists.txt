find_package(Threads REQUIRED)
raypick_test(environment SOURCES environment.c queries.c LIBRARIES test_support Threads::Threads)
