/* Titles for the games that have none yet, and tags for those that would look the same. */
#include <stdlib.h>
#include <strings.h>

#include "base/text.h"
#include "console/catalog/section.h"
#include "console/catalog/title.h"

static void set_title(game_catalog *catalog, game_entry *game, char title[TITLE_SIZE])
{
    for (char *letter = title; *letter; letter++)
        if (*letter == '\n')
            *letter = ' ';
    if (strcmp(title, game->name) == 0)
        game->title = game->name;
    else if (!game->title || strcmp(title, game->title) != 0)
        game->title = pool_text(&catalog->texts, title);
    char key[TITLE_SIZE];
    title_fold(key, sizeof key, title);
    game->key = pool_text(&catalog->texts, key);
    game->initial = title_initial(key);
}

static void give_title(game_catalog *catalog, game_entry *game)
{
    char title[TITLE_SIZE];
    if (game->title || !game->is_content)
        title_compose(title, sizeof title, game->title ? game->title : game->name);
    else
        title_tidy(title, game->name);
    set_title(catalog, game, title);
}

static bool may_be_tagged(const game_entry *game)
{
    return game->is_content && !game->hidden;
}

static int by_likeness(const void *a, const void *b)
{
    const game_entry *first = a, *second = b;
    if (may_be_tagged(first) != may_be_tagged(second))
        return may_be_tagged(first) - may_be_tagged(second);
    if (first->system != second->system)
        return first->system < second->system ? -1 : 1;
    return strcasecmp(first->title, second->title);
}

static bool all_have(const game_entry *first, const game_entry *end, kv_bytes tag)
{
    for (const game_entry *game = first; game < end; game++)
        if (!memmem(game->name, strlen(game->name), tag.data, tag.size))
            return false;
    return true;
}

static void tell_apart(game_catalog *catalog, game_entry *first, game_entry *end)
{
    kv_buffer common = { 0 }, text = { 0 };
    const char *tags = title_tags(first->name);
    for (kv_bytes tag = title_take_tag(&tags); tag.size > 0; tag = title_take_tag(&tags))
        if (all_have(first, end, tag))
            kv_buffer_add(&common, tag.data, tag.size);

    for (game_entry *game = first; game < end; game++) {
        text.size = 0;
        kv_buffer_print(&text, "%s", game->title);
        if (game->system->traits & SYSTEM_SETS && strcmp(game->title, game->name) != 0)
            kv_buffer_print(&text, " (%s)", game->name);
        tags = title_tags(game->name);
        for (kv_bytes tag = title_take_tag(&tags); tag.size > 0; tag = title_take_tag(&tags))
            if (!memmem(kv_buffer_text(&common), common.size, tag.data, tag.size))
                kv_buffer_print(&text, " %.*s", KV_SHOW(tag));
        char title[TITLE_SIZE];
        title_compose(title, sizeof title, kv_buffer_text(&text));
        set_title(catalog, game, title);
    }
    free(common.data);
    free(text.data);
}

/* It reorders the section's games, so the listing no longer leads to them. */
void section_give_titles(scan_section *section)
{
    game_catalog *catalog = section->catalog;
    size_t count = catalog->games.count - section->first_game;
    if (count == 0)
        return;
    game_entry *games = catalog->games.items + section->first_game, *end = games + count;
    for (game_entry *game = games; game < end; game++)
        give_title(catalog, game);
    qsort(games, count, sizeof *games, by_likeness);
    for (game_entry *first = games, *next = games; first < end; first = next) {
        while (next < end && by_likeness(first, next) == 0)
            next++;
        if (may_be_tagged(first) && next - first > 1)
            tell_apart(catalog, first, next);
    }
}
