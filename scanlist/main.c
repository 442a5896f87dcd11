#include "common/host/output.h"
#include "scanlist/commands/pictures.h"

static const char help[] =
    "usage: scanlist [OPTION]... PICTURE|PDF... [-o LISTING]\n"
    "Reads a printed listing from PNG, JPEG, TIFF or PDF pages. Above each line that\n"
    "is in doubt it writes a #!doubt row, which the builders refuse, and then exits\n"
    "with status 1. Compare the line with the page, mend it, and delete that row.\n"
    "\n"
    "  --language NAME         zx80, zx81, spectrum, action or atari-basic\n"
    "  --pages N[-M]           read only these pages of a PDF or TIFF\n"
    "  --pick N                choose among several programs\n"
    "  --review FILE.html      show each doubtful line beside its picture\n"
    "  -o FILE                 name the listing; without it, print the listing\n"
    "  --force                 replace a listing that has been edited\n"
    "  --diagnostics=text|json|github, --color, --version\n"
    "\n"
    "Example:\n"
    "  scanlist --pages 44-45 --review doubts.html issue.pdf -o game.bas\n";

struct scan_options {
    const char *language, *pages, *review, *output;
    long pick;
};

static bool read_range(struct tool *tool, const char *text, struct page_numbers *range)
{
    size_t len = strcspn(text, "-");
    const char *second = text[len] == '-' ? text + len + 1 : text;
    long first = 0, last = 0;
    if (!parse_number(text, len, &first) || !parse_number(second, strlen(second), &last) ||
        first < 1 || last < first) {
        diag_usage(&tool->diag, "--pages takes a page or a range, such as 44 or 44-46");
        return false;
    }
    *range = (struct page_numbers){ (int)first, (int)last };
    return true;
}

/* Reading is slow, so whatever can fail is tried first. */
static bool check_options(struct tool *tool, const struct scan_options *options, struct scan *scan,
                          struct page_numbers *range)
{
    static const char *const review_endings[] = { ".html", ".htm", NULL };
    if (options->language != NULL && (scan->language = language_named(options->language)) == NULL) {
        diag_usage(&tool->diag, "--language takes %s", language_names(&tool->arena));
        return false;
    }
    return (options->pages == NULL || read_range(tool, options->pages, range)) &&
           output_check_ending(tool, options->output, "a listing", listing_endings) &&
           output_check_ending(tool, options->review, "a web page", review_endings) &&
           tool_may_write(tool, options->output, FILE_EDITABLE, (struct bytes){ 0 });
}

static void scan_pages(struct tool *tool, const struct scan_options *options,
                       const struct strings *paths)
{
    struct scan scan = { .pick = (size_t)options->pick,
                         .wants_review = options->review != NULL,
                         .diag = &tool->diag };
    struct page_numbers range = { 0 };
    struct buf listing = { 0 }, review = { 0 };
    bool is_read = check_options(tool, options, &scan, &range);
    for (size_t i = 0; i < paths->count && is_read; i++)
        is_read = pictures_read(tool, paths->items[i], range, &scan);
    if (is_read && scanlist_finish(&scan, &listing, &review)) {
        tool_write_editable(tool, options->output, buf_bytes(&listing));
        if (options->review != NULL)
            tool_write(tool, options->review, buf_bytes(&review));
    }
    buf_free(&listing);
    buf_free(&review);
    scanlist_free(&scan);
}

int main(int argc, char **argv)
{
    struct tool tool;
    struct scan_options own = { .output = "-" };
    const struct option options[] = {
        { "--language", .text = &own.language },
        { "--pages", .text = &own.pages },
        { "--pick", .number = &own.pick, .min = 1, .max = 999 },
        { "--review", .text = &own.review },
        { "-o", .text = &own.output },
        { "--force", .flag = &tool.force },
        { 0 },
    };
    const struct command_line line = {
        help, options, (const char *const[]){ NULL }, "a picture or a PDF", 1, SIZE_MAX
    };
    struct strings operands;
    tool_start(&tool, "scanlist");
    if (options_parse(&tool, &line, argc, argv, &operands))
        scan_pages(&tool, &own, &operands);
    return tool_finish(&tool);
}
