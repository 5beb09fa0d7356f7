# The commands that users type. CMake does the building; docs/building.md explains each target.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell nproc)

build = cmake --build $(BUILD) --parallel $(JOBS) --target

.PHONY: all run test lint bench soak synth formal labs install package clean configure
.NOTPARALLEL:

all: configure
	$(build) all

run: configure
	$(build) quintet quintet-demo quintet_cu_model
	cd $(BUILD) && bin/quintet-demo

test: setup-test configure
	$(build) all tests
	ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

lint: setup-lint setup-test all
	scripts/lint.sh $(BUILD)

bench: setup-bench all
	$(build) quintet-bench
	$(BUILD)/bin/quintet-bench

soak: setup-test setup-bench setup-soak configure
	$(build) all tests
	scripts/soak.sh $(BUILD)

synth: all
	scripts/synth.sh

formal: all
	scripts/formal.sh

labs: setup-test all
	scripts/labs.sh $(BUILD)

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

package: setup-package all
	$(build) quintet_portable_model
	cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)

configure: setup-run
	@test -f $(BUILD)/build.ninja || cmake -S . -B $(BUILD) -G Ninja

setup-%:
	@scripts/setup.sh $*
