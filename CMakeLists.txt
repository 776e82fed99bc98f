cmake_minimum_required(VERSION 3.19)
project(Colonnade VERSION 0.1.0 LANGUAGES C)

set(COLONNADE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Fused multiply-adds would make pixels and recordings differ between machines.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla)
add_compile_definitions(_XOPEN_SOURCE=700)
if(COLONNADE_SANITIZE)
  add_compile_options(-fsanitize=${COLONNADE_SANITIZE} -fno-sanitize-recover=all -Werror -O1 -g)
  add_link_options(-fsanitize=${COLONNADE_SANITIZE})
endif()

include(cmake/libraries.cmake)
include(cmake/generated.cmake)

file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS host/*.c)
list(FILTER host_sources EXCLUDE REGEX "/host/(main\\.c|render/kernels/.*)$")
add_library(host STATIC ${host_sources} ${generated_sources})
target_include_directories(host PUBLIC host PRIVATE ${generated})
target_link_libraries(host PUBLIC libraries)
target_compile_definitions(host PRIVATE COLONNADE_VERSION="${PROJECT_VERSION}")

# Each kernel is written once and compiled for each instruction set; the host picks at run time.
file(GLOB kernel_sources CONFIGURE_DEPENDS host/render/kernels/*.c)
function(add_kernels suffix)
  add_library(kernels_${suffix} OBJECT ${kernel_sources})
  target_include_directories(kernels_${suffix} PRIVATE host)
  target_compile_definitions(kernels_${suffix} PRIVATE KERNEL_SUFFIX=${suffix})
  target_compile_options(kernels_${suffix} PRIVATE -Wno-psabi ${ARGN})
  if(COLONNADE_SANITIZE) # instrumenting every inlined copy would take many minutes
    target_compile_definitions(kernels_${suffix} PRIVATE always_inline=unused)
    target_compile_options(kernels_${suffix} PRIVATE -Og -g1)
  endif()
  target_sources(host PRIVATE $<TARGET_OBJECTS:kernels_${suffix}>)
endfunction()
if(kernel_sources)
  add_kernels(portable)
  if(COLONNADE_SANITIZE)
    # SIMDe writes the processor's conversion, of which any result will do, as a C cast. The
    # kernels' own casts are still checked in the AVX2 build.
    target_compile_options(kernels_portable PRIVATE -fno-sanitize=float-cast-overflow)
  endif()
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    add_kernels(avx2 -mavx2)
    target_compile_definitions(host PUBLIC COLONNADE_HAVE_AVX2)
  endif()
endif()

# colonnade-lua is the same host running one unsandboxed script: a test, benchmark or generator.
file(RELATIVE_PATH checkout ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
foreach(program colonnade colonnade-lua)
  add_executable(${program} host/main.c)
  target_link_libraries(${program} PRIVATE host)
  target_compile_definitions(${program} PRIVATE PROGRAM="${program}" CHECKOUT="${checkout}")
endforeach()

include(cmake/install.cmake)

if(BUILD_TESTING)
  enable_testing()
  include(cmake/tests.cmake)
endif()
