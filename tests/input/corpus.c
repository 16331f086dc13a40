/* SDL's own database, and a recording of a real pad. */
#include <libevdev/libevdev.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "input/map/controller_db.h"
#include "input/map/guess.h"
#include "tests/input/cabinet.h"
#include "tests/support/suite.h"

static FILE *open_sample(const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/gamepad/%s", corpus_folder(), name);
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    return file;
}

static const struct {
    const char *model, *b1, *up;
    int up_value;
} known_pads[] = {
    { "xbox360", "BTN_SOUTH", "ABS_HAT0Y", -1 },
    { "ds4", "BTN_SOUTH", "ABS_Y", 0 },
    { "ibuffalo", "BTN_THUMB", "ABS_Y", 0 },
    { "sn30", "BTN_EAST", "ABS_HAT0Y", -1 },
};

START_TEST(the_database_knows_these_pads)
{
    kv_device *pad = plug(known_pads[_i].model, NULL);
    FILE *file = open_sample("gamecontrollerdb-linux.txt");
    ck_assert(kv_controller_db_find(file, pad->evdev, &pad->guess));
    fclose(file);
    kv_panel_remap(&cabinet.panel);
    ck_assert_str_eq(effect_of(pad, known_pads[_i].b1, 1, 1), "b1");
    ck_assert_str_eq(effect_of(pad, known_pads[_i].up, known_pads[_i].up_value, 1), "up");
}
END_TEST

/* One more than the highest number in fields such as ":b11" or ":+a2". */
static int count_of(const char *line, char kind)
{
    int count = 0;
    for (const char *at = strchr(line, ':'); at; at = strchr(at, ':')) {
        at += 1 + strspn(at + 1, "+-");
        if (*at == kind)
            count = kv_max(count, (int)strtol(at + 1, NULL, 10) + 1);
    }
    return count;
}

static int guid_word(const char *line, int index)
{
    const char *at = line + 4 * index;
    return (int)strtol((char[]){ at[2], at[3], at[0], at[1], '\0' }, NULL, 16);
}

/* A line does not say which codes its pad sends. Those of xpad, and of Sony's and Nintendo's
 * drivers, are known. Any other pad is taken for the generic driver's, which counts from
 * `first_button`. */
static void infer_buttons(struct libevdev *evdev, const char *line, int first_button)
{
    enum { SONY = 0x054c, NINTENDO = 0x057e, BY_OWN_DRIVER = 0x8000, GENERIC_CODES = 16 };
    int vendor = libevdev_get_id_vendor(evdev);
    bool xpad = strstr(line, "back:b6,") && strstr(line, "lefttrigger:a2,");
    bool own =
        (vendor == SONY || vendor == NINTENDO) && libevdev_get_id_version(evdev) & BY_OWN_DRIVER;
    int first = xpad || own ? BTN_A : first_button;
    int end = xpad || own ? BTN_THUMBR + 1 : first + GENERIC_CODES;
    int code = first;
    for (int left = count_of(line, 'b'); left > 0; code++) {
        if (code == end)
            code = own ? BTN_DPAD_UP : BTN_TRIGGER_HAPPY;
        bool unused = ((xpad || own) && (code == BTN_C || (code == BTN_Z && vendor != NINTENDO))) ||
                      (xpad && (code == BTN_TL2 || code == BTN_TR2));
        if (unused)
            continue;
        libevdev_enable_event_code(evdev, EV_KEY, code, NULL);
        left--;
    }
}

static struct libevdev *infer_pad(const char *line, int first_button)
{
    const struct input_absinfo range = { 0, -1, 1 };
    struct libevdev *evdev = libevdev_new();
    libevdev_set_id_bustype(evdev, guid_word(line, 0));
    libevdev_set_id_vendor(evdev, guid_word(line, 2));
    libevdev_set_id_product(evdev, guid_word(line, 4));
    libevdev_set_id_version(evdev, guid_word(line, 6));
    infer_buttons(evdev, line, first_button);
    for (int axis = count_of(line, 'a') - 1; axis >= 0; axis--)
        libevdev_enable_event_code(evdev, EV_ABS, axis, &range);
    for (int axis = ABS_HAT0X; axis <= ABS_HAT0Y && strstr(line, ":h0."); axis++)
        libevdev_enable_event_code(evdev, EV_ABS, axis, &range);
    return evdev;
}

/* Whether all that the line has for the directions, Start and Select does the same by the rules. */
static bool rules_agree(char *line, int first_button)
{
    struct libevdev *evdev = infer_pad(line, first_button);
    kv_profile profile = kv_profile_of(evdev);
    kv_mapping guess, truth = { 0 };
    kv_mapping_guess(&guess, evdev, &profile);
    FILE *file = fmemopen(line, strlen(line), "r");
    bool right = kv_controller_db_find(file, evdev, &truth);
    fclose(file);
    libevdev_free(evdev);
    for (int control = KV_RIGHT; control <= KV_SELECT; control++) {
        const kv_sources *sources = &truth.seats[0][control];
        for (int i = 0; i < sources->count; i++)
            right &= kv_sources_have(&guess.seats[0][control], sources->list[i]);
    }
    return right;
}

START_TEST(the_rules_alone_get_most_of_the_database_right)
{
    static const int first_buttons[] = { BTN_GAMEPAD, BTN_JOYSTICK }, floors[] = { 547, 426 };
    FILE *file = open_sample("gamecontrollerdb-linux.txt");
    int pads = 0, right = 0;
    for (char line[1024]; fgets(line, sizeof line, file);) {
        if (line[0] == '#')
            continue;
        pads++;
        right += rules_agree(line, first_buttons[_i]);
    }
    fclose(file);
    printf("With generic buttons from %#x: %d of %d right\n", first_buttons[_i], right, pads);
    ck_assert_int_ge(right, floors[_i]);
}
END_TEST

START_TEST(every_press_of_a_recorded_pad_shows_once)
{
    kv_device *pad = plug("xbox360", NULL);
    FILE *file = open_sample("madcatz-xbox360.events");
    int recorded = 0, shown = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        if (strncmp(line, "E: ", 3) != 0)
            continue;
        char *rest = strchr(line + 3, ' ');
        long type = strtol(rest, &rest, 16), code = strtol(rest, &rest, 16);
        long value = strtol(rest, NULL, 10);
        recorded += type == EV_KEY && code >= BTN_A && code <= BTN_Y && value;
        kv_panel_event(&cabinet.panel, pad, type, code, (int32_t)value);
        shown += __builtin_popcount(tick().pads[0].pressed & (KVGA_PAD_RIGHT - 1));
    }
    fclose(file);
    ck_assert_int_gt(recorded, 0);
    ck_assert_int_eq(shown, recorded);
    ck_assert_str_eq(controls_of(1), "");
}
END_TEST

void add_tests(TCase *tests)
{
    corpus_folder();
    tcase_add_checked_fixture(tests, cabinet_setup, cabinet_teardown);
    tcase_add_loop_test(tests, the_database_knows_these_pads, 0, KV_COUNT(known_pads));
    tcase_add_loop_test(tests, the_rules_alone_get_most_of_the_database_right, 0, 2);
    tcase_add_test(tests, every_press_of_a_recorded_pad_shows_once);
}
