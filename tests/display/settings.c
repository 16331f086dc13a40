#include "backends/display.h"
#include "tests/support/suite.h"

static kv_display_settings settings;

static void set(const char *name, const char *text)
{
    kvga_error error;
    ck_assert_msg(kv_setting_apply(kv_display_setting_table, &settings, name, text, &error), "%s",
                  error.message);
}

static const struct {
    const char *text;
    kv_mode_request mode;
} modes[] = {
    { "640x480", { 640, 480, 0 } },
    { "1920X1080@60", { 1920, 1080, 60000 } },
    { "720 x 400 @ 70.0866 Hz", { 720, 400, 70086 } },
    { "720x480@59.94hz", { 720, 480, 59940 } },
    { "240p", { 720, 240, 0 } },
    { "288P", { 720, 288, 0 } },
    { "Auto", { 0 } },
};

START_TEST(modes_are_read_as_people_type_them)
{
    set("mode", "1x2@3");
    set("mode", modes[_i].text);
    ck_assert_mem_eq(&settings.mode, &modes[_i].mode, sizeof settings.mode);
}
END_TEST

#define TIMINGS "6.7 320 336 368 426 240 244 247 262"
#define NO_BREAK "\xC2\xA0"

enum { NEGATIVE = DRM_MODE_FLAG_NHSYNC | DRM_MODE_FLAG_NVSYNC };

static const struct {
    const char *text;
    uint32_t flags;
} modelines[] = {
    { TIMINGS },
    { TIMINGS " -hsync -vsync", NEGATIVE },
    { "Modeline \"320x240_60.00\"    6.70  320 336 368 426\t240 244 247 262 -HSync -VSync",
      NEGATIVE },
    { "modeline \"320x240_60 15.7KHz 60.0Hz\" 6.700000 320 336 368 426 240 244 247 262" },
    { "ModeLine " TIMINGS " +hsync +vsync", DRM_MODE_FLAG_PHSYNC | DRM_MODE_FLAG_PVSYNC },
    { "\"240\" " TIMINGS " Interlace", DRM_MODE_FLAG_INTERLACE },
    { "'my tube' " TIMINGS " doublescan", DRM_MODE_FLAG_DBLSCAN },
    { "320x240@60 " TIMINGS " composite -csync", DRM_MODE_FLAG_CSYNC | DRM_MODE_FLAG_NCSYNC },
    { "240p " TIMINGS },
    { "xrandr --newmode \"320x240\" " TIMINGS },
    { "Modeline" NO_BREAK "\xE2\x80\x9Cmy tube\xE2\x80\x9D" NO_BREAK " " TIMINGS },
    { "6.7" NO_BREAK "320 336 368 426 240 244 247 262" NO_BREAK "-hsync", DRM_MODE_FLAG_NHSYNC },
};

START_TEST(modelines_are_read_as_people_paste_them)
{
    set("mode", modelines[_i].text);
    const kv_mode_request wanted = { 320, 240,
                                     .modeline = { 6700, 320, 336, 368, 426, 0, 240, 244, 247, 262,
                                                   .flags = modelines[_i].flags } };
    ck_assert_mem_eq(&settings.mode, &wanted, sizeof wanted);
}
END_TEST

static const struct {
    const char *text;
    int sides[4];
} margins[] = {
    { "8", { 8, 8, 8, 8 } },
    { "32, 18", { 32, 18, 32, 18 } },
    { "1 2\t3,4", { 1, 2, 3, 4 } },
};

START_TEST(margins_take_one_two_or_four_numbers)
{
    set("margins", margins[_i].text);
    ck_assert_mem_eq(&settings.layout.margins, margins[_i].sides, sizeof margins[_i].sides);
}
END_TEST

START_TEST(words_become_values)
{
    set("backend", "FBDEV");
    set("rotation", "270");
    set("fit", "integer");
    set("screen_aspect", "16:8");
    set("connector", "auto");
    ck_assert_int_eq(settings.backend, KV_BACKEND_FBDEV);
    ck_assert_int_eq(settings.layout.rotation, KVGA_ROTATE_270);
    ck_assert_int_eq(settings.layout.fit, KVGA_FIT_INTEGER);
    ck_assert_int_eq(settings.layout.screen_aspect, 2 * KVGA_FIXED_ONE);
    ck_assert_str_eq(settings.connector, "");
}
END_TEST

static const struct {
    const char *name, *text, *advice;
} mistakes[] = {
    { "mode", "1080p", "640x480" },
    { "mode", "640x", "640x480" },
    { "mode", "0x480", "640x480" },
    { "mode", "640x480@", "640x480" },
    { "mode", "640x480x8", "640x480" },
    { "mode", "99999999999x480", "640x480" },
    { "mode", "240p60", "240p, 288p" },
    { "mode", "Modeline", "a modeline such as" },
    { "mode", "\"unclosed " TIMINGS, "a modeline such as" },
    { "mode", "6.7 320 336 368 426 240 244 247", "a modeline such as" },
    { "mode", "6,7 320 336 368 426 240 244 247 262", "a modeline such as" },
    { "mode", "6700 320 336 368 426 240 244 247 262", "a modeline such as" },
    { "mode", "670 320 336 368 426 240 244 247 262", "in MHz" },
    { "mode", "6.7 320 16 32 58 240 4 3 15", "must rise" },
    { "mode", TIMINGS " 60", "ends with \"60\"" },
    { "mode", TIMINGS " hsync", "+hsync, -hsync" },
    { "mode", TIMINGS " +vsync -vsync", "both -vsync and its opposite" },
    { "margins", "1 2 3", "left, top, right, bottom" },
    { "margins", "1 2 3 4 5", "left, top, right, bottom" },
    { "margins", "-4", "from 0" },
    { "margins", "5%", "from 0" },
    { "margins", "2001", "to 2000" },
    { "screen_aspect", "4:0", "4:3" },
    { "screen_aspect", "100:1", "4:3" },
    { "rotation", "45", "0, 90, 180, 270" },
    { "backend", "drm", "auto, kms, fbdev, window, headless" },
};

START_TEST(a_mistake_is_told_what_would_do)
{
    kvga_error error;
    ck_assert(!kv_setting_apply(kv_display_setting_table, &settings, mistakes[_i].name,
                                mistakes[_i].text, &error));
    assert_error(&error, KVGA_ERROR_ARGUMENT, mistakes[_i].advice);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, modes_are_read_as_people_type_them, 0, KV_COUNT(modes));
    tcase_add_loop_test(tests, modelines_are_read_as_people_paste_them, 0, KV_COUNT(modelines));
    tcase_add_loop_test(tests, margins_take_one_two_or_four_numbers, 0, KV_COUNT(margins));
    tcase_add_test(tests, words_become_values);
    tcase_add_loop_test(tests, a_mistake_is_told_what_would_do, 0, KV_COUNT(mistakes));
}
