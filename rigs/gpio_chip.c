/* The kernel's side of /dev/gpiochipN, for the real lgpio library to run on. gpio_chip.py builds it. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { CHIPS = 32, LINES = 54, FILES = 4096, EDGES = 1 << 16, UNWIRED = -1 };

/* Tests read and write this through ctypes. */
struct {
    char labels[CHIPS][GPIO_MAX_NAME_SIZE]; /* empty where there is no chip */
    int forbidden;
    struct line { unsigned long long flags; int level, wired, busy, chip; } lines[LINES];
    int edge_count;
    struct edge { long long ns, due_ns; int line, level; } edges[EDGES];
} board;

static int chip_of[FILES], line_of[FILES], event_pipe[LINES];
static __thread long long due_ns; /* when this thread last asked to be woken */

static long long in_ns(struct timespec time) {
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return in_ns(time);
}

/* lgpio sleeps until each edge is due, so its deadlines give the pulses without the processor's delays. */
int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left) {
    if (flags & TIMER_ABSTIME) due_ns = in_ns(*time);
    return syscall(SYS_clock_nanosleep, clock, flags, time, left) ? errno : 0;
}

static void put_out(int line, int level) {
    if (board.lines[line].level == level) return;
    board.lines[line].level = level;
    board.edges[board.edge_count % EDGES] = (struct edge){now(), due_ns ? due_ns : now(), line, level};
    __sync_fetch_and_add(&board.edge_count, 1);
}

/* Something outside holds an input at this level. */
void drive(int number, int level) {
    struct line *line = &board.lines[number];
    int changed = line->level != level;
    line->wired = line->level = level;
    if (changed && line->flags & GPIO_V2_LINE_FLAG_EDGE_RISING) {
        struct gpio_v2_line_event event = {
            .timestamp_ns = now(),
            .id = level ? GPIO_V2_LINE_EVENT_RISING_EDGE : GPIO_V2_LINE_EVENT_FALLING_EDGE,
            .offset = number,
        };
        write(event_pipe[number], &event, sizeof event);
    }
}

static int refuse(int reason) {
    errno = reason;
    return -1;
}

int open(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int), chip;
    va_end(rest);
    if (sscanf(path, "/dev/gpiochip%d", &chip) != 1) return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
    if (chip >= CHIPS || !board.labels[chip][0]) return refuse(ENOENT);
    if (board.forbidden) return refuse(EACCES);
    int file = syscall(SYS_openat, AT_FDCWD, "/dev/null", flags, 0);
    chip_of[file] = chip;
    return file;
}

static int request_line(int chip, struct gpio_v2_line_request *request) {
    int number = request->offsets[0], ends[2];
    struct line *line = &board.lines[number];
    if (line->busy) return refuse(EBUSY);
    if (pipe2(ends, O_NONBLOCK | O_CLOEXEC)) return -1;
    if (event_pipe[number]) close(event_pipe[number]);
    event_pipe[number] = ends[1];
    line_of[request->fd = ends[0]] = number;
    line->chip = chip;
    line->flags = request->config.flags;
    if (line->flags & GPIO_V2_LINE_FLAG_OUTPUT)
        put_out(number, request->config.attrs[0].attr.values & 1);
    else
        line->level = line->wired == UNWIRED ? !!(line->flags & GPIO_V2_LINE_FLAG_BIAS_PULL_UP) : line->wired;
    return 0;
}

int ioctl(int file, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *data = va_arg(rest, void *);
    va_end(rest);
    struct gpiochip_info *chip = data;
    struct gpio_v2_line_info *info = data;
    struct gpio_v2_line_values *values = data;
    switch ((unsigned)request) {
    case GPIO_GET_CHIPINFO_IOCTL:
        sprintf(chip->name, "gpiochip%d", chip_of[file]);
        strcpy(chip->label, board.labels[chip_of[file]]);
        chip->lines = LINES;
        return 0;
    case GPIO_V2_GET_LINEINFO_IOCTL:
        info->flags = board.lines[info->offset].flags;
        return 0;
    case GPIO_V2_GET_LINE_IOCTL:
        return request_line(chip_of[file], data);
    case GPIO_V2_LINE_GET_VALUES_IOCTL:
        values->bits = board.lines[line_of[file]].level;
        return 0;
    case GPIO_V2_LINE_SET_VALUES_IOCTL:
        put_out(line_of[file], values->bits & 1);
        return 0;
    default:
        return syscall(SYS_ioctl, file, request, data);
    }
}
