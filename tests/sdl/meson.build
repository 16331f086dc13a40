fuzz_targets = {'pad-map': files('fuzz_pad_map.c', '../../sdl/host/settings.c')}

pytest = find_program('pytest-3', 'pytest', required: false)
if not (get_option('tools') and have['sdl'] and have['png'] and pytest.found()) or meson.is_cross_build()
  subdir_done()
endif

# Like Debian's games, they have no sanitizer.
probes = []
probe_variables = {'KMSVGA_PROGRAM': kmsvga.full_path()}
foreach version, library : {'1': dependency('sdl12_compat', required: false), '2': sdl2}
  if library.found()
    probes += executable(
      'sdl-probe' + version,
      'probe@0@.c'.format(version),
      c_args: no_sanitizer,
      link_args: no_sanitizer,
      dependencies: library.as_system(),
    )
    probe_variables += {'KMSVGA_PROBE' + version: probes[-1].full_path()}
  endif
endforeach

foreach name : ['pictures', 'input', 'program', 'launcher'] + (get_option('b_sanitize') == 'none' ? ['games'] : [])
  test(
    name,
    pytest,
    args: files('test_@0@.py'.format(name)),
    env: probe_variables,
    depends: [kmsvga] + probes,
    suite: 'sdl',
    timeout: 300,
  )
endforeach
