$(BUILD)/bench/race: $(OBJ)/tests/bench/race.o $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)
