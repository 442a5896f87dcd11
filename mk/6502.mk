# 6502 code: ca65 assembles NAME.s, a rules.mk links it into NAME.bin with ld65, and NAME.bin.o
# carries those bytes into a program. The C name is the path: atrtool/boot/loader.bin becomes
# `const unsigned char atrtool_boot_loader[]` and `const size_t atrtool_boot_loader_size`.

$(OBJ)/%.o65: %.s | $(AFTER_DEPS)
	@mkdir -p $(@D)
	$(CA65) -I . --create-dep $@.d $< -o $@

$(OBJ)/%.bin.c: $(OBJ)/%.bin mk/embed.sh
	mk/embed.sh $(subst -,_,$(subst /,_,$*)) $< > $@

$(OBJ)/%.bin.o: $(OBJ)/%.bin.c
	$(COMPILE)
