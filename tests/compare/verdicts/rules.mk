# make verdicts-compare: the program that planted.sh uses, in build/compare. See docs/accuracy.md.

.PHONY: verdicts-compare
verdicts-compare: $(BUILD)/compare/plant $(PROGRAMS)

$(BUILD)/compare/plant: $(OBJ)/tests/compare/verdicts/plant.o $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)
