/* What every builder's command line shares: the intake's options, and the files that it leaves. */
#ifndef COMMON_HOST_OUTPUT_H
#define COMMON_HOST_OUTPUT_H

#include "common/host/tool.h"
#include "common/media/srcmap.h"

struct intake_options {
    struct build_request request;
    const char *suggest, *sheet; /* files for the proofreader to write */
};

struct output_options {
    const char *path; /* -o */
    bool check;       /* --check: write nothing */
    bool map;         /* -g */
    const char *depfile, *dep_target;
    bool dep_phony;
    enum file_role role;
};

/* Rows for an option table. */
/* clang-format off */
#define INTAKE_OPTIONS(o) \
    { "--article", .flag = &(o).request.article }, \
    { "--pick", .list = &(o).request.picks }, \
    { "--rows", .text = &(o).request.rows }, \
    { "--wrap", .text = &(o).request.wrap }, \
    { "--errata", .list = &(o).request.errata }, \
    { "--clean", .flag = &(o).request.clean }, \
    { "--suggest", .text = &(o).suggest }, \
    { "--sheet", .text = &(o).sheet }
#define DEPFILE_OPTIONS(o) \
    { "-MF", .text = &(o).depfile }, \
    { "-MT", .text = &(o).dep_target }, \
    { "-MP", .flag = &(o).dep_phony }
#define OUTPUT_OPTIONS(o) \
    { "-o", .text = &(o).path }, \
    { "--check", .flag = &(o).check }, \
    { "-g", .flag = &(o).map }, \
    DEPFILE_OPTIONS(o)
/* clang-format on */

/* For the listing that was read from `path`. False after a usage error. */
bool intake_make_request(struct tool *tool, const struct intake_options *options, const char *path,
                         struct bytes contents, struct build_request *request);

/*
 * Shows the diagnostics, and writes the clean listing, the errata and the proof sheet if they were
 * asked for. Returns whether there are media to write.
 */
bool intake_take_result(struct tool *tool, const struct intake_options *options,
                        const struct build_result *result);

/* For options_allow_only(): what applies to any one output file. */
#define OUTPUT_OPTION_NAMES "-o --check --force -MF -MT -MP"

/*
 * Makes it a usage error if the name's ending promises another format than `what`, whose own
 * endings are `endings`. One that names no format is fine, and so is a NULL path.
 */
bool output_check_ending(struct tool *tool, const char *path, const char *what,
                         const char *const *endings);

/* The same for -o, and for the options that make sense only with others. */
bool output_check_options(struct tool *tool, const struct output_options *options, const char *what,
                          const char *const *endings);

/* The `endings` of a listing, and of a report that has no format of its own. */
extern const char *const listing_endings[];
extern const char *const report_endings[];

/* Without -o, the output is named after the input; standard input goes to standard output. */
void output_default(struct tool *tool, struct output_options *options, const char *input,
                    const char *ending);

/* Writes nothing after an error, or with --check. `map` may be NULL. */
bool output_write(struct tool *tool, const struct output_options *options, struct bytes media,
                  const struct srcmap *map);

/*
 * For an output with no bound on its size: it grows in a tmpfile(), and this then writes it to
 * `path` in one step, as any other. Closes `draft`.
 */
void output_write_draft(struct tool *tool, const char *path, FILE *draft);

#endif
