#include "input/map/controller_db.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LINE_SIZE = 4096, GUID_DIGITS = 32, NOT_PRESENT = -1 };

/* A GUID is eight little-endian words. */
enum { GUID_BUS = 0, GUID_VENDOR = 2, GUID_PRODUCT = 4, GUID_VERSION = 6 };

typedef enum fit { FIT_NONE, FIT_OTHER_VERSION, FIT_EXACT } fit;

/* An element of SDL's pad, and our controls at its two ends. A button has only the high one. */
typedef struct element {
    const char *name;
    kv_control high, low;
} element;

static const element elements[] = {
    { "a", KV_B1, KV_CONTROLS },           { "b", KV_B2, KV_CONTROLS },
    { "x", KV_B3, KV_CONTROLS },           { "y", KV_B4, KV_CONTROLS },
    { "start", KV_START, KV_CONTROLS },    { "back", KV_SELECT, KV_CONTROLS },
    { "leftshoulder", KV_L, KV_CONTROLS }, { "rightshoulder", KV_R, KV_CONTROLS },
    { "lefttrigger", KV_L, KV_CONTROLS },  { "righttrigger", KV_R, KV_CONTROLS },
    { "dpup", KV_UP, KV_CONTROLS },        { "dpdown", KV_DOWN, KV_CONTROLS },
    { "dpleft", KV_LEFT, KV_CONTROLS },    { "dpright", KV_RIGHT, KV_CONTROLS },
    { "leftx", KV_RIGHT, KV_LEFT },        { "lefty", KV_DOWN, KV_UP },
    { "+leftx", KV_RIGHT, KV_CONTROLS },   { "-leftx", KV_LEFT, KV_CONTROLS },
    { "+lefty", KV_DOWN, KV_CONTROLS },    { "-lefty", KV_UP, KV_CONTROLS },
};

/* SDL counts buttons from BTN_JOYSTICK up, and then those below it. */
static int nth_button(const struct libevdev *evdev, long index)
{
    for (int i = 0; i < KEY_CNT; i++) {
        int code = (BTN_JOYSTICK + i) % KEY_CNT;
        if (libevdev_has_event_code(evdev, EV_KEY, code) && index-- == 0)
            return code;
    }
    return NOT_PRESENT;
}

static int nth_axis(const struct libevdev *evdev, long index)
{
    for (int code = 0; code < ABS_CNT; code++) {
        bool is_hat = code >= ABS_HAT0X && code <= ABS_HAT3Y;
        if (!is_hat && libevdev_has_event_code(evdev, EV_ABS, code) && index-- == 0)
            return code;
    }
    return NOT_PRESENT;
}

/* Its X axis; Y is the next code. */
static int nth_hat(const struct libevdev *evdev, long index)
{
    for (int code = ABS_HAT0X; code <= ABS_HAT3X; code += 2) {
        bool present = libevdev_has_event_code(evdev, EV_ABS, code) ||
                       libevdev_has_event_code(evdev, EV_ABS, code + 1);
        if (present && index-- == 0)
            return code;
    }
    return NOT_PRESENT;
}

/* "b3"; "a2", or "+a2" and "-a2" for a half, or "a2~" inverted; "h0.4" with 1, 2, 4 and 8 for up,
 * right, down and left. */
static bool parse_source(const char *text, const struct libevdev *evdev, kv_source *source)
{
    enum { HAT_UP = 1, HAT_RIGHT = 2, HAT_DOWN = 4 };
    int side = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    if (!*text || !isdigit((unsigned char)text[1]))
        return false;
    char *end;
    long index = strtol(text + 1, &end, 10);
    int kind = tolower((unsigned char)*text);
    int code = NOT_PRESENT;
    if (kind == 'b') {
        code = nth_button(evdev, index);
        *source = (kv_source){ code };
    } else if (kind == 'a') {
        code = nth_axis(evdev, index);
        *source = (kv_source){ code, *end == '~' ? -side : side };
    } else if (kind == 'h' && *end == '.') {
        long way = strtol(end + 1, NULL, 10);
        code = nth_hat(evdev, index);
        *source = (kv_source){ code + (way == HAT_UP || way == HAT_DOWN),
                               way == HAT_RIGHT || way == HAT_DOWN ? 1 : -1 };
    }
    return code != NOT_PRESENT;
}

static void bind_field(char *field, const struct libevdev *evdev, kv_sources *controls)
{
    const char *name = strsep(&field, ":");
    kv_source source;
    if (!field || !parse_source(field, evdev, &source))
        return;
    for (const element *each = elements; each < elements + KV_COUNT(elements); each++) {
        if (strcasecmp(name, each->name) != 0)
            continue;
        kv_sources_add(&controls[each->high], source);
        if (each->low != KV_CONTROLS && source.side)
            kv_sources_add(&controls[each->low], (kv_source){ source.code, -source.side });
    }
}

static int guid_word(const char *guid, int index)
{
    const char *at = guid + 4 * index;
    return (int)strtol((char[]){ at[2], at[3], at[0], at[1], '\0' }, NULL, 16);
}

/* Another version often means another driver, so it is trusted only over a mere guess. */
static fit fit_of(const char *line, const struct libevdev *evdev)
{
    if (strspn(line, "0123456789abcdefABCDEF") != GUID_DIGITS ||
        guid_word(line, GUID_BUS) != libevdev_get_id_bustype(evdev) ||
        guid_word(line, GUID_VENDOR) != libevdev_get_id_vendor(evdev) ||
        guid_word(line, GUID_PRODUCT) != libevdev_get_id_product(evdev))
        return FIT_NONE;
    if (strcasestr(line, ",platform:") && !strcasestr(line, ",platform:Linux"))
        return FIT_NONE;
    if (guid_word(line, GUID_VERSION) == libevdev_get_id_version(evdev))
        return FIT_EXACT;
    return kv_has_named_buttons(evdev) ? FIT_NONE : FIT_OTHER_VERSION;
}

/* Drops blanks, the line's end and any byte-order mark. Only the name, unused, is the worse. */
static void squeeze(char *line)
{
    char *out = line;
    for (; *line; line++)
        if (*line > ' ' && *line <= '~')
            *out++ = *line;
    *out = '\0';
}

bool kv_controller_db_find(FILE *file, const struct libevdev *evdev, kv_mapping *mapping)
{
    fit best = FIT_NONE;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, file);) {
        squeeze(line);
        fit line_fit = fit_of(line, evdev);
        if (line_fit == FIT_NONE || line_fit < best) /* Of equals the last wins, as in SDL. */
            continue;
        kv_mapping found = { 0 };
        for (char *fields = line; fields;)
            bind_field(strsep(&fields, ","), evdev, found.seats[0]);
        if (kv_mapping_seat_count(&found) > 0) {
            *mapping = found;
            best = line_fit;
        }
    }
    return best != FIT_NONE;
}
