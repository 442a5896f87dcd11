$(BUILD)/tests/reprint: $(OBJ)/tests/compare/intake/reprint.o $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)
