ATARI_OS := $(OBJ)/player/machines/atari/os/rom.bin
player_GENERATED += $(ATARI_OS).o

$(ATARI_OS): player/machines/atari/os/rom.cfg $(patsubst %.s,$(OBJ)/%.o65,$(call files,player/machines/atari/os,%.s))
	$(LD65) -m $@.map -C $^ -o $@
