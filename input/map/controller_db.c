#include "input/map/controller_db.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "input/map/guess.h"

enum { LINE_SIZE = 4096, GUID_DIGITS = 32, NOT_PRESENT = -1, NO_JOB = KV_JOBS };

/* A GUID is eight little-endian words. */
enum { GUID_BUS = 0, GUID_VENDOR = 2, GUID_PRODUCT = 4, GUID_VERSION = 6 };

typedef enum fit { FIT_NONE, FIT_OTHER_VERSION, FIT_EXACT } fit;

/* An element of SDL's pad, and the jobs of its two ends. A button has only the high one. */
typedef struct element {
    const char *name;
    int high, low;
} element;

static const element elements[] = {
    { "a", KV_B1, NO_JOB },
    { "b", KV_B2, NO_JOB },
    { "x", KV_B3, NO_JOB },
    { "y", KV_B4, NO_JOB },
    { "start", KV_START, NO_JOB },
    { "back", KV_SELECT, NO_JOB },
    { "guide", KV_HOME, NO_JOB },
    { "leftshoulder", KV_L, NO_JOB },
    { "rightshoulder", KV_R, NO_JOB },
    { "lefttrigger", KV_L2, NO_JOB },
    { "righttrigger", KV_R2, NO_JOB },
    { "leftstick", KV_L3, NO_JOB },
    { "rightstick", KV_R3, NO_JOB },
    { "dpup", KV_UP, NO_JOB },
    { "dpdown", KV_DOWN, NO_JOB },
    { "dpleft", KV_LEFT, NO_JOB },
    { "dpright", KV_RIGHT, NO_JOB },
    { "leftx", KV_RIGHT, KV_LEFT },
    { "lefty", KV_DOWN, KV_UP },
    { "leftx", KV_LEFT_STICK + KV_STICK_RIGHT, KV_LEFT_STICK + KV_STICK_LEFT },
    { "lefty", KV_LEFT_STICK + KV_STICK_DOWN, KV_LEFT_STICK + KV_STICK_UP },
    { "rightx", KV_RIGHT_STICK + KV_STICK_RIGHT, KV_RIGHT_STICK + KV_STICK_LEFT },
    { "righty", KV_RIGHT_STICK + KV_STICK_DOWN, KV_RIGHT_STICK + KV_STICK_UP },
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

/* Some drivers put analogue sticks on the codes of hats. This is how SDL tells them apart. */
static bool is_hat(const struct libevdev *evdev, int code)
{
    if (code < ABS_HAT0X || code > ABS_HAT3Y)
        return false;
    bool present = false, three_valued = true, filtered = false;
    for (int axis = code & ~1; axis <= (code | 1); axis++) {
        const struct input_absinfo *range = libevdev_get_abs_info(evdev, axis);
        if (!range)
            continue;
        present = true;
        three_valued &= range->minimum == -1 && range->maximum == 1;
        filtered |= range->fuzz || range->flat || range->resolution;
    }
    return present && (three_valued || !filtered);
}

static int nth_axis(const struct libevdev *evdev, long index)
{
    for (int code = 0; code < ABS_CNT; code++)
        if (!is_hat(evdev, code) && libevdev_has_event_code(evdev, EV_ABS, code) && index-- == 0)
            return code;
    return NOT_PRESENT;
}

/* Its X axis; Y is the next code. */
static int nth_hat(const struct libevdev *evdev, long index)
{
    for (int code = ABS_HAT0X; code <= ABS_HAT3X; code += 2)
        if (is_hat(evdev, code) && index-- == 0)
            return code;
    return NOT_PRESENT;
}

/* "b3"; "a2", or "+a2" and "-a2" for a half, or "a2~" inverted; "h0.4" with 1, 2, 4 and 8 for up,
 * right, down and left. */
static bool parse_source(const char *text, const struct libevdev *evdev, kv_source *source)
{
    enum { HAT_UP = 1, HAT_RIGHT = 2, HAT_DOWN = 4 };
    int side = *text == '-' ? -1 : 1;
    bool half = *text == '-' || *text == '+';
    text += half;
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
        *source = (kv_source){ code, (int8_t)(*end == '~' ? -side : side), .whole = !half };
    } else if (kind == 'h' && *end == '.') {
        long way = strtol(end + 1, NULL, 10);
        code = nth_hat(evdev, index);
        *source = (kv_source){ code + (way == HAT_UP || way == HAT_DOWN),
                               way == HAT_RIGHT || way == HAT_DOWN ? 1 : -1 };
    }
    return code != NOT_PRESENT;
}

/* The element is "leftx", or "+leftx" and "-leftx" for one end of it. */
static void bind_field(char *field, const struct libevdev *evdev, kv_sources *jobs)
{
    const char *name = strsep(&field, ":");
    kv_source source;
    if (!field || !parse_source(field, evdev, &source))
        return;
    int end = (*name == '+') - (*name == '-');
    for (const element *each = elements; each < elements + KV_COUNT(elements); each++) {
        int job = end < 0 ? each->low : each->high;
        if (strcasecmp(name + (end != 0), each->name) != 0 || job == NO_JOB)
            continue;
        source.whole &= job == KV_L2 || job == KV_R2;
        kv_sources_add(&jobs[job], source);
        if (!end && each->low != NO_JOB && source.side)
            kv_sources_add(&jobs[each->low], (kv_source){ source.code, (int8_t)-source.side });
    }
}

static int guid_word(const char *guid, int index)
{
    const char *at = guid + 4 * index;
    return (int)strtol((char[]){ at[2], at[3], at[0], at[1], '\0' }, NULL, 16);
}

/* CRC-16/ARC. Models that share an ID are told apart by that of their names. */
static uint16_t crc_of(const char *name)
{
    uint16_t crc = 0;
    for (; *name; name++) {
        crc ^= (uint8_t)*name;
        for (int bit = 0; bit < CHAR_BIT; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xa001 : 0);
    }
    return crc;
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
    const char *crc = strcasestr(line, ",crc:");
    if (crc && strtol(crc + strlen(",crc:"), NULL, 16) != crc_of(libevdev_get_name(evdev)))
        return FIT_NONE;
    /* A pad with Nintendo's lettering has two lines, and the other goes by the buttons' places. */
    if (strcasestr(line, ",hint:SDL_GAMECONTROLLER_USE_BUTTON_LABELS"))
        return FIT_NONE;
    if (guid_word(line, GUID_VERSION) == libevdev_get_id_version(evdev))
        return FIT_EXACT;
    /* Devices on GPIO pins have no real ID, and many share one. */
    if (kv_has_named_buttons(evdev) || libevdev_get_id_bustype(evdev) == BUS_HOST)
        return FIT_NONE;
    return FIT_OTHER_VERSION;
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
            kv_mapping_fill_shoulders(&found);
            *mapping = found;
            best = line_fit;
        }
    }
    return best != FIT_NONE;
}

static bool find_and_close(FILE *file, const struct libevdev *evdev, kv_mapping *mapping)
{
    if (!file)
        return false;
    bool found = kv_controller_db_find(file, evdev, mapping);
    fclose(file);
    return found;
}

kv_mapped_by kv_mapping_choose(kv_mapping *mapping, const struct libevdev *evdev,
                               const kv_profile *profile, const char *path)
{
    if (profile->pad && *path && find_and_close(fopen(path, "re"), evdev, mapping))
        return KV_MAPPED_BY_FILE;
    /* An encoder's buttons are as its owner wired them, not as in some pad with the same chip. */
    if (profile->pad && !profile->encoder && !profile->pointer) {
        FILE *built_in = fmemopen((char *)kv_built_in_pads, strlen(kv_built_in_pads), "r");
        if (find_and_close(built_in, evdev, mapping))
            return KV_MAPPED_BY_SDL;
    }
    kv_mapping_guess(mapping, evdev, profile);
    return KV_MAPPED_BY_RULES;
}
