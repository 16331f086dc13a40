/* A game that prints what is new about player 1 and the pointer. The right stick's push rightwards
 * and the right trigger run the motors. Home switches keys apart and Ctrl-C, and back. */
#include <kmsvga/kmsvga.h>

#include <stdio.h>
#include <string.h>

static void describe(const kvga_app *app, char *text, size_t size)
{
    kvga_pad pad = kvga_app_pad(app, 0);
    const kvga_input *input = kvga_app_input(app);
    snprintf(text, size, "pad=%d,%s held=%02x stick=%d,%d pointer=%d,%d,%u,%d flags=%u c=%d",
             pad.connected, kvga_app_pad_name(app, 0), pad.held, pad.right_stick.x,
             pad.right_stick.y, input->mouse.x, input->mouse.y, input->mouse.flags,
             input->mouse.buttons.held, kvga_app_input_flags(app),
             kvga_key_held(input, KVGA_KEYCODE_C));
}

int main(void)
{
    kvga_error error;
    kvga_app *app = kvga_app_open(NULL, &error);
    if (!app)
        return kvga_error_report(&error);
    char line[256], last_line[sizeof line] = "";
    while (kvga_app_frame(app)) {
        kvga_pad pad = kvga_app_pad(app, 0);
        if (pad.system.pressed & KVGA_SYSTEM_HOME)
            kvga_app_switch_input(app, KVGA_INPUT_KEYS_APART | KVGA_INPUT_CTRL_C,
                                  !kvga_app_input_flags(app));
        describe(app, line, sizeof line);
        if (strcmp(line, last_line) == 0)
            continue;
        memcpy(last_line, line, sizeof line);
        kvga_app_rumble(app, 0, pad.right_stick.x, pad.right_trigger, 0);
        puts(line);
        fflush(stdout);
    }
    return kvga_app_close(app, &error) ? 0 : kvga_error_report(&error);
}
