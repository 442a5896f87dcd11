#include "player/batch/job.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The child sends this, then the log, the transcript and the data. */
struct header {
    enum status status;
    size_t log_len, transcript_len, data_len;
    char remark[REMARK_SIZE];
};

static struct diag_printer printer_like(const struct tool *tool, struct buf *log,
                                        struct buf *transcript)
{
    struct diag_printer printer = tool->printer;
    printer.stream = NULL;
    printer.log = log;
    printer.transcript = transcript;
    return printer;
}

static bool send(FILE *stream, const void *data, size_t len)
{
    return len == 0 || fwrite(data, len, 1, stream) == 1;
}

/* A signal handler needs it. */
static pid_t parent;

static void leave_if_orphaned(int number)
{
    (void)number;
    if (getppid() != parent)
        _exit(1);
    alarm(1);
}

/* A CI runner may kill only the process that it started. */
static void end_with_parent(void)
{
    struct sigaction action = { .sa_handler = leave_if_orphaned, .sa_flags = SA_RESTART };
    sigaction(SIGALRM, &action, NULL);
    alarm(1);
}

static _Noreturn void run_child(const struct batch *batch, struct tool *tool, const char *path,
                                int descriptor)
{
    struct buf log = { 0 };
    struct buf transcript = { 0 };
    struct buf data = { 0 };
    end_with_parent();
    tool->printer = printer_like(tool, &log, &transcript);
    tool->diag.errors = tool->diag.warnings = 0;
    tool->diag.status = STATUS_OK;
    tally_free(&batch->measures->tally);
    const char *remark = batch->judge(batch->context, tool, path);
    measures_check_trace(batch->measures, tool);
    tally_pack(&batch->measures->tally, &data);

    struct header header;
    memset(&header, 0, sizeof header);
    header.status = tool->diag.status;
    snprintf(header.remark, sizeof header.remark, "%s", remark != NULL ? remark : "");
    header.log_len = log.len;
    header.transcript_len = transcript.len;
    header.data_len = data.len;
    FILE *stream = fdopen(descriptor, "wb");
    bool sent = stream != NULL && send(stream, &header, sizeof header) &&
                send(stream, log.data, log.len) && send(stream, transcript.data, transcript.len) &&
                send(stream, data.data, data.len) && fclose(stream) == 0;
    _exit(sent ? 0 : 1);
}

static void take_verdict(struct job *job, struct header header, const uint8_t *parts)
{
    job->status = header.status;
    memcpy(job->remark, header.remark, sizeof job->remark);
    job->log = (struct bytes){ parts, header.log_len };
    job->transcript = (struct bytes){ parts + header.log_len, header.transcript_len };
    job->data = (struct bytes){ job->transcript.data + header.transcript_len, header.data_len };
}

static void finish_badly(struct job *job, const struct tool *tool, const char *problem,
                         const char *cause)
{
    struct buf transcript = { 0 };
    job->received.len = 0;
    struct diag_printer printer = printer_like(tool, &job->received, &transcript);
    struct diag diag = { .show = diag_print, .context = &printer };
    diag_file_error(&diag, STATUS_HOST, buf_str(&job->path), "%s: %s", problem, cause);
    struct header header = { diag.status, job->received.len, transcript.len, 0, "" };
    buf_add(&job->received, transcript.data, transcript.len);
    take_verdict(job, header, job->received.data);
    buf_free(&transcript);
}

void job_start(struct job *job, const struct batch *batch, struct tool *tool, const char *path)
{
    *job = (struct job){ .pipe = -1 };
    buf_add_str(&job->path, path);
    int ends[2];
    if (pipe(ends) != 0) {
        finish_badly(job, tool, "cannot start a process", strerror(errno));
        return;
    }
    fflush(stdout);
    parent = getpid();
    job->process = fork();
    if (job->process == 0) {
        close(ends[0]);
        run_child(batch, tool, path, ends[1]);
    }
    if (job->process < 0) {
        finish_badly(job, tool, "cannot start a process", strerror(errno));
        close(ends[0]);
    } else {
        job->pipe = ends[0];
    }
    close(ends[1]);
}

static void finish(struct job *job, const struct tool *tool)
{
    close(job->pipe);
    job->pipe = -1;
    int ending = 0;
    while (waitpid(job->process, &ending, 0) < 0 && errno == EINTR)
        continue;

    struct header header;
    if (ending != 0 || job->received.len < sizeof header) {
        finish_badly(job, tool, "the player itself failed",
                     WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : "it gave no verdict");
        return;
    }
    memcpy(&header, job->received.data, sizeof header);
    take_verdict(job, header, job->received.data + sizeof header);
}

void job_receive(struct job *job, const struct tool *tool)
{
    struct buf *received = &job->received;
    buf_reserve(received, 4096);
    ssize_t got =
        read(job->pipe, received->data + received->len, received->capacity - received->len);
    if (got > 0)
        received->len += (size_t)got;
    else if (got == 0 || errno != EINTR)
        finish(job, tool);
}

void job_free(struct job *job)
{
    buf_free(&job->path);
    buf_free(&job->received);
}
