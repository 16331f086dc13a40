#include "console/retro/choices.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/path.h"
#include "os/file.h"
#include "os/ini_file.h"

#define NAME "choices" /* Of the file's section, and of the save in a recording. */

enum { TRIAL_FRAMES = 120 };

/* Copies of the file: while it is on trial, after it has passed, and after it has failed. */
typedef struct copy_paths {
    char trial[PATH_MAX], proven[PATH_MAX], refused[PATH_MAX];
} copy_paths;

static bool name_copies(copy_paths *copies, const kept_choices *kept)
{
    return kv_path_format(copies->trial, NULL, "%s.trial", kept->path) &&
           kv_path_format(copies->proven, NULL, "%s.proven", kept->path) &&
           kv_path_format(copies->refused, NULL, "%s.refused", kept->path);
}

static bool file_holds(const char *path, const kv_buffer *text)
{
    kv_buffer file;
    kv_file_load(path, KV_INI_MAX_SIZE, &file, NULL);
    bool same = strcmp(kv_buffer_text(&file), kv_buffer_text(text)) == 0;
    free(file.data);
    return same;
}

static void go_back(kept_choices *kept, const copy_paths *copies, const kvga_logger *logger)
{
    free(kept->text.data);
    kv_file_load(copies->proven, KV_INI_MAX_SIZE, &kept->text, NULL);
    if (kv_file_write(kept->path, kv_buffer_text(&kept->text), kept->text.size, NULL))
        rename(copies->trial, copies->refused);
    kv_log(logger, KVGA_LOG_WARNING,
           "the game did not start with its latest choices, which are set aside in %s",
           copies->refused);
}

static void begin_trial(kept_choices *kept, const kvga_logger *logger)
{
    copy_paths copies;
    if (!name_copies(&copies, kept))
        return;
    if (kept->text.size == 0) {
        unlink(copies.trial);
        unlink(copies.proven);
    } else if (file_holds(copies.trial, &kept->text)) {
        go_back(kept, &copies, logger);
    } else if (!file_holds(copies.proven, &kept->text)) {
        kept->on_trial = kv_file_write(copies.trial, kept->text.data, kept->text.size, NULL);
    }
}

void choices_end_trial(kept_choices *kept)
{
    copy_paths copies;
    if (!kept->on_trial || !name_copies(&copies, kept))
        return;
    kept->on_trial = false;
    if (kept->frames > 0)
        rename(copies.trial, copies.proven);
    else
        unlink(copies.trial);
}

void choices_note_frame(kept_choices *kept)
{
    if (kept->on_trial && ++kept->frames == TRIAL_FRAMES)
        choices_end_trial(kept);
}

static bool take_line(void *options, const char *section, const char *name, const char *value,
                      kvga_error *error)
{
    (void)section;
    return options_wish(options, WISH_KEPT, name, value, NAME, error);
}

static bool parse(const kept_choices *kept, option_set *options, kvga_error *error)
{
    const kv_ini_reader reader = { take_line, .user = options };
    return kv_ini_parse(kv_buffer_bytes(&kept->text), kept->path, &reader, error);
}

void choices_read(kept_choices *kept, option_set *options, const char *folder, const char *core,
                  const kvga_logger *logger)
{
    kvga_error error;
    bool ok = kv_path_format(kept->path, &error, "%s/%s.ini", folder, core) &&
              kv_file_load(kept->path, KV_INI_MAX_SIZE, &kept->text, &error);
    if (ok || error.code == KVGA_ERROR_NOT_FOUND)
        begin_trial(kept, logger);
    ok = ok && parse(kept, options, &error);
    if (!ok && error.code != KVGA_ERROR_NOT_FOUND)
        kv_log_mistake(logger, error.message);
}

/* The core needs them before there is an app, which will open the replay again and tell of any
 * fault in it. A pipe can be read only once. */
void choices_read_replay(kept_choices *kept, option_set *options, const char *replay)
{
    struct stat status;
    if (stat(replay, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    kv_tape *tape = kv_tape_open(replay, "", 0, NULL, NULL);
    if (!tape)
        return;
    size_t size;
    uint8_t *text = kv_tape_load(tape, NAME, &size, NULL);
    kv_tape_destroy(tape);
    if (!text)
        return;
    kept->text = (kv_buffer){ text, size, size };
    parse(kept, options, NULL);
}

bool choices_record(const kept_choices *kept, kv_tape *tape, kvga_error *error)
{
    const kv_buffer *text = &kept->text;
    return text->size == 0 || kv_tape_loaded(tape, NAME, text->data, text->size, error);
}

bool choices_store(const kept_choices *kept, const option_set *options, const core_option *option,
                   kvga_error *error)
{
    if (!kept->path[0])
        return true;
    /* An option that is put back follows retro.ini again. */
    kv_ini_entry entry = { option->key };
    if (option->choice != options_choice_by(options, option, WISH_FILE))
        entry.value = option->values[option->choice];
    return kv_ini_update(kept->path, &(kv_ini_section){ NAME, &entry, 1 }, error);
}

void choices_finish(kept_choices *kept)
{
    free(kept->text.data);
    *kept = (kept_choices){ 0 };
}
