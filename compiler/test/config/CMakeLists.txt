add_executable(config_test load_test.cpp pattern_test.cpp)
target_link_libraries(config_test PRIVATE sunda_config GTest::gmock GTest::gtest_main)
