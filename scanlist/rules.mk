scanlist_LIBS = $(shell pkg-config --libs $(scanlist_PACKAGES)) -lm
scanlist_USES = $(ALL_BUILDERS)
scanlist_GENERATED += $(OBJ)/scanlist/glyphs/shapes.bin.o

# Poppler's headers include those of GLib and cairo, which are not on the usual path.
scanlist_INCLUDES = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags-only-I $(scanlist_PACKAGES)))
$(OBJ)/scanlist/commands/%: LANGUAGE += $(scanlist_INCLUDES)
