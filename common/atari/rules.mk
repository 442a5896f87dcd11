common_GENERATED += $(OBJ)/common/atari/font.bin.o

$(OBJ)/common/atari/font.bin: $(OBJ)/common/atari/font.o65
	$(LD65) -t none -o $@ $<
