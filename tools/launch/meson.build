catalog_sources = files('catalog.c', 'entry.c', 'words.c')
tool_sources += catalog_sources

supervisor_sources = files('controls.c', 'supervisor.c')
menu_sources = files('canvas.c', 'gallery.c', 'menu.c')
if have['ini']
  tool_sources += supervisor_sources + menu_sources
  tool_sources += files(
    'card_settings.c',
    'family.c',
    'handover.c',
    have['json'] ? 'headlines.c' : 'no_headlines.c',
    'keeper.c',
    'launch.c',
    'launcher.c',
    'process.c',
    'self_test.c',
    'self_test_page.c',
    'service.c',
    'sheet.c',
    'shelf.c',
    'sounds.c',
    'volume.c',
  )
  tool_commands += 'launch'
endif
