# Comparisons of ataritok. See docs/accuracy.md.
$(BUILD)/tests/atari-%: $(OBJ)/tests/compare/ataritok/%.o $(OBJ)/libataritok.a $(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)
