cmake_minimum_required(VERSION 3.13)
project(game C)

find_package(waygate 1.0 REQUIRED COMPONENTS chipmunk ode box2d bullet)

add_executable(rules_only rules_only.c)
target_link_libraries(rules_only waygate::waygate)

add_executable(attach_chipmunk attach_chipmunk.c)
target_link_libraries(attach_chipmunk waygate::chipmunk)

add_executable(attach_ode attach_ode.c)
target_link_libraries(attach_ode waygate::ode)

add_executable(every_backend every_backend.c)
target_compile_definitions(every_backend PRIVATE HAVE_BOX2D HAVE_BULLET)
target_link_libraries(every_backend waygate::chipmunk waygate::ode waygate::box2d waygate::bullet)
