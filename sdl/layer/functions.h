/* The functions of SDL 2 that the layer calls or replaces, each with its slot in SDL's table. The
 * slots are part of SDL's ABI, and the same on every Linux: they count, from 0, the entries of
 * src/dynapi/SDL_dynapi_procs.h that Linux has. */
#pragma once

#include <SDL.h>
#include <SDL_vulkan.h>

/* clang-format off */
#define SDL_FUNCTIONS(X)                                                                           \
    X(SetError, 0) X(CreateThread, 11) X(Init, 13) X(InitSubSystem, 14) X(QuitSubSystem, 15)       \
    X(WasInit, 16) X(Quit, 17) X(AudioInit, 34) X(AudioQuit, 35) X(GetCurrentAudioDriver, 36)      \
    X(OpenAudio, 37) X(OpenAudioDevice, 40) X(GetAudioStatus, 41) X(GetAudioDeviceStatus, 42)      \
    X(PauseAudio, 43) X(PauseAudioDevice, 44) X(MixAudioFormat, 50) X(LockAudioDevice, 52)         \
    X(UnlockAudioDevice, 54) X(CloseAudio, 55) X(CloseAudioDevice, 56) X(PumpEvents, 75)           \
    X(PollEvent, 81) X(WaitEvent, 82) X(WaitEventTimeout, 83) X(PushEvent, 84) X(EventState, 90)   \
    X(GameControllerAddMapping, 94) X(GameControllerUpdate, 104) X(SetHintWithPriority, 148)       \
    X(NumJoysticks, 154) X(JoystickGetDeviceGUID, 158) X(JoystickGetGUIDString, 160)               \
    X(JoystickUpdate, 168) X(GetKeyboardFocus, 175) X(GetKeyboardState, 176) X(GetModState, 177)   \
    X(SetModState, 178) X(GetKeyFromScancode, 179) X(ShowMessageBox, 202)                          \
    X(ShowSimpleMessageBox, 203) X(GetMouseFocus, 204) X(GetMouseState, 205)                       \
    X(GetRelativeMouseState, 206) X(WarpMouseInWindow, 207) X(SetRelativeMouseMode, 208)           \
    X(GetRelativeMouseMode, 209) X(CreateCursor, 210) X(CreateColorCursor, 211)                    \
    X(CreateSystemCursor, 212) X(SetCursor, 213) X(GetCursor, 214) X(GetDefaultCursor, 215)        \
    X(FreeCursor, 216) X(ShowCursor, 217) X(CalculateGammaRamp, 249) X(IntersectRect, 253)         \
    X(CreateWindowAndRenderer, 259) X(CreateRenderer, 260) X(GetRendererInfo, 263)                 \
    X(GetRendererOutputSize, 264) X(CreateTexture, 265) X(QueryTexture, 267)                       \
    X(SetTextureColorMod, 268) X(GetTextureColorMod, 269) X(SetTextureAlphaMod, 270)               \
    X(GetTextureAlphaMod, 271) X(SetTextureBlendMode, 272) X(GetTextureBlendMode, 273)             \
    X(UpdateTexture, 274) X(LockTexture, 276) X(UnlockTexture, 277) X(SetRenderTarget, 279)        \
    X(GetRenderTarget, 280) X(RenderSetLogicalSize, 281) X(RenderSetViewport, 283)                 \
    X(RenderGetViewport, 284) X(RenderSetClipRect, 285) X(RenderSetScale, 287)                     \
    X(RenderGetScale, 288) X(SetRenderDrawColor, 289) X(GetRenderDrawColor, 290)                   \
    X(RenderClear, 293) X(RenderDrawPoint, 294) X(RenderDrawPoints, 295) X(RenderDrawLine, 296)    \
    X(RenderDrawLines, 297) X(RenderDrawRect, 298) X(RenderDrawRects, 299) X(RenderFillRect, 300)  \
    X(RenderFillRects, 301) X(RenderCopy, 302) X(RenderCopyEx, 303) X(RenderReadPixels, 304)       \
    X(RenderPresent, 305) X(DestroyTexture, 306) X(DestroyRenderer, 307) X(FreeSurface, 403)       \
    X(ConvertSurfaceFormat, 421) X(ConvertPixels, 422) X(UpperBlit, 425) X(LowerBlit, 426)         \
    X(DetachThread, 436) X(GetTicks, 440) X(GetPerformanceCounter, 441) X(Delay, 443)              \
    X(VideoInit, 455) X(VideoQuit, 456) X(GetCurrentVideoDriver, 457) X(GetDisplayBounds, 460)     \
    X(GetNumDisplayModes, 461) X(GetDisplayMode, 462) X(GetDesktopDisplayMode, 463)                \
    X(GetCurrentDisplayMode, 464) X(GetClosestDisplayMode, 465) X(SetWindowDisplayMode, 467)       \
    X(GetWindowDisplayMode, 468) X(CreateWindow, 470) X(GetWindowID, 472) X(GetWindowFlags, 474)   \
    X(SetWindowSize, 482) X(GetWindowSize, 483) X(ShowWindow, 489) X(SetWindowFullscreen, 495)     \
    X(GetWindowSurface, 496) X(UpdateWindowSurface, 497) X(UpdateWindowSurfaceRects, 498)          \
    X(SetWindowBrightness, 501) X(GetWindowBrightness, 502) X(SetWindowGammaRamp, 503)             \
    X(GetWindowGammaRamp, 504) X(DestroyWindow, 505) X(GL_LoadLibrary, 509)                        \
    X(GL_CreateContext, 515) X(GL_SwapWindow, 522) X(RenderIsClipEnabled, 530)                     \
    X(WarpMouseGlobal, 531) X(CaptureMouse, 535) X(GetGlobalMouseState, 537) X(QueueAudio, 539)    \
    X(GetQueuedAudioSize, 540) X(ClearQueuedAudio, 541) X(GameControllerFromInstanceID, 545)       \
    X(JoystickFromInstanceID, 546) X(RenderSetIntegerScale, 553)                                   \
    X(CreateRGBSurfaceWithFormat, 557) X(GetHintBoolean, 559) X(JoystickGetDeviceInstanceID, 577)  \
    X(Vulkan_LoadLibrary, 583) X(NewAudioStream, 594) X(AudioStreamPut, 595)                       \
    X(AudioStreamGet, 596) X(AudioStreamClear, 597) X(AudioStreamAvailable, 598)                   \
    X(FreeAudioStream, 599) X(RenderDrawPointF, 651) X(RenderDrawPointsF, 652)                     \
    X(RenderDrawLineF, 653) X(RenderDrawLinesF, 654) X(RenderDrawRectF, 655)                       \
    X(RenderDrawRectsF, 656) X(RenderFillRectF, 657) X(RenderFillRectsF, 658) X(RenderCopyF, 659)  \
    X(RenderCopyExF, 660) X(LockTextureToSurface, 674) X(JoystickDetachVirtual, 696)               \
    X(JoystickSetVirtualAxis, 698) X(JoystickSetVirtualButton, 699) X(JoystickSetVirtualHat, 700)  \
    X(RenderGeometry, 759) X(RenderGeometryRaw, 760) X(RenderSetVSync, 761) X(GetTicks64, 765)     \
    X(RenderGetWindow, 805) X(JoystickAttachVirtualEx, 811)
/* clang-format on */

enum { LAST_SLOT = 811 };

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FUNCTION_POINTER(name, number) __typeof__(SDL_##name) *name;

typedef struct sdl_functions {
    SDL_FUNCTIONS(FUNCTION_POINTER)
} sdl_functions;

/* SDL's own. */
extern sdl_functions sdl;
