# make actionc-compare: the programs that the scripts here need, in build/tests/compare/actionc.

ACTIONC_REWRITERS := $(addprefix $(BUILD)/tests/compare/actionc/,mutate steady)
ACTIONC_GENERATORS := $(addprefix $(BUILD)/tests/compare/actionc/,generate ordinary)

.PHONY: actionc-compare
actionc-compare: $(PROGRAMS) $(ACTIONC_REWRITERS) $(ACTIONC_GENERATORS)

test: $(if $(E2E_TESTS),$(ACTIONC_GENERATORS))

$(ACTIONC_GENERATORS): $(BUILD)/%: $(OBJ)/%.o $(OBJ)/tests/compare/actionc/generator.o
	@mkdir -p $(@D)
	$(LINK)

$(ACTIONC_REWRITERS): $(BUILD)/%: $(OBJ)/%.o $(OBJ)/tests/compare/actionc/pieces.o \
		$(OBJ)/libcommon.a
	@mkdir -p $(@D)
	$(LINK) $(common_LIBS)
