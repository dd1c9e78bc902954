cmake_minimum_required(VERSION 3.19)
project(game C)

foreach(version 99 1.1...<2 1.0...1.1)
  find_package(waygate ${version} QUIET PATHS ${CMAKE_PREFIX_PATH} NO_DEFAULT_PATH)
  if(waygate_FOUND)
    message(FATAL_ERROR "waygate ${waygate_VERSION} passed for ${version}")
  endif()
endforeach()

# A game that asks for an earlier major version must still build.
find_package(waygate 1.1 REQUIRED COMPONENTS chipmunk ode box2d bullet)

add_executable(rules_only rules_only.c)
target_link_libraries(rules_only waygate::waygate)

add_executable(attach_chipmunk attach_chipmunk.c)
target_link_libraries(attach_chipmunk waygate::chipmunk)

add_executable(attach_ode attach_ode.c)
target_link_libraries(attach_ode waygate::ode)

add_executable(every_backend every_backend.c)
target_compile_definitions(every_backend PRIVATE HAVE_BOX2D HAVE_BULLET)
target_link_libraries(every_backend waygate::chipmunk waygate::ode waygate::box2d waygate::bullet)
