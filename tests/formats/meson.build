foreach name : ['aseprite', 'bsave', 'colors', 'flic', 'fonts', 'frames', 'gzip', 'palettes', 'pictures', 'tga', 'xmode']
  check_suites += {name: files(name + '.c')}
endforeach
check_suites += {'spaced-fonts': files('spaced_fonts.c')}
check_suites += {'corpus': files('corpus.c', 'expected.c')}

if get_option('tools') and have['png'] and not meson.is_cross_build()
  test(
    'commands',
    find_program('commands.sh'),
    args: [kmsvga, meson.project_source_root() / 'include'],
    suite: 'formats',
  )
endif

foreach name : ['png', 'gif', 'bmp', 'pcx', 'lbm', 'bsave', 'xmode', 'icon', 'palette', 'font', 'aseprite', 'flic', 'tga']
  fuzz_targets += {name: files('fuzz.c')}
endforeach
