#include "console/retro/choices.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "base/path.h"
#include "os/file.h"
#include "os/ini_file.h"

#define NAME "choices" /* Of the file's section, and of the save in a recording. */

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
              kv_file_load(kept->path, KV_INI_MAX_SIZE, &kept->text, &error) &&
              parse(kept, options, &error);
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
