file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(generate_test ${sources})
target_link_libraries(generate_test PRIVATE sunda_driver GTest::gmock GTest::gtest_main)
target_compile_definitions(generate_test PRIVATE "SUNDA_TEST_CLANG=\"${CMAKE_CXX_COMPILER}\""
                           "SUNDA_COMPILER=\"${PROJECT_SOURCE_DIR}/compiler\"")
