library_sources += files(
  'console/console.c',
  'console/fbdev/fbdev.c',
  'console/fbdev/flipper.c',
  'console/fbdev/format.c',
  'console/guardian.c',
  'console/kms/card.c',
  'console/kms/chain.c',
  'console/kms/choose.c',
  'console/kms/commit.c',
  'console/kms/kms.c',
  'console/kms/options.c',
  'console/kms/output.c',
  'console/kms/plan.c',
  'console/kms/vblank.c',
  'console/screen.c',
  'console/survey.c',
  'console/vt.c',
  'display.c',
  'headless.c',
  'mode_request.c',
  'settings.c',
)
if have['window']
  library_sources += files('window/keys.c', 'window/sdl.c', 'window/window.c')
else
  library_sources += files('window/absent.c')
endif

subdir('audio')
