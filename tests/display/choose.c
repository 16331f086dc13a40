/* The choice of card, connector and mode, on tables that describe machines. */
#include <stdio.h>

#include "backends/console/kms/choose.h"
#include "base/names.h"
#include "tests/support/suite.h"

/* Totals of 1000 by 1000 make the clock in kHz equal the refresh rate in mHz. */
#define MODE(w, h, mhz, ...)                                                                       \
    { .hdisplay = (w),                                                                             \
      .vdisplay = (h),                                                                             \
      .clock = (mhz),                                                                              \
      .htotal = 1000,                                                                              \
      .vtotal = 1000,                                                                              \
      __VA_ARGS__ }
#define PREFERRED .type = DRM_MODE_TYPE_PREFERRED
#define INTERLACED .flags = DRM_MODE_FLAG_INTERLACE

static drmModeModeInfo tv_4k[] = {
    MODE(3840, 2160, 30000, PREFERRED),
    MODE(4096, 2160, 24000),
    MODE(3840, 2160, 60000),
    MODE(1920, 1080, 120000),
    MODE(1920, 1080, 60000),
    MODE(1920, 1080, 59940),
    MODE(1920, 1080, 30000, INTERLACED),
    MODE(1920, 1080, 50000),
    MODE(1920, 1080, 30000),
    MODE(1280, 720, 60000),
    MODE(720, 480, 59940),
    MODE(640, 480, 60000),
};
static drmModeModeInfo tv_720p[] = {
    MODE(1280, 720, 60000, PREFERRED),
    MODE(1920, 1080, 60000),
    MODE(640, 480, 60000),
};
static drmModeModeInfo tv_1080i[] = {
    MODE(1920, 1080, 30000, PREFERRED, INTERLACED),
    MODE(1280, 720, 60000),
    MODE(720, 480, 59940),
};
static drmModeModeInfo tv_wide[] = {
    MODE(1280, 720, 60000, PREFERRED, .flags = DRM_MODE_FLAG_PIC_AR_16_9),
    MODE(720, 480, 59940, .flags = DRM_MODE_FLAG_PIC_AR_4_3),
    MODE(720, 480, 59940, .flags = DRM_MODE_FLAG_PIC_AR_16_9),
};
static drmModeModeInfo monitor[] = {
    MODE(1920, 1080, 144000, PREFERRED),
    MODE(1920, 1080, 60000),
    MODE(1280, 1024, 75025),
    MODE(720, 400, 70082),
    MODE(640, 480, 59940),
};
static drmModeModeInfo overridden[] = {
    MODE(1920, 1080, 60000, PREFERRED),
    MODE(800, 600, 60317, .type = DRM_MODE_TYPE_USERDEF),
};
static drmModeModeInfo odd_panel[] = { MODE(1024, 600, 58500, PREFERRED), MODE(640, 480, 60000) };
static drmModeModeInfo dsi_panel[] = { MODE(800, 480, 60029, PREFERRED) };
static drmModeModeInfo tv_sized_panel[] = { MODE(720, 480, 60000, PREFERRED) };
static drmModeModeInfo ntsc[] = {
    MODE(720, 480, 29970, PREFERRED, INTERLACED),
    MODE(720, 576, 25000, INTERLACED),
    MODE(720, 288, 50080),
    MODE(720, 240, 60054),
};
static drmModeModeInfo pal[] = {
    MODE(720, 576, 25000, PREFERRED, INTERLACED),
    MODE(720, 480, 29970, INTERLACED),
    MODE(720, 288, 50080),
    MODE(720, 240, 60054),
};
static drmModeModeInfo mainline_ntsc[] = { MODE(720, 480, 29970, INTERLACED) };
static drmModeModeInfo spi_panel[] = {
    { .hdisplay = 320, .vdisplay = 240, .clock = 1, .htotal = 320, .vtotal = 240, PREFERRED },
};

#define CONNECTOR(type, number, state, ...)                                                        \
    (&(drmModeConnector){ .connector_type = DRM_MODE_CONNECTOR_##type,                             \
                          .connector_type_id = (number),                                           \
                          .connection = (state),                                                   \
                          __VA_ARGS__ })
#define LISTING(list) .modes = (list), .count_modes = KV_COUNT(list)
#define PLUGGED(type, number, list) CONNECTOR(type, number, DRM_MODE_CONNECTED, LISTING(list))
#define EMPTY(type, number) CONNECTOR(type, number, DRM_MODE_DISCONNECTED)
#define COMPOSITE(list) CONNECTOR(Composite, 1, DRM_MODE_UNKNOWNCONNECTION, LISTING(list))

typedef struct card {
    kvga_error_code problem;
    drmModeConnector *connectors[4];
} card;

#define V3D { KVGA_ERROR_UNSUPPORTED }
#define CARD(...)                                                                                  \
    {                                                                                              \
        KVGA_OK,                                                                                   \
        {                                                                                          \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }
#define HDMI(list) { CARD(PLUGGED(HDMIA, 1, list)) }

typedef struct machine {
    card cards[3];
    const char *connector, *mode; /* Or NULL, and what the error says. */
    kvga_fixed aspect;
    kvga_error_code code;
    bool absent;

    const char *pinned;
    kv_mode_request request;
    int tick_rate_mhz;
} machine;

enum { FOUR_THIRDS = KVGA_FIXED_ONE * 4 / 3, WIDE = KVGA_FIXED_ONE * 16 / 9 };

static const machine machines[] = {
    /* A Pi 4, whose first card only renders. */
    { { V3D, CARD(PLUGGED(HDMIA, 1, tv_4k), EMPTY(HDMIA, 2)) }, "HDMI-A-1", "1920x1080@60" },
    { { V3D, CARD(EMPTY(HDMIA, 1), PLUGGED(HDMIA, 2, tv_720p)) }, "HDMI-A-2", "1280x720@60" },
    { { V3D, CARD(PLUGGED(HDMIA, 1, tv_4k), PLUGGED(HDMIA, 2, tv_720p)) },
      "HDMI-A-1",
      "1920x1080@60" },
    { { V3D, CARD(PLUGGED(HDMIA, 1, tv_4k), PLUGGED(HDMIA, 2, tv_720p)) },
      "HDMI-A-2",
      "1280x720@60",
      .pinned = "hdmi-a-2" },
    /* A Pi 5, which drives DSI from a third card. */
    { { V3D, CARD(EMPTY(HDMIA, 1), EMPTY(HDMIA, 2)), CARD(PLUGGED(DSI, 1, dsi_panel)) },
      "DSI-1",
      "800x480@60.03" },
    { { V3D, CARD(PLUGGED(HDMIA, 1, tv_4k)), CARD(PLUGGED(DSI, 1, dsi_panel)) },
      "HDMI-A-1",
      "1920x1080@60" },
    { { CARD(PLUGGED(DSI, 1, tv_sized_panel)) }, "DSI-1", "720x480@60" },
    /* A CRT on composite, which is the last choice. */
    { { CARD(EMPTY(HDMIA, 1), COMPOSITE(ntsc)) },
      "Composite-1",
      "720x240@60.05",
      .aspect = FOUR_THIRDS },
    { { CARD(COMPOSITE(pal)) }, "Composite-1", "720x288@50.08", .aspect = FOUR_THIRDS },
    { { CARD(COMPOSITE(mainline_ntsc)) }, "Composite-1", "720x480i@59.94", .aspect = FOUR_THIRDS },
    { { CARD(COMPOSITE(ntsc)) },
      "Composite-1",
      "720x480i@59.94",
      .request = { 720, 480 },
      .aspect = FOUR_THIRDS },
    /* Mainline kernels list no progressive mode there, but take them. */
    { { CARD(COMPOSITE(mainline_ntsc)) },
      "Composite-1",
      "720x240@60.05",
      .request = { 720, 240 },
      .aspect = FOUR_THIRDS },
    { { CARD(COMPOSITE(mainline_ntsc)) },
      "Composite-1",
      "720x288@50.08",
      .request = { 720, 288 },
      .aspect = FOUR_THIRDS },
    /* Modelines. One at a TV's line rate is for a tube, however wide it is. */
    { HDMI(monitor), "HDMI-A-1", "2560x240@60",
      .request.modeline = { 50304, 2560, 2664, 2900, 3200, 0, 240, 243, 246, 262 },
      .aspect = FOUR_THIRDS },
    { HDMI(monitor), "HDMI-A-1", "800x480@59.48",
      .request.modeline = { 29500, 800, 824, 896, 992, 0, 480, 483, 493, 500 } },
    /* An SPI panel, whose mode has no real timings. */
    { { CARD(EMPTY(HDMIA, 1), COMPOSITE(ntsc)), CARD(PLUGGED(SPI, 1, spi_panel)) },
      "SPI-1",
      "320x240@0.01" },
    /* Modes. */
    { HDMI(tv_1080i), "HDMI-A-1", "1280x720@60" },
    { HDMI(odd_panel), "HDMI-A-1", "1024x600@58.50" },
    { HDMI(overridden), "HDMI-A-1", "800x600@60.32" },
    { HDMI(monitor), "HDMI-A-1", "1920x1080@60" },
    { HDMI(monitor), "HDMI-A-1", "720x400@70.08", .tick_rate_mhz = 70086, .aspect = WIDE },
    { HDMI(tv_4k), "HDMI-A-1", "1920x1080@60", .tick_rate_mhz = 70086 },
    { HDMI(tv_4k), "HDMI-A-1", "1920x1080@50", .tick_rate_mhz = 50000 },
    { HDMI(tv_4k), "HDMI-A-1", "1920x1080@60", .tick_rate_mhz = 30000 },
    { HDMI(tv_4k), "HDMI-A-1", "640x480@60", .request = { 640, 480 } },
    { HDMI(tv_4k), "HDMI-A-1", "3840x2160@60", .request = { 3840, 2160 } },
    { HDMI(tv_4k), "HDMI-A-1", "1920x1080@59.94", .request = { 1920, 1080, 59940 } },
    { HDMI(tv_4k), "HDMI-A-1", "720x480@59.94", .request = { 720, 480 }, .aspect = FOUR_THIRDS },
    { HDMI(tv_wide), "HDMI-A-1", "720x480@59.94", .request = { 720, 480 }, .aspect = WIDE },
    /* Nothing to be had. */
    { { V3D }, NULL, "the card's own problem", .code = KVGA_ERROR_NOT_FOUND },
    { { V3D, CARD(EMPTY(HDMIA, 1), EMPTY(HDMIA, 2)) },
      NULL,
      "HDMI-A-1, HDMI-A-2",
      .code = KVGA_ERROR_NOT_FOUND,
      .absent = true },
    { { CARD(PLUGGED(HDMIA, 1, tv_4k), EMPTY(HDMIA, 2)) },
      NULL,
      "to HDMI-A-2",
      .pinned = "HDMI-A-2",
      .code = KVGA_ERROR_NOT_FOUND,
      .absent = true },
    { HDMI(tv_4k), NULL, "only: HDMI-A-1", .pinned = "HDMI-1", .code = KVGA_ERROR_ARGUMENT },
    { { CARD(EMPTY(HDMIA, 1)), { KVGA_ERROR_PERMISSION } },
      NULL,
      "the card's own problem",
      .code = KVGA_ERROR_PERMISSION },
    { { { KVGA_ERROR_BUSY, { PLUGGED(HDMIA, 1, tv_4k) } }, CARD(COMPOSITE(ntsc)) },
      NULL,
      "the card's own problem",
      .code = KVGA_ERROR_BUSY },
};

static kv_cards cards;
static kv_display_settings settings;

static void add_card(const card *from)
{
    if (!from->problem && !from->connectors[0])
        return;
    kv_card *to = &cards.cards[cards.count++];
    *to = (kv_card){ .problem = { from->problem, "the card's own problem" } };
    for (int i = 0; from->connectors[i]; i++)
        to->connectors[to->connector_count++] = from->connectors[i];
}

static void set_up(const machine *given, bool reversed)
{
    const int count = KV_COUNT(given->cards);
    cards.count = 0;
    for (int i = 0; i < count; i++)
        add_card(&given->cards[reversed ? count - 1 - i : i]);
    settings.mode = given->request;
    snprintf(settings.connector, sizeof settings.connector, "%s",
             given->pinned ? given->pinned : "");
}

START_TEST(the_choice_is_right_whatever_the_order_of_the_cards)
{
    const machine *given = &machines[_i / 2];
    set_up(given, _i % 2);
    kv_choice choice;
    kvga_error error;
    bool chosen = kv_choose(&cards, &settings, given->tick_rate_mhz, &choice, &error);
    ck_assert_int_eq(chosen, given->connector != NULL);
    ck_assert_int_eq(choice.monitor_absent, given->absent);
    if (!chosen) {
        assert_error(&error, given->code, given->mode);
        return;
    }
    kv_label connector = kv_connector_name(choice.connector);
    kv_label mode = kv_mode_name(&choice.mode);
    ck_assert_str_eq(connector.text, given->connector);
    ck_assert_str_eq(mode.text, given->mode);
    ck_assert_int_eq(choice.screen_aspect, given->aspect);
    ck_assert_int_eq(choice.mode_problem.code, KVGA_OK);
}
END_TEST

START_TEST(a_mode_that_is_not_listed_gives_the_list_and_the_usual_choice)
{
    set_up(&(machine){ HDMI(tv_720p), .request = { 640, 480, 75000 } }, false);
    kv_choice choice;
    ck_assert(kv_choose(&cards, &settings, 0, &choice, NULL));
    ck_assert(kv_same_timings(&choice.mode, &tv_720p[0]));
    ck_assert(!choice.mode_was_asked_for);
    assert_error(&choice.mode_problem, KVGA_ERROR_ARGUMENT,
                 "1280x720@60, 1920x1080@60, 640x480@60");
}
END_TEST

START_TEST(only_analogue_tv_gets_240p_without_listing_it)
{
    set_up(&(machine){ HDMI(tv_720p), .request = { 720, 240 } }, false);
    kv_choice choice;
    ck_assert(kv_choose(&cards, &settings, 0, &choice, NULL));
    assert_error(&choice.mode_problem, KVGA_ERROR_ARGUMENT, "does not list the mode 720x240");
}
END_TEST

START_TEST(striking_each_choice_goes_down_the_modes_and_then_the_connectors)
{
    drmModeModeInfo hdmi[] = { tv_720p[0], tv_720p[2] }, composite[] = { mainline_ntsc[0] };
    const machine pi = { { CARD(PLUGGED(HDMIA, 1, hdmi), COMPOSITE(composite)) } };
    pi.cards[0].connectors[1]->connector_id = 1;
    set_up(&pi, false);
    kv_names tried = { 0 };
    kv_choice choice;
    while (kv_choose(&cards, &settings, 0, &choice, NULL)) {
        kv_names_add(&tried, kv_mode_name(&choice.mode).text);
        kv_strike_mode(&cards.cards[0], choice.connector->connector_id, &choice.mode);
    }
    ck_assert_str_eq(tried.text, "1280x720@60, 640x480@60, 720x480i@59.94");
    cards = (kv_cards){ 0 };
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_choice_is_right_whatever_the_order_of_the_cards, 0,
                        2 * KV_COUNT(machines));
    tcase_add_test(tests, a_mode_that_is_not_listed_gives_the_list_and_the_usual_choice);
    tcase_add_test(tests, only_analogue_tv_gets_240p_without_listing_it);
    tcase_add_test(tests, striking_each_choice_goes_down_the_modes_and_then_the_connectors);
}
