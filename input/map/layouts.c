#include "input/map/layouts.h"

enum { IPAC_2 = 0x0420, IPAC_4 = 0x0430, MINI_PAC = 0x0440, J_PAC = 0x0450 };

/* clang-format off */
static const kv_layout mame = { {
    { [KV_UP] = KEY_UP, [KV_DOWN] = KEY_DOWN, [KV_LEFT] = KEY_LEFT, [KV_RIGHT] = KEY_RIGHT,
      [KV_B1] = KEY_LEFTCTRL, [KV_B2] = KEY_LEFTALT, [KV_B3] = KEY_SPACE, [KV_B4] = KEY_LEFTSHIFT,
      [KV_START] = KEY_1, [KV_SELECT] = KEY_5, [KV_L] = KEY_Z, [KV_R] = KEY_X },
    { [KV_UP] = KEY_R, [KV_DOWN] = KEY_F, [KV_LEFT] = KEY_D, [KV_RIGHT] = KEY_G,
      [KV_B1] = KEY_A, [KV_B2] = KEY_S, [KV_B3] = KEY_Q, [KV_B4] = KEY_W,
      [KV_START] = KEY_2, [KV_SELECT] = KEY_6, [KV_L] = KEY_E },
    { [KV_UP] = KEY_I, [KV_DOWN] = KEY_K, [KV_LEFT] = KEY_J, [KV_RIGHT] = KEY_L,
      [KV_B1] = KEY_RIGHTCTRL, [KV_B2] = KEY_RIGHTSHIFT,
      [KV_START] = KEY_3, [KV_SELECT] = KEY_7 },
    { [KV_UP] = KEY_KP8, [KV_DOWN] = KEY_KP2, [KV_LEFT] = KEY_KP4, [KV_RIGHT] = KEY_KP6,
      [KV_B1] = KEY_KP0, [KV_B2] = KEY_KPDOT, [KV_B3] = KEY_KPENTER,
      [KV_START] = KEY_4, [KV_SELECT] = KEY_8 },
} };

/* Where the default table of Ultimarc's I-PAC manual differs from MAME's. */
static const kv_layout two_player_changes = { {
    { [KV_L2] = KEY_C, [KV_R2] = KEY_V },
    { [KV_L] = KEY_I, [KV_R] = KEY_K, [KV_L2] = KEY_J, [KV_R2] = KEY_L },
} };

/* That table gives some keys twice. Here they go to players 3 and 4, who cannot do without. */
static const kv_layout four_player_changes = { {
    { [KV_L2] = KEY_C },
    { 0 },
    { [KV_B3] = KEY_ENTER, [KV_B4] = KEY_O },
    { [KV_UP] = KEY_Y, [KV_DOWN] = KEY_N, [KV_LEFT] = KEY_V, [KV_RIGHT] = KEY_U,
      [KV_B1] = KEY_B, [KV_B2] = KEY_E, [KV_B3] = KEY_H, [KV_B4] = KEY_M },
} };
/* clang-format on */

static kv_layout changed(const kv_layout *changes, int players)
{
    kv_layout layout = { 0 };
    for (int player = 0; player < players; player++) {
        for (int control = 0; control < KV_CONTROLS; control++) {
            uint16_t key = changes->keys[player][control];
            layout.keys[player][control] = key ? key : mame.keys[player][control];
        }
    }
    return layout;
}

kv_layout kv_layout_of(const kv_profile *profile)
{
    if (profile->vendor != KV_ULTIMARC)
        return mame;
    switch (profile->product) {
    case IPAC_2:
    case MINI_PAC:
    case J_PAC:
        return changed(&two_player_changes, 2);
    case IPAC_4:
        return changed(&four_player_changes, 4);
    default:
        return mame;
    }
}

void kv_mapping_for_keyboard(kv_mapping *mapping, const kv_profile *profile)
{
    const kv_layout layout = kv_layout_of(profile);
    *mapping = (kv_mapping){ 0 };
    kv_sources_add(&mapping->seats[0][KV_START], (kv_source){ KEY_ENTER });
    for (int seat = 0; seat < KVGA_PLAYERS; seat++) {
        for (int control = 0; control < KV_CONTROLS; control++) {
            kv_source key = { layout.keys[seat][control] };
            if (!key.code)
                continue;
            kv_mapping_remove(mapping, key);
            kv_sources_add(&mapping->seats[seat][control], key);
        }
    }
}
