if not get_option('tools')
  subdir_done()
endif

check_suites = {
  'supervisor': files('supervisor.c') + supervisor_sources,
  'controls': files('controls.c') + supervisor_sources,
  'words': files('words.c', '../../tools/launch/words.c'),
}
fuzz_targets = {'words': files('fuzz_words.c', '../../tools/launch/words.c')}

if have['ini']
  catalog_parts = files('../../tools/installed.c') + catalog_sources + cores_sources
  check_suites += {
    'catalog': files('catalog.c') + catalog_parts,
    'menu': files('menu.c') + menu_sources + catalog_parts,
  }
  stand_in = executable('launch-game', 'game.c', dependencies: kmsvga_dep)
  if have['png'] and not meson.is_cross_build()
    test('console', find_program('console.py'), args: [kmsvga, stand_in], suite: 'launch', timeout: 300)
  endif
endif
