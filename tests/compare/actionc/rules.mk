# make actionc-compare: the programs that the scripts here need, in build/tests/compare/actionc.

ACTIONC_REWRITERS := $(addprefix $(BUILD)/tests/compare/actionc/,mutate steady)

.PHONY: actionc-compare
actionc-compare: $(PROGRAMS) $(ACTIONC_REWRITERS) $(BUILD)/tests/compare/actionc/generate

$(BUILD)/tests/compare/actionc/generate: $(OBJ)/tests/compare/actionc/generate.o
	@mkdir -p $(@D)
	$(LINK)

$(ACTIONC_REWRITERS): $(BUILD)/%: $(OBJ)/%.o $(OBJ)/tests/compare/actionc/pieces.o \
		$(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)
