replay = files('../../tools/trace/replay.c')

check_suites = {
  'fonts': files('fonts.c'),
  'palette': files('palette.c'),
  'planar': files('planar.c'),
  'traces': files('traces.c') + replay,
}
foreach name : ['modes', 'raster', 'ports', 'beam', 'bios', 'window', 'qbasic', 'porting']
  check_suites += {name: files(name + '.c', 'fixture.c')}
endforeach
fuzz_targets = {'trace': files('fuzz_trace.c') + replay}

if is_variable('kmsvga') and have['png'] and not meson.is_cross_build()
  test('trace-command', find_program('trace-command.sh'), args: kmsvga, suite: 'vga')
endif
