# Add this folder with add_subdirectory, and link byteflip::byteflip.
cmake_minimum_required(VERSION 3.20)
project(byteflip NONE)

# A cache entry would hide a plain variable that the parent has set.
if(NOT DEFINED BYTEFLIP_TARGET)
  set(BYTEFLIP_TARGET "" CACHE STRING "A Rust target, or a target file's full path; empty for this machine")
endif()
if(NOT DEFINED BYTEFLIP_BUILD OR DEFINED CACHE{BYTEFLIP_BUILD})
  set(BYTEFLIP_BUILD "${CMAKE_CURRENT_BINARY_DIR}" CACHE PATH "Where cargo builds byteflip")
endif()

set(target "${BYTEFLIP_TARGET}")
if(NOT target)
  if(CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "Set BYTEFLIP_TARGET to the Rust target that matches the C compiler")
  endif()
  execute_process(COMMAND rustc --print host-tuple
    OUTPUT_VARIABLE target OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
string(REGEX REPLACE "^.*/|\\.json$" "" name "${target}")
set(archive "${BYTEFLIP_BUILD}/c/${name}/libbyteflip.a")

# Cargo knows when the archive is stale, so it is always asked.
add_custom_target(byteflip-archive
  COMMAND "${CMAKE_COMMAND}" -E env MAKEFLAGS= "AR=${CMAKE_AR}" "CARGO_TARGET_DIR=${BYTEFLIP_BUILD}"
          sh "${CMAKE_CURRENT_SOURCE_DIR}/build-archive" "${target}"
  BYPRODUCTS "${archive}" USES_TERMINAL VERBATIM)

add_library(byteflip::byteflip STATIC IMPORTED GLOBAL)
set_target_properties(byteflip::byteflip PROPERTIES
  IMPORTED_LOCATION "${archive}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
add_dependencies(byteflip::byteflip byteflip-archive)
