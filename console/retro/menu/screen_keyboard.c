#include "console/retro/menu/screen_keyboard.h"

#include "input/map/keymap.h"

enum { ROWS = 6, MOST_COLUMNS = 16 };
enum { KEY_W = 36, KEY_H = 26, GAP = 2, PADDING = 6, EDGE = 12, HINT_H = 20 };
enum { BOARD_W = MOST_COLUMNS * KEY_W, BOARD_H = ROWS * KEY_H + HINT_H };
enum { KEY_COLOR = 0x303870 };

/* Two keys work the keyboard itself. */
enum { MOVE = KVGA_KEYCODES, HIDE };

typedef struct key_cap {
    uint16_t code;
    const char *name; /* NULL if it shows the character that it types. */
    int extra_w;
} key_cap;

#define KEY(code) { KVGA_KEYCODE_##code }
#define NAMED(code, ...) { KVGA_KEYCODE_##code, __VA_ARGS__ }
#define F(number) NAMED(F##number, "F" #number)

/* clang-format off */
static const key_cap caps[ROWS][MOST_COLUMNS] = {
    { NAMED(ESC, "Esc"), F(1), F(2), F(3), F(4), F(5), F(6), F(7), F(8), F(9), F(10), F(11), F(12),
      NAMED(INSERT, "Ins"), NAMED(DELETE, "Del"), { MOVE, "Move" } },
    { KEY(GRAVE), KEY(1), KEY(2), KEY(3), KEY(4), KEY(5), KEY(6), KEY(7), KEY(8), KEY(9), KEY(0),
      KEY(MINUS), KEY(EQUAL), NAMED(BACKSPACE, "Back", 36), NAMED(HOME, "Home") },
    { NAMED(TAB, "Tab", 18), KEY(Q), KEY(W), KEY(E), KEY(R), KEY(T), KEY(Y), KEY(U), KEY(I), KEY(O),
      KEY(P), KEY(LEFTBRACE), KEY(RIGHTBRACE), NAMED(BACKSLASH, NULL, 18), NAMED(END, "End") },
    { NAMED(CAPSLOCK, "Caps", 27), KEY(A), KEY(S), KEY(D), KEY(F), KEY(G), KEY(H), KEY(J), KEY(K),
      KEY(L), KEY(SEMICOLON), KEY(APOSTROPHE), NAMED(ENTER, "Enter", 45), NAMED(PAGEUP, "PgUp") },
    { NAMED(LEFTSHIFT, "Shift", 45), KEY(Z), KEY(X), KEY(C), KEY(V), KEY(B), KEY(N), KEY(M),
      KEY(COMMA), KEY(DOT), KEY(SLASH), NAMED(RIGHTSHIFT, "Shift", 27), NAMED(UP, "▲"),
      NAMED(PAGEDOWN, "PgDn") },
    { NAMED(LEFTCTRL, "Ctrl", 18), NAMED(LEFTMETA, "Meta", 18), NAMED(LEFTALT, "Alt", 18),
      NAMED(SPACE, "", 198), { HIDE, "Hide", 36 }, NAMED(LEFT, "◄"), NAMED(DOWN, "▼"),
      NAMED(RIGHT, "►") },
};
/* clang-format on */

static const uint16_t modifiers[] = {
    KVGA_KEYCODE_LEFTSHIFT, KVGA_KEYCODE_RIGHTSHIFT, KVGA_KEYCODE_LEFTCTRL,
    KVGA_KEYCODE_LEFTMETA,  KVGA_KEYCODE_LEFTALT,
};

/* 0 for any other key. */
static unsigned latch_of(uint16_t code)
{
    for (size_t i = 0; i < KV_COUNT(modifiers); i++)
        if (modifiers[i] == code)
            return 1U << i;
    return 0;
}

static uint32_t character_of(const screen_keyboard *self, const kv_keymap *keymap, uint16_t code)
{
    unsigned shifts = latch_of(KVGA_KEYCODE_LEFTSHIFT) | latch_of(KVGA_KEYCODE_RIGHTSHIFT);
    return kv_keymap_character(keymap, code, self->latched & shifts ? KV_SHIFT : 0,
                               self->caps_lock);
}

static int columns_in(int row)
{
    int count = 0;
    while (count < MOST_COLUMNS && caps[row][count].code)
        count++;
    return count;
}

/* From the board's corner. */
static kvga_rect place_of(int row, int column)
{
    int x = 0;
    for (int i = 0; i < column; i++)
        x += KEY_W + caps[row][i].extra_w;
    return (kvga_rect){ x, row * KEY_H, KEY_W + caps[row][column].extra_w, KEY_H };
}

static int column_under(int row, int x)
{
    int column = columns_in(row) - 1;
    while (place_of(row, column).x >= x)
        column--;
    return column;
}

static void move(screen_keyboard *self, int dx, int dy)
{
    int columns = columns_in(self->row);
    self->column = (self->column + dx + columns) % columns;
    kvga_rect from = place_of(self->row, self->column);
    self->row = (self->row + dy + ROWS) % ROWS;
    self->column = column_under(self->row, from.x + from.w / 2);
}

static void send_modifiers(const screen_keyboard *self, retro_keyboard *keyboard,
                           kvga_key_action action)
{
    for (size_t i = 0; i < KV_COUNT(modifiers); i++)
        if (self->latched >> i & 1)
            keyboard_send(keyboard, (kvga_key_event){ modifiers[i], action });
}

static void type(screen_keyboard *self, retro_keyboard *keyboard, uint16_t code)
{
    kv_keymap keymap;
    kv_keymap_init(&keymap);
    send_modifiers(self, keyboard, KVGA_KEY_DOWN);
    keyboard_send(keyboard,
                  (kvga_key_event){ code, KVGA_KEY_DOWN, character_of(self, &keymap, code) });
    keyboard_send(keyboard, (kvga_key_event){ code, KVGA_KEY_UP });
    send_modifiers(self, keyboard, KVGA_KEY_UP);
    self->latched = 0;
    self->caps_lock ^= code == KVGA_KEYCODE_CAPSLOCK;
}

/* The key under the cursor, or one that has a button of its own; 0 if nothing was pressed. */
static uint16_t key_pressed(const screen_keyboard *self, const launcher_controls *controls)
{
    const kvga_pad *pad = &controls->pad;
    if (pad->extra.held & KVGA_EXTRA_SELECT)
        return KVGA_KEYCODE_NONE;
    if (pad->pressed & KVGA_PAD_B1)
        return caps[self->row][self->column].code;
    if (pad->pressed & KVGA_PAD_B2)
        return HIDE;
    if (pad->pressed & KVGA_PAD_B3)
        return KVGA_KEYCODE_BACKSPACE;
    if (pad->pressed & KVGA_PAD_B4)
        return KVGA_KEYCODE_SPACE;
    return pad->extra.pressed & KVGA_EXTRA_START ? KVGA_KEYCODE_ENTER : KVGA_KEYCODE_NONE;
}

bool screen_keyboard_steer(screen_keyboard *self, const launcher_controls *controls,
                           retro_keyboard *keyboard)
{
    move(self, controls->dx, controls->dy);
    uint16_t code = key_pressed(self, controls);
    unsigned latch = latch_of(code);
    if (code == MOVE)
        self->at_top = !self->at_top;
    else if (latch & ~self->latched)
        self->latched |= latch;
    else if (code && code != HIDE) {
        /* A modifier's second press types it alone, as some games want. */
        self->latched &= ~latch;
        type(self, keyboard, code);
    }
    return code != HIDE;
}

static void draw_key(const screen_keyboard *self, const rgb_canvas *screen, const kv_keymap *keymap,
                     const key_cap *cap, kvga_rect place)
{
    bool chosen = cap == &caps[self->row][self->column];
    bool down = (self->latched & latch_of(cap->code)) ||
                (self->caps_lock && cap->code == KVGA_KEYCODE_CAPSLOCK);
    kvga_rect face = { place.x, place.y, place.w - GAP, place.h - GAP };
    if (chosen) {
        canvas_fill(screen,
                    (kvga_rect){ face.x - GAP, face.y - GAP, face.w + 2 * GAP, face.h + 2 * GAP },
                    INK_GOLD);
    }
    canvas_fill(screen, face, down ? INK_DIM : KEY_COLOR);

    char typed[2] = "";
    const char *label = cap->name;
    text_style style = text_small(chosen ? INK_GOLD : INK_SOFT);
    if (!label) {
        typed[0] = (char)character_of(self, keymap, cap->code);
        label = typed;
        style = text_bold(chosen ? INK_GOLD : INK_BRIGHT);
    }
    canvas_text(screen, face.x + (face.w - text_width(style, label)) / 2,
                face.y + (face.h - style.font->h * style.scale) / 2, style, label);
}

void screen_keyboard_draw(const screen_keyboard *self, const rgb_canvas *screen)
{
    kv_keymap keymap;
    kv_keymap_init(&keymap);
    int left = (screen->w - BOARD_W) / 2;
    int top = self->at_top ? EDGE + PADDING : screen->h - EDGE - BOARD_H;
    kvga_rect panel = { left - PADDING, top - PADDING, BOARD_W + 2 * PADDING, BOARD_H + PADDING };
    canvas_veil(screen, panel, INK_NIGHT, WHOLE * 7 / 8);
    for (int row = 0; row < ROWS; row++) {
        int columns = columns_in(row);
        for (int column = 0; column < columns; column++) {
            kvga_rect place = place_of(row, column);
            place.x += left;
            place.y += top;
            draw_key(self, screen, &keymap, &caps[row][column], place);
        }
    }
    canvas_text_centred(screen, top + ROWS * KEY_H + GAP, text_small(INK_DIM),
                        "B1: type    B2: hide    B3: back    B4: space    Start: enter");
}
