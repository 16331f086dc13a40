/* An SDL 1.2 program that knows nothing of kmsvga: probe1 SCENE BITS. It draws a red box on blue,
 * and prints the input that it gets. */
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { W = 160, H = 100, GROUND = 7, INK = 200 };

static SDL_Surface *screen;

static void take_events(void)
{
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT)
            exit(0);
        if (event.type == SDL_KEYDOWN)
            printf("down %s unicode=%d state=%d\n", SDL_GetKeyName(event.key.keysym.sym),
                   event.key.keysym.unicode, SDL_GetKeyState(NULL)[event.key.keysym.sym]);
        else if (event.type == SDL_MOUSEBUTTONDOWN)
            printf("click %d at %d,%d\n", event.button.button, event.button.x, event.button.y);
        else if (event.type == SDL_JOYBUTTONDOWN)
            printf("joy button %d\n", event.jbutton.button);
    }
}

static Uint32 color(Uint8 index, SDL_Color rgb)
{
    if (!screen->format->palette)
        return SDL_MapRGB(screen->format, rgb.r, rgb.g, rgb.b);
    SDL_SetColors(screen, &rgb, index, 1);
    return index;
}

static void square_wave(void *phase, Uint8 *bytes, int size)
{
    for (int i = 0; i < size; i++)
        bytes[i] = (*(int *)phase)++ % 50 < 25 ? 128 + 32 : 128 - 32;
}

/* Full red goes out, and where there is no green it comes on. */
static void swap_red_for_green(void)
{
    Uint16 red[256], green[256];
    SDL_GetGammaRamp(red, green, NULL);
    red[255] = 0;
    green[0] = 0xffff;
    SDL_SetGammaRamp(red, green, NULL);
}

int main(int argc, char **argv)
{
    static int phase;
    if (argc != 3 || SDL_Init(SDL_INIT_EVERYTHING) < 0)
        return 2;
    atexit(SDL_Quit);
    const char *scene = argv[1];
    if (strcmp(scene, "gl") == 0)
        return !SDL_SetVideoMode(W, H, 0, SDL_OPENGL);
    if (strcmp(scene, "modes") == 0)
        SDL_Flip(SDL_SetVideoMode(64, 64, 16, 0));
    screen = SDL_SetVideoMode(W, H, (int)strtol(argv[2], NULL, 10), SDL_FULLSCREEN);
    SDL_EnableUNICODE(true);
    SDL_JoystickOpen(0);
    if (strcmp(scene, "sound") == 0) {
        SDL_OpenAudio(
            &(SDL_AudioSpec){ 22050, AUDIO_U8, 1, 0, 512, .callback = square_wave, &phase }, NULL);
        SDL_PauseAudio(false);
    }

    SDL_Rect box = { 10, 20, 30, 40 };
    Uint32 red = color(INK, (SDL_Color){ 255, 0, 0 });
    SDL_FillRect(screen, NULL, color(GROUND, (SDL_Color){ 0, 0, 255 }));
    SDL_Flip(screen);
    if (strcmp(scene, "rects") == 0) {
        SDL_FillRect(screen, NULL, red);
        for (int i = 0; i < 3000; i++)
            SDL_UpdateRects(screen, 1, &box);
        SDL_Delay(1);
        return 0;
    }
    SDL_FillRect(screen, &box, red);
    SDL_Flip(screen);
    if (strcmp(scene, "palette") == 0) {
        color(INK, (SDL_Color){ 0, 255, 0 });
        return 0;
    }
    if (strcmp(scene, "gamma") == 0)
        swap_red_for_green();
    for (;; take_events())
        SDL_Flip(screen);
}
