#include "io/child/child.h"

#include "io/child/transfer.h"
#include "io/model/model.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 50, EXIT_SLOW = 101, EXIT_GREEDY = 102, EXIT_ORPHANED = 103 };

/* The child's allowance, with a share for each megabyte of input. Time is the processor's, so a
 * busy machine does not use it up; a child that is merely blocked gets ten times as long. */
enum { BASE_SECONDS = 10, SECONDS_PER_MEGABYTE = 5, BLOCKED_FACTOR = 10 };
enum { BASE_MEGABYTES = 2048, MEGABYTES_PER_MEGABYTE = 500 };

/* Written only in the child, for its signal handler. */
static struct {
    atomic_ulong input_kilobytes;
    double inherited_megabytes;
    unsigned long ticks;
    pid_t parent;
} watch;

void rpio_child_note_input(const loader *load) {
    watch.input_kilobytes = (unsigned long)(load->input_bytes / 1024);
}

static double peak_megabytes(const struct rusage *usage) {
#ifdef __APPLE__
    return (double)usage->ru_maxrss / (1024 * 1024);
#else
    return (double)usage->ru_maxrss / 1024;
#endif
}

static void check_allowance(int signal_number) {
    (void)signal_number;
    struct rusage usage;
    (void)getrusage(RUSAGE_SELF, &usage);
    double input = (double)watch.input_kilobytes / 1024;
    double seconds = BASE_SECONDS + SECONDS_PER_MEGABYTE * input;
    double waited = (double)++watch.ticks * TICK_MILLISECONDS / 1000;
    if ((double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) >= seconds ||
        waited > BLOCKED_FACTOR * seconds) {
        _exit(EXIT_SLOW);
    }
    if (peak_megabytes(&usage) - watch.inherited_megabytes >
        BASE_MEGABYTES + MEGABYTES_PER_MEGABYTE * input) {
        _exit(EXIT_GREEDY);
    }
    if (getppid() != watch.parent) {
        _exit(EXIT_ORPHANED);
    }
}

/* None of the program's signal handlers may run here, and a crash is to leave no trace. */
static void detach_from_program(void) {
    for (int number = 1; number < NSIG; number++) {
        struct sigaction old;
        if (sigaction(number, NULL, &old) == 0 && old.sa_handler != SIG_IGN) {
            (void)signal(number, SIG_DFL);
        }
    }
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int nowhere = open("/dev/null", O_RDWR);
    for (int descriptor = 0; nowhere >= 0 && descriptor <= STDERR_FILENO; descriptor++) {
        (void)dup2(nowhere, descriptor);
    }
}

static void start_watch(pid_t parent) {
    struct rusage usage;
    (void)getrusage(RUSAGE_SELF, &usage);
    watch.inherited_megabytes = peak_megabytes(&usage);
    watch.parent = parent;
    struct sigaction action = {.sa_handler = check_allowance, .sa_flags = SA_RESTART};
    (void)sigemptyset(&action.sa_mask);
    (void)sigaction(SIGALRM, &action, NULL);
    (void)sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
    struct timeval tick = {0, TICK_MILLISECONDS * 1000L};
    (void)setitimer(ITIMER_REAL, &(struct itimerval){tick, tick}, NULL);
}

typedef struct child_job {
    child_reader *read;
    byte_source source;
    const char *suffix;
} child_job;

/* What the child sends first. After RP_OK the model follows. */
typedef struct child_outcome {
    rp_status status;
    rp_load_error error;
} child_outcome;

typedef struct child_link {
    loader *load;
    const char *library;
    pid_t child; /* 0 once it is reaped */
    int descriptor;
    double waited, expected; /* seconds */
} child_link;

static void send_bytes(void *context, void *bytes, size_t count) {
    const child_link *link = context;
    for (const char *at = bytes; count > 0;) {
        ssize_t written = write(link->descriptor, at, count);
        if (written < 0 && errno != EINTR) {
            _exit(EXIT_ORPHANED);
        }
        at += written > 0 ? written : 0;
        count -= written > 0 ? (size_t)written : 0;
    }
}

static void do_job(void *context) {
    child_job *job = context;
    rpio_model_begin(job->source.load);
    rpio_child_note_input(job->source.load);
    job->read(&job->source, job->suffix);
}

/* The caller's allocator and callback stay with the caller. */
static _Noreturn void run_child(child_job *job, int descriptor, pid_t parent) {
    loader load = {.name = job->source.load->name,
                   .appearance = job->source.load->appearance,
                   .input_bytes = (double)job->source.size};
    job->source.load = &load;
    /* In a program that closed its standard streams, our own files have their numbers. */
    child_link link = {.descriptor = fcntl(descriptor, F_DUPFD, STDERR_FILENO + 1)};
    if (job->source.file && fileno(job->source.file) <= STDERR_FILENO) {
        job->source.file = fopen(load.name, "rb");
    }
    detach_from_program();
    start_watch(parent);
    (void)rpio_try(&load, do_job, job);
    (void)setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
    child_outcome outcome = {load.status, load.error};
    send_bytes(&link, &outcome, sizeof outcome);
    if (load.status == RP_OK) {
        rpio_transfer_model(&(model_wire){&load, false, send_bytes, &link});
    }
    _exit(0);
}

/* Returns how it ended, or 0 if the program has taken that news already. */
static int reap(child_link *link) {
    int status = 0;
    while (waitpid(link->child, &status, 0) < 0 && errno == EINTR) {
    }
    link->child = 0;
    return status;
}

static void close_link(void *context) {
    child_link *link = context;
    (void)close(link->descriptor);
    int status;
    /* Only a child that is still ours and running is killed: a reaped one's id may be reused. */
    if (link->child > 0 && waitpid(link->child, &status, WNOHANG) == 0) {
        (void)kill(link->child, SIGKILL);
        (void)reap(link);
    }
}

void rpio_fail_greedy(loader *load, const char *library) {
    rpio_fail(load, 0,
              "%s took far too much memory for a file of this size: the file is damaged, or its "
              "instances multiply to near the limit of %u objects or past it",
              library, RP_MAX_OBJECTS);
}

static _Noreturn void explain_death(child_link *link) {
    int status = reap(link);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_GREEDY) {
        rpio_fail_greedy(link->load, link->library);
    }
    char how[80] = "took far too long for a file of this size";
    if (!WIFEXITED(status) || WEXITSTATUS(status) != EXIT_SLOW) {
        (void)snprintf(how, sizeof how, "crashed on it (%s)",
                       WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it gave up");
    }
    rpio_fail(link->load, 0, "%s %s: the file is damaged, or uses what %s cannot read",
              link->library, how, link->library);
}

static void receive_bytes(void *context, void *bytes, size_t count) {
    child_link *link = context;
    for (char *at = bytes; count > 0;) {
        if (poll(&(struct pollfd){link->descriptor, POLLIN, 0}, 1, TICK_MILLISECONDS) <= 0) {
            /* The child tells no progress, so this is a guess that never arrives. */
            link->waited += TICK_MILLISECONDS / 1000.0;
            rpio_progress(link->load, 0.95 * link->waited / (link->waited + link->expected));
            continue;
        }
        ssize_t received = read(link->descriptor, at, count);
        if (received == 0 || (received < 0 && errno != EINTR)) {
            explain_death(link);
        }
        at += received > 0 ? received : 0;
        count -= received > 0 ? (size_t)received : 0;
    }
}

void rpio_read_in_child(const char *library, child_reader *read, const byte_source *source,
                        const char *suffix) {
    loader *load = source->load;
    child_link *link = NEW(load, child_link, 1);
    int ends[2];
    if (pipe(ends) != 0) {
        rpio_fail(load, 0, "cannot start a process for %s: %s", library, strerror(errno));
    }
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        (void)close(ends[0]);
        run_child(&(child_job){read, *source, suffix}, ends[1], parent);
    }
    int fork_error = errno;
    (void)close(ends[1]);
    *link = (child_link){load, library, child, ends[0], 0, 0.5 + (double)source->size / 5e7};
    size_t held = load->held.count;
    (void)rpio_hold(load, link, close_link);
    if (child < 0) {
        rpio_fail(load, 0, "cannot start a process for %s: %s", library, strerror(fork_error));
    }
    child_outcome outcome;
    receive_bytes(link, &outcome, sizeof outcome);
    if (outcome.status != RP_OK) {
        load->error = outcome.error;
        rpio_escape(load, outcome.status);
    }
    rpio_transfer_model(&(model_wire){load, true, receive_bytes, link});
    rpio_release(load, held);
}
