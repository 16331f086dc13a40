#include "console/retro/menu/settings.h"

#include "base/names.h"
#include "base/text.h"

#define SEPARATORS "," KV_BLANKS

/* Nothing here outlasts the game. A state would: loading one takes the battery back with it. */
const play_settings play_defaults = {
    .visitor_items =
        ITEM_RESET | ITEM_DISCS | ITEM_VOLUME | ITEM_PICTURE | ITEM_KEYBOARD | ITEM_LEAVE,
};

static bool parse_items(const kv_setting *setting, const char *text, void *field, kvga_error *error)
{
    (void)setting;
    /* The items are in the order of their bits. */
    enum { ALL, NONE, FIRST_ITEM };
    static const char *const names[] = { "all",      "none",   "save",     "load",    "reset",
                                         "discs",    "volume", "picture",  "options", "controls",
                                         "keyboard", "leave",  "remember", NULL };
    unsigned items = 0;
    kv_bytes rest = kv_bytes_of(text), word = kv_text_take_word(&rest, SEPARATORS);
    while (word.size > 0) {
        int index;
        if (!kv_name_parse(names, word, &index, error))
            return false;
        if (index == ALL)
            items = ALL_ITEMS;
        else if (index != NONE)
            items |= 1U << (index - FIRST_ITEM);
        word = kv_text_take_word(&rest, SEPARATORS);
    }
    *(unsigned *)field = items;
    return true;
}

static const char *const policies[] = { "ask", "always", "never", NULL };

#define FIELD(name) #name, offsetof(play_settings, name)

const kv_setting play_setting_table[] = {
    { FIELD(visitor_items), parse_items },
    { FIELD(resume), kv_parse_choice, policies },
    { 0 },
};
