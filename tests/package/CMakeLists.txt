# 0.1.0/ holds the headers of the first release, and never changes. They hide today's.
raypick_test(old_client SOURCES old_client.c LIBRARIES raypick_pool raypick_interact raypick_io)
target_include_directories(test_old_client BEFORE PRIVATE 0.1.0)
