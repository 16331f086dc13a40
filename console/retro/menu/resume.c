#include "console/retro/menu/resume.h"

#include <sys/stat.h>

#include "app/host.h"
#include "base/text.h"
#include "console/retro/states.h"
#include "os/folder.h"

enum { LOOK_FRAMES = 60, TRIAL_FRAMES = 10 * 60, MINUTE_FRAMES = 60 * 60 };

/* Flash wears out, so large states are kept less often. */
enum { BYTES_A_MINUTE = 2 << 20, MOST_MINUTES = 10 };

typedef struct file_digest {
    const char *core;
    uint64_t sum;
} file_digest;

static bool is_ours(const char *path, const char *core)
{
    kv_bytes name = kv_bytes_of(basename(path));
    if (kv_text_starts_with(name, "battery.") || kv_text_starts_with(name, "before-state."))
        return true;
    return kv_text_skip(&name, core) && kv_text_starts_with(name, ".");
}

static bool digest_file(void *user, const char *path, kvga_error *error)
{
    (void)error;
    file_digest *digest = user;
    struct stat status;
    if (!is_ours(path, digest->core) && stat(path, &status) == 0)
        digest->sum += (uint64_t)status.st_mtim.tv_sec + status.st_mtim.tv_nsec + status.st_size;
    return true;
}

static uint64_t digest_core_files(const game_saves *saves)
{
    file_digest digest = { saves->core->name };
    kv_folder_walk(saves->folder, false, digest_file, &digest, NULL);
    return digest.sum;
}

static save_file trial_file(const game_saves *saves)
{
    return saves_core_file(saves, "resume.trial", "resume.trial");
}

/* It waits for the disk, since the core may crash next. */
static void set_trial(resume_keeper *self, bool on)
{
    const game_saves *saves = self->slots->saves;
    save_file file = trial_file(saves);
    save_writer writer = { saves->app };
    kv_buffer *content = save_writer_add(&writer, &file);
    if (on)
        kv_buffer_add_byte(content, '\n');
    save_writer_start(&writer);
    save_writer_collect(&writer, true, NULL);
    self->on_trial = on;
}

/* A game that is played has come through the state, or will replace it. */
static void end_trial(resume_keeper *self)
{
    if (self->on_trial && self->played)
        set_trial(self, false);
}

void resume_init(resume_keeper *self, state_slots *slots, resume_policy policy)
{
    const game_saves *saves = slots->saves;
    const kv_run_settings *run = &kv_app_config(saves->app)->run;
    save_file trial = trial_file(saves);
    *self = (resume_keeper){
        .slots = slots,
        .policy = policy,
        .is_taped = run->replay[0] || run->record[0],
        .may_run_idle = !run->in_kiosk && !saves_can_resume(saves),
        .on_trial = save_file_exists(&trial, saves->app),
        .core_files = digest_core_files(saves),
    };
}

bool resume_unasked(resume_keeper *self)
{
    if (self->policy != RESUME_ALWAYS || self->on_trial)
        return false;
    set_trial(self, true);
    self->played = true;
    return true;
}

static void keep(resume_keeper *self)
{
    const game_saves *saves = self->slots->saves;
    if (!self->played || self->policy == RESUME_NEVER || self->kept_at == self->frames ||
        saves->core->serialize_size() == 0)
        return;
    slots_store(self->slots, RESUME_SLOT);
    self->kept_at = self->frames;
    self->core_files = digest_core_files(saves);
}

void resume_checkpoint(resume_keeper *self)
{
    if (!self->is_taped)
        keep(self);
}

/* The saves know when the battery has moved on. A memory card that the core writes for itself may
 * be in the state too, and would go back with it. */
static void drop_if_outdated(resume_keeper *self)
{
    game_saves *saves = self->slots->saves;
    if (!saves_can_resume(saves) || kv_tape_is_replay(kv_app_tape(saves->app)))
        return;
    if (digest_core_files(saves) != self->core_files)
        saves_drop_resume(saves);
}

void resume_tick(resume_keeper *self, bool touched)
{
    int64_t age = ++self->frames - self->kept_at;
    self->played |= touched || (self->may_run_idle && age >= MINUTE_FRAMES);
    if (self->frames >= TRIAL_FRAMES)
        end_trial(self);
    if (age % LOOK_FRAMES == 0)
        drop_if_outdated(self);
    if (age % MINUTE_FRAMES != 0 || self->is_taped)
        return;
    int64_t minutes = age / MINUTE_FRAMES;
    size_t size = self->slots->saves->core->serialize_size();
    if (minutes >= MOST_MINUTES || size <= (size_t)minutes * BYTES_A_MINUTE)
        keep(self);
}

void resume_finish(resume_keeper *self, bool is_over)
{
    game_saves *saves = self->slots->saves;
    end_trial(self);
    drop_if_outdated(self);
    if (!is_over)
        keep(self);
    else if (self->played && saves_can_resume(saves))
        saves_drop_resume(saves);
}
