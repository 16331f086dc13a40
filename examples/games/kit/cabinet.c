#include "kit/cabinet.h"

#include <stdlib.h>
#include <string.h>

enum {
    TITLE_TICKS = 9 * KIT_SECOND,
    DEMO_TICKS = 25 * KIT_SECOND,
    SCORES_TICKS = 6 * KIT_SECOND,
    ENDING_TICKS = 4 * KIT_SECOND,
    PAUSE_TICKS = 10 * 60 * KIT_SECOND, /* Then the player is taken to have left. */
    DEAF_TICKS = KIT_SECOND / 2, /* So that a button still being hammered does not skip a screen. */
    FADE_TICKS = 20,
    EMBER_TICKS = 5,
};

static const kvga_pad idle_pads[KVGA_PLAYERS];

static const kvga_tone blip = { .duty = 25, .volume = 50, .hz = 1320, .decay_ms = 60 };
static const kvga_tone chime = { .volume = 60, .hz = 660, .decay_ms = 300, .steps = { 0, 7, 12 } };
static const char lament[] = "T100 L8 1: @square 25 @env 4,300,50,200 O4 g e- c <g a-4 g2\n"
                             "2: @triangle V15 O2 c2 f4 c2";
static const char fanfare[] = "T150 L12 1: @square 25 @env 2,200,70,300 O4 ggg >c4 e4 g4. e8 g1\n"
                              "2: @square 50 @env 2,200,60,300 V8 O4 eee g4 >c4 e4. c8 e1\n"
                              "3: @triangle V15 O2 g4 >c4 <g4 >c4. <g8 c1";

kvga_pad kit_pad_after(uint8_t before, uint8_t held)
{
    return (kvga_pad){ held, held & ~before, before & ~held };
}

static void announce(kit_cabinet *cabinet, const kvga_tone *tone)
{
    kit_sound(&cabinet->kit, tone, kvga_vga_screen(cabinet->kit.vga).w / 2);
}

static void show(kit_cabinet *cabinet, kit_screen screen)
{
    struct kit *kit = &cabinet->kit;
    if (screen == KIT_SCREEN_PAUSE || cabinet->screen == KIT_SCREEN_PAUSE) {
        kvga_mixer_pause(kit->mixer, KVGA_VOICE_MUSIC, screen == KIT_SCREEN_PAUSE);
        announce(cabinet, &chime);
    }
    if (screen == KIT_SCREEN_ENDING)
        kit_music(kit, cabinet->outcome == KIT_WON ? fanfare : lament, false);
    else if (screen == KIT_SCREEN_ENTRY)
        kit_music(kit, the_game.theme, true);
    cabinet->screen = screen;
    cabinet->screen_ticks = 0;
}

static void join(kit_cabinet *cabinet, int player)
{
    cabinet->kit.joined[player] = the_game.join(cabinet->game, player);
    if (cabinet->kit.joined[player])
        announce(cabinet, &chime);
}

static void start_round(kit_cabinet *cabinet, kit_round round)
{
    struct kit *kit = &cabinet->kit;
    kit->round = round;
    kit->best_score = cabinet->table.places[0].score;
    /* Demos are the same at every boot, and differ from one to the next. */
    uint32_t seed =
        round == KIT_PLAY ? kvga_noise((int)kvga_app_seed(kit->app), cabinet->rounds++) : 0;
    kit->random = (kvga_random){ round == KIT_DEMO ? (uint32_t)cabinet->demos++ : seed };
    memset(kit->joined, 0, sizeof kit->joined);
    memset(kit->scores, 0, sizeof kit->scores);
    memset(cabinet->piloted, 0, sizeof cabinet->piloted);
    cabinet->round_ticks = 0;
    kit_play_score(kit, NULL, false);
    the_game.start(cabinet->game);
    for (int player = 0; round == KIT_DEMO && player < the_game.players; player++)
        join(cabinet, player);
}

static bool asks_to_play(kvga_pad pad)
{
    return pad.pressed & KVGA_PAD_B1 || pad.extra.pressed & KVGA_EXTRA_START;
}

static void admit_players(kit_cabinet *cabinet, const kvga_pad *pads)
{
    for (int player = 0; player < the_game.players; player++)
        if (!cabinet->kit.joined[player] && asks_to_play(pads[player]))
            join(cabinet, player);
}

static void run_demo(kit_cabinet *cabinet)
{
    kvga_pad pads[KVGA_PLAYERS] = { 0 };
    for (int player = 0; player < the_game.players; player++) {
        pads[player] =
            kit_pad_after(cabinet->piloted[player], the_game.pilot(cabinet->game, player));
        cabinet->piloted[player] = pads[player].held;
    }
    if (the_game.update(cabinet->game, pads) != KIT_GOING || cabinet->screen_ticks >= DEMO_TICKS) {
        start_round(cabinet, KIT_SCENERY);
        show(cabinet, KIT_SCREEN_SCORES);
    }
}

static void attract(kit_cabinet *cabinet, const kvga_pad *pads)
{
    bool deaf = cabinet->table.newest >= 0 && cabinet->screen_ticks < DEAF_TICKS;
    for (int player = 0; player < the_game.players && !deaf; player++) {
        if (!asks_to_play(pads[player]))
            continue;
        cabinet->table.newest = -1;
        start_round(cabinet, KIT_PLAY);
        admit_players(cabinet, pads);
        show(cabinet, KIT_SCREEN_PLAY);
        return;
    }
    if (cabinet->screen == KIT_SCREEN_DEMO) {
        run_demo(cabinet);
        return;
    }
    the_game.update(cabinet->game, idle_pads);
    if (cabinet->screen == KIT_SCREEN_TITLE && cabinet->screen_ticks >= TITLE_TICKS) {
        start_round(cabinet, KIT_DEMO);
        show(cabinet, KIT_SCREEN_DEMO);
    } else if (cabinet->screen == KIT_SCREEN_SCORES && cabinet->screen_ticks >= SCORES_TICKS) {
        cabinet->table.newest = -1;
        show(cabinet, KIT_SCREEN_TITLE);
    }
}

/* Any player who is in the game can work the pause menu. */
static kvga_pad any_joined_pad(const struct kit *kit, const kvga_pad *pads)
{
    kvga_pad any = { 0 };
    for (int player = 0; player < the_game.players; player++) {
        if (kit->joined[player]) {
            any.pressed |= pads[player].pressed;
            any.extra.pressed |= pads[player].extra.pressed;
        }
    }
    return any;
}

static void play(kit_cabinet *cabinet, const kvga_pad *pads)
{
    struct kit *kit = &cabinet->kit;
    if (any_joined_pad(kit, pads).extra.pressed & KVGA_EXTRA_START) {
        cabinet->leave_chosen = false;
        show(cabinet, KIT_SCREEN_PAUSE);
        return;
    }
    admit_players(cabinet, pads);
    cabinet->outcome = the_game.update(cabinet->game, pads);
    for (int player = 0; player < the_game.players; player++) {
        kit->scores[player] = kit_min(kit->scores[player], KIT_TOP_SCORE);
        kit->best_score = kit_max(kit->best_score, kit->scores[player]);
    }
    if (cabinet->outcome != KIT_GOING)
        show(cabinet, KIT_SCREEN_ENDING);
}

/* Moves on to the first player from `player` who has earned a place, or else to the table. */
static void ask_initials(kit_cabinet *cabinet, int player)
{
    const struct kit *kit = &cabinet->kit;
    for (; player < the_game.players; player++) {
        if (kit->joined[player] && kit_table_admits(&cabinet->table, kit->scores[player])) {
            cabinet->entry = (kit_entry){ player, { "AAA", kit->scores[player] } };
            show(cabinet, KIT_SCREEN_ENTRY);
            return;
        }
    }
    start_round(cabinet, KIT_SCENERY);
    show(cabinet, KIT_SCREEN_SCORES);
}

static void pause_menu(kit_cabinet *cabinet, const kvga_pad *pads)
{
    kvga_pad pad = any_joined_pad(&cabinet->kit, pads);
    if (kvga_pad_dy(pad.pressed))
        cabinet->leave_chosen = kvga_pad_dy(pad.pressed) > 0;
    if ((asks_to_play(pad) && cabinet->leave_chosen) || cabinet->screen_ticks >= PAUSE_TICKS)
        ask_initials(cabinet, 0);
    else if (asks_to_play(pad))
        show(cabinet, KIT_SCREEN_PLAY);
}

static void enter_initials(kit_cabinet *cabinet, const kvga_pad *pads)
{
    kit_entry *entry = &cabinet->entry;
    if (pads[entry->player].pressed)
        announce(cabinet, &blip);
    if (cabinet->screen_ticks >= DEAF_TICKS && kit_entry_update(entry, pads[entry->player])) {
        kit_table_insert(&cabinet->table, cabinet->kit.app, entry->place);
        ask_initials(cabinet, entry->player + 1);
    }
}

static void update(kit_cabinet *cabinet, const kvga_pad *pads)
{
    switch (cabinet->screen) {
    case KIT_SCREEN_TITLE:
    case KIT_SCREEN_DEMO:
    case KIT_SCREEN_SCORES:
        attract(cabinet, pads);
        break;
    case KIT_SCREEN_PLAY:
        play(cabinet, pads);
        break;
    case KIT_SCREEN_PAUSE:
        pause_menu(cabinet, pads);
        break;
    case KIT_SCREEN_ENDING:
        the_game.update(cabinet->game, idle_pads);
        if (cabinet->screen_ticks >= ENDING_TICKS)
            ask_initials(cabinet, 0);
        break;
    case KIT_SCREEN_ENTRY:
        enter_initials(cabinet, pads);
        break;
    }
}

static void draw_invitation(const kit_cabinet *cabinet, const kvga_surface *screen, int y)
{
    if (cabinet->screen_ticks % KIT_SECOND < KIT_SECOND * 2 / 3)
        kit_print_centred(screen, y, KIT_GOLD, "PRESS START OR B1");
}

static void draw_title(kit_cabinet *cabinet, const kvga_surface *screen)
{
    int rise = kit_max(FADE_TICKS - cabinet->screen_ticks, 0);
    kit_logo_draw(screen, screen->h / 6 - rise * rise / 5, &cabinet->logo);
    draw_invitation(cabinet, screen, screen->h / 2 + 4);
    kit_print_centred(screen, screen->h - 52, KIT_STEEL + 1, "%s", the_game.help);
    kit_print_centred(screen, screen->h - 38, KIT_STEEL, "KEYS: ARROWS, B1 CTRL, B2 ALT, ENTER");
    if (the_game.players > 1)
        kit_print_centred(screen, screen->h - 24, KIT_BLUE, "1 TO %d PLAYERS", the_game.players);
}

static void draw_pause(const kit_cabinet *cabinet, const kvga_surface *screen)
{
    static const char *const choices[] = { "CARRY ON", "END GAME" };
    int top = screen->h / 2 - 32;
    kit_panel(screen, top, 128, 60);
    kit_print_centred(screen, top + 10, KIT_GOLD, "PAUSED");
    for (int i = 0; i < KIT_COUNT(choices); i++) {
        bool chosen = i == cabinet->leave_chosen;
        kit_print_centred(screen, top + 28 + 13 * i, chosen ? KIT_BLUE : KIT_STEEL - 1,
                          chosen ? "► %s ◄" : "%s", choices[i]);
    }
}

static void draw(kit_cabinet *cabinet)
{
    kvga_surface screen = the_game.draw(cabinet->game);
    switch (cabinet->screen) {
    case KIT_SCREEN_TITLE:
        draw_title(cabinet, &screen);
        break;
    case KIT_SCREEN_SCORES:
        kit_table_draw(&cabinet->table, &screen, cabinet->screen_ticks);
        /* fall through */
    case KIT_SCREEN_DEMO:
        draw_invitation(cabinet, &screen, screen.h - 20);
        break;
    case KIT_SCREEN_PLAY:
        break;
    case KIT_SCREEN_PAUSE:
        draw_pause(cabinet, &screen);
        break;
    case KIT_SCREEN_ENDING:
        kit_panel(&screen, screen.h / 2 - 16, 160, 28);
        kit_print_centred(&screen, screen.h / 2 - 6,
                          cabinet->outcome == KIT_WON ? KIT_GOLD : KIT_RED,
                          cabinet->outcome == KIT_WON ? "CONGRATULATIONS!" : "GAME OVER");
        break;
    case KIT_SCREEN_ENTRY:
        kit_entry_draw(&cabinet->entry, &screen, cabinet->screen_ticks);
        break;
    }
    kvga_vga_flip(cabinet->kit.vga);
}

static void light(kit_cabinet *cabinet)
{
    struct kit *kit = &cabinet->kit;
    if (cabinet->round_ticks % EMBER_TICKS == 0)
        kvga_palette_cycle(&kit->palette, KIT_EMBERS, KIT_EMBERS + KIT_EMBER_SHADES - 1, 1);
    kvga_palette *dac = kvga_vga_palette(kit->vga);
    kvga_palette_fade(dac, &kit->palette, 0xffffff, kit->flash);
    kit->flash = kit->flash * 7 / 8;
    if (cabinet->round_ticks < FADE_TICKS)
        kvga_palette_fade(dac, dac, 0x000000,
                          kvga_fixed_divide(FADE_TICKS - cabinet->round_ticks, FADE_TICKS));
}

void kit_cabinet_tick(kit_cabinet *cabinet, const kvga_pad pads[KVGA_PLAYERS])
{
    cabinet->screen_ticks++;
    cabinet->round_ticks++;
    update(cabinet, pads);
    draw(cabinet);
    light(cabinet);
}

bool kit_cabinet_open(kit_cabinet *cabinet, kvga_error *error)
{
    struct kit *kit = &cabinet->kit;
    kvga_app_desc desc = { .title = the_game.title, .name = the_game.name, .mode = the_game.mode };
    kit->app = kvga_app_open(&desc, error);
    if (!kit->app)
        return false;
    kit->vga = kvga_app_vga(kit->app);
    kit->mixer = kvga_app_mixer(kit->app);
    kit_palette_init(&kit->palette);
    kit_logo_make(&cabinet->logo, the_game.title, (uint8_t)the_game.title_ramp);
    kit_table_load(&cabinet->table, kit->app, the_game.par_score);

    cabinet->game = calloc(1, the_game.state_size);
    if (!cabinet->game) {
        *error = (kvga_error){ KVGA_ERROR_MEMORY, "out of memory" };
        return false;
    }
    if (!the_game.load(cabinet->game, kit, error))
        return false;
    start_round(cabinet, KIT_SCENERY);
    kit_play_score(kit, the_game.theme, false);
    return true;
}

bool kit_cabinet_close(kit_cabinet *cabinet, kvga_error *error)
{
    bool ok = kvga_app_close(cabinet->kit.app, error);
    if (cabinet->game && the_game.unload)
        the_game.unload(cabinet->game);
    free(cabinet->game);
    return ok;
}
