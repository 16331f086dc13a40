/* Pictures for the games that no list or entry gave one: beside the game, or else by its name in a
 * folder of pictures. */
#include <stdlib.h>

#include "base/path.h"
#include "base/text.h"
#include "console/catalog/section.h"

/* The best first: the box, then what the frontend would show, then the screen. */
static const char *const picture_folders[] = {
    "covers|boxart|boxarts|box2dfront|box2d|Named_Boxarts",
    "images|downloaded_images|miximages",
    "screenshots|screenshot|snap|snaps|Named_Snaps",
    "titlescreens|titles|Named_Titles|3dboxes|box3d",
    "media|thumbnails",
};

/* What Batocera's and RetroPie's scrapers add to the game's name. */
static const char *const suffixes[] = { "-image", "-thumb" };

typedef struct named_picture {
    kv_bytes name;
    const listed_file *file;
    size_t rank;
} named_picture;

typedef KV_ARRAY(named_picture) picture_index;

/* RetroArch writes an underscore for each of these in a picture's name. */
static int letter_at(kv_bytes name, size_t index)
{
    uint8_t letter = name.data[index];
    return strchr("&*:`<>?\\|\"", letter) ? '_' : kv_lower(letter);
}

static int by_name(const void *a, const void *b)
{
    kv_bytes first = ((const named_picture *)a)->name, second = ((const named_picture *)b)->name;
    for (size_t i = 0; i < first.size && i < second.size; i++)
        if (first.data[i] != second.data[i] && letter_at(first, i) != letter_at(second, i))
            return letter_at(first, i) - letter_at(second, i);
    return (first.size > second.size) - (first.size < second.size);
}

static int by_name_and_rank(const void *a, const void *b)
{
    const named_picture *first = a, *second = b;
    int order = by_name(a, b);
    if (order == 0)
        order = (int)first->rank - (int)second->rank;
    return order ? order : strcmp(first->file->path, second->file->path);
}

static kv_bytes stem_of(const listed_file *file)
{
    const char *name = basename(file->key);
    return kv_bytes_first(kv_bytes_of(name), (size_t)path_stem_length(name));
}

/* By the innermost folder that has a known name. Those above the section do not count. */
static bool rank_by_folder(const scan_section *section, named_picture *picture)
{
    const char *path = picture->file->path, *within = kv_path_within(path, section->root.path);
    kv_bytes rest = kv_bytes_of(within ? within : path);
    bool found = false;
    while (rest.size > 0) {
        char folder[NAME_MAX + 1];
        kv_text_copy(folder, sizeof folder, kv_text_take_word(&rest, "/"));
        for (size_t i = 0; rest.size > 0 && i < KV_COUNT(picture_folders); i++) {
            if (bar_list_has(picture_folders[i], folder)) {
                picture->rank = i * (KV_COUNT(suffixes) + 1);
                found = true;
            }
        }
    }
    return found;
}

static void drop_suffix(named_picture *picture)
{
    for (size_t i = 0; i < KV_COUNT(suffixes); i++) {
        size_t length = strlen(suffixes[i]), size = picture->name.size;
        if (size > length &&
            kv_text_is(kv_bytes_after(picture->name, size - length), suffixes[i])) {
            picture->name.size -= length;
            picture->rank += i + 1;
            return;
        }
    }
}

/* It keeps the best of each name. */
static picture_index index_pictures(const scan_section *section, file_range all)
{
    picture_index index = { 0 };
    for (const listed_file *file = all.first; file != all.end; file++) {
        named_picture picture = { stem_of(file), file };
        if (file->kind != FILE_PICTURE || !rank_by_folder(section, &picture))
            continue;
        drop_suffix(&picture);
        section->scan->texts.failed |= !kv_array_add(&index, picture);
    }
    if (index.count == 0)
        return index;
    qsort(index.items, index.count, sizeof *index.items, by_name_and_rank);
    size_t kept = 1;
    for (size_t i = 1; i < index.count; i++)
        if (by_name(&index.items[kept - 1], &index.items[i]) != 0)
            index.items[kept++] = index.items[i];
    index.count = kept;
    return index;
}

static const listed_file *picture_beside(const scan_section *section, const listed_file *game)
{
    int stem = path_stem_length(game->key);
    file_range alike = listing_range(&section->listing, "%.*s.", stem, game->key);
    for (const listed_file *file = alike.first; file != alike.end; file++)
        if (file->kind == FILE_PICTURE && path_stem_length(file->key) == stem)
            return file;
    return NULL;
}

static const listed_file *picture_named(const picture_index *index, kv_bytes name)
{
    if (index->count == 0)
        return NULL;
    const named_picture *found =
        bsearch(&(named_picture){ name }, index->items, index->count, sizeof *found, by_name);
    return found ? found->file : NULL;
}

void section_find_pictures(scan_section *section)
{
    file_range all = listing_all(&section->listing);
    picture_index index = index_pictures(section, all);
    for (const listed_file *file = all.first; file != all.end; file++) {
        game_entry *game = section_game(section, file);
        if (!game || game->picture)
            continue;
        const listed_file *picture = picture_beside(section, file);
        if (!picture)
            picture = picture_named(&index, stem_of(file));
        /* ES-DE keeps the ending of a folder that passes for a file. */
        if (!picture)
            picture = picture_named(&index, kv_bytes_of(basename(file->key)));
        if (picture)
            game->picture = pool_text(&section->catalog->texts, picture->path);
    }
    free(index.items);
}
