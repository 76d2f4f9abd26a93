file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(read_tests EXCLUDE_FROM_ALL ${sources})
target_link_libraries(read_tests PRIVATE sunda_read GTest::gtest_main)
target_compile_definitions(read_tests PRIVATE SUNDA_TEST_CLANG="${CMAKE_CXX_COMPILER}")
