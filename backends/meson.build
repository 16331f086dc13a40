library_sources += files(
  'console.c',
  'display.c',
  'fbdev/fbdev.c',
  'fbdev/flipper.c',
  'fbdev/format.c',
  'guardian.c',
  'headless.c',
  'kms/card.c',
  'kms/chain.c',
  'kms/choose.c',
  'kms/commit.c',
  'kms/kms.c',
  'kms/options.c',
  'kms/output.c',
  'kms/plan.c',
  'kms/vblank.c',
  'mode_request.c',
  'screen.c',
  'settings.c',
  'survey.c',
  'uevent.c',
  'vt.c',
  'words.c',
)
if have['window']
  library_sources += files('window/keys.c', 'window/sdl.c', 'window/window.c')
else
  library_sources += files('window/absent.c')
endif

subdir('audio')
