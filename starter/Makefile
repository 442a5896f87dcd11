# Builds a listing for each machine and plays its script. Keep the lines for the machines you use.
#   make         the media, in build/
#   make test    the scripts, then random play; reports and pictures of failures go in build/

MEDIA := build/guess-zx80.o build/guess-zx81.p build/guess-spectrum.tap build/guess-atari.atr \
	build/guess-atari-basic.atr

# In GitHub Actions, errors appear on the rows of the pull request.
FLAGS := $(if $(GITHUB_ACTIONS),--diagnostics=github)
BUILD_FLAGS = $(FLAGS) -g -MF $@.d -MP

.PHONY: all test clean
.SECONDARY:
all: $(MEDIA)

test: $(MEDIA)
	player test $(FLAGS) --junit build/scripts.xml --coverage build/coverage.info \
		--artifacts build/failures $(wildcard *.play)
	player check $(FLAGS) --junit build/check.xml --artifacts build/failures $(MEDIA)

build/%.o: %.bas | build
	zx80tok $(BUILD_FLAGS) $< -o $@

build/%.p: %.bas | build
	zx80tok $(BUILD_FLAGS) --autostart 1 $< -o $@

build/%.tap: %.bas | build
	zxtap $(BUILD_FLAGS) --autostart 1 $< -o $@

build/%.xex: %.act | build
	actionc $(BUILD_FLAGS) $< -o $@

build/%.atr: build/%.xex
	atrtool create $(FLAGS) $@ --boot $<

build/%.bas: %.bas | build
	ataritok $(BUILD_FLAGS) $< -o $@

build/%.atr: build/%.bas
	atrtool create $(FLAGS) $@ --boot $<

build:
	mkdir -p build

clean:
	rm -rf build

-include $(wildcard build/*.d)
