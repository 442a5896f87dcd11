#include "actionc/base/places.h"
#include "actionc/base/report.h"
#include "actionc/compile.h"
#include "actionc/proof/proofread.h"
#include "common/tool/output.h"

static const char help[] =
    "Usage: actionc [OPTION]... SOURCE [-o OUT.xex]\n"
    "Compiles ACTION! to an Atari executable that needs no cartridge.\n"
    "\n"
    "  -O                 faster and smaller code; empty loops keep their time\n"
    "  -I FOLDER          look here for INCLUDEd files too\n"
    "  --origin ADDRESS   where the program loads (default $2000)\n"
    "  --strict           refuse what the cartridge refuses, with its numbers\n"
    "  --listing FILE     write the source beside its code and addresses\n"
    "  --stats FILE       write the sizes as JSON\n"
    "  --article          find the listing inside prose; --pick N chooses one\n"
    "  --rows FIRST-LAST  take only these rows of the file\n"
    "  --wrap none|words|COLUMN   how the page broke its lines\n"
    "  --errata FILE      apply corrections (repeatable)\n"
    "  --suggest FILE     write the proofreader's errata; --sheet F.png, a proof\n"
    "  --clean            print the listing as it is compiled, and stop\n"
    "  -g                 write a source map, OUT.xex.map\n"
    "  -MF FILE           write a depfile; also -MT TARGET and -MP\n"
    "  --check            report, but write nothing\n"
    "  --force            replace errata that have been edited\n"
    "  -Werror, -Wno-NAME, --diagnostics=text|json|github, --color, --version\n"
    "\n"
    "Example:\n"
    "  actionc -g chess.act && player run chess.xex\n";

struct reports {
    const char *listing, *stats;
};

static bool check_options(struct tool *tool, const struct compile_options *options,
                          const struct output_options *output, struct reports reports)
{
    static const char *const endings[] = { ".xex", ".obx", NULL };
    if (options->intake.clean)
        return options_refuse(tool, "-o -g -MF -MT -MP --listing --stats",
                              "with --clean, which only prints");
    return output_check_options(tool, output, "an Atari executable", endings) &&
           output_check_ending(tool, reports.listing, "a report", report_endings) &&
           output_check_ending(tool, reports.stats, "a report", report_endings);
}

static bool write_report(struct tool *tool, const char *path, const struct buf *text)
{
    return path == NULL || tool_write(tool, path, buf_bytes(text));
}

static void build(struct tool *tool, const char *path, const struct compile_options *options,
                  const struct output_options *output, struct reports reports)
{
    const struct source *source = intake_read(tool, path);
    struct compiled compiled = { 0 };
    if (source != NULL && compile(tool, source, options, &compiled) && !output->check &&
        write_report(tool, reports.listing, &compiled.listing) &&
        write_report(tool, reports.stats, &compiled.stats))
        output_write(tool, output, buf_bytes(&compiled.xex), &compiled.map);
    compiled_free(&compiled);
}

int main(int argc, char **argv)
{
    struct tool tool = { 0 };
    struct compile_options options = { .origin = DEFAULT_ORIGIN };
    struct output_options output = { 0 };
    struct reports reports = { 0 };
    const struct option table[] = {
        { "-O", .flag = &options.optimise },
        { "-I", .list = &options.include_folders },
        { "--origin", .number = &options.origin, .min = 0, .max = UINT16_MAX },
        { "--strict", .flag = &options.strict },
        { "--listing", .text = &reports.listing },
        { "--stats", .text = &reports.stats },
        { "--force", .flag = &tool.force },
        INTAKE_OPTIONS(options.intake),
        OUTPUT_OPTIONS(output),
        { 0 },
    };
    static const char *const warnings[] = { ACTION_WARNINGS, INTAKE_WARNINGS, ACTION_PROOF_WARNINGS,
                                            NULL };
    const struct command_line line = { help, table, warnings, "a source file", 1, 1 };
    struct arguments operands;

    tool_start(&tool, "actionc");
    if (options_parse(&tool, &line, argc, argv, &operands) &&
        check_options(&tool, &options, &output, reports)) {
        options.with_listing = reports.listing != NULL;
        output_default(&tool, &output, operands.items[0], ".xex");
        build(&tool, operands.items[0], &options, &output, reports);
    }
    return tool_finish(&tool);
}
