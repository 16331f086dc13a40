foreach name : ['geometry', 'play', 'zero']
  check_suites += {name: files(name + '.c')}
endforeach

program = executable(
  'api-abi',
  'abi.c',
  c_args: '-DBUILD_ROOT="@0@"'.format(meson.project_build_root()),
  dependencies: test_support,
)
test('abi', program, suite: 'api', depends: libkmsvga.get_shared_lib())
