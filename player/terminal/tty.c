#include "player/terminal/tty.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

/*
 * The other screen, no cursor, no wrapping, bracketed paste and news of the focus; and back. The
 * codes that end in u ask for key releases, by kitty's protocol; other terminals ignore them.
 */
static const char enter_codes[] =
    "\033[?1049h\033[?25l\033[?7l\033[?2004h\033[?1004h\033[>27u\033[?u";
static const char leave_codes[] =
    "\033[<u\033[0m\033[?1004l\033[?2004l\033[?7h\033[?25h\033[?1049l";

/* A signal handler needs it. */
static struct termios original;

void tty_write(struct bytes text)
{
    for (size_t done = 0; done < text.len;) {
        ssize_t put = write(STDOUT_FILENO, text.data + done, text.len - done);
        if (put < 0 && errno != EINTR)
            return;
        done += (size_t)MAX(put, 0);
    }
}

void tty_leave(void)
{
    tty_write((struct bytes){ (const uint8_t *)leave_codes, sizeof leave_codes - 1 });
    tcsetattr(STDIN_FILENO, TCSAFLUSH, &original);
}

static void leave_and_die(int number)
{
    tty_leave();
    signal(number, SIG_DFL);
    raise(number);
}

bool tty_enter(void)
{
    static const int fatal[] = { SIGSEGV, SIGBUS,  SIGABRT, SIGFPE, SIGILL,
                                 SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU };
    if (!isatty(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &original) != 0)
        return false;
    struct termios raw = original;
    raw.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IXON | ISTRIP);
    raw.c_lflag &= ~(tcflag_t)(ECHO | ICANON | ISIG | IEXTEN);
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    if (tcsetattr(STDIN_FILENO, TCSANOW, &raw) != 0)
        return false;
    struct sigaction action = { .sa_handler = leave_and_die };
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        sigaction(fatal[i], &action, NULL);
    tty_write((struct bytes){ (const uint8_t *)enter_codes, sizeof enter_codes - 1 });
    return true;
}

void tty_size(unsigned *columns, unsigned *rows)
{
    struct winsize size = { 0 };
    bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0;
    *columns = known ? MIN(size.ws_col, 1000) : 80;
    *rows = known ? MIN(size.ws_row, 500) : 24;
}

static bool is_ready(int descriptor, short events)
{
    struct pollfd watched = { descriptor, events, 0 };
    return poll(&watched, 1, 0) > 0;
}

bool tty_is_ready(void)
{
    return is_ready(STDOUT_FILENO, POLLOUT);
}

bool tty_read(struct buf *typed)
{
    if (!is_ready(STDIN_FILENO, POLLIN))
        return true;
    buf_reserve(typed, 4096);
    ssize_t got = read(STDIN_FILENO, typed->data + typed->len, 4096);
    typed->len += (size_t)MAX(got, 0);
    return got > 0 || (got < 0 && errno == EINTR);
}

void tty_suspend(void)
{
    tty_leave();
    raise(SIGTSTP);
    tty_enter();
}
