# A user's project. LANGUAGE is C or CXX, and WANTED is what it asks of the version.
cmake_minimum_required(VERSION 3.19)
project(consumer ${LANGUAGE})

find_package(poolproof ${WANTED} REQUIRED)
find_package(poolproof REQUIRED) # as another folder of the project might

set_source_files_properties(consumer.c PROPERTIES LANGUAGE ${LANGUAGE})
foreach(library poolproof static)
  add_executable(with_${library} consumer.c)
  target_link_libraries(with_${library} PRIVATE poolproof::${library})
endforeach()
