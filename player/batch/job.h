/* One file judged in a child process, so that nothing it does can harm the others. */
#ifndef PLAYER_BATCH_JOB_H
#define PLAYER_BATCH_JOB_H

#include <sys/types.h>

#include "player/batch/batch.h"

#define REMARK_SIZE 48

struct job {
    struct buf path;
    pid_t process;
    int pipe; /* -1 once the job has finished */
    struct buf received;

    /* The verdict, once finished. */
    enum status status;
    char remark[REMARK_SIZE]; /* to show beside a pass; may be "" */
    struct bytes log;         /* as the tool spells its diagnostics */
    struct bytes transcript;  /* the same in plain text */
    struct bytes data;        /* a packed tally */
};

/* Diagnostics are spelled as `tool` spells them. A job that cannot start finishes at once. */
void job_start(struct job *job, const struct batch *batch, struct tool *tool, const char *path);

/* Reads what the pipe has, and finishes the job at its end. */
void job_receive(struct job *job, const struct tool *tool);
void job_free(struct job *job);

#endif
