file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "main.cpp$")
add_library(quintet_layout STATIC ${sources})
target_link_libraries(quintet_layout PUBLIC quintet_base nlohmann_json::nlohmann_json)

add_executable(layout main.cpp)
target_link_libraries(layout PRIVATE quintet_layout CLI11::CLI11)
set_target_properties(layout PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tools)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
