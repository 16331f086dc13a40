#include "sdl/host/settings.h"

#include "base/names.h"
#include "base/text.h"

static void clear(pad_map *map)
{
    for (int player = 0; player < KVGA_PLAYERS; player++) {
        for (int control = 0; control < KV_CONTROLS; control++)
            map->keys[player][control] = PAD_MAP_NOTHING;
        for (int stick = 0; stick < STICKS; stick++)
            map->sticks[player][stick] = PAD_MAP_NOTHING;
    }
}

/* "p2." before a control. */
static int take_player(kv_bytes *name)
{
    for (int player = 0; player < KVGA_PLAYERS; player++)
        if (kv_text_skip(name, (char[]){ 'p', (char)('1' + player), '.', '\0' }))
            return player;
    return 0;
}

static bool parse_stick_job(kv_bytes text, uint16_t *job, kvga_error *error)
{
    static const char *const names[] = { "none", "mouse", NULL };
    int index;
    if (!kv_name_parse(names, text, &index, error))
        return false;
    *job = index ? PAD_MAP_MOUSE : PAD_MAP_NOTHING;
    return true;
}

static bool parse_key(kv_bytes text, uint16_t *key, kvga_error *error)
{
    int button;
    if (kv_text_is(text, "none")) {
        *key = PAD_MAP_NOTHING;
        return true;
    }
    if (!kv_text_skip(&text, "mouse_"))
        return kv_code_parse(EV_KEY, text, key, error);
    if (!kv_name_parse(kv_mouse_button_names, text, &button, error))
        return false;
    *key = BTN_LEFT + button;
    return true;
}

static bool parse_pair(pad_map *map, kv_bytes pair, kvga_error *error)
{
    static const char *const stick_names[] = { "left_stick", "right_stick", "dpad", NULL };
    kv_bytes name, value;
    if (!kv_text_split(pair, "=", &name, &value) || !name.size || !value.size)
        return kv_fail(error, KVGA_ERROR_ARGUMENT, "write CONTROL=KEY with no blanks, as b1=space");
    int player = take_player(&name), index;
    if (kv_name_parse(stick_names, name, &index, NULL))
        return parse_stick_job(value, &map->sticks[player][index], error);
    return kv_name_parse(kv_control_names, name, &index, error) &&
           parse_key(value, &map->keys[player][index], error);
}

/* It adds to what an earlier file has said. */
static bool parse_pad_map(const kv_setting *setting, const char *text, void *field,
                          kvga_error *error)
{
    (void)setting;
    pad_map map = *(pad_map *)field;
    kv_bytes rest = kv_bytes_of(text);
    for (;;) {
        kv_bytes pair = kv_text_take_word(&rest, KV_BLANKS KV_NO_BREAK_SPACE ",");
        if (!pair.size)
            break;
        if (kv_text_is(pair, "none"))
            clear(&map);
        else if (!parse_pair(&map, pair, error))
            return kv_fail_in(error, "%.*s", KV_SHOW(pair));
    }
    *(pad_map *)field = map;
    return true;
}

#define FIELD(name) #name, offsetof(sdl_settings, name)

const kv_setting sdl_setting_table[] = {
    { FIELD(pad_map), parse_pad_map },
    { FIELD(joysticks), kv_parse_bool },
    { NULL },
};
