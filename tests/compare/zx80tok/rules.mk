# make build/compare/zx81-editor
$(BUILD)/compare/zx81-editor: $(call objects,tests/compare/zx80tok) $(OBJ)/libzx80tok.a \
		$(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -lz80ex $(common_LIBS)
