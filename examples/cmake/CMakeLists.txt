cmake_minimum_required(VERSION 3.20)
project(Harbour LANGUAGES CXX)

add_library(tariff STATIC src/tariff.cpp)

add_library(harbour STATIC src/harbour.cpp)
target_include_directories(harbour PUBLIC include)
target_compile_definitions(harbour PUBLIC "HARBOUR_NAME=\"Sunda Kelapa\"")
target_link_libraries(harbour PRIVATE tariff)

find_package(Sunda 0.1 REQUIRED)
sunda_add_bindings(harbour-java TARGET harbour HEADERS harbour/harbour.hpp PACKAGE com.example.harbour)
