#!/bin/sh
# embed.sh NAME FILE: prints C that defines NAME[] and NAME_size from the file's bytes.
set -eu
printf '#include <stddef.h>\nconst unsigned char %s[] = {\n' "$1"
od -An -v -tu1 "$2" | sed 's/[0-9][0-9]*/&,/g'
printf '};\nconst size_t %s_size = sizeof %s;\n' "$1" "$1"
