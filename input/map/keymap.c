#include "input/map/keymap.h"

#include <fcntl.h>
#include <linux/input-event-codes.h>
#include <linux/kd.h>
#include <linux/keyboard.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/core.h"

/* Keys with consecutive codes. */
typedef struct key_run {
    uint16_t first;
    const char *plain, *shifted;
} key_run;

static const key_run us_layout[] = {
    { KEY_1, "1234567890-=", "!@#$%^&*()_+" },
    { KEY_Q, "qwertyuiop[]", "QWERTYUIOP{}" },
    { KEY_A, "asdfghjkl;'`", "ASDFGHJKL:\"~" },
    { KEY_BACKSLASH, "\\zxcvbnm,./", "|ZXCVBNM<>?" },
    { KEY_SPACE, " ", " " },
    { KEY_KPASTERISK, "*", "*" },
    { KEY_KP7, "789-456+1230.", "789-456+1230." },
    { KEY_KPSLASH, "/", "/" },
};

void kv_keymap_init(kv_keymap *keymap)
{
    *keymap = (kv_keymap){ 0 };
    for (const key_run *run = us_layout; run < us_layout + KV_COUNT(us_layout); run++) {
        for (int i = 0; run->plain[i]; i++) {
            keymap->characters[0][run->first + i] = (uint8_t)run->plain[i];
            keymap->characters[KV_SHIFT][run->first + i] = (uint8_t)run->shifted[i];
            keymap->is_letter[run->first + i] = run->plain[i] >= 'a' && run->plain[i] <= 'z';
        }
    }
}

/* An entry is a type and a Latin-1 value, or else a code point with its top four bits inverted. */
static uint16_t character_of(uint16_t entry)
{
    enum { UNICODE_MARK = 0xf000, DELETE = 0x7f, NO_BREAK_SPACE = 0xa0 };
    if (KTYP(entry) > KT_BRL)
        return entry ^ UNICODE_MARK;
    if (KTYP(entry) != KT_LATIN && KTYP(entry) != KT_LETTER)
        return 0;
    uint16_t value = KVAL(entry);
    return (value >= ' ' && value < DELETE) || value >= NO_BREAK_SPACE ? value : 0;
}

static bool load(kv_keymap *keymap, int console)
{
    for (int level = 0; level < KV_KEYMAP_LEVELS; level++) {
        for (int key = 0; key < KV_KEYMAP_KEYS; key++) {
            struct kbentry entry = { .kb_table = level, .kb_index = key };
            if (ioctl(console, KDGKBENT, &entry) < 0)
                return false;
            if (KTYP(entry.kb_value) != KT_PAD) /* The keypad keeps its digits. */
                keymap->characters[level][key] = character_of(entry.kb_value);
            if (level == 0)
                keymap->is_letter[key] = KTYP(entry.kb_value) == KT_LETTER;
        }
    }
    return true;
}

void kv_keymap_load_console(kv_keymap *keymap)
{
    /* A user may read the console that they logged in at, and root any. All share one layout. */
    static const char *const consoles[] = { "/dev/tty", "/dev/tty0" };
    bool loaded = false;
    for (size_t i = 0; i < KV_COUNT(consoles) && !loaded; i++) {
        int console = open(consoles[i], O_RDONLY | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
        if (console < 0)
            continue;
        loaded = load(keymap, console);
        close(console);
    }
}

uint32_t kv_keymap_character(const kv_keymap *keymap, uint16_t key, int modifiers, bool caps_lock)
{
    if (key >= KV_KEYMAP_KEYS)
        return 0;
    if (caps_lock && keymap->is_letter[key])
        modifiers ^= KV_SHIFT;
    return keymap->characters[modifiers][key];
}
