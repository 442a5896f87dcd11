# Every object of every builder's library, with all of common/ but host/: a name that two of them
# export, or a call to the host's code, fails to link.
HOST_FREE := $(filter-out $(OBJ)/common/host/%, \
	$(foreach part,common $(BUILDERS),$(call objects,$(part)) $($(part)_GENERATED)))
HOST_FREE := $(foreach object,$(HOST_FREE),$(if $(findstring /commands/,$(object)),,$(object)))

$(BUILD)/tests/unit/builders/library_test: $(OBJ)/tests/unit/builders/library_test.o $(HOST_FREE)
	@mkdir -p $(@D)
	$(LINK) -lcmocka $(filter-out -ldl,$(common_LIBS))
