# A project of its own that uses swarlife: an installed one, or with -DSWARLIFE_GIT_URL=... one
# that it fetches and builds.
cmake_minimum_required(VERSION 3.22)
project(swarlife_examples LANGUAGES CXX)

if(SWARLIFE_GIT_URL)
  set(SWARLIFE_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")
  include(FetchContent)
  FetchContent_Declare(swarlife GIT_REPOSITORY ${SWARLIFE_GIT_URL} GIT_TAG ${SWARLIFE_GIT_TAG})
  FetchContent_MakeAvailable(swarlife)
else()
  find_package(swarlife 0.1 REQUIRED)
endif()

add_executable(advance advance.cpp)
target_link_libraries(advance PRIVATE swarlife::swarlife)
