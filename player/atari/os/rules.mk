ATARI_OS := $(OBJ)/player/atari/os/rom.bin
player_GENERATED += $(ATARI_OS).o

$(ATARI_OS): player/atari/os/rom.cfg $(patsubst %.s,$(OBJ)/%.o65,$(call files,player/atari/os,%.s))
	$(LD65) -m $@.map -C $^ -o $@
