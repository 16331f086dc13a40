#include "console/catalog/game.h"

#include <stdlib.h>

#include "base/text.h"
#include "console/catalog/gamelist.h"
#include "console/catalog/title.h"

const char *entry_program(const game_entry *entry, char own[PATH_MAX])
{
    /* The link itself names the process "exe", but works after the file has been replaced. */
    static const char link[] = "/proc/self/exe";
    if (entry->program && !entry->layered)
        return entry->program;
    return realpath(link, own) ? own : link;
}

void blurb_init(game_blurb *blurb, const game_entry *game)
{
    const list_place *place = &game->listed_description;
    title_compose(blurb->text, sizeof blurb->text, game->description ? game->description : "");
    kv_text_copy(blurb->list, sizeof blurb->list, kv_bytes_of(place->list ? place->list : ""));
    blurb->offset = place->offset;
    blurb->size = place->size;
}

/* The list may have changed since it was read, and another game's record be in this place. */
static bool take_description(void *user, const list_record *record)
{
    game_blurb *blurb = user;
    if (record->offset == 0 && record->size == blurb->size)
        title_compose(blurb->text, sizeof blurb->text, record->fields[RECORD_DESCRIPTION]);
    return false;
}

void blurb_read(game_blurb *blurb)
{
    FILE *file = blurb->list[0] ? fopen(blurb->list, "re") : NULL;
    if (!file)
        return;
    if (fseeko(file, blurb->offset, SEEK_SET) == 0)
        gamelist_read(file, take_description, blurb);
    fclose(file);
}
