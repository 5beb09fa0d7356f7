cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  include(scripts/package/subproject.cmake)
  return()
endif()

if(NOT DEFINED CMAKE_CXX_COMPILER)
  set(CMAKE_C_COMPILER clang-19)
  set(CMAKE_CXX_COMPILER clang++-19)
endif()
project(Quintet VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O2)

# The build tree has the layout of the installed tree, so programs find their parts the same way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(QUINTET_SHARE ${PROJECT_BINARY_DIR}/share/quintet)

find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Threads REQUIRED)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

# What all of Quintet's own code is built with.
add_library(quintet_base INTERFACE)
target_include_directories(quintet_base INTERFACE
  ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/sw/include ${PROJECT_BINARY_DIR}/include)
target_compile_options(quintet_base INTERFACE -Wall -Wextra -Werror)
target_link_libraries(quintet_base INTERFACE fmt::fmt)

set(QUINTET_ISA_PACKAGE ${QUINTET_SHARE}/rtl/packages/quintet_isa_pkg.sv)
set(QUINTET_ISA_HEADER ${PROJECT_BINARY_DIR}/include/quintet/isa_table.hpp)
add_custom_command(OUTPUT ${QUINTET_ISA_PACKAGE} ${QUINTET_ISA_HEADER}
  ${PROJECT_BINARY_DIR}/include/quintet/isa_additions.hpp
  COMMAND Python3::Interpreter scripts/generate_isa.py sw/isa/isa.toml
          ${QUINTET_ISA_PACKAGE} ${QUINTET_ISA_HEADER}
  DEPENDS scripts/generate_isa.py sw/isa/isa.toml
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
add_custom_target(quintet_isa_table DEPENDS ${QUINTET_ISA_HEADER})
add_dependencies(quintet_base quintet_isa_table)

# Adds each folder below the current one that has a CMakeLists.txt.
macro(quintet_add_folders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endmacro()

enable_testing()
add_subdirectory(sw)
add_subdirectory(sim)
add_subdirectory(scripts/package)
add_subdirectory(scripts/synth/layout EXCLUDE_FROM_ALL)
add_subdirectory(tb EXCLUDE_FROM_ALL)
