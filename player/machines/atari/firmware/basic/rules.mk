ATARI_BASIC := $(OBJ)/player/atari/basic/rom.bin
player_GENERATED += $(ATARI_BASIC).o

$(ATARI_BASIC): player/machines/atari/firmware/basic/rom.cfg \
		$(OBJ)/player/machines/atari/firmware/basic/rom.o65
	@mkdir -p $(@D)
	$(LD65) -C $^ -o $@
