/* What zxtap does, once its command line has been read. */
#ifndef ZXTAP_COMMAND_H
#define ZXTAP_COMMAND_H

#include "common/text/intake.h"
#include "common/tool/output.h"
#include "zxtap/listing/program.h"

struct request {
    const char *input;
    struct intake_options intake;
    struct listing_options listing;
    struct output_options output;
    const char *screen;
    struct arguments code, data;
    bool raw;
    bool json;
};

/* From a listing, or from a folder that command_extract() wrote. */
void command_build(struct tool *tool, struct request *request);
void command_list(struct tool *tool, struct request *request);
void command_info(struct tool *tool, struct request *request);
void command_extract(struct tool *tool, struct request *request);

#endif
