#include "input/replay/replay.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "input/state.h"

struct kv_recorder {
    FILE *file;
    bool created, regular, started;
    off_t whole_size; /* Of the file, after the last write that succeeded. */
    uint32_t seed;
    kvga_mouse mouse; /* As of the last tick. */
    kv_pad_names names;
    uint32_t run_ticks;
    kv_buffer run, tick;
    char path[];
};

/* Builds " field=a+b". The field is NULL once it has been written. */
static void append_member(kv_buffer *out, const char **field, const char *member)
{
    if (*field)
        kv_buffer_print(out, " %s=%s", *field, member);
    else
        kv_buffer_print(out, "+%s", member);
    *field = NULL;
}

static void append_pair(kv_buffer *out, const char *field, int player, int first, int second)
{
    if (first || second)
        kv_buffer_print(out, " %s%d=%d,%d", field, player + 1, first, second);
}

static void describe_pads(kv_buffer *out, const kvga_input *input)
{
    static const char *const fields[KVGA_PLAYERS] = { "p1", "p2", "p3", "p4" };
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        const kvga_pad *pad = &input->pads[player];
        const char *field = fields[player];
        for (int i = 0; i < KV_CONTROLS; i++)
            if (kv_pad_controls(pad) >> kv_control_order[i] & 1)
                append_member(out, &field, kv_control_names[kv_control_order[i]]);
        append_pair(out, "left", player, pad->left_stick.x, pad->left_stick.y);
        append_pair(out, "right", player, pad->right_stick.x, pad->right_stick.y);
        append_pair(out, "triggers", player, pad->left_trigger, pad->right_trigger);
    }
}

static void describe_keys(kv_buffer *out, const kvga_input *input)
{
    static const char *const actions[] = { "up", "down", "repeat" };
    const char *field = "keys";
    for (int key = 0; key < KEY_CNT; key++)
        if (kvga_key_held(input, key))
            append_member(out, &field, kv_code_name(EV_KEY, key).text);
    for (int i = 0; i < input->key_event_count; i++) {
        kvga_key_event event = input->key_events[i];
        kv_buffer_print(out, " %s=%s", actions[event.action], kv_code_name(EV_KEY, event.key).text);
        if (event.character)
            kv_buffer_print(out, ":U+%04" PRIX32, event.character);
    }
}

static void describe_mouse(kv_buffer *out, const kvga_mouse *mouse, const kvga_mouse *before)
{
    const char *field = "buttons";
    for (int button = 0; button < KV_MOUSE_BUTTONS; button++)
        if (mouse->buttons.held >> button & 1)
            append_member(out, &field, kv_mouse_button_names[button]);
    field = "aim";
    for (int flag = 0; kv_pointer_flag_names[flag]; flag++)
        if (mouse->flags >> flag & 1)
            append_member(out, &field, kv_pointer_flag_names[flag]);
    if (mouse->x != before->x || mouse->y != before->y)
        kv_buffer_print(out, " pointer=%d,%d", mouse->x, mouse->y);
    if (mouse->dx || mouse->dy)
        kv_buffer_print(out, " motion=%d,%d", mouse->dx, mouse->dy);
    if (mouse->wheel)
        kv_buffer_print(out, " wheel=%d", mouse->wheel);
}

static bool open_untouched(kv_recorder *recorder)
{
    recorder->created = access(recorder->path, F_OK) < 0;
    int fd = open(recorder->path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd < 0)
        return false;
    struct stat status;
    recorder->regular = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    if (recorder->regular && flock(fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
        errno = EBUSY; /* Another program is recording to it. */
    else
        recorder->file = fdopen(fd, "w");
    if (!recorder->file)
        close(fd);
    return recorder->file;
}

kv_recorder *kv_recorder_create(const char *path, uint32_t seed, kvga_error *error)
{
    size_t path_size = strlen(path) + 1;
    kv_recorder *recorder = kv_allocate(1, sizeof *recorder + path_size, error);
    if (!recorder)
        return NULL;
    memcpy(recorder->path, path, path_size);
    recorder->seed = seed;
    if (open_untouched(recorder))
        return recorder;
    kv_error_set_errno(error, "cannot record to %s", path);
    free(recorder);
    return NULL;
}

static bool start(kv_recorder *recorder)
{
    recorder->started = true;
    if (recorder->regular && ftruncate(fileno(recorder->file), 0) < 0)
        return false;
    return fprintf(recorder->file, "kmsvga replay %d\nseed %" PRIu32 "\n", KV_REPLAY_VERSION,
                   recorder->seed) > 0;
}

/* Returns the bytes written, or a negative number. */
static int write_run(kv_recorder *recorder)
{
    if (recorder->run_ticks == 0)
        return 0;
    return fprintf(recorder->file, "%" PRIu32 "%s\n", recorder->run_ticks,
                   kv_buffer_text(&recorder->run));
}

static bool flush(kv_recorder *recorder)
{
    if (fflush(recorder->file) != 0 || ferror(recorder->file))
        return false;
    recorder->whole_size = ftello(recorder->file);
    return true;
}

/* The unfinished run is written each tick, and then overwritten: its line can only grow. */
static bool write_draft(kv_recorder *recorder)
{
    int length = write_run(recorder);
    return length >= 0 && flush(recorder) && fseek(recorder->file, -length, SEEK_CUR) == 0;
}

static bool add_tick(kv_recorder *recorder)
{
    if (!recorder->started && !start(recorder))
        return false;
    bool changed = strcmp(kv_buffer_text(&recorder->tick), kv_buffer_text(&recorder->run)) != 0;
    if (changed || recorder->run_ticks == INT32_MAX) {
        if (write_run(recorder) < 0)
            return false;
        kv_buffer spare = recorder->run;
        recorder->run = recorder->tick;
        recorder->tick = spare;
        recorder->run_ticks = 0;
    }
    recorder->run_ticks++;
    return recorder->regular ? write_draft(recorder) : fflush(recorder->file) == 0;
}

/* Another kind of line is to follow. The next flush finds any failure. */
static void end_run(kv_recorder *recorder)
{
    write_run(recorder);
    recorder->run_ticks = 0;
}

bool kv_recorder_name_pads(kv_recorder *recorder, const kv_pad_names *names, kvga_error *error)
{
    if (!recorder->started && !start(recorder))
        return kv_fail_errno(error, "cannot record to %s", recorder->path);
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        const char *name = names->of[player];
        if (strcmp(name, recorder->names.of[player]) == 0)
            continue;
        end_run(recorder);
        fprintf(recorder->file, "pad %d%s%s\n", player + 1, *name ? " " : "", name);
    }
    recorder->names = *names;
    return true;
}

bool kv_recorder_add(kv_recorder *recorder, const kvga_input *input, kvga_error *error)
{
    kv_buffer *tick = &recorder->tick;
    tick->size = 0;
    describe_pads(tick, input);
    describe_keys(tick, input);
    describe_mouse(tick, &input->mouse, &recorder->mouse);
    recorder->mouse = input->mouse;
    if (!kv_buffer_check(tick, error))
        return false;
    return add_tick(recorder) || kv_fail_errno(error, "cannot record to %s", recorder->path);
}

bool kv_recorder_add_save(kv_recorder *recorder, const char *name, const uint8_t *bytes,
                          size_t size, kvga_error *error)
{
    enum { BYTES_PER_LINE = 64 };
    end_run(recorder);
    for (size_t i = 0; i < size; i++) {
        if (i % BYTES_PER_LINE == 0)
            fprintf(recorder->file, "%ssave %s ", i ? "\n" : "", name);
        fprintf(recorder->file, "%02x", bytes[i]);
    }
    fputc('\n', recorder->file);
    return flush(recorder) || kv_fail_errno(error, "cannot record to %s", recorder->path);
}

/* A failed write has been reported, and may have left half a line, which is taken off. */
static bool end_file(kv_recorder *recorder)
{
    if (!ferror(recorder->file))
        return write_run(recorder) >= 0;
    __fpurge(recorder->file);
    return !recorder->regular || ftruncate(fileno(recorder->file), recorder->whole_size) == 0;
}

bool kv_recorder_close(kv_recorder *recorder, kvga_error *error)
{
    if (!recorder)
        return true;
    bool written = end_file(recorder);
    bool ok = (fclose(recorder->file) == 0 && written) ||
              kv_fail_errno(error, "cannot record to %s", recorder->path);
    if (recorder->created && !recorder->started)
        unlink(recorder->path);
    free(recorder->run.data);
    free(recorder->tick.data);
    free(recorder);
    return ok;
}
