if not get_option('tools')
  subdir_done()
endif

check_suites = {
  'catalog': files('catalog.c'),
  'controls': files('controls.c'),
  'menu': files('menu.c'),
  'supervisor': files('supervisor.c'),
  'words': files('words.c'),
}
fuzz_targets = {'words': files('fuzz_words.c')}

stand_in = executable('launch-game', 'game.c', dependencies: kmsvga_dep)
if have['png'] and not meson.is_cross_build()
  test('console', find_program('console.py'), args: [kmsvga, stand_in], suite: 'launch', timeout: 300)
endif
