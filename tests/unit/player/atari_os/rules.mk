ATARI_OS_CALLER := $(OBJ)/tests/unit/player/atari_os/caller
$(OBJ)/libtest-player.a: $(ATARI_OS_CALLER).bin.o

$(ATARI_OS_CALLER).bin: $(ATARI_OS_CALLER).o65
	$(LD65) -t none $< -o $@
