#include "console/retro/rewind.h"

#include <errno.h>
#include <stdlib.h>

enum {
    TICKS_PER_STATE = 3, /* And so the speed of going back. */
    STRIDE_BYTES = 1 << 20,
    DOUBT_TICKS = 120,
};

void rewind_restart(retro_rewind *self, size_t budget)
{
    history_finish(&self->history);
    write_watch_finish(&self->own_files);
    free(self->battery.data);
    *self = (retro_rewind){ .budget = budget, .stride = 1 };
}

static void give_up(retro_rewind *self, game_saves *saves, const char *notice)
{
    video_notify(saves->video, notice);
    rewind_restart(self, 0);
    self->going = true; /* A press that is under way must not start it again. */
}

/* Into the history's draft. Returns its size, or 0: some cores have no state just now. */
static size_t capture(retro_rewind *self, game_saves *saves)
{
    size_t size = saves->core->serialize_size();
    if (size == 0)
        return 0;
    kvga_error error;
    void *draft = history_draft(&self->history, size, self->budget, &error);
    if (!draft) {
        give_up(self, saves, error.message);
        return 0;
    }
    self->stride = (int)(size / STRIDE_BYTES) + 1;
    return saves->core->serialize(draft, size) ? size : 0;
}

void rewind_note(retro_rewind *self, game_saves *saves)
{
    if (write_watch_noticed(&self->own_files))
        history_forget(&self->history);
    self->going = self->at_save = false;
    self->doubt_ticks -= self->doubt_ticks > 0;
    if (self->budget == 0 || --self->countdown > 0)
        return;
    /* A folder that could not be made holds no save. */
    if (!self->own_files.on && !write_watch_start(&self->own_files, saves->folder) &&
        errno != ENOENT) {
        give_up(self, saves, "Cannot rewind");
        return;
    }
    size_t size = capture(self, saves);
    if (size > 0)
        history_push(&self->history, size);
    self->countdown = TICKS_PER_STATE * self->stride;
}

static void begin_press(retro_rewind *self, game_saves *saves)
{
    self->going = true;
    self->countdown = 0;
    self->may_pass_save = self->doubt_ticks > 0;
    self->doubt_ticks = 0;
    if (self->may_pass_save)
        saves_keep_battery(saves);
    kv_bytes memory = battery_memory(&saves->ram);
    self->battery.size = 0;
    if (memory.size > 0)
        kv_buffer_add(&self->battery, memory.data, memory.size);
}

static void return_to_present(const retro_rewind *self, game_saves *saves)
{
    saves->core->unserialize(self->history.draft, self->present_size);
    if (!self->may_pass_save)
        battery_set_memory(&saves->ram, kv_buffer_bytes(&self->battery));
}

bool rewind_step(retro_rewind *self, game_saves *saves)
{
    if (!self->going)
        begin_press(self, saves);
    if (self->budget == 0 || self->at_save || self->battery.failed || --self->countdown > 0)
        return false;
    self->present_size = capture(self, saves);
    self->countdown = self->stride;
    kv_bytes past = history_newest(&self->history);
    if (self->present_size == 0 || past.size == 0)
        return false;
    if (saves->core->unserialize(past.data, past.size))
        return true;
    return_to_present(self, saves);
    give_up(self, saves, "Cannot rewind");
    return false;
}

static void keep_or_undo_step(retro_rewind *self, game_saves *saves)
{
    kv_bytes now = battery_memory(&saves->ram), before = kv_buffer_bytes(&self->battery);
    bool same =
        now.size == before.size && (now.size == 0 || memcmp(now.data, before.data, now.size) == 0);
    if (same || self->may_pass_save) {
        history_pop(&self->history);
        return;
    }
    return_to_present(self, saves);
    self->at_save = true;
    self->doubt_ticks = DOUBT_TICKS;
    video_notify(saves->video, "The game saved here. Rewind again to undo that.");
}

void rewind_settle(retro_rewind *self, game_saves *saves)
{
    keep_or_undo_step(self, saves);
    /* Some cores write their file again as they enter a state. That is no new save. */
    write_watch_noticed(&self->own_files);
}
