check_suites = {'save': files('save.c')}

if is_variable('toy_core') and get_option('examples') and have['png'] and have.get('ini', true)
  test(
    'files',
    pytest,
    args: files('test_files.py'),
    env: {'BUILD': meson.project_build_root(), 'WINDOW': have['window'].to_string()},
    depends: [kmsvga, toy_core, games['aphelion'], examples['sound']],
    suite: 'released',
    timeout: 300,
  )
endif

# Like the games' own tests, these are too slow under emulation.
foreach name, game : get_option('examples') and not meson.is_cross_build() ? game_deps : {}
  program = executable(
    name + '-frames',
    'frames.c',
    c_args: '-DGAME="@0@"'.format(name),
    dependencies: [game, test_support],
  )
  test(name + '-frames', program, suite: 'released', timeout: 600)
endforeach
