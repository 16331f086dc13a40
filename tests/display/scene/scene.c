/* display-scene [FOLDER]: reads commands from the FIFO FOLDER/in, and answers each with a line of
 * JSON in FOLDER/out. A command is a word and up to two numbers. */
#include "tests/display/scene/scene.h"

#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/internal.h"
#include "os/file.h"
#include "runtime/dsp/color.h"

enum { MAX_W = 640, MAX_H = 480, MARK_SIZE = 16, HANG_US = 50000 };

static kvga_app *app;
static kvga_palette palette;
static uint8_t indices[MAX_W * MAX_H];
static kvga_rgb colors[MAX_W * MAX_H];
static uint16_t words[MAX_W * MAX_H];
static kvga_frame frame = { indices, 320, 200, .palette = &palette };
static int mark; /* The colour of a small square, if not 0. */

static void paint(void)
{
    for (uint32_t i = 0; i < KVGA_COLORS; i++)
        palette.colors[i] = i << 16 | (i * 5 % KVGA_COLORS) << 8 | i * 37 % KVGA_COLORS;
    for (int i = 0; i < frame.w * frame.h; i++) {
        int x = i % frame.w;
        int y = i / frame.w;
        bool marked = mark && x / MARK_SIZE == 2 && y / MARK_SIZE == 3;
        indices[i] = (uint8_t)(marked ? mark : x + 3 * y);
        colors[i] = palette.colors[indices[i]];
        words[i] = kv_rgb565_of(colors[i]);
    }
    const void *const pixels[] = {
        [KVGA_PIXEL_INDEXED] = indices,
        [KVGA_PIXEL_XRGB8888] = colors,
        [KVGA_PIXEL_RGB565] = words,
    };
    frame.pixels = pixels[frame.format];
}

static void write_reference(int w, int h)
{
    size_t size = (size_t)w * h * sizeof(kvga_rgb);
    kvga_buffer buffer = { malloc(size), w, h };
    kvga_error error;
    kvga_scaler *scaler = kvga_scaler_create(&buffer, &app->config.display.layout, &error);
    if (!scaler || !kvga_scaler_draw(scaler, &frame, NULL, &error) ||
        !kv_file_write("reference", buffer.pixels, size, &error))
        errx(1, "%s", error.message);
    kvga_scaler_destroy(scaler);
    free(buffer.pixels);
}

static bool obey_picture(const char *word, int a, int b)
{
    if (strcmp(word, "size") == 0) {
        frame.w = kv_clamp(a, 1, MAX_W);
        frame.h = kv_clamp(b, 1, MAX_H);
    } else if (strcmp(word, "format") == 0) {
        frame.format = kv_clamp(a, KVGA_PIXEL_INDEXED, KVGA_PIXEL_RGB565);
    } else if (strcmp(word, "border") == 0) {
        frame.border = (kvga_rgb)a;
    } else if (strcmp(word, "mark") == 0) {
        mark = a;
    } else {
        return false;
    }
    paint();
    return true;
}

/* Until there is a file named "wake". */
static void hang(void)
{
    puts("hung");
    while (unlink("wake") < 0)
        usleep(HANG_US);
}

static void obey(char *line)
{
    char *rest;
    const char *word = strtok_r(line, " \n", &rest);
    int a = (int)strtol(rest, &rest, 0);
    int b = (int)strtol(rest, &rest, 0);
    if (strcmp(word, "reference") == 0)
        write_reference(a, b);
    else if (strcmp(word, "lend") == 0)
        kv_display_lend(app->display, a);
    else if (strcmp(word, "capture") == 0)
        kvga_app_switch_input(app, KVGA_INPUT_MOUSE_MOTION, a);
    else if (strcmp(word, "mute") == 0)
        kv_display_mute_console(app->display);
    else if (strcmp(word, "retitle") == 0)
        kvga_app_set_title(app, "Scene two");
    else if (strcmp(word, "hang") == 0)
        hang();
    else if (strcmp(word, "dpms") == 0)
        scene_dpms_off();
    else if (strcmp(word, "lose-flip") == 0)
        scene_lose_flip();
    else if (strcmp(word, "replug-pad") == 0)
        scene_replug_pad();
    else if (strcmp(word, "latency") == 0)
        scene_print_latencies(app, &frame, a, b);
    else if (!obey_picture(word, a, b) && strcmp(word, "status") != 0)
        errx(1, "no such command: %s", word);
}

static void answer(int out)
{
    const kv_display_status *status = kv_app_display_status(app);
    const kvga_mouse *mouse = &kvga_app_input(app)->mouse;
    struct mallinfo2 heap = mallinfo2();
    bool childless = waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD;
    dprintf(out,
            "{\"ticks\": %" PRIu64 ", \"flips\": %" PRIu64 ", \"focused\": %d, \"backend\": \"%s\","
            " \"connector\": \"%s\", \"childless\": %d, \"pad\": %d, \"mouse\": [%d, %d, %d],"
            " \"heap\": %zu, \"mode_sets\": %" PRIu64 "}\n",
            kvga_app_ticks(app), status->flips, status->focused, kv_backend_name(status->backend),
            status->connector, childless, kvga_app_pad(app, 0).held, mouse->x, mouse->y,
            mouse->buttons.held, heap.uordblks + heap.hblkhd, status->mode_sets);
}

static void print_keys(const kvga_input *input)
{
    for (int i = 0; i < input->key_event_count; i++)
        if (input->key_events[i].action == KVGA_KEY_DOWN)
            printf("key %d types %" PRIu32 "\n", input->key_events[i].key,
                   input->key_events[i].character);
}

int main(int argc, char **argv)
{
    setlinebuf(stdout);
    if (argc > 1 && chdir(argv[1]) < 0)
        err(1, "%s", argv[1]);
    int in = open("in", O_RDWR | O_NONBLOCK);
    int out = open("out", O_RDWR);

    kvga_error error;
    app = kvga_app_open(&(kvga_app_desc){ .title = "Scene" }, &error);
    if (!app)
        return kvga_error_report(&error);
    paint();
    while (kvga_app_present(app, &frame)) {
        if (kvga_app_ticks(app) == 1)
            printf("running as %d\n", getpid());
        print_keys(kvga_app_input(app));
        char line[64] = "";
        if (read(in, line, sizeof line - 1) > 0) {
            obey(line);
            answer(out);
        }
    }
    return kvga_app_close(app, &error) ? 0 : kvga_error_report(&error);
}
