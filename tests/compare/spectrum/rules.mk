# make spectrum-compare: the programs that docs/spectrum.md measures with, in build/compare.

SPECTRUM_COMPARE := $(OBJ)/tests/compare/spectrum
SPECTRUM_LIBRARIES := $(OBJ)/libplayer.a $(OBJ)/libcommon.a

.PHONY: spectrum-compare
spectrum-compare: $(addprefix $(BUILD)/compare/,z80_bench z80_exercise z80_single_step \
	spectrum_paths)

$(BUILD)/compare/z80_bench: $(OBJ)/tests/bench/z80_bench.o $(OBJ)/tests/bench/z80_cpm.o \
		$(SPECTRUM_LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) -lz80ex -ldl

$(BUILD)/compare/z80_exercise: $(SPECTRUM_COMPARE)/z80_exercise.o $(OBJ)/tests/bench/z80_cpm.o \
		$(SPECTRUM_LIBRARIES)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/compare/z80_single_step: $(SPECTRUM_COMPARE)/z80_single_step.o \
		$(OBJ)/tests/unit/player/z80_rig.o $(SPECTRUM_LIBRARIES)
	@mkdir -p $(@D)
	$(LINK)

$(BUILD)/compare/spectrum_paths: $(SPECTRUM_COMPARE)/spectrum_paths.o $(SPECTRUM_LIBRARIES)
	@mkdir -p $(@D)
	$(LINK) $(player_LIBS) $(common_LIBS)
