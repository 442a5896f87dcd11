# docs/atari-os.md gives users this path.
ATARI_OS := $(OBJ)/player/atari/os/rom.bin
ATARI_OS_SOURCES := $(call files,player/machines/atari/firmware/os,%.s)
player_GENERATED += $(ATARI_OS).o

$(ATARI_OS): player/machines/atari/firmware/os/rom.cfg $(ATARI_OS_SOURCES:%.s=$(OBJ)/%.o65)
	@mkdir -p $(@D)
	$(LD65) -m $@.map -C $^ -o $@
