if not get_option('tools')
  subdir_done()
endif
check_suites = {'cores': files('cores.c')}

if not have_retro
  subdir_done()
endif
foreach name : ['parts', 'host']
  program = executable(
    'retro-' + name,
    files(name + '.c'),
    dependencies: [test_support, libretro],
    implicit_include_directories: false,
  )
  test(name, program, suite: 'retro', timeout: 300)
endforeach

pytest = find_program('pytest-3', 'pytest', required: false)
if not pytest.found() or meson.is_cross_build()
  subdir_done()
endif

toy_core = shared_module(
  'toy_libretro',
  ['toy_core.c', 'core_stub.c'],
  name_prefix: '',
  dependencies: [libretro, libm],
)
probe_core = shared_module(
  'probe_libretro',
  ['probe_core.c', 'core_stub.c'],
  name_prefix: '',
  dependencies: libretro,
)
laggard_core = shared_module(
  'laggard_libretro',
  ['laggard_core.c', 'core_stub.c'],
  name_prefix: '',
  dependencies: [libretro, dependency('threads')],
)
features = []
foreach feature, found : have
  features += found ? [feature] : []
endforeach
foreach name : ['toy', 'probe', 'menu', 'saves', 'zip', 'run_ahead', 'debian_cores']
  test(
    name,
    pytest,
    args: [
      files('test_@0@.py'.format(name)),
      '--kmsvga=' + kmsvga.full_path(),
      '--toy-core=' + toy_core.full_path(),
      '--features=' + ','.join(features),
    ],
    depends: [kmsvga, toy_core, probe_core, laggard_core],
    suite: 'retro',
    timeout: 300,
  )
endforeach
