# make spectrum-compare: the programs that docs/accuracy.md measures with, in build/compare.

SPECTRUM_COMPARE := $(addprefix $(BUILD)/compare/,z80_exercise z80_single_step spectrum_paths \
	opense_ranges)

.PHONY: spectrum-compare
spectrum-compare: $(SPECTRUM_COMPARE)

$(SPECTRUM_COMPARE): $(BUILD)/compare/%: $(OBJ)/tests/compare/spectrum/%.o \
		$(OBJ)/tests/bench/z80/z80_cpm.o $(OBJ)/tests/unit/player/z80_rig.o \
		$(OBJ)/libplayer.a $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(player_LIBS) $(common_LIBS)
