/* Many a program draws a small screen of its own, and has the renderer stretch it over the window,
 * perhaps by way of a larger texture. Those few calls are put off. If nothing else is drawn, they
 * are never made, and the small screen is shown. Any other call has them made first. */
#include <stdlib.h>

#include "sdl/layer/layer.h"

enum { SMALLEST_W = 64, SMALLEST_H = 48 }; /* Less is a backdrop, and no screen. */

/* Once it has been shown, a change to its source is for the next frame, and need not wait. */
typedef struct copy {
    SDL_Texture *source;
    bool was_shown;
} copy;

static struct {
    SDL_Renderer *renderer;
    copy relay; /* Over all of this target. */
    SDL_Texture *relay_target;
    bool clears;          /* The window, to black. */
    copy screen;          /* To that place in the window. */
    SDL_Rect place, area; /* As the program gave it, and in pixels. */
} pending;

/* How the textures have been written since the last frame. */
static bool wrote_part, wrote_whole;
static SDL_Surface *read_back;

static void aim_at(SDL_Texture *target)
{
    if (sdl.GetRenderTarget(pending.renderer) != target)
        sdl.SetRenderTarget(pending.renderer, target);
}

static void clear_to_black(SDL_Renderer *renderer)
{
    SDL_Color color;
    sdl.GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
    sdl.SetRenderDrawColor(renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
    sdl.RenderClear(renderer);
    sdl.SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
}

void deferred_settle(void)
{
    SDL_Renderer *renderer = pending.renderer;
    if (!renderer)
        return;
    SDL_Texture *target = sdl.GetRenderTarget(renderer);
    if (pending.relay.source) {
        aim_at(pending.relay_target);
        sdl.RenderCopy(renderer, pending.relay.source, NULL, NULL);
    }
    if (pending.clears || pending.screen.source)
        aim_at(NULL);
    if (pending.clears)
        clear_to_black(renderer);
    if (pending.screen.source)
        sdl.RenderCopy(renderer, pending.screen.source, NULL, &pending.place);
    aim_at(target);
    deferred_forget(NULL);
}

void deferred_forget(SDL_Renderer *renderer)
{
    if (!renderer || renderer == pending.renderer)
        pending = (__typeof__(pending)){ 0 };
}

static bool awaits(const copy *step, const SDL_Texture *texture)
{
    return step->source == texture && !step->was_shown;
}

static void before_writing(const SDL_Texture *texture)
{
    if (texture == pending.relay_target || awaits(&pending.relay, texture) ||
        awaits(&pending.screen, texture))
        deferred_settle();
}

static bool is_involved(const SDL_Texture *texture)
{
    return texture && (texture == pending.relay_target || texture == pending.relay.source ||
                       texture == pending.screen.source);
}

static void before_altering(const SDL_Texture *texture)
{
    if (is_involved(texture))
        deferred_settle();
}

static void before_drawing(SDL_Renderer *renderer, const SDL_Texture *source)
{
    if (!renderer || renderer != pending.renderer)
        return;
    SDL_Texture *target = sdl.GetRenderTarget(renderer);
    if (!target || (source && source == pending.relay_target))
        deferred_settle();
    else
        before_writing(target);
}

static bool may_defer(SDL_Renderer *renderer)
{
    return window_in_front() && sdl.RenderGetWindow(renderer) == window_in_front() &&
           !window_surface_is_out();
}

static int clear(SDL_Renderer *renderer)
{
    SDL_Color color;
    if (!may_defer(renderer) || sdl.GetRenderTarget(renderer) ||
        sdl.GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a) < 0 ||
        (color.r | color.g | color.b)) {
        before_drawing(renderer, NULL);
        return sdl.RenderClear(renderer);
    }
    pending.renderer = renderer;
    pending.clears = true;
    pending.screen = (copy){ 0 };
    return 0;
}

/* Whether all of it is copied as it is, and its pixels can be had. */
static bool is_plain_screen(SDL_Texture *texture, const SDL_Rect *part)
{
    Uint32 format;
    int access;
    SDL_Rect all = { 0 };
    if (sdl.QueryTexture(texture, &format, &access, &all.w, &all.h) < 0 ||
        access == SDL_TEXTUREACCESS_STATIC || all.w < SMALLEST_W || all.h < SMALLEST_H ||
        (part && !SDL_RectEquals(part, &all)))
        return false;
    /* SDL keeps any other format in a second texture. */
    bool is_native = format == SDL_PIXELFORMAT_RGB565 || format == SDL_PIXELFORMAT_RGB555 ||
                     format == SDL_PIXELFORMAT_RGB888 || format == SDL_PIXELFORMAT_BGR888 ||
                     format == SDL_PIXELFORMAT_ARGB8888 || format == SDL_PIXELFORMAT_ABGR8888 ||
                     format == SDL_PIXELFORMAT_RGBA8888 || format == SDL_PIXELFORMAT_BGRA8888;
    SDL_BlendMode blend;
    SDL_Color tint;
    sdl.GetTextureBlendMode(texture, &blend);
    sdl.GetTextureColorMod(texture, &tint.r, &tint.g, &tint.b);
    sdl.GetTextureAlphaMod(texture, &tint.a);
    return is_native && blend == SDL_BLENDMODE_NONE &&
           (tint.r & tint.g & tint.b & tint.a) == SDL_ALPHA_OPAQUE;
}

static SDL_Rect area_of(SDL_Renderer *renderer, const SDL_Rect *wanted, SDL_Rect *place)
{
    SDL_Rect view;
    SDL_FPoint scale;
    sdl.RenderGetViewport(renderer, &view);
    sdl.RenderGetScale(renderer, &scale.x, &scale.y);
    *place = wanted ? *wanted : (SDL_Rect){ 0, 0, view.w, view.h };
    if (place->x < 0 || place->y < 0 || place->w > view.w - place->x ||
        place->h > view.h - place->y)
        return (SDL_Rect){ 0 };
    return (SDL_Rect){ (int)((float)(view.x + place->x) * scale.x),
                       (int)((float)(view.y + place->y) * scale.y),
                       (int)((float)place->w * scale.x), (int)((float)place->h * scale.y) };
}

static bool defer_copy(SDL_Renderer *renderer, SDL_Texture *source, const SDL_Rect *wanted)
{
    enum { SLACK = 4 }; /* Pixels, lost to rounding. */
    SDL_Rect place, area = area_of(renderer, wanted, &place);
    int w, h;
    sdl.GetRendererOutputSize(renderer, &w, &h);
    bool spans = abs(w - area.w) <= SLACK, stands = abs(h - area.h) <= SLACK;
    bool is_centred =
        abs(w - area.w - 2 * area.x) <= SLACK && abs(h - area.h - 2 * area.y) <= SLACK;
    if (SDL_RectEmpty(&area) || !is_centred || sdl.RenderIsClipEnabled(renderer))
        return false;

    SDL_Texture *target = sdl.GetRenderTarget(renderer);
    bool fills = area.w == w && area.h == h;
    if (!target) {
        bool has_bars = (spans || stands) && pending.clears &&
                        (!pending.screen.source || SDL_RectEquals(&area, &pending.area));
        if (!fills && !has_bars)
            return false;
        pending.screen = (copy){ source };
        pending.place = place;
        pending.area = area;
    } else {
        int source_w, source_h;
        sdl.QueryTexture(source, NULL, NULL, &source_w, &source_h);
        if (!fills || w < source_w || h < source_h || source == pending.relay_target)
            return false;
        if ((pending.relay_target && target != pending.relay_target) ||
            awaits(&pending.screen, target))
            deferred_settle();
        pending.relay = (copy){ source };
        pending.relay_target = target;
    }
    pending.renderer = renderer;
    return true;
}

static int render_copy(SDL_Renderer *renderer, SDL_Texture *source, const SDL_Rect *part,
                       const SDL_Rect *place)
{
    if (may_defer(renderer) && is_plain_screen(source, part) && defer_copy(renderer, source, place))
        return 0;
    before_drawing(renderer, source);
    return sdl.RenderCopy(renderer, source, part, place);
}

static bool read_target(SDL_Texture *texture, picture *shown)
{
    if (!picture_have_surface(&read_back, shown->w, shown->h, SDL_PIXELFORMAT_RGB888))
        return false;
    aim_at(texture);
    int result = sdl.RenderReadPixels(pending.renderer, NULL, SDL_PIXELFORMAT_RGB888,
                                      read_back->pixels, read_back->pitch);
    aim_at(NULL);
    *shown = picture_of(read_back, shown->area);
    return result == 0;
}

/* The software renderer's lock gives the texture's own pixels, which then stay where they are. */
static bool read_texture(SDL_Texture *texture, picture *shown)
{
    int access;
    sdl.QueryTexture(texture, &shown->format, &access, &shown->w, &shown->h);
    if (access == SDL_TEXTUREACCESS_TARGET)
        return read_target(texture, shown);
    void *pixels;
    if (sdl.LockTexture(texture, NULL, &pixels, &shown->pitch) < 0)
        return false;
    sdl.UnlockTexture(texture);
    shown->pixels = pixels;
    return true;
}

bool deferred_show(SDL_Renderer *renderer, update_kind kind)
{
    /* This is how sdl12-compat passes on SDL_UpdateRects. */
    if (kind == UPDATE_WHOLE && wrote_part && !wrote_whole)
        kind = UPDATE_PART;
    wrote_part = wrote_whole = false;
    SDL_Texture *texture = pending.screen.source;
    if (renderer != pending.renderer || !texture || sdl.GetRenderTarget(renderer))
        return false;
    bool is_relayed = texture == pending.relay_target;
    picture shown = { .area = pending.area };
    if (!read_texture(is_relayed ? pending.relay.source : texture, &shown))
        return false;
    pending.screen.was_shown = true;
    pending.relay.was_shown |= is_relayed;
    picture_show(&shown, kind, NULL, 0);
    return true;
}

/* To the software renderer they are the same, but only a streaming one can be locked. */
static SDL_Texture *create_texture(SDL_Renderer *renderer, Uint32 format, int access, int w, int h)
{
    if (access == SDL_TEXTUREACCESS_STATIC && !SDL_ISPIXELFORMAT_FOURCC(format))
        access = SDL_TEXTUREACCESS_STREAMING;
    return sdl.CreateTexture(renderer, format, access, w, h);
}

static void note_writing(SDL_Texture *texture, const SDL_Rect *part)
{
    int w, h;
    if (sdl.QueryTexture(texture, NULL, NULL, &w, &h) < 0)
        return;
    before_writing(texture);
    if (part && (part->w < w || part->h < h))
        wrote_part = true;
    else
        wrote_whole = true;
}

static int update_texture(SDL_Texture *texture, const SDL_Rect *part, const void *pixels, int pitch)
{
    note_writing(texture, part);
    return sdl.UpdateTexture(texture, part, pixels, pitch);
}

static int lock_texture(SDL_Texture *texture, const SDL_Rect *part, void **pixels, int *pitch)
{
    note_writing(texture, part);
    if (sdl.LockTexture(texture, part, pixels, pitch) < 0)
        return -1;
    picture_note_lock(*pixels);
    return 0;
}

static int lock_to_surface(SDL_Texture *texture, const SDL_Rect *part, SDL_Surface **surface)
{
    note_writing(texture, part);
    return sdl.LockTextureToSurface(texture, part, surface);
}

static void destroy_texture(SDL_Texture *texture)
{
    if (texture == pending.screen.source && pending.screen.was_shown)
        pending.screen = (copy){ 0 };
    before_altering(texture);
    sdl.DestroyTexture(texture);
}

/* The calls that only need what was put off to be done first. */
#define R SDL_Renderer *r
#define T SDL_Texture *t
#define DRAWS before_drawing(r, NULL)
#define COPIES before_drawing(r, t)
/* clang-format off */
#define PASSED_ON(X)                                                                               \
    X(RenderDrawPoint, DRAWS, (R, int x, int y), (r, x, y))                                        \
    X(RenderDrawPointF, DRAWS, (R, float x, float y), (r, x, y))                                   \
    X(RenderDrawPoints, DRAWS, (R, const SDL_Point *p, int n), (r, p, n))                          \
    X(RenderDrawPointsF, DRAWS, (R, const SDL_FPoint *p, int n), (r, p, n))                        \
    X(RenderDrawLine, DRAWS, (R, int x, int y, int u, int v), (r, x, y, u, v))                     \
    X(RenderDrawLineF, DRAWS, (R, float x, float y, float u, float v), (r, x, y, u, v))            \
    X(RenderDrawLines, DRAWS, (R, const SDL_Point *p, int n), (r, p, n))                           \
    X(RenderDrawLinesF, DRAWS, (R, const SDL_FPoint *p, int n), (r, p, n))                         \
    X(RenderDrawRect, DRAWS, (R, const SDL_Rect *p), (r, p))                                       \
    X(RenderDrawRectF, DRAWS, (R, const SDL_FRect *p), (r, p))                                     \
    X(RenderDrawRects, DRAWS, (R, const SDL_Rect *p, int n), (r, p, n))                            \
    X(RenderDrawRectsF, DRAWS, (R, const SDL_FRect *p, int n), (r, p, n))                          \
    X(RenderFillRect, DRAWS, (R, const SDL_Rect *p), (r, p))                                       \
    X(RenderFillRectF, DRAWS, (R, const SDL_FRect *p), (r, p))                                     \
    X(RenderFillRects, DRAWS, (R, const SDL_Rect *p, int n), (r, p, n))                            \
    X(RenderFillRectsF, DRAWS, (R, const SDL_FRect *p, int n), (r, p, n))                          \
    X(RenderReadPixels, DRAWS, (R, const SDL_Rect *p, Uint32 format, void *pixels, int pitch),     \
      (r, p, format, pixels, pitch))                                                               \
    X(RenderCopyF, COPIES, (R, T, const SDL_Rect *p, const SDL_FRect *q), (r, t, p, q))            \
    X(RenderCopyEx, COPIES, (R, T, const SDL_Rect *p, const SDL_Rect *q, double angle,             \
      const SDL_Point *centre, SDL_RendererFlip flip), (r, t, p, q, angle, centre, flip))          \
    X(RenderCopyExF, COPIES, (R, T, const SDL_Rect *p, const SDL_FRect *q, double angle,           \
      const SDL_FPoint *centre, SDL_RendererFlip flip), (r, t, p, q, angle, centre, flip))         \
    X(RenderGeometry, COPIES, (R, T, const SDL_Vertex *v, int n, const int *order, int count),     \
      (r, t, v, n, order, count))                                                                  \
    X(RenderGeometryRaw, COPIES, (R, T, const float *xy, int xy_step, const SDL_Color *c,          \
      int c_step, const float *uv, int uv_step, int n, const void *order, int count, int size),    \
      (r, t, xy, xy_step, c, c_step, uv, uv_step, n, order, count, size))                          \
    X(RenderSetViewport, deferred_settle(), (R, const SDL_Rect *p), (r, p))                        \
    X(RenderSetClipRect, deferred_settle(), (R, const SDL_Rect *p), (r, p))                        \
    X(RenderSetScale, deferred_settle(), (R, float x, float y), (r, x, y))                         \
    X(RenderSetIntegerScale, deferred_settle(), (R, SDL_bool on), (r, on))                         \
    X(SetTextureColorMod, before_altering(t), (T, Uint8 red, Uint8 green, Uint8 blue),             \
      (t, red, green, blue))                                                                       \
    X(SetTextureAlphaMod, before_altering(t), (T, Uint8 alpha), (t, alpha))                        \
    X(SetTextureBlendMode, before_altering(t), (T, SDL_BlendMode mode), (t, mode))
/* clang-format on */

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DEFINE(name, first, parameters, arguments)                                                 \
    static int pass_##name parameters                                                              \
    {                                                                                              \
        first;                                                                                     \
        return sdl.name arguments;                                                                 \
    }
#define HOOK(name, ...) hooks->name = pass_##name;
/* NOLINTEND(bugprone-macro-parentheses) */

PASSED_ON(DEFINE)

void deferred_hook(sdl_functions *hooks)
{
    PASSED_ON(HOOK)
    hooks->RenderClear = clear;
    hooks->RenderCopy = render_copy;
    hooks->CreateTexture = create_texture;
    hooks->UpdateTexture = update_texture;
    hooks->LockTexture = lock_texture;
    hooks->LockTextureToSurface = lock_to_surface;
    hooks->DestroyTexture = destroy_texture;
}
