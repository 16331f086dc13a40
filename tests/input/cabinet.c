#include "tests/input/cabinet.h"

#include <check.h>
#include <stdio.h>
#include <string.h>

#include "input/map/controller_db.h"
#include "input/map/guess.h"
#include "tests/input/devices.h"

test_cabinet cabinet;

void cabinet_setup(void)
{
    cabinet = (test_cabinet){ 0 };
    ck_assert(kv_panel_init(&cabinet.panel, &cabinet.settings, NULL));
}

void cabinet_teardown(void)
{
    for (size_t i = 0; i < cabinet.device_count; i++)
        libevdev_free((struct libevdev *)cabinet.devices[i].evdev);
    kv_panel_finish(&cabinet.panel);
}

void configure(const char *section, const char *name, const char *value)
{
    kvga_error error;
    ck_assert_msg(kv_rules_add(&cabinet.panel.rules, section, name, value, &error), "%s",
                  error.message);
}

kv_device *plug(const char *model, const char *port)
{
    ck_assert_uint_lt(cabinet.device_count, KV_COUNT(cabinet.devices));
    kv_device *device = &cabinet.devices[cabinet.device_count++];
    device->evdev = device_describe(model, port);
    ck_assert_ptr_nonnull(device->evdev);
    device->profile = kv_profile_of(device->evdev);
    if (cabinet.has_database)
        kv_mapping_choose(&device->guess, device->evdev, &device->profile, "");
    else
        kv_mapping_guess(&device->guess, device->evdev, &device->profile);
    kv_panel_add(&cabinet.panel, device);
    return device;
}

void unplug(kv_device *device)
{
    kv_panel_remove(&cabinet.panel, device);
}

void report(kv_device *device, const char *code_name, int value)
{
    int code = libevdev_event_code_from_code_name(code_name);
    ck_assert_int_ge(code, 0);
    kv_panel_event(&cabinet.panel, device, libevdev_event_type_from_code_name(code_name), code,
                   value);
    kv_panel_event(&cabinet.panel, device, EV_SYN, SYN_REPORT, 0);
}

void tap(kv_device *device, const char *code_name)
{
    report(device, code_name, 1);
    report(device, code_name, 0);
}

kvga_input tick(void)
{
    kvga_input input;
    kv_panel_snapshot(&cabinet.panel, &input);
    return input;
}

const char *controls_of(int player)
{
    static char text[128];
    kvga_input input = tick();
    text[0] = '\0';
    for (int i = 0; i < KV_CONTROLS; i++) {
        size_t length = strlen(text);
        if (kv_pad_controls(&input.pads[player - 1]) >> kv_control_order[i] & 1)
            snprintf(text + length, sizeof text - length, "%s%s", length ? "+" : "",
                     kv_control_names[kv_control_order[i]]);
    }
    return text;
}

const char *effect_of(kv_device *device, const char *code_name, int value, int player)
{
    report(device, code_name, value);
    const char *controls = controls_of(player);
    kv_panel_release(&cabinet.panel, device);
    tick();
    return controls;
}
