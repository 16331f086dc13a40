console_sources += files(
  'card_settings.c',
  'controls.c',
  'family.c',
  'gallery.c',
  'keeper.c',
  'launcher.c',
  'menu.c',
  'process.c',
  'self_test.c',
  'self_test_page.c',
  'service.c',
  'settings.c',
  'shelf.c',
  'start.c',
  'supervisor.c',
)
console_sources += files(have['json'] ? 'headlines.c' : 'no_headlines.c')
