#include "backends/audio/choice.h"

#include <stdio.h>
#include <string.h>

#include "tests/support/suite.h"

#define JACK { "Headphones", "bcm2835_headpho", "bcm2835 Headphones", true }
#define VC4(port) { "vc4hdmi" port, "vc4-hdmi", "vc4-hdmi", true, 1 }
#define SPEAKERLESS_VC4 { "vc4hdmi", "vc4-hdmi", "vc4-hdmi", true, 1, .speakerless = 1 }
#define USB { "Device", "USB-Audio", "USB Audio Device", true }
#define WEBCAM { "Camera", "USB-Audio", "Webcam", false }

static const kv_sound_cards pi3 = { { JACK, VC4("") }, 2 };
static const kv_sound_cards pi4 = { { VC4("1"), JACK, VC4("0") }, 3 };
static const kv_sound_cards pi4_with_usb = { { JACK, WEBCAM, VC4("0"), VC4("1"), USB }, 5 };
static const kv_sound_cards pi4_firmware = {
    { { "b1", "bcm2835_hdmi", "bcm2835 HDMI 1", true },
      { "b2", "bcm2835_hdmi", "bcm2835 HDMI 2", true } },
    2,
};
static const kv_sound_cards pi3_with_both = {
    { { "b1", "bcm2835_hdmi", "bcm2835 HDMI 1", true }, VC4("") },
    2,
};
static const kv_sound_cards pi5 = { { VC4("0"), VC4("1") }, 2 };
static const kv_sound_cards pc = { { { "PCH", "HDA-Intel", "HDA Intel PCH", true, 7, 2 } }, 1 };
static const kv_sound_cards pi3_at_a_desk = { { SPEAKERLESS_VC4, JACK, USB }, 3 };
static const kv_sound_cards pc_at_a_desk = {
    { { "PCH", "HDA-Intel", "HDA Intel PCH", true, 7, .speakerless = 4 } },
    1,
};

#define PLAIN(id) "plughw:CARD=" id " default:CARD=" id " "

static const struct {
    const kv_sound_cards *cards;
    kv_sound_place place;
    const char *setting, *expected;
} cases[] = {
    { &pi3, { .connector = "HDMI-A-1" }, "", "hdmi:CARD=vc4hdmi,DEV=0 " PLAIN("Headphones") },
    { &pi3, { .connector = "Composite-1" }, "", PLAIN("Headphones") },
    { &pi3_with_both, { .connector = "HDMI-A-1" }, "", "hdmi:CARD=vc4hdmi,DEV=0 " },
    { &pi4, { .connector = "HDMI-A-1" }, "", "hdmi:CARD=vc4hdmi0,DEV=0 " PLAIN("Headphones") },
    { &pi4, { .connector = "HDMI-A-2" }, "", "hdmi:CARD=vc4hdmi1,DEV=0 " PLAIN("Headphones") },
    { &pi4_with_usb, { .connector = "DSI-1" }, "", PLAIN("Device") PLAIN("Headphones") },
    { &pi4_firmware, { .connector = "HDMI-A-2" }, "", PLAIN("b2") },
    { &pi5, { .connector = "HDMI-A-2" }, "", "hdmi:CARD=vc4hdmi1,DEV=0 " },
    { &pi5, { .connector = "DSI-2" }, "", "" },
    { &pi5, { 0 }, "", "hdmi:CARD=vc4hdmi0,DEV=0 hdmi:CARD=vc4hdmi1,DEV=0 " },
    { &pc, { .connector = "DP-3" }, "", "hdmi:CARD=PCH,DEV=1 " PLAIN("PCH") },
    { &pc, { .connector = "eDP-1" }, "", PLAIN("PCH") },
    { &pi3_at_a_desk,
      { .connector = "HDMI-A-1" },
      "",
      PLAIN("Device") PLAIN("Headphones") "hdmi:CARD=vc4hdmi,DEV=0 " },
    { &pc_at_a_desk, { .connector = "DP-1" }, "", PLAIN("PCH") "hdmi:CARD=PCH,DEV=2 " },
    { &pc, { .desktop = true }, "", "default " },
    { &pi4, { .connector = "HDMI-A-1" }, "plughw:CARD=Device", "plughw:CARD=Device " },
    { &pi4, { .connector = "HDMI-A-1" }, "None", "" },
};

START_TEST(sound_follows_the_picture)
{
    kv_sound_settings settings = KV_SOUND_DEFAULTS;
    snprintf(settings.device, sizeof settings.device, "%s", cases[_i].setting);
    kv_sound_choices list;
    kv_sound_choose(&list, cases[_i].cards, &cases[_i].place, &settings);

    char names[KV_MAX_SOUND_CHOICES * KV_DEVICE_NAME_SIZE + 1] = "";
    for (int i = 0; i < list.count; i++)
        stpcpy(stpcpy(names + strlen(names), list.choices[i].device), " ");
    ck_assert_str_eq(names, cases[_i].expected);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, sound_follows_the_picture, 0, KV_COUNT(cases));
}
