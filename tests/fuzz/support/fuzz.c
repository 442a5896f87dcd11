#include "tests/fuzz/support/fuzz.h"

#include <string.h>

#include "common/base/utf8.h"
#include "tests/fuzz/support/patience.h"

/* With its usual patience, the proofreader would spend a run's time on thousands of trial parses.
 */
#define LITTLE_PATIENCE 9000
#define MORE_PATIENCE 160000
#define ONE_PATIENT_RUN_IN 16

struct buf transcript;
unsigned patience;

/* NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer fixes the signature. */
int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    (void)argc;
    (void)argv;
    require(freopen("/dev/null", "w", stdout) != NULL, "reports can be thrown away");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    transcript.len = 0;
    patience = size % ONE_PATIENT_RUN_IN == 1 ? MORE_PATIENCE : LITTLE_PATIENCE;
    fuzz((struct bytes){ data, size });
    const char *said = buf_str(&transcript);
    require(strlen(said) == transcript.len && strchr(said, '\033') == NULL &&
                utf8_is_valid(said, transcript.len),
            "diagnostics are plain UTF-8");
    files_clear();
    return 0;
}

void require(bool holds, const char *property)
{
    if (holds)
        return;
    fprintf(stderr, "%sbroken property: %s\n", buf_str(&transcript), property);
    abort();
}

void start_quietly(struct tool *tool, const char *program)
{
    tool_init(tool, program);
    tool->printer.log = &transcript;
}

unsigned take_choice(struct bytes *input, unsigned count)
{
    if (input->len == 0)
        return 0;
    input->len--;
    return (uint8_t)(*input->data++ - '0') % count;
}

struct bytes take_part(struct bytes *input)
{
    struct bytes part = { input->data, 0 };
    while (part.len < input->len && input->data[part.len] != '\f')
        part.len++;
    size_t taken = MIN(part.len + 1, input->len);
    *input = (struct bytes){ input->data + taken, input->len - taken };
    return part;
}
