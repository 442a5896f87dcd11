C_FILES := $(call only,$(call files,$(PARTS) tests,%.c %.h))
SCRIPTS := $(call only,.ci/run $(call files,mk tests samples,%.sh %.bash))

.PHONY: lint format check-format layers tidy shellcheck
lint: check-format layers tidy shellcheck

layers:
	@mk/layers.sh $(PARTS)

format:
	clang-format -i $(C_FILES)

check-format:
	$(if $(C_FILES),@clang-format --dry-run -Werror $(C_FILES))

# A stamp for each file lets make run them side by side. The object brings in the headers it uses.
tidy: $(patsubst %.c,$(OBJ)/%.tidy,$(filter %.c,$(C_FILES)))

# The analyser follows this many states in a function. With its own 225,000, lint takes seven minutes.
ANALYSER_STATES ?= 60000

$(OBJ)/%.tidy: %.c $(OBJ)/%.o .clang-tidy
	@clang-tidy --quiet $< -- $(LANGUAGE) -fno-caret-diagnostics \
		-Xclang -analyzer-config -Xclang max-nodes=$(ANALYSER_STATES)
	@touch $@

shellcheck:
	$(if $(SCRIPTS),shellcheck -x $(SCRIPTS))
