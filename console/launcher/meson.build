console_sources += files(
  'card_settings.c',
  'controls.c',
  'credits.c',
  'family.c',
  'game_run.c',
  'keeper.c',
  'last_words.c',
  'launcher.c',
  'menu/bookmarks.c',
  'menu/browser.c',
  'menu/browser_view.c',
  'menu/carousel.c',
  'menu/gallery.c',
  'menu/lists.c',
  'menu/menu.c',
  'menu/menu_view.c',
  'menu/scenery.c',
  'picture/picture.c',
  'picture/shrinker.c',
  'presenter.c',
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
foreach format : ['png', 'jpeg']
  console_sources += have[format] ? files('picture' / format + '.c') : []
endforeach
