quintet_verilate(control_port TOP control_port SHAPE tiny
  SOURCES ${PROJECT_SOURCE_DIR}/rtl/control/control_port.sv)
quintet_test(control_port_test Vcontrol_port)
