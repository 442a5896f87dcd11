$(BUILD)/tests/slip: $(OBJ)/tests/compare/proof/slip.o $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)
