cmake_minimum_required(VERSION 3.28)
project(Sunda VERSION 0.1.0 LANGUAGES C CXX)

# Laid out as an installation: bin/sunda, and share/sunda with the runtime.
set(SUNDA_STAGE "${PROJECT_SOURCE_DIR}/build/stage")

enable_testing()
add_subdirectory(compiler)
add_subdirectory(compiler/driver/page)
add_subdirectory(runtime)
add_subdirectory(tool)
add_subdirectory(integrations)
