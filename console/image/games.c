/* The games. All of their folders become one, the launcher's own. */
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/report.h"
#include "base/path.h"
#include "console/catalog/catalog.h"
#include "console/catalog/entry.h"
#include "console/catalog/file_kind.h"
#include "console/catalog/programs.h"
#include "console/image/builder.h"
#include "console/image/named_files.h"

#define CORES_FOLDER "/usr/lib/libretro"

typedef struct game_packer {
    image_builder *image;
    game_catalog catalog;
    core_chooser chooser;
    char installed[PATH_MAX]; /* The folder of the installation's own entries. */
    bool has_cores;           /* In the image. */
} game_packer;

static bool add_command(game_packer *packer, const char *folder, char *const *words,
                        const char *program, kvga_error *error);

/* What the entry calls a file whose whole path is known. */
static const char *name_in(const game_entry *game, const char *source)
{
    const char *within = kv_path_within(source, game->folder);
    return within ? within + strlen("/") : source;
}

/* It tells which content the core runs. It is beside the core, or in a package of its own, which
 * promises more than Debian's cores can do. */
static bool add_core_info(image_builder *image, const char *core, kvga_error *error)
{
    char name[NAME_MAX + 1];
    const char *file = basename(core);
    int stem = (int)strlen(file) - (int)strlen(".so");
    char path[PATH_MAX], source[PATH_MAX];
    if (!kv_path_format(path, error, CORES_FOLDER "/%.*s.info", stem, file) ||
        !kv_path_format(source, error, "%.*s%s", (int)(file - core), core, basename(path)))
        return false;
    snprintf(name, sizeof name, "%.*s", (int)(strlen(file) - strlen(CORE_SUFFIX)), file);
    if (access(source, F_OK) < 0 && !known_core_named(name)->name &&
        !kv_path_format(source, error, "%s/usr/share/libretro/info/%s", image->root,
                        basename(path)))
        return false;
    return access(source, F_OK) < 0 || image_add_file(image, path, source, error);
}

static bool add_core_file(game_packer *packer, const char *source, kvga_error *error)
{
    char path[PATH_MAX];
    if (fnmatch("?*_libretro.so", basename(source), 0) != 0)
        return kv_fail(error, KVGA_ERROR_ARGUMENT,
                       "%s would not be found: a core's file is named NAME_libretro.so", source);
    if (!kv_path_format(path, error, CORES_FOLDER "/%s", basename(source)))
        return false;
    packer->has_cores = true;
    return archive_has(&packer->image->files, path) ||
           (image_add_program(packer->image, path, source, error) &&
            add_core_info(packer->image, source, error));
}

static bool add_core(game_packer *packer, const installed_core *core, kvga_error *error)
{
    return core && add_core_file(packer, core->path, error);
}

/* The option and its value count as one. */
static char *const *next_retro_word(char *const *words)
{
    bool takes_value = strcmp(*words, "-o") == 0 || strcmp(*words, "--option") == 0 ||
                       strcmp(*words, "--bios") == 0;
    return words + (takes_value && words[1] ? 2 : 1);
}

static bool is_on_a_partition(const char *path)
{
    return kv_path_within(path, IMAGE_HOME) || kv_path_within(path, "/media");
}

static bool add_core_for(game_packer *packer, const char *folder, const char *content,
                         kvga_error *error)
{
    named_file file;
    if (named_file_find(&file, packer->image, folder, content))
        content = file.source;
    return add_core(packer, chooser_core_for(&packer->chooser, content, error), error);
}

/* For `kmsvga retro [OPTION...] [CORE] CONTENT`. A core that is named by its file stays where it
 * is. */
static bool add_retro(game_packer *packer, const char *folder, char *const *words,
                      kvga_error *error)
{
    const char *first = NULL, *content = NULL;
    for (; *words; words = next_retro_word(words))
        if (**words != '-')
            *(first ? &content : &first) = *words;
    if (!first)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "kmsvga retro needs a game's file");
    bool is_core = content || core_endings_match("so", first) || !strpbrk(first, "./");
    if (!is_core)
        content = first;

    named_file file;
    if (content && !is_on_a_partition(content) &&
        !named_file_find(&file, packer->image, folder, content))
        return kv_fail(error, KVGA_ERROR_NOT_FOUND, "there is no file %s", content);
    packer->has_cores = true;
    if (!is_core)
        return add_core_for(packer, folder, content, error);
    if (strpbrk(first, "./") && named_file_find(&file, packer->image, folder, first))
        return image_add_program(packer->image, file.path, file.source, error);
    return add_core(packer, core_list_named(chooser_cores(&packer->chooser), first, error), error);
}

static bool add_wrapped(game_packer *packer, const char *folder, char *const *words,
                        kvga_error *error);

static bool add_own_command(game_packer *packer, const char *folder, char *const *words,
                            kvga_error *error)
{
    if (!words[1] || !words[2])
        return true;
    if (strcmp(words[1], "retro") == 0)
        return add_retro(packer, folder, words + 2, error);
    if (strcmp(words[1], "run") == 0)
        return add_wrapped(packer, folder, words + 1, error);
    char program[PATH_MAX], path[PATH_MAX];
    return strcmp(words[1], "play") != 0 ||
           (kv_path_format(program, error, KV_GAMES_FROM_BIN "/%s", words[2]) &&
            kv_path_format(path, error, IMAGE_PROGRAMS "/%s", program) &&
            image_add_own_program(packer->image, path, program, error));
}

/* Of the words after one such as `env`, the first that names a program starts a command. Unlike
 * the launcher, they do not look beside the entry for a bare name. */
static bool add_wrapped(game_packer *packer, const char *folder, char *const *words,
                        kvga_error *error)
{
    for (char *const *word = words + 1; *word; word++) {
        named_file file;
        if (strcmp(*word, "kmsvga") == 0)
            return add_command(packer, folder, word, NULL, error);
        bool found =
            strchr(*word, '/')
                ? named_file_find(&file, packer->image, folder, *word) && S_ISREG(file.mode)
                : program_search(file.source, packer->catalog.program_path, *word);
        if (found)
            return add_command(packer, folder, word, file.source, error);
    }
    return kv_fail(error, KVGA_ERROR_NOT_FOUND,
                   "what %s is to run is not on the PATH; write ./NAME for one beside the entry",
                   words[0]);
}

/* `program` is what the first word names on the host, or NULL for kmsvga. */
static bool add_command(game_packer *packer, const char *folder, char *const *words,
                        const char *program, kvga_error *error)
{
    if (!program)
        return add_own_command(packer, folder, words, error);
    named_file file;
    bool searched = !strchr(words[0], '/') && !kv_path_within(program, folder);
    if (searched || !named_file_find(&file, packer->image, folder, words[0])) {
        if (!kv_path_format(file.path, error, IMAGE_PROGRAMS "/%s", words[0]) ||
            !kv_path_format(file.source, error, "%s", program))
            return false;
    }
    return named_file_check(&file, error) &&
           image_add_program(packer->image, file.path, file.source, error) &&
           (!program_runs_another(words[0]) || add_wrapped(packer, folder, words, error));
}

/* A word may be a file's name, or end in one as `--level=FILE` and `NAME=FILE` do. */
static bool add_arguments(image_builder *image, const game_entry *game, kvga_error *error)
{
    for (char **word = game->arguments + 1; *word; word++) {
        const char *value = strchr(*word, '=');
        if (!image_add_named(image, game->folder, *word, error) ||
            (value && !image_add_named(image, game->folder, value + strlen("="), error)))
            return false;
    }
    return true;
}

static bool enter_if_within(image_builder *image, const game_entry *game, const char *folder)
{
    char root[PATH_MAX];
    const char *within = realpath(folder, root) ? kv_path_within(game->file, root) : NULL;
    return within && kv_path_format(image->game_folder, NULL, IMAGE_GAMES "%.*s",
                                    (int)(strrchr(within, '/') - within), within);
}

/* Sets where the game's folder is in the image. True if that was copied whole. */
static bool enter_folder_of(game_packer *packer, const game_entry *game)
{
    image_builder *image = packer->image;
    const word_list *folders = &image->request->folders;
    for (int i = 0; i < folders->count; i++)
        if (enter_if_within(image, game, folders->words[i]))
            return true;
    enter_if_within(image, game, packer->installed);
    return false;
}

static bool add_game(game_packer *packer, const game_entry *game, kvga_error *error)
{
    image_builder *image = packer->image;
    bool is_copied = enter_folder_of(packer, game);
    if (is_copied && game->is_content)
        return add_core_file(packer, entry_core(game), error);
    if (is_copied && file_kind_of(game->file) != FILE_INI)
        return add_command(packer, game->folder, game->arguments, game->program, error);
    bool ok = image_add_named(image, game->folder, name_in(game, game->file), error) &&
              (!game->picture ||
               image_add_named(image, game->folder, name_in(game, game->picture), error));
    if (game->is_content)
        return ok && add_core_file(packer, entry_core(game), error);
    ok = ok && add_arguments(image, game, error) &&
         add_command(packer, game->folder, game->arguments, game->program, error);
    return ok || kv_fail_in(error, "%s", game->file);
}

static bool read_catalog(game_packer *packer, kvga_error *error)
{
    const word_list *folders = &packer->image->request->folders;
    char *installed = packer->installed;
    bool ok =
        kv_path_format(installed, error, "%s/" KV_DATA_FROM_BIN "/games",
                       packer->image->programs) &&
        (access(installed, F_OK) < 0 || catalog_add_folder(&packer->catalog, installed, error));
    for (int i = 0; ok && i < folders->count; i++)
        ok = catalog_add_folder(&packer->catalog, folders->words[i], error) &&
             image_add_folder(packer->image, IMAGE_GAMES, folders->words[i], error);
    if (ok && packer->catalog.skipped)
        return kv_fail(error, KVGA_ERROR_FORMAT, "mend or remove the broken entries above");
    return ok && (catalog_count(&packer->catalog) > 0 ||
                  kv_fail(error, KVGA_ERROR_NOT_FOUND, "no games are installed in %s", installed));
}

static bool add_named_game(game_packer *packer, const char *name, kvga_error *error)
{
    const game_entry *game = catalog_find(&packer->catalog, name, error);
    return game && add_game(packer, game, error);
}

static bool add_asked_cores(game_packer *packer, kvga_error *error)
{
    const word_list *names = &packer->image->request->cores;
    bool ok = true;
    for (int i = 0; ok && i < names->count; i++) {
        const char *name = names->words[i];
        if (strchr(name, '/'))
            ok = add_core_file(packer, name, error);
        else
            ok = add_core(packer, core_list_named(chooser_cores(&packer->chooser), name, error),
                          error);
    }
    return ok;
}

static bool add_bios(const game_packer *packer, kvga_error *error)
{
    image_builder *image = packer->image;
    const char *folder = image->request->bios;
    char installed[PATH_MAX];
    if (!kv_path_format(installed, error, "%s/" KV_DATA_FROM_BIN "/bios", image->programs))
        return false;
    if (!folder && packer->has_cores && access(installed, F_OK) == 0)
        folder = installed;
    return !folder || image_add_folder(image, IMAGE_DATA "/bios", folder, error);
}

static bool add_chosen(game_packer *packer, kvga_error *error)
{
    const image_request *request = packer->image->request;
    bool all = !request->game && request->only.count == 0, ok = true;
    for (int i = 0; ok && i < catalog_count(&packer->catalog); i++)
        if (all || enter_folder_of(packer, &packer->catalog.games.items[i]))
            ok = add_game(packer, &packer->catalog.games.items[i], error);
    for (int i = 0; ok && i < request->only.count; i++)
        ok = add_named_game(packer, request->only.words[i], error);
    return ok && (!request->game || add_named_game(packer, request->game, error));
}

bool image_add_games(image_builder *image, kvga_error *error)
{
    /* The launcher looks a bare command up on the PATH, which here must be the target's. */
    const char *root = image->root;
    char target_path[PATH_MAX];
    if (!kv_path_format(target_path, error, "%s/usr/local/bin:%s/usr/bin:%s/usr/games", root, root,
                        root))
        return false;
    core_search search = { image->root[0] ? image->root : NULL, image->machine };
    game_packer packer = { image,
                           .catalog = { &kv_warning_logger, &search, root[0] ? target_path : NULL },
                           .chooser = { &kv_warning_logger, &search } };
    bool ok = read_catalog(&packer, error) && add_asked_cores(&packer, error) &&
              add_chosen(&packer, error) && add_bios(&packer, error);
    chooser_finish(&packer.chooser);
    catalog_finish(&packer.catalog);
    return ok;
}
