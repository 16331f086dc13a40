#include "console/retro/unpack.h"

#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "console/catalog/file_kind.h"
#include "console/catalog/known_cores.h"
#include "console/catalog/systems.h"
#include "console/catalog/zip.h"
#include "os/file.h"
#include "os/folder.h"

enum { MB = 1 << 20, MAX_UNPACKED_MB = 2048 };

/* How well a member would do as the game. */
typedef enum member_rank {
    RANK_NONE,
    RANK_DUMP,     /* An ending such as "bin", which any system's game may have. */
    RANK_MARKDOWN, /* Or a Mega Drive game. */
    RANK_ROM,
    RANK_GOOD_ROM, /* Of several dumps of a game, "[!]" marks the faithful one. */
    RANK_SHEET,    /* From here on, it needs the other members too. */
    RANK_PLAYLIST,
} member_rank;

static member_rank rank_of(const char *name, const char *endings)
{
    if (!member_may_be_game(name))
        return RANK_NONE;
    if (core_endings_match(DUMP_ENDINGS, name))
        return RANK_DUMP;
    if (endings[0] && !core_endings_match(endings, name))
        return RANK_NONE;
    if (core_endings_match("m3u", name))
        return RANK_PLAYLIST;
    if (core_endings_match(DISC_ENDINGS "|gdi|exe|com|bat", name))
        return RANK_SHEET;
    if (core_endings_match("md", name))
        return RANK_MARKDOWN;
    return strstr(name, "[!]") ? RANK_GOOD_ROM : RANK_ROM;
}

typedef struct unpack_plan {
    zip_member game;
    int index;
    member_rank rank;
    uint64_t whole_size; /* Of all members, but with none counted past the limit. */
} unpack_plan;

static bool check_fault(const zip_reader *zip, kvga_error *error)
{
    return !zip->fault.code || kv_fail(error, zip->fault.code, "%s", zip->fault.message);
}

static bool make_plan(unpack_plan *plan, zip_reader *zip, const char *endings, kvga_error *error)
{
    const uint64_t too_much = (uint64_t)(MAX_UNPACKED_MB + 1) * MB;
    while (zip_next(zip)) {
        plan->whole_size += zip->member.size < too_much ? zip->member.size : too_much;
        member_rank rank = rank_of(zip->member.name, endings);
        if (rank > plan->rank ||
            (rank && rank == plan->rank && rank < RANK_ROM && zip->member.size > plan->game.size))
            *plan = (unpack_plan){ zip->member, zip->index, rank, plan->whole_size };
    }
    return check_fault(zip, error);
}

/* A game that was killed could not tidy up, and /tmp may be in memory. One that still runs holds
 * the lock on its folder. */
static void sweep_beside(const char *scratch)
{
    char pattern[PATH_MAX];
    glob_t found = { 0 };
    if (kv_path_format(pattern, NULL, "%.*skmsvga-*/" MEMBERS_FOLDER,
                       (int)(basename(scratch) - scratch), scratch))
        glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char *path = found.gl_pathv[i];
        *strrchr(path, '/') = '\0';
        int folder = open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
        if (folder < 0)
            continue;
        struct stat status;
        if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
            flock(folder, LOCK_EX | LOCK_NB) == 0)
            kv_folder_remove(path);
        close(folder);
    }
    globfree(&found);
}

static bool make_scratch(unpacked_content *content, kvga_error *error)
{
    char scratch[PATH_MAX];
    if (!kv_folder_make_scratch(scratch, error))
        return false;
    memcpy(content->scratch, scratch, sizeof scratch);
    content->lock = open(scratch, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (content->lock < 0 || flock(content->lock, LOCK_EX) < 0)
        return kv_fail_errno(error, "cannot lock %s", scratch);
    sweep_beside(scratch);
    return true;
}

static bool check_room(const char *scratch, const char *zip, uint64_t size, kvga_error *error)
{
    if (size > (uint64_t)MAX_UNPACKED_MB * MB)
        return kv_fail(error, KVGA_ERROR_LIMIT, "%s would unpack to more than %d MB", zip,
                       MAX_UNPACKED_MB);
    uint64_t free_size = kv_free_bytes(scratch);
    return size <= free_size ||
           kv_fail(error, KVGA_ERROR_LIMIT,
                   "%s: unpack it first: it needs %" PRIu64 " MB, and %s has room for %" PRIu64,
                   zip, size / MB + 1, scratch, free_size / MB);
}

/* Only files and folders are made, and never a link, so a name with no ".." stays inside. */
static bool place_member(char path[PATH_MAX], const char *scratch, const zip_reader *zip,
                         kvga_error *error)
{
    const char *name = zip->member.name;
    bool leads_out = name[0] == '/';
    for (kv_bytes rest = kv_bytes_of(name); rest.size > 0;)
        leads_out |= kv_text_is(kv_text_take_word(&rest, "/"), "..");
    if (leads_out)
        return kv_fail(error, KVGA_ERROR_FORMAT, "%s: its member %s leads out of it", zip->path,
                       name);
    return kv_path_format(path, error, "%s/" MEMBERS_FOLDER "/%s", scratch, name) &&
           kv_file_make_parents(path, error);
}

static bool extract(char path[PATH_MAX], const char *scratch, zip_reader *zip, kvga_error *error)
{
    if (!place_member(path, scratch, zip, error))
        return false;
    int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return kv_fail_errno(error, "cannot unpack %s from %s", zip->member.name, zip->path);
    bool ok = zip_extract(zip, file, error);
    close(file);
    return ok;
}

static bool carry_out(unpacked_content *content, zip_reader *zip, const unpack_plan *plan,
                      kvga_error *error)
{
    bool takes_all = plan->rank >= RANK_SHEET;
    uint64_t size = takes_all ? plan->whole_size : plan->game.size;
    bool ok = make_scratch(content, error) && check_room(content->scratch, zip->path, size, error);
    char other[PATH_MAX];
    zip->index = 0;
    while (ok && zip_next(zip)) {
        if (zip->index == plan->index)
            ok = extract(content->member, content->scratch, zip, error);
        else if (takes_all && basename(zip->member.name)[0])
            ok = extract(other, content->scratch, zip, error);
    }
    content->path = content->member;
    return ok && check_fault(zip, error);
}

bool content_unpack(unpacked_content *content, const char *given, const char *endings,
                    kvga_error *error)
{
    *content = (unpacked_content){ given, .lock = -1 };
    if (!given || !core_endings_match("zip", given) || bar_list_has(endings, "zip"))
        return true;
    zip_reader zip;
    unpack_plan plan = { 0 };
    bool ok = zip_open(&zip, given, error) && make_plan(&plan, &zip, endings, error);
    if (ok && plan.rank)
        ok = carry_out(content, &zip, &plan, error);
    else if (ok)
        ok = kv_fail(error, KVGA_ERROR_FORMAT, "%s has no game in it%s%s", given,
                     endings[0] ? " that ends in " : "", endings);
    zip_close(&zip);
    return ok;
}

void unpacked_finish(unpacked_content *content)
{
    if (content->scratch[0])
        kv_folder_remove(content->scratch);
    if (content->lock >= 0)
        close(content->lock);
}
