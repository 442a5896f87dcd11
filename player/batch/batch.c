#include "player/batch/batch.h"

#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "common/base/utf8.h"
#include "player/batch/job.h"
#include "player/batch/junit.h"
#include "player/host/guard.h"

/* How far the others may run ahead of a slow job, for each worker. It bounds the memory. */
#define LOOKAHEAD 32

struct files {
    struct walk walk;
    long shard, shards; /* the first counts from 1 */
    size_t seen;
};

struct progress {
    const struct batch *batch;
    struct tool *tool;
    struct job *ring;
    size_t ring_size, started, reported;
    size_t total; /* known only when progress is shown */
    size_t failed, beyond;
    struct junit *junit; /* or NULL */
};

static bool parse_shard(const char *text, struct files *files, struct diag *diag)
{
    files->shard = files->shards = 1;
    if (text == NULL)
        return true;
    const char *slash = strchr(text, '/');
    if (slash != NULL && parse_number(text, (size_t)(slash - text), &files->shard) &&
        parse_number(slash + 1, strlen(slash + 1), &files->shards) && files->shard >= 1 &&
        files->shard <= files->shards)
        return true;
    diag_usage(diag, "--shard takes I/N with I from 1 to N, not '%s'", text);
    return false;
}

static const char *next_file(struct files *files)
{
    for (const char *path; (path = walk_next(&files->walk)) != NULL;) {
        if ((long)(files->seen++ % (size_t)files->shards) + 1 == files->shard)
            return path;
    }
    return NULL;
}

static size_t count_files(struct files files)
{
    struct diag quiet = { 0 };
    files.walk.diag = &quiet;
    size_t count = 0;
    while (next_file(&files) != NULL)
        count++;
    walk_free(&files.walk);
    return count;
}

static void show_progress(const struct progress *progress, bool visible)
{
    if (progress->total < 2)
        return;
    fputs("\r\033[K", stderr);
    if (visible)
        fprintf(stderr, "%zu of %zu, %zu failed", progress->reported, progress->total,
                progress->failed);
}

static void report(struct progress *progress, struct job *job)
{
    struct buf line = { 0 };
    bool is_beyond = job->status == STATUS_HOST;
    buf_add_str(&line, job->status == STATUS_OK ? "ok   " : is_beyond ? "?    " : "FAIL ");
    escape_terminal(&line, buf_str(&job->path), job->path.len);
    if (job->status == STATUS_OK && job->remark[0] != '\0')
        buf_printf(&line, " (%s)", job->remark);
    show_progress(progress, false);
    puts(buf_str(&line));
    fflush(stdout);
    if (job->log.len > 0)
        fwrite(job->log.data, 1, job->log.len, stderr);
    buf_free(&line);

    progress->reported++;
    progress->failed += job->status != STATUS_OK && !is_beyond;
    progress->beyond += is_beyond;
    progress->tool->diag.status = MAX(progress->tool->diag.status, job->status);
    if (progress->junit != NULL)
        junit_add(progress->junit, buf_str(&job->path), job->status, job->transcript);
    if (job->data.len > 0)
        tally_unpack(&progress->batch->measures->tally, job->data);
    job_free(job);
    show_progress(progress, true);
}

static struct job *job_number(const struct progress *progress, size_t number)
{
    return &progress->ring[number % progress->ring_size];
}

static size_t count_running(const struct progress *progress)
{
    size_t count = 0;
    for (size_t i = progress->reported; i < progress->started; i++)
        count += job_number(progress, i)->pipe >= 0;
    return count;
}

static void wait_for_news(struct progress *progress, struct pollfd *polls)
{
    nfds_t count = 0;
    for (size_t i = progress->reported; i < progress->started; i++) {
        if (job_number(progress, i)->pipe >= 0)
            polls[count++] = (struct pollfd){ job_number(progress, i)->pipe, POLLIN, 0 };
    }
    if (count == 0 || poll(polls, count, -1) <= 0)
        return;
    count = 0;
    for (size_t i = progress->reported; i < progress->started; i++) {
        if (job_number(progress, i)->pipe >= 0 && polls[count++].revents != 0)
            job_receive(job_number(progress, i), progress->tool);
    }
}

static void run_jobs(struct progress *progress, struct files *files, size_t workers)
{
    progress->ring_size = workers * LOOKAHEAD;
    progress->ring = memory_alloc(progress->ring_size * sizeof *progress->ring);
    struct pollfd *polls = memory_alloc(workers * sizeof *polls);
    const char *path = next_file(files);
    while (path != NULL || progress->reported < progress->started) {
        while (path != NULL && progress->started - progress->reported < progress->ring_size &&
               count_running(progress) < workers) {
            job_start(job_number(progress, progress->started++), progress->batch, progress->tool,
                      path);
            path = ferror(stdout) ? NULL : next_file(files);
        }
        wait_for_news(progress, polls);
        while (progress->reported < progress->started &&
               job_number(progress, progress->reported)->pipe < 0)
            report(progress, job_number(progress, progress->reported));
    }
    show_progress(progress, false);
    free(polls);
    free(progress->ring);
}

static void write_junit(struct tool *tool, const char *path, const struct junit *junit)
{
    struct buf file = { 0 };
    junit_write(junit, &file);
    tool_write(tool, path, buf_bytes(&file));
    buf_free(&file);
}

void batch_run(const struct batch *batch, struct tool *tool, const struct batch_options *options,
               struct arguments paths)
{
    struct files files = { .walk = {
                               .operands = paths, .finder = batch->finder, .diag = &tool->diag } };
    if (!parse_shard(options->shard, &files, &tool->diag) ||
        !guard_output(&tool->diag, "--junit", options->junit) ||
        !measures_start(batch->measures, tool))
        return;
    struct junit junit = { .title = batch->title };
    struct progress progress = {
        .batch = batch,
        .tool = tool,
        .total = isatty(STDERR_FILENO) ? count_files(files) : 0,
        .junit = options->junit != NULL ? &junit : NULL,
    };
    long workers = options->jobs > 0 ? options->jobs : sysconf(_SC_NPROCESSORS_ONLN);
    /* The jobs share the trace's file, so they must take turns. */
    run_jobs(&progress, &files, batch->measures->trace != NULL ? 1 : (size_t)MAX(workers, 1));
    walk_free(&files.walk);
    measures_finish(batch->measures, tool, stdout);

    /* An empty shard is no fault: a CI matrix may have more machines than there are files. */
    if (files.seen == 0) {
        diag_usage(&tool->diag, "found no %s", batch->noun);
        return;
    }
    printf("%zu passed, %zu failed", progress.reported - progress.failed - progress.beyond,
           progress.failed);
    if (progress.beyond > 0)
        printf(", %zu not judged", progress.beyond);
    putchar('\n');
    if (options->junit != NULL)
        write_junit(tool, options->junit, &junit);
    buf_free(&junit.cases);
}
