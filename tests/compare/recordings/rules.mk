# make build/compare/wear, which worn_tapes.sh runs.
$(BUILD)/compare/wear: $(OBJ)/tests/compare/recordings/wear.o $(OBJ)/tests/unit/common/worn_tape.o \
		$(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -lm $(common_LIBS)

$(BUILD)/tests/unit/common/recording_test: TEST_LIBS += -lm
