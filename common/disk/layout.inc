; Where the loader and the DOS lie in memory. boot.c refuses programs that load over them.

LOADER_START  = $0700
LOADER_BUFFER = $0880
LOADER_END    = $0980
DOS_START     = LOADER_END
DOS_END       = $1C40
