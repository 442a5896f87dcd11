#include "tests/fuzz/support/program.h"

#include <string.h>

#include "common/base/utf8.h"
#include "tests/fuzz/support/fuzz.h"

bool run(const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    buf_printf(&transcript, "$ %s\n", line);
    size_t start = transcript.len;

    char *argv[sizeof line / 2 + 1] = { 0 };
    int argc = 0;
    char *rest;
    for (char *word = strtok_r(line, " ", &rest); word != NULL; word = strtok_r(NULL, " ", &rest))
        argv[argc++] = word;
    int status = program_main(argc, argv);

    const char *said = buf_str(&transcript) + start;
    require(status == STATUS_OK || strstr(said, "error: ") != NULL, "a failure has a message");
    /* Later rows may quote the input. */
    const char *advice = strstr(said, "; see --help\n");
    require(status != STATUS_USAGE || advice == NULL || advice > strchr(said, '\n') ||
                strncmp(said, argv[0], strlen(argv[0])) != 0,
            "the target's command line is still good");
    struct bytes printed = files_get("-");
    require(strstr(format, "--clean") == NULL ||
                utf8_is_valid((const char *)printed.data, printed.len),
            "a cleaned listing is UTF-8");
    return status == STATUS_OK;
}
