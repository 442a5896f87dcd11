# make build/compare/zxtap-editor
$(BUILD)/compare/zxtap-editor: $(call objects,tests/compare/zxtap) $(OBJ)/libzxtap.a \
		$(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) -lz80ex $(common_LIBS)
