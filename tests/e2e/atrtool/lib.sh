# shellcheck shell=sh
# Shared by atrtool's tests.
. "$ROOT/tests/e2e/lib.sh"

# filled SIZE FILE: contents in which no two sectors are alike.
filled() {
    awk -v name="$2" -v size="$1" 'BEGIN {
        for (n = 0; length(text) + done < size; n++) {
            text = text name n " "
            if (length(text) + done < size) { printf "%s", text; done += length(text); text = "" }
        }
        printf "%s", substr(text, 1, size - done)
    }' >"$2"
}

# patch IMAGE SECTOR OFFSET HEX...: for an ATR with 128-byte sectors.
patch() {
    patch_image=$1
    patch_at=$((16 + ($2 - 1) * 128 + $3))
    shift 3
    bytes "$@" | dd of="$patch_image" bs=1 seek=$patch_at conv=notrunc 2>/dev/null
}

# refused STATUS MESSAGE COMMAND...: it fails, and d.atr is as it was.
refused() {
    refused_status=$1
    refused_message=$2
    shift 2
    cp d.atr before
    exits "$refused_status" atrtool "$@"
    contains err "$refused_message"
    cmp d.atr before
}

# on_disk NAME FILE: d.atr holds the file's bytes under that name.
on_disk() {
    atrtool get d.atr "$1" -o - | cmp - "$2"
}
