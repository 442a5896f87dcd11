/* What zxtap does, once its command line has been read. */
#ifndef ZXTAP_COMMANDS_COMMAND_H
#define ZXTAP_COMMANDS_COMMAND_H

#include "common/host/output.h"
#include "zxtap/zxtap.h"

struct request {
    const char *input;
    struct intake_options intake;
    struct zxtap_options listing;
    struct output_options output;
    bool json;
};

/* From a listing, or from a folder that command_extract() wrote. */
void command_build(struct tool *tool, struct request *request);
void command_list(struct tool *tool, struct request *request);
void command_info(struct tool *tool, struct request *request);
void command_extract(struct tool *tool, struct request *request);

#endif
