add_executable(config_test flags_test.cpp load_test.cpp pattern_test.cpp rule_keys_test.cpp)
target_link_libraries(config_test PRIVATE sunda_config GTest::gmock GTest::gtest_main)
target_compile_definitions(config_test PRIVATE "SUNDA_DOCS=\"${PROJECT_SOURCE_DIR}/docs\"")
