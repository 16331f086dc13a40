/* fake-device [FILE]: recreates the devices of devices.c through uinput, and works them by
 * commands, one a line, from FILE or standard input. A FIFO is read for ever. The devices go when
 * it ends.
 *
 *     plug NAME MODEL [PORT]       such as: plug a xbox360 usb-1.2/input0
 *     unplug NAME
 *     send NAME CODE=VALUE...      one report, such as: send a BTN_SOUTH=1 ABS_HAT0Y=-1
 *     tap NAME CODE...             down, and at once up again
 *     sleep MILLISECONDS
 *     echo WORD                    prints it, to show that all before it is done
 *
 * A pad with motors prints "rumble HEAVY LIGHT MILLISECONDS" as they start, and "rumble off".
 */
#include <err.h>
#include <fcntl.h>
#include <libevdev/libevdev-uinput.h>
#include <linux/uinput.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/core.h"
#include "tests/input/devices.h"

typedef struct fake {
    char name[32]; /* Empty while unused. */
    struct libevdev_uinput *uinput;
    atomic_bool rumbles;
    pthread_t motors;
} fake;

static fake fakes[32];

static char *optional_word(void)
{
    return strtok(NULL, " \n");
}

static char *word(void)
{
    char *next = optional_word();
    if (!next)
        errx(1, "a command is too short");
    return next;
}

static fake *find(const char *name)
{
    for (fake *each = fakes; each < fakes + KV_COUNT(fakes); each++)
        if (strcmp(each->name, name) == 0)
            return each;
    errx(1, "no device \"%s\"", name);
}

/* The kernel keeps the game waiting until each upload and erasure is answered. */
static void *run_motors(void *user)
{
    enum { GLANCE_MS = 100 };
    fake *device = user;
    int fd = libevdev_uinput_get_fd(device->uinput);
    struct ff_effect effect = { 0 };
    while (device->rumbles) {
        struct input_event event;
        if (poll(&(struct pollfd){ fd, POLLIN }, 1, GLANCE_MS) <= 0 ||
            read(fd, &event, sizeof event) != sizeof event)
            continue;
        if (event.type == EV_UINPUT && event.code == UI_FF_UPLOAD) {
            struct uinput_ff_upload upload = { .request_id = event.value };
            ioctl(fd, UI_BEGIN_FF_UPLOAD, &upload);
            effect = upload.effect;
            ioctl(fd, UI_END_FF_UPLOAD, &upload);
        } else if (event.type == EV_UINPUT && event.code == UI_FF_ERASE) {
            struct uinput_ff_erase erase = { .request_id = event.value };
            ioctl(fd, UI_BEGIN_FF_ERASE, &erase);
            ioctl(fd, UI_END_FF_ERASE, &erase);
        } else if (event.type == EV_FF && event.value) {
            dprintf(STDOUT_FILENO, "rumble %d %d %d\n", effect.u.rumble.strong_magnitude,
                    effect.u.rumble.weak_magnitude, effect.replay.length);
        } else if (event.type == EV_FF) {
            dprintf(STDOUT_FILENO, "rumble off\n");
        }
    }
    return NULL;
}

static void plug(void)
{
    fake *device = find("");
    snprintf(device->name, sizeof device->name, "%s", word());
    const char *model = word();
    const char *port = optional_word();
    struct libevdev *evdev = device_describe(model, NULL);
    if (!evdev)
        errx(1, "no model \"%s\"", model);
    int fd = open("/dev/uinput", O_RDWR);
    if (fd < 0 || (port && ioctl(fd, UI_SET_PHYS, port) < 0) ||
        libevdev_uinput_create_from_device(evdev, fd, &device->uinput) < 0)
        err(1, "/dev/uinput");
    device->rumbles = libevdev_has_event_type(evdev, EV_FF);
    if (device->rumbles && pthread_create(&device->motors, NULL, run_motors, device) != 0)
        errx(1, "cannot start a thread");
    libevdev_free(evdev);
}

static void unplug(fake *device)
{
    int fd = libevdev_uinput_get_fd(device->uinput);
    if (device->rumbles) {
        device->rumbles = false;
        pthread_join(device->motors, NULL);
    }
    libevdev_uinput_destroy(device->uinput);
    close(fd);
    device->name[0] = '\0';
}

static void emit(const fake *device, const char *code_name, int value)
{
    int type = libevdev_event_type_from_code_name(code_name);
    int code = libevdev_event_code_from_code_name(code_name);
    if (code < 0 || libevdev_uinput_write_event(device->uinput, type, code, value) < 0)
        errx(1, "cannot send %s", code_name);
}

static void send_report(const fake *device)
{
    for (char *value; (value = optional_word());) {
        const char *code_name = strsep(&value, "=");
        emit(device, code_name, value ? (int)strtol(value, NULL, 10) : 1);
    }
    emit(device, "SYN_REPORT", 0);
}

static void tap(const fake *device)
{
    for (const char *code_name; (code_name = optional_word());) {
        for (int value = 1; value >= 0; value--) {
            emit(device, code_name, value);
            emit(device, "SYN_REPORT", 0);
        }
    }
}

static void obey(const char *command)
{
    if (strcmp(command, "plug") == 0)
        plug();
    else if (strcmp(command, "unplug") == 0)
        unplug(find(word()));
    else if (strcmp(command, "send") == 0)
        send_report(find(word()));
    else if (strcmp(command, "tap") == 0)
        tap(find(word()));
    else if (strcmp(command, "sleep") == 0)
        usleep(strtol(word(), NULL, 10) * 1000);
    else if (strcmp(command, "echo") == 0)
        dprintf(STDOUT_FILENO, "%s\n", word());
    else
        errx(1, "no command \"%s\"", command);
}

int main(int argc, char **argv)
{
    struct stat status;
    /* As one of a FIFO's writers, it never sees the end. */
    if (argc > 1 && (stat(argv[1], &status) < 0 ||
                     !freopen(argv[1], S_ISFIFO(status.st_mode) ? "r+" : "r", stdin)))
        err(1, "%s", argv[1]);
    for (char line[1024]; fgets(line, sizeof line, stdin);) {
        const char *command = strtok(line, " \n");
        if (command)
            obey(command);
    }
    return 0;
}
