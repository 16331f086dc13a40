/* An SDL 2 program that knows nothing of kmsvga: probe2 SCENE. It prints the input that it gets. */
#include <SDL.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { W = 160, H = 100, RED = 0xff0000, GREEN = 0x00ff00, BLUE = 0x0000ff, RATE = 22050 };

static const SDL_Rect box = { 10, 20, 30, 40 };
static SDL_Window *window;
static SDL_Renderer *renderer;
static int frame;
static bool opens_controllers;

static void print_key(const SDL_KeyboardEvent *key)
{
    printf("%s %s state=%d mod=%x\n",
           key->repeat  ? "repeat"
           : key->state ? "down"
                        : "up",
           SDL_GetKeyName(key->keysym.sym), SDL_GetKeyboardState(NULL)[key->keysym.scancode],
           key->keysym.mod);
}

static void open_pad(int index)
{
    printf("added %s\n", SDL_JoystickNameForIndex(index));
    if (opens_controllers)
        SDL_GameControllerOpen(index);
    else
        SDL_JoystickOpen(index);
}

static void print_pad_event(const SDL_Event *event)
{
    if (event->type == SDL_JOYDEVICEADDED)
        open_pad(event->jdevice.which);
    else if (event->type == SDL_JOYDEVICEREMOVED)
        puts("removed");
    else if (event->type == SDL_CONTROLLERBUTTONDOWN)
        printf("pressed %s\n", SDL_GameControllerGetStringForButton(event->cbutton.button));
    else if (event->type == SDL_CONTROLLERAXISMOTION && event->caxis.value)
        printf("%s %d\n", SDL_GameControllerGetStringForAxis(event->caxis.axis),
               event->caxis.value);
    else if (opens_controllers)
        return;
    else if (event->type == SDL_JOYBUTTONDOWN)
        printf("joy button %d\n", event->jbutton.button);
    else if (event->type == SDL_JOYHATMOTION)
        printf("hat %d\n", event->jhat.value);
    else if (event->type == SDL_JOYAXISMOTION && event->jaxis.axis < 2 && event->jaxis.value)
        printf("axis %d %d\n", event->jaxis.axis, event->jaxis.value);
}

static void take(const SDL_Event *event)
{
    int x, y;
    Uint32 buttons = SDL_GetMouseState(&x, &y);
    if (event->type == SDL_QUIT) {
        puts("quit");
        SDL_Quit();
        exit(0);
    }
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        print_key(&event->key);
    else if (event->type == SDL_TEXTINPUT)
        printf("text %s\n", event->text.text);
    else if (event->type == SDL_MOUSEMOTION && SDL_GetRelativeMouseMode())
        printf("moved by %d,%d\n", event->motion.xrel, event->motion.yrel);
    else if (event->type == SDL_MOUSEBUTTONDOWN)
        printf("click %d at %d,%d state=%x at %d,%d\n", event->button.button, event->button.x,
               event->button.y, buttons, x, y);
    else if (event->type == SDL_MOUSEWHEEL)
        printf("wheel %d\n", event->wheel.y);
    else
        print_pad_event(event);
    if (event->type == SDL_CONTROLLERBUTTONDOWN)
        SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(event->cbutton.which), 1000, 2000,
                                 50);
}

static bool next_frame(void)
{
    SDL_Event event;
    while (SDL_PollEvent(&event))
        take(&event);
    return ++frame;
}

static void wait_for_events(void)
{
    SDL_Event event;
    while (SDL_WaitEvent(&event))
        take(&event);
}

static void open_window(int w, int h, Uint32 flags)
{
    window = SDL_CreateWindow("probe", 0, 0, w, h, flags);
}

static void open_renderer(int w, int h)
{
    open_window(w, h, SDL_WINDOW_OPENGL | SDL_WINDOW_FULLSCREEN_DESKTOP);
    renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
}

/* Every scene's picture: a red box on blue. */
static void paint(SDL_Surface *surface)
{
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 0, 0, 255));
    SDL_FillRect(surface, &box, SDL_MapRGB(surface->format, 255, 0, 0));
}

static void render_picture(void)
{
    SDL_SetRenderDrawColor(renderer, 0, 0, 255, 255);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 255, 0, 0, 255);
    SDL_RenderFillRect(renderer, &box);
    SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
}

static void show_once(void)
{
    open_window(W, H, 0);
    paint(SDL_GetWindowSurface(window));
    SDL_UpdateWindowSurface(window);
}

static void keep_showing(void)
{
    while (next_frame())
        SDL_UpdateWindowSurface(window);
}

static void surface(void)
{
    show_once();
    keep_showing();
}

static void rects(void)
{
    open_window(W, H, 0);
    SDL_Surface *screen = SDL_GetWindowSurface(window);
    SDL_FillRect(screen, NULL, BLUE);
    SDL_UpdateWindowSurface(window);
    SDL_FillRect(screen, NULL, RED);
    SDL_UpdateWindowSurfaceRects(window, (SDL_Rect[]){ box, { -9, -9, 5, 5 } }, 2);
    wait_for_events();
}

static void render(int scale)
{
    open_renderer(W * scale, H * scale);
    if (scale > 1)
        SDL_RenderSetLogicalSize(renderer, W, H);
    while (next_frame()) {
        render_picture();
        SDL_RenderPresent(renderer);
    }
}

static void plain(void)
{
    render(1);
}

static void logical(void)
{
    render(4);
}

/* It trusts the desktop's size, and not its window's. */
static void centred(void)
{
    SDL_DisplayMode desktop;
    SDL_GetDesktopDisplayMode(0, &desktop);
    open_renderer(W, H);
    SDL_RenderSetViewport(renderer, &(SDL_Rect){ (desktop.w - W) / 2, (desktop.h - H) / 2, W, H });
    render_picture();
    SDL_RenderPresent(renderer);
}

/* Its logical size is always half of its window. */
static void halving(void)
{
    open_renderer(2 * W, 2 * H);
    while (next_frame()) {
        int w, h;
        SDL_GetWindowSize(window, &w, &h);
        SDL_RenderSetLogicalSize(renderer, w / 2, h / 2);
        render_picture();
        SDL_RenderPresent(renderer);
    }
}

static SDL_Texture *painted_texture(Uint32 format, int access)
{
    SDL_Surface *pixels = SDL_CreateRGBSurfaceWithFormat(0, W, H, 0, format);
    SDL_Texture *texture = SDL_CreateTexture(renderer, format, access, W, H);
    paint(pixels);
    SDL_UpdateTexture(texture, NULL, pixels->pixels, pixels->pitch);
    SDL_FreeSurface(pixels);
    return texture;
}

static void stretch(Uint32 format, int access, bool draws_on_top)
{
    open_renderer(2 * W, 2 * H);
    SDL_Texture *texture = painted_texture(format, access);
    while (next_frame()) {
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 255);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, NULL);
        SDL_SetRenderDrawColor(renderer, 0, 255, 0, 255);
        if (draws_on_top)
            SDL_RenderDrawPoint(renderer, 0, 0);
        SDL_RenderPresent(renderer);
    }
}

static void streaming(void)
{
    stretch(SDL_PIXELFORMAT_RGBA8888, SDL_TEXTUREACCESS_STREAMING, false);
}

static void static_565(void)
{
    stretch(SDL_PIXELFORMAT_RGB565, SDL_TEXTUREACCESS_STATIC, false);
}

static void overdrawn(void)
{
    stretch(SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STREAMING, true);
}

static void target(void)
{
    open_renderer(4 * W, 4 * W);
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, W, H);
    while (next_frame()) {
        SDL_SetRenderTarget(renderer, texture);
        render_picture();
        SDL_SetRenderTarget(renderer, NULL);
        SDL_RenderClear(renderer);
        SDL_RenderCopy(renderer, texture, NULL, &(SDL_Rect){ 0, 2 * (W - H), 4 * W, 4 * H });
        SDL_RenderPresent(renderer);
    }
}

/* The texture changes between the copy and the showing. */
static void rewritten(void)
{
    static Uint32 black[H][W];
    open_renderer(W, H);
    SDL_Texture *texture = painted_texture(SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING);
    SDL_RenderCopy(renderer, texture, NULL, NULL);
    SDL_UpdateTexture(texture, NULL, black, sizeof black[0]);
    SDL_RenderPresent(renderer);
    wait_for_events();
}

/* As Chocolate Doom draws. */
static void indexed(void)
{
    open_renderer(1024, 768);
    SDL_RenderSetLogicalSize(renderer, W, 120);
    SDL_Surface *screen = SDL_CreateRGBSurfaceWithFormat(0, W, H, 0, SDL_PIXELFORMAT_INDEX8);
    SDL_Surface *colors = SDL_CreateRGBSurfaceWithFormat(0, W, H, 0, SDL_PIXELFORMAT_RGB888);
    SDL_Texture *small =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, W, H);
    SDL_Texture *large =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_TARGET, 3 * W, 4 * H);
    SDL_FillRect(screen, NULL, 7);
    SDL_FillRect(screen, &box, 200);
    SDL_SetPaletteColors(screen->format->palette, &(SDL_Color){ 0, 0, 255, 255 }, 7, 1);
    while (next_frame()) {
        SDL_SetPaletteColors(screen->format->palette, &(SDL_Color){ frame, 0, 0, 255 }, 200, 1);
        SDL_BlitSurface(screen, NULL, colors, NULL);
        SDL_UpdateTexture(small, NULL, colors->pixels, colors->pitch);
        SDL_RenderClear(renderer);
        SDL_SetRenderTarget(renderer, large);
        SDL_RenderCopy(renderer, small, NULL, NULL);
        SDL_SetRenderTarget(renderer, NULL);
        SDL_RenderCopy(renderer, large, NULL, NULL);
        SDL_RenderPresent(renderer);
    }
}

static void resized(void)
{
    open_window(64, 64, 0);
    while (next_frame()) {
        if (frame == 3)
            SDL_SetWindowSize(window, W, H);
        paint(SDL_GetWindowSurface(window));
        SDL_UpdateWindowSurface(window);
    }
}

static void restarted(void)
{
    open_window(64, 64, 0);
    SDL_GetWindowSurface(window);
    SDL_UpdateWindowSurface(window);
    SDL_Quit();
    SDL_Init(SDL_INIT_VIDEO);
    show_once();
}

static void gl(void)
{
    open_window(W, H, SDL_WINDOW_OPENGL);
    SDL_GL_CreateContext(window);
    while (next_frame())
        SDL_GL_SwapWindow(window);
}

static void gl_or_not(void)
{
    open_window(W, H, SDL_WINDOW_OPENGL);
    if (SDL_GL_CreateContext(window))
        return;
    SDL_DestroyWindow(window);
    show_once();
}

static void small_updates(void)
{
    show_once();
    for (int i = 0; i < 3000 && next_frame(); i++)
        SDL_UpdateWindowSurfaceRects(window, &box, 1);
}

static void letter_by_letter(void)
{
    show_once();
    for (int i = 0; i < 1000; i++) {
        SDL_FillRect(SDL_GetWindowSurface(window), &(SDL_Rect){ 0, 0, 8, 8 }, i);
        SDL_UpdateWindowSurface(window);
    }
}

static void self_paced(void)
{
    show_once();
    for (int i = 0; i < 300 && next_frame(); i++) {
        SDL_UpdateWindowSurface(window);
        SDL_Delay(1);
    }
}

static void pace(Uint32 renderer_flags, Uint32 delay_ms)
{
    open_window(W, H, 0);
    renderer = SDL_CreateRenderer(window, -1, renderer_flags);
    for (int i = 0; i < 60 && next_frame(); i++) {
        render_picture();
        SDL_RenderPresent(renderer);
        if (delay_ms)
            SDL_Delay(delay_ms);
    }
}

static void unpaced(void)
{
    pace(0, 0);
}

static void synced(void)
{
    pace(SDL_RENDERER_PRESENTVSYNC, 1);
}

static void synced_and_sleeping(void)
{
    pace(SDL_RENDERER_PRESENTVSYNC, 15);
}

static void waits(void)
{
    show_once();
    wait_for_events();
}

/* It stops reading input at the first key. */
static void hangs(void)
{
    show_once();
    SDL_Event event = { 0 };
    while (event.type != SDL_KEYDOWN)
        SDL_WaitEvent(&event);
    puts("hung");
    for (;;)
        pause();
}

static void sleeps(void)
{
    show_once();
    SDL_Delay(10);
    SDL_Delay(3500);
}

/* It waits for what never happens. */
static void stalls(void)
{
    show_once();
    for (;;)
        SDL_Delay(100);
}

/* It does not draw again. */
static void brightness(void)
{
    Uint16 blue[256];
    open_window(W, H, 0);
    SDL_FillRect(SDL_GetWindowSurface(window), NULL, 0x804020);
    SDL_UpdateWindowSurface(window);
    SDL_Delay(50);
    SDL_SetWindowBrightness(window, 0.5F);
    SDL_GetWindowGammaRamp(window, NULL, NULL, blue);
    printf("%.1f %x\n", SDL_GetWindowBrightness(window), blue[0x80]);
}

static void faded_out(void)
{
    show_once();
    SDL_SetWindowBrightness(window, 0);
    SDL_DestroyWindow(window);
    show_once();
}

static void say_saved(void)
{
    puts("saved");
}

static void deaf(void)
{
    atexit(say_saved);
    show_once();
    for (;; SDL_Delay(5))
        SDL_PumpEvents();
}

static void crashes(void)
{
    show_once();
    raise(SIGKILL);
}

static void relative(void)
{
    show_once();
    SDL_SetRelativeMouseMode(SDL_TRUE);
    keep_showing();
}

static void warps(void)
{
    show_once();
    SDL_WarpMouseInWindow(window, 50, 60);
    keep_showing();
}

static void cursor(void)
{
    show_once();
    SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, 4, 4, 0, SDL_PIXELFORMAT_ARGB8888);
    SDL_FillRect(image, &(SDL_Rect){ 0, 0, 3, 2 }, 0xff000000 | GREEN);
    SDL_SetCursor(SDL_CreateColorCursor(image, 1, 1));
    keep_showing();
}

static void no_cursor(void)
{
    SDL_ShowCursor(SDL_DISABLE);
    surface();
}

static void joystick(void)
{
    SDL_InitSubSystem(SDL_INIT_JOYSTICK | SDL_INIT_HAPTIC);
    printf("%d joysticks\n", SDL_NumJoysticks());
    surface();
}

static void controller(void)
{
    opens_controllers = true;
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    surface();
}

/* 441 Hz, at a quarter of full scale. */
static void square_wave(void *phase, Uint8 *bytes, int size)
{
    for (size_t i = 0; i < size / sizeof(float); i++)
        ((float *)bytes)[i] = (*(int *)phase)++ % 50 < 25 ? 0.25F : -0.25F;
}

static void sound(SDL_AudioCallback callback)
{
    static int phase;
    static float second[RATE];
    SDL_InitSubSystem(SDL_INIT_AUDIO);
    SDL_AudioSpec spec = { RATE, AUDIO_F32SYS, 1, 0, 512, .callback = callback, &phase };
    SDL_AudioDeviceID device = SDL_OpenAudioDevice(NULL, false, &spec, NULL, 0);
    if (!callback) {
        square_wave(&phase, (Uint8 *)second, sizeof second);
        SDL_QueueAudio(device, second, sizeof second);
        printf("queued %u\n", SDL_GetQueuedAudioSize(device));
    }
    SDL_PauseAudioDevice(device, false);
    waits();
}

static void called_sound(void)
{
    sound(square_wave);
}

static void queued_sound(void)
{
    sound(NULL);
}

static void parent(void)
{
    show_once();
    execlp("env", "env", (char *)NULL);
}

int main(int argc, char **argv)
{
    /* clang-format off */
#define SCENE(name) { #name, name }
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {
        SCENE(surface), SCENE(rects), SCENE(plain), SCENE(logical), SCENE(halving),
        SCENE(streaming), SCENE(static_565), SCENE(overdrawn), SCENE(target), SCENE(rewritten),
        SCENE(indexed), SCENE(resized), SCENE(restarted), SCENE(gl), SCENE(gl_or_not),
        SCENE(small_updates), SCENE(letter_by_letter), SCENE(self_paced), SCENE(waits),
        SCENE(hangs), SCENE(deaf), SCENE(crashes), SCENE(relative), SCENE(warps), SCENE(cursor),
        SCENE(no_cursor), SCENE(joystick), SCENE(controller), SCENE(called_sound),
        SCENE(queued_sound), SCENE(parent), SCENE(show_once), SCENE(centred), SCENE(unpaced),
        SCENE(synced), SCENE(synced_and_sleeping), SCENE(sleeps), SCENE(stalls), SCENE(brightness),
        SCENE(faded_out),
    };
    /* clang-format on */
    setvbuf(stdout, NULL, _IOLBF, 0);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* As Chocolate Doom does. */
    for (size_t i = 0; argc == 2 && i < SDL_arraysize(scenes); i++) {
        if (strcmp(argv[1], scenes[i].name) != 0 || SDL_Init(SDL_INIT_VIDEO) < 0)
            continue;
        scenes[i].play();
        puts("done");
        SDL_Quit();
        return 0;
    }
    return 2;
}
