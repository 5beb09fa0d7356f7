# Builds model.so, in a folder that holds rtl/, sim/ and the list of SystemVerilog files, files.f.
# The model cache makes that folder, and sets CXX and MARCH.

# Lane loops stay rolled, so that the C++ compiler turns them into vector instructions. The data-flow
# optimiser would lift whole vectors out from under their valid bits. Short functions compile sooner.
VERILATOR_FLAGS := --cc --top-module quintet_top --prefix Vquintet --Mdir obj -O3 \
  --unroll-count 12 --expand-limit 4 -fno-dfg -fno-assemble --output-split-cfuncs 2000 \
  --x-assign fast --x-initial unique --assert --timescale 1ns/100ps \
  --trace-structs --output-split-ctrace 2000 --output-split 100000 -Wno-fatal sim/rtl/model/model.vlt

VERILATOR_INCLUDE := $(shell verilator --getenv VERILATOR_ROOT)/include
CXXFLAGS := -std=c++20 -w -fPIC -fvisibility=hidden -ffunction-sections -fcf-protection=none \
  -fno-stack-protector -I. -Iobj -I$(VERILATOR_INCLUDE) -I$(VERILATOR_INCLUDE)/vltstd \
  -DVL_TIME_CONTEXT

.DELETE_ON_ERROR:

model.so: logic.o trace.o setup.o runtime.o
	$(CXX) -shared -Wl,--gc-sections,--no-undefined,--wrap=fflush -o $@ $^ -lz -pthread -latomic

# A vector of 16 lanes fills a line of the host's cache, provided that it starts on one.
obj/Vquintet_classes.mk:
	verilator $(VERILATOR_FLAGS) -f files.f
	sed -i -E 's/^ *(VlUnpacked<)*VlWide<(16|32|64|80|128|192|256|320|768|1024)>.*;$$/alignas(64) &/' obj/*.h
-include obj/Vquintet_classes.mk

# Each object is one translation unit: parsing Verilator's headers takes longer than most files do.
unit = $(CXX) $(CXXFLAGS) $(patsubst %,-include %.cpp,$(1)) -c -o $@ -x c++ /dev/null
TRACE := $(filter Vquintet__Trace%,$(VM_SUPPORT_FAST))

# The exception is the bulk of the logic. Its parts compile side by side, in bounded memory.
PARTS := $(filter-out %__0,$(filter Vquintet___024root__DepSet%,$(VM_CLASSES_FAST)))
REST := $(filter-out $(PARTS) $(TRACE),$(VM_CLASSES_FAST) $(VM_SUPPORT_FAST))
FAST := -DVM_TRACE=$(VM_TRACE) -O2 -march=$(MARCH)

model.so: $(PARTS:=.o)
$(PARTS:=.o): %.o:
	$(call unit,$*) $(FAST)
logic.o: obj/Vquintet_classes.mk
	$(call unit,$(REST) sim/rtl/model/top) $(FAST)
trace.o: obj/Vquintet_classes.mk
	$(call unit,$(TRACE)) -O0
setup.o: obj/Vquintet_classes.mk
	$(call unit,$(VM_CLASSES_SLOW) $(VM_SUPPORT_SLOW)) -O0

# The same for every shape, so the cache keeps it.
runtime.o:
	$(call unit,sim/rtl/model/hooks verilated verilated_dpi verilated_threads verilated_fst_c \
	  sim/rtl/model/fst_reader sim/rtl/model/simulator sim/rtl/monitor/monitor) -O2
