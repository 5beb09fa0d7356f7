quintet_test(layout_test quintet_layout)
add_dependencies(tests layout)

add_test(NAME install_nextpnr
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/install_tool.sh ${PROJECT_BINARY_DIR} nextpnr)
add_test(NAME synthesis COMMAND ${PROJECT_SOURCE_DIR}/scripts/synth.sh ecp5)
# This unit has every kind of cell.
add_test(NAME routing
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/synth.sh route --unit alu_slot.1 --mhz 75)

set_tests_properties(install_nextpnr layout_test synthesis routing PROPERTIES
  ENVIRONMENT "BUILD=${PROJECT_BINARY_DIR};JOBS=1" DISABLED ${lacks_conda_forge})
set_tests_properties(install_nextpnr PROPERTIES FIXTURES_SETUP nextpnr)
set_tests_properties(layout_test routing PROPERTIES FIXTURES_REQUIRED nextpnr)
set_tests_properties(routing PROPERTIES DEPENDS synthesis)
