if not get_option('tools')
  subdir_done()
endif

check_suites = {
  'catalog': files('catalog.c'),
  'controls': files('controls.c'),
  'menu': files('menu.c'),
  'screen': files('screen.c'),
  'supervisor': files('supervisor.c'),
  'words': files('words.c'),
}
if have['png'] and have['jpeg']
  program = executable('launch-picture', 'picture.c', dependencies: [test_support, libjpeg])
  test('picture', program, suite: 'launch', timeout: 300)
endif
fuzz_targets = {
  'collection': files('fuzz_collection.c'),
  'gamelist': files('fuzz_gamelist.c'),
  'menu': files('fuzz_menu.c'),
  'sdl-games': files('fuzz_sdl_games.c'),
  'title': files('fuzz_title.c'),
  'words': files('fuzz_words.c'),
}

pytest = find_program('pytest-3', 'pytest', required: false)
if pytest.found() and have['gamelist'] and have['unicode'] and have['zip'] and not meson.is_cross_build()
  test(
    'collection',
    pytest,
    args: files('test_collection.py') + (have['sdl'] ? files('test_sdl_games.py') : []),
    env: {'KMSVGA_PROGRAM': kmsvga.full_path()},
    depends: kmsvga,
    suite: 'launch',
    timeout: 300,
  )
endif

stand_in = executable('launch-game', 'game.c', dependencies: kmsvga_dep)
if have['png'] and not meson.is_cross_build()
  test('console', find_program('console.py'), args: [kmsvga, stand_in], suite: 'launch', timeout: 300)
endif
