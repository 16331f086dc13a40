/* States in slots, and undoing what was last done with them. */
#include "console/retro/states.h"

#include <kmsvga/save.h>

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/config/storage.h"
#include "app/host.h"
#include "base/path.h"

#define CANNOT_SAVE "Cannot save state"
#define CANNOT_LOAD "Cannot load state"
#define CANNOT_UNDO "Cannot undo"

save_file saves_core_file(const game_saves *saves, const char *label, const char *ending)
{
    save_file file = { 0 };
    snprintf(file.label, sizeof file.label, "%s", label);
    kv_path_format(file.path, NULL, "%s/%s.%s", saves->folder, saves->core->name, ending);
    return file;
}

bool saves_tell_failure(game_saves *saves, const char *notice, const kvga_error *error)
{
    video_notify(saves->video, notice);
    kv_log(saves->logger, KVGA_LOG_WARNING, "%s", error->message);
    return false;
}

void saves_tell_success(game_saves *saves, const char *notice)
{
    if (saves->only_in_ram)
        video_notify(saves->video, KV_STORAGE_WARNING);
    else if (notice)
        video_notify(saves->video, notice);
}

static save_file slot_file(const game_saves *saves, int slot, const char *part)
{
    assert(slot >= RESUME_SLOT && slot <= STATE_SLOTS);
    char name[SAVE_LABEL_SIZE];
    if (slot > FIRST_SLOT)
        snprintf(name, sizeof name, "state%d%s", slot, part);
    else
        snprintf(name, sizeof name, "%s%s", slot == RESUME_SLOT ? "resume" : "state", part);
    return saves_core_file(saves, name, name);
}

static save_file state_file(const game_saves *saves, int slot)
{
    return slot_file(saves, slot, "");
}

static save_file picture_file(const game_saves *saves, int slot)
{
    return slot_file(saves, slot, ".picture");
}

/* The battery's checksum as it was when the state for resuming was stored. */
static save_file resume_mark_file(const game_saves *saves)
{
    return slot_file(saves, RESUME_SLOT, ".battery");
}

static save_file undo_store_file(const game_saves *saves)
{
    return saves_core_file(saves, "undo-save", "undo-save");
}

static save_file undo_restore_file(const game_saves *saves)
{
    return saves_core_file(saves, "undo-load", "undo-load");
}

/* What an undo brings back. Its file has the slot in one byte, the state's size in four, the state,
 * and the rest. */
typedef struct keepsake {
    int slot;
    kv_bytes state;
    kv_bytes rest; /* A slot's picture, or the battery's memory. */
} keepsake;

enum { KEEPSAKE_HEADER_SIZE = 5 };

static void queue_keepsake(game_saves *saves, save_file file, const keepsake *kept)
{
    kv_buffer *out = save_writer_add(&saves->writer, &file);
    kv_buffer_add_byte(out, (uint8_t)kept->slot);
    kv_buffer_add_le32(out, (uint32_t)kept->state.size);
    kv_buffer_add(out, kept->state.data, kept->state.size);
    kv_buffer_add(out, kept->rest.data, kept->rest.size);
}

/* It points into `content`, which the caller frees in any case. */
static bool read_keepsake(game_saves *saves, save_file file, kv_buffer *content, keepsake *kept,
                          kvga_error *error)
{
    if (!save_file_read(&file, saves->app, content, error))
        return false;
    kv_bytes body = kv_bytes_after(kv_buffer_bytes(content), KEEPSAKE_HEADER_SIZE);
    if (content->size < KEEPSAKE_HEADER_SIZE || content->data[0] < FIRST_SLOT ||
        content->data[0] > STATE_SLOTS || kv_le32(content->data + 1) > body.size)
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s is damaged", file.path);
    size_t size = kv_le32(content->data + 1);
    *kept = (keepsake){ content->data[0], kv_bytes_first(body, size), kv_bytes_after(body, size) };
    return true;
}

static void queue(game_saves *saves, save_file file, kv_bytes content)
{
    kv_buffer_add(save_writer_add(&saves->writer, &file), content.data, content.size);
}

static void start_writing(game_saves *saves, const char *success)
{
    saves->success = success;
    save_writer_start(&saves->writer);
}

static bool exists(const game_saves *saves, save_file file)
{
    return save_file_exists(&file, saves->app);
}

/* An absent file is an empty one. */
static bool read_if_there(game_saves *saves, save_file file, kv_buffer *content, kvga_error *error)
{
    return save_file_read(&file, saves->app, content, error) || error->code == KVGA_ERROR_NOT_FOUND;
}

typedef struct resume_mark {
    char text[sizeof "0123456789abcdef"];
} resume_mark;

static resume_mark mark_of_battery(game_saves *saves)
{
    resume_mark mark;
    snprintf(mark.text, sizeof mark.text, "%016" PRIx64, battery_checksum(&saves->ram));
    return mark;
}

static bool battery_is_as_marked(game_saves *saves)
{
    kv_buffer stored;
    kvga_error error;
    read_if_there(saves, resume_mark_file(saves), &stored, &error);
    bool same = kv_bytes_start_with(kv_buffer_bytes(&stored), mark_of_battery(saves).text);
    free(stored.data);
    return same;
}

void states_survey(game_saves *saves)
{
    for (int slot = RESUME_SLOT; slot <= STATE_SLOTS; slot++)
        saves->used[slot] = exists(saves, state_file(saves, slot));
    saves->can_resume = saves->used[RESUME_SLOT] && battery_is_as_marked(saves);
    saves->can_undo_store = exists(saves, undo_store_file(saves));
    saves->can_undo_restore = exists(saves, undo_restore_file(saves));
}

void states_collect(game_saves *saves, bool wait)
{
    kvga_error error;
    save_outcome outcome = save_writer_collect(&saves->writer, wait, &error);
    if (outcome == SAVE_WRITTEN)
        saves_tell_success(saves, saves->success);
    else if (outcome == SAVE_FAILED)
        saves_tell_failure(saves, CANNOT_SAVE, &error);
}

slot_info saves_slot(game_saves *saves, int slot)
{
    states_collect(saves, true);
    save_file file = state_file(saves, slot);
    struct stat status = { 0 };
    if (!kv_tape_is_replay(kv_app_tape(saves->app)) && stat(file.path, &status) < 0)
        return (slot_info){ 0 };
    return (slot_info){ saves->used[slot], status.st_mtime };
}

uint8_t *saves_slot_picture(game_saves *saves, int slot, size_t *size)
{
    states_collect(saves, true);
    save_file file = picture_file(saves, slot);
    kv_buffer picture;
    save_file_read(&file, saves->app, &picture, NULL);
    *size = picture.size;
    return picture.data;
}

/* The caller frees `state->data` in any case. */
static bool capture(const plugin *core, kv_buffer *state, kvga_error *error)
{
    *state = (kv_buffer){ 0 };
    size_t size = core->serialize_size();
    if (size <= KVGA_SAVE_MAX_SIZE)
        kv_buffer_add_zeros(state, size);
    if (state->size > 0 && core->serialize(state->data, size))
        return true;
    state->size = 0;
    return kv_fail(error, KVGA_ERROR_UNSUPPORTED, "%s cannot save a state here", core->name);
}

static void queue_slot(game_saves *saves, const keepsake *fresh)
{
    queue(saves, state_file(saves, fresh->slot), fresh->state);
    queue(saves, picture_file(saves, fresh->slot), fresh->rest);
    saves->used[fresh->slot] = fresh->state.size > 0;
}

/* Changes a player's slot, and keeps what it held. Whichever of the two is dearer to the player is
 * written first, in case the power fails between them. */
static bool exchange_slot(game_saves *saves, const keepsake *fresh, bool undoing, kvga_error *error)
{
    kv_buffer state, picture = { 0 };
    bool ok = read_if_there(saves, state_file(saves, fresh->slot), &state, error) &&
              read_if_there(saves, picture_file(saves, fresh->slot), &picture, error);
    if (ok) {
        keepsake former = { fresh->slot, kv_buffer_bytes(&state), kv_buffer_bytes(&picture) };
        if (undoing)
            queue_slot(saves, fresh);
        queue_keepsake(saves, undo_store_file(saves), &former);
        if (!undoing)
            queue_slot(saves, fresh);
        start_writing(saves, undoing ? "Save undone" : "State saved");
        saves->can_undo_store = true;
    }
    free(state.data);
    free(picture.data);
    return ok;
}

static void store_resume(game_saves *saves, const keepsake *fresh)
{
    resume_mark mark = mark_of_battery(saves);
    queue_slot(saves, fresh);
    queue(saves, resume_mark_file(saves), kv_bytes_of(mark.text));
    start_writing(saves, NULL);
    saves->can_resume = true;
}

bool saves_store_state(game_saves *saves, int slot, kv_bytes picture)
{
    states_collect(saves, true);
    kvga_error error;
    kv_buffer state;
    bool ok = capture(saves->core, &state, &error);
    keepsake fresh = { slot, kv_buffer_bytes(&state), picture.size ? picture : kv_bytes_of("") };
    if (ok && slot == RESUME_SLOT)
        store_resume(saves, &fresh);
    else if (ok)
        ok = exchange_slot(saves, &fresh, false, &error);
    free(state.data);
    return ok || saves_tell_failure(saves, CANNOT_SAVE, &error);
}

void saves_drop_resume(game_saves *saves)
{
    states_collect(saves, true);
    queue_slot(saves, &(keepsake){ RESUME_SLOT, kv_bytes_of(""), kv_bytes_of("") });
    queue(saves, resume_mark_file(saves), kv_bytes_of(""));
    start_writing(saves, NULL);
    saves->can_resume = false;
}

static void queue_battery_copy(game_saves *saves, kv_bytes memory)
{
    save_file file = { "before-state", .may_fill_disk = true };
    kv_path_format(file.path, NULL, "%s/before-state.srm", saves->folder);
    queue(saves, file, memory);
}

void saves_keep_battery(game_saves *saves)
{
    states_collect(saves, true);
    kv_bytes memory = battery_memory(&saves->ram);
    if (memory.size == 0)
        return;
    queue_battery_copy(saves, memory);
    start_writing(saves, NULL);
}

/* A state holds the battery's memory too, so an old one undoes what the game has saved since. */
static void keep_what_was_left(game_saves *saves, const keepsake *left)
{
    kv_bytes memory = battery_memory(&saves->ram), old = left->rest;
    if (old.size > 0 && (memory.size != old.size || memcmp(memory.data, old.data, old.size) != 0))
        queue_battery_copy(saves, old);
    if (left->slot != RESUME_SLOT) {
        /* If there is no room for this one, an undo must not bring back an older moment. */
        queue(saves, undo_restore_file(saves), kv_bytes_of(""));
        queue_keepsake(saves, undo_restore_file(saves), left);
        saves->can_undo_restore = true;
    }
    if (saves->writer.count > 0)
        start_writing(saves, NULL);
}

/* Some cores leave the battery out of a state, so it is set apart. */
static bool become(game_saves *saves, const keepsake *moment)
{
    kv_bytes state = moment->state;
    bool ok =
        state.size > 0 ? saves->core->unserialize(state.data, state.size) : moment->rest.size > 0;
    battery_set_memory(&saves->ram, moment->rest);
    return ok;
}

/* A core may get part of the way through a state before it refuses, and is then put back. */
static bool enter(game_saves *saves, const keepsake *wanted, const char *path, kvga_error *error)
{
    kv_buffer state, memory = { 0 };
    capture(saves->core, &state, NULL);
    kv_bytes present = battery_memory(&saves->ram);
    kv_buffer_add(&memory, present.data, present.size);
    keepsake left = { wanted->slot, kv_buffer_bytes(&state), kv_buffer_bytes(&memory) };

    bool ok = kv_buffer_check(&memory, error);
    if (ok && !become(saves, wanted)) {
        become(saves, &left);
        ok = kv_fail(error, KVGA_ERROR_FORMAT, "%s: damaged, or from another version of %s", path,
                     saves->core->name);
    }
    if (ok)
        keep_what_was_left(saves, &left);
    free(state.data);
    free(memory.data);
    return ok;
}

static bool tell_refusal(game_saves *saves, const char *if_absent, const char *otherwise,
                         const kvga_error *error)
{
    if (error->code != KVGA_ERROR_NOT_FOUND)
        return saves_tell_failure(saves, otherwise, error);
    video_notify(saves->video, if_absent);
    return false;
}

bool saves_restore_state(game_saves *saves, int slot)
{
    states_collect(saves, true);
    kvga_error error;
    save_file file = state_file(saves, slot);
    kv_buffer state;
    bool ok = save_file_read(&file, saves->app, &state, &error) &&
              enter(saves, &(keepsake){ slot, kv_buffer_bytes(&state) }, file.path, &error);
    free(state.data);
    if (ok && slot != RESUME_SLOT)
        video_notify(saves->video, "State loaded");
    return ok || tell_refusal(saves, "No saved state", CANNOT_LOAD, &error);
}

bool saves_undo_store(game_saves *saves)
{
    states_collect(saves, true);
    kvga_error error;
    kv_buffer content;
    keepsake kept;
    bool ok = read_keepsake(saves, undo_store_file(saves), &content, &kept, &error) &&
              exchange_slot(saves, &kept, true, &error);
    free(content.data);
    return ok || tell_refusal(saves, "No save to undo", CANNOT_UNDO, &error);
}

bool saves_undo_restore(game_saves *saves)
{
    states_collect(saves, true);
    kvga_error error;
    save_file file = undo_restore_file(saves);
    kv_buffer content;
    keepsake kept;
    bool ok = read_keepsake(saves, file, &content, &kept, &error) &&
              enter(saves, &kept, file.path, &error);
    free(content.data);
    if (ok)
        video_notify(saves->video, "Load undone");
    return ok || tell_refusal(saves, "No load to undo", CANNOT_UNDO, &error);
}
