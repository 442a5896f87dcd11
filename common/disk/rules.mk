# The 6502 code that goes on disks: a boot loader for each kind of file system, the small DOS, and
# the starter of BASIC programs.
DISK_OBJ := $(OBJ)/common/disk
common_GENERATED += $(addprefix $(DISK_OBJ)/,loader/dos2.bin.o loader/sparta.bin.o loader/basic.bin.o \
	dos/system.bin.o)

$(DISK_OBJ)/loader/%.bin: common/disk/loader/loader.cfg $(DISK_OBJ)/loader/%.o65
	$(LD65) -o $@ -C $^

$(DISK_OBJ)/loader/basic.bin: common/disk/loader/basic.cfg $(DISK_OBJ)/loader/basic.o65
	$(LD65) -o $@ -C $^

$(DISK_OBJ)/dos/system.bin: common/disk/dos/dos.cfg \
		$(patsubst %.s,$(OBJ)/%.o65,$(call files,common/disk/dos,%.s))
	$(LD65) -o $@ -C $^
