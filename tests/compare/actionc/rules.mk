$(BUILD)/tests/compare/actionc/generate: $(OBJ)/tests/compare/actionc/generate.o
	@mkdir -p $(@D)
	$(LINK)
