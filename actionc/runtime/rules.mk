ACTION_RUNTIME := $(OBJ)/actionc/runtime
actionc_GENERATED += $(ACTION_RUNTIME)/code.bin.o $(ACTION_RUNTIME)/declarations.bin.o

# The library is linked at two addresses. Where the copies differ, there is an address to relocate.
$(ACTION_RUNTIME)/code.bin: $(ACTION_RUNTIME)/at-1000 $(ACTION_RUNTIME)/at-2000
	cat $^ > $@

$(ACTION_RUNTIME)/at-1000 $(ACTION_RUNTIME)/at-2000: $(ACTION_RUNTIME)/at-%: \
		actionc/runtime/library.cfg $(patsubst %.s,$(OBJ)/%.o65,$(call files,actionc/runtime,%.s))
	$(LD65) -o $@ -S 0x$* -C $^

$(ACTION_RUNTIME)/declarations.bin: actionc/runtime/library.act
	@mkdir -p $(@D)
	cp $< $@
