#include "console/launcher/menu/lists.h"

#include <stdlib.h>

#include "console/catalog/title.h"

enum { WORDS_SIZE = 128 };

static int index_of(const game_lists *lists, const game_entry *game)
{
    return (int)(game - lists->catalog->games.items);
}

const game_entry *lists_marked_game(const game_lists *lists, const bookmark *mark)
{
    char id[PATH_MAX];
    return kv_text_copy(id, sizeof id, mark->id) ? catalog_find_id(lists->catalog, id) : NULL;
}

static void take_mark(game_lists *lists, const bookmark *mark)
{
    const game_entry *game = lists_marked_game(lists, mark);
    if (!game)
        return;
    if (kv_text_is(mark->kind, MARK_FAVOURITE))
        lists->is_favourite.items[index_of(lists, game)] = true;
    else if (kv_text_is(mark->kind, MARK_NOT_FAVOURITE))
        lists->is_favourite.items[index_of(lists, game)] = false;
    else if (kv_text_is(mark->kind, MARK_PLAYED) && lists->played_count < BOOKMARKS_MOST_PLAYED)
        lists->played[lists->played_count++] = index_of(lists, game);
}

bool lists_restock(game_lists *lists, const bookmarks *marks)
{
    size_t count = lists->catalog->games.count;
    if (!kv_array_reserve(&lists->is_favourite, count) ||
        !kv_array_reserve(&lists->rows, count + BOOKMARKS_MOST_PLAYED))
        return false;
    for (size_t i = 0; i < count; i++)
        lists->is_favourite.items[i] = lists->catalog->games.items[i].favourite;
    lists->played_count = 0;
    kv_lines lines = kv_lines_of(kv_buffer_bytes(&marks->text));
    for (bookmark mark; bookmarks_next(&lines, &mark);)
        take_mark(lists, &mark);
    lists->favourite_count = 0;
    for (size_t i = 0; i < count; i++)
        lists->favourite_count += lists->is_favourite.items[i];
    return true;
}

void lists_finish(game_lists *lists)
{
    free(lists->is_favourite.items);
    free(lists->rows.items);
}

int lists_count(const game_lists *lists)
{
    return LIST_FIRST_SYSTEM + (int)lists->catalog->systems.count;
}

static const catalog_system *system_of(const game_lists *lists, int list)
{
    return &lists->catalog->systems.items[list - LIST_FIRST_SYSTEM];
}

list_facts lists_facts(const game_lists *lists, int list)
{
    switch (list) {
    case LIST_PLAYED:
        return (list_facts){ "last-played", "Last played", lists->played_count };
    case LIST_FAVOURITES:
        return (list_facts){ "favourites", "Favourites", lists->favourite_count };
    case LIST_ALL:
        return (list_facts){ "all", "All games", catalog_count(lists->catalog) };
    case LIST_SEARCH:
        return (list_facts){ "search", "Search", -1 };
    default:
        break;
    }
    const catalog_system *present = system_of(lists, list);
    return (list_facts){ present->system->name, present->system->title, present->count };
}

int lists_find(const game_lists *lists, kv_bytes name)
{
    for (int list = 0; list < lists_count(lists); list++)
        if (kv_text_is(name, lists_facts(lists, list).name))
            return list;
    return -1;
}

/* Each word ends with a NUL, and an empty one ends them all. */
static void split_words(char words[WORDS_SIZE], const char *text)
{
    memset(words, 0, WORDS_SIZE);
    title_fold(words, WORDS_SIZE - 1, text);
    for (char *letter = words; *letter; letter++)
        if (*letter == ' ')
            *letter = '\0';
}

static bool has_all(const char *key, const char *words)
{
    for (const char *word = words; *word; word += strlen(word) + 1)
        if (!strstr(key, word))
            return false;
    return words[0];
}

static bool belongs(const game_lists *lists, int list, const char *words, int index)
{
    const game_entry *game = &lists->catalog->games.items[index];
    if (list == LIST_FAVOURITES)
        return lists->is_favourite.items[index];
    if (list == LIST_SEARCH)
        return has_all(game->key, words);
    return list == LIST_ALL || game->system == system_of(lists, list)->system;
}

void lists_fill(game_lists *lists, int list, const char *words)
{
    if (list == LIST_PLAYED) {
        lists->rows.count = (size_t)lists->played_count;
        memcpy(lists->rows.items, lists->played, lists->rows.count * sizeof *lists->played);
        return;
    }
    char split[WORDS_SIZE];
    split_words(split, words);
    lists->rows.count = 0;
    for (int index = 0; index < catalog_count(lists->catalog); index++)
        if (belongs(lists, list, split, index))
            lists->rows.items[lists->rows.count++] = index;
}

const game_entry *lists_game(const game_lists *lists, int row)
{
    return &lists->catalog->games.items[lists->rows.items[row]];
}

bool lists_has_favourite(const game_lists *lists, const game_entry *game)
{
    return lists->is_favourite.items[index_of(lists, game)];
}

int lists_row_near(const game_lists *lists, const game_entry *game)
{
    int earlier = 0, count = (int)lists->rows.count;
    for (int row = 0; row < count; row++) {
        if (lists_game(lists, row) == game)
            return row;
        earlier += lists_game(lists, row) < game;
    }
    return kv_clamp(earlier, 0, kv_max(count - 1, 0));
}

int lists_row_by_initial(const game_lists *lists, int row, int direction)
{
    int count = (int)lists->rows.count;
    if (direction < 0)
        row = (row + count - 1) % count;
    uint32_t initial = lists_game(lists, row)->initial;
    while (row >= 0 && row < count && lists_game(lists, row)->initial == initial)
        row += direction;
    return direction < 0 ? row + 1 : row % count;
}
