if check.found()
  source_root = '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
  tested_dep = get_option('tools') ? console_dep : internal_dep
  test_support = declare_dependency(
    link_with: static_library(
      'test-support',
      'support/guard.c',
      'support/suite.c',
      c_args: source_root,
      dependencies: [internal_dep, check],
    ),
    compile_args: source_root,
    dependencies: [tested_dep, check],
  )

  foreach area : [
    'base',
    'os',
    'api',
    'draw',
    'vga',
    'scanout',
    'engine',
    'formats',
    'tiled',
    'audio',
    'display',
    'input',
    'app',
    'bench',
    'games',
    'golden',
    'launch',
    'image',
    'retro',
    'sdl',
    'released',
  ]
    # The folder sets these to name: sources, and may add tests of other kinds itself.
    check_suites = {}
    fuzz_targets = {}
    subdir(area)

    foreach name, sources : check_suites
      program = executable(
        area + '-' + name,
        sources,
        dependencies: test_support,
        implicit_include_directories: false,
      )
      test(name, program, suite: area, timeout: 300)
      if name == 'corpus' and area in ['formats', 'tiled']
        more_files = meson.project_source_root() / '../shared/more-files'
        test('more-files', program, env: {'KMSVGA_CORPUS': more_files}, suite: area, timeout: 300)
      endif
      if name == 'corpus' and area == 'formats'
        animations = meson.project_source_root() / '../shared/animations'
        test('animations', program, env: {'KMSVGA_CORPUS': animations}, suite: area, timeout: 300)
      endif
    endforeach
    foreach name, sources : get_option('fuzz') ? fuzz_targets : {}
      executable('fuzz-' + name, sources, dependencies: tested_dep, link_args: '-fsanitize=fuzzer')
    endforeach
  endforeach
endif

subdir('peers/arm')
if get_option('peers')
  subdir('peers')
endif
