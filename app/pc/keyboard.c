/* Keys as scan codes of set 1, and the keyboard controller's ports. */
#include "app/pc/pc.h"

enum { EXTENDED = KVGA_SCAN_EXTENDED << 8, PAUSE_PREFIX = 0xe1 };

/* Linux took its codes from the PC, up to F12. 0 is a key that has no scan code. */
static int scan_code_of(uint16_t key)
{
    static const uint16_t later_keys[] = {
        [KVGA_KEYCODE_RO] = 0x73,
        [KVGA_KEYCODE_YEN] = 0x7d,
        [KVGA_KEYCODE_KPEQUAL] = 0x59,
        [KVGA_KEYCODE_KPCOMMA] = 0x7e,
        [KVGA_KEYCODE_KPENTER] = EXTENDED | 0x1c,
        [KVGA_KEYCODE_RIGHTCTRL] = EXTENDED | 0x1d,
        [KVGA_KEYCODE_KPSLASH] = EXTENDED | 0x35,
        [KVGA_KEYCODE_SYSRQ] = EXTENDED | 0x37,
        [KVGA_KEYCODE_RIGHTALT] = EXTENDED | 0x38,
        [KVGA_KEYCODE_HOME] = EXTENDED | 0x47,
        [KVGA_KEYCODE_UP] = EXTENDED | 0x48,
        [KVGA_KEYCODE_PAGEUP] = EXTENDED | 0x49,
        [KVGA_KEYCODE_LEFT] = EXTENDED | 0x4b,
        [KVGA_KEYCODE_RIGHT] = EXTENDED | 0x4d,
        [KVGA_KEYCODE_END] = EXTENDED | 0x4f,
        [KVGA_KEYCODE_DOWN] = EXTENDED | 0x50,
        [KVGA_KEYCODE_PAGEDOWN] = EXTENDED | 0x51,
        [KVGA_KEYCODE_INSERT] = EXTENDED | 0x52,
        [KVGA_KEYCODE_DELETE] = EXTENDED | 0x53,
        [KVGA_KEYCODE_LEFTMETA] = EXTENDED | 0x5b,
        [KVGA_KEYCODE_RIGHTMETA] = EXTENDED | 0x5c,
        [KVGA_KEYCODE_COMPOSE] = EXTENDED | 0x5d,
    };
    if (key <= KVGA_KEYCODE_KPDOT || (key >= KVGA_KEYCODE_102ND && key <= KVGA_KEYCODE_F12))
        return key;
    return key < KV_COUNT(later_keys) ? later_keys[key] : 0;
}

static void add_byte(kv_keyboard *keyboard, int byte)
{
    if (keyboard->written - keyboard->read == KV_KEYBOARD_BYTES)
        keyboard->read++;
    keyboard->bytes[keyboard->written++ % KV_KEYBOARD_BYTES] = (uint8_t)byte;
}

static void add_event(kv_keyboard *keyboard, const kvga_key_event *event)
{
    /* Pause goes down and up at once, in the guise of Ctrl and Num Lock. */
    static const uint8_t pause[] = { PAUSE_PREFIX, 0x1d, 0x45, PAUSE_PREFIX, 0x9d, 0xc5 };
    if (event->key == KVGA_KEYCODE_PAUSE && event->action == KVGA_KEY_DOWN)
        for (size_t i = 0; i < sizeof pause; i++)
            add_byte(keyboard, pause[i]);
    int code = scan_code_of(event->key);
    if (code & EXTENDED)
        add_byte(keyboard, KVGA_SCAN_EXTENDED);
    if (code)
        add_byte(keyboard, event->action == KVGA_KEY_UP ? code | KVGA_SCAN_RELEASED : code);
}

/* Moves the next byte to port 60h, unless that one has yet to be read. Returns whether it has. */
static bool offer_byte(kv_keyboard *keyboard)
{
    if (!keyboard->is_unread && keyboard->read != keyboard->written) {
        keyboard->data = keyboard->bytes[keyboard->read++ % KV_KEYBOARD_BYTES];
        keyboard->is_unread = true;
    }
    return keyboard->is_unread;
}

void kv_pc_take_keys(kvga_pc *pc, const kvga_input *input)
{
    kv_keyboard *keyboard = &pc->keyboard;
    keyboard->written_before_tick = keyboard->written;
    for (int i = 0; i < input->key_event_count; i++)
        add_event(keyboard, &input->key_events[i]);
    while (keyboard->interrupt.handler && offer_byte(keyboard)) {
        kv_pc_interrupt(pc, keyboard->interrupt);
        keyboard->is_unread = false;
    }
}

void kvga_pc_on_key(kvga_pc *pc, kvga_pc_handler *handler, void *user)
{
    pc->keyboard.interrupt = (kv_interrupt){ handler, user };
}

int kvga_pc_read_key(kvga_pc *pc)
{
    if (!offer_byte(&pc->keyboard))
        return -1;
    pc->keyboard.is_unread = false;
    return pc->keyboard.data;
}

/* A program that only polls the port saw the latest byte, as the BIOS took each one. It did not see
 * a backlog, or a prefix, which the next byte follows within a millisecond. */
static void offer_latest_byte(kv_keyboard *keyboard)
{
    if ((int)(keyboard->written_before_tick - keyboard->read) > 1)
        keyboard->read = keyboard->written_before_tick - 1;
    if (offer_byte(keyboard) && keyboard->data == KVGA_SCAN_EXTENDED) {
        keyboard->is_unread = false;
        offer_byte(keyboard);
    }
}

uint8_t kv_pc_read_key_data(kvga_pc *pc)
{
    kv_keyboard *keyboard = &pc->keyboard;
    if (!keyboard->is_unread && !keyboard->interrupt.handler)
        offer_latest_byte(keyboard);
    keyboard->is_unread = false;
    return keyboard->data;
}

uint8_t kv_pc_read_key_status(kvga_pc *pc)
{
    enum { HAS_BYTE = 0x01, IS_WORKING = 0x14 };
    return IS_WORKING | (offer_byte(&pc->keyboard) ? HAS_BYTE : 0);
}
