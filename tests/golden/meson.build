# Each example and game is linked into a test, with its main renamed, so that this also runs on
# emulated CPUs.
golden_programs = {}
if get_option('examples') and have['png']
  foreach name, sources : example_sources
    golden_programs += {name: declare_dependency(sources: sources)}
  endforeach
  foreach name, game : game_deps
    golden_programs += {name: declare_dependency(sources: kit_main, dependencies: game)}
  endforeach
  if have['tiled']
    art = custom_target(output: 'art', command: link_room_art)
    golden_programs += {'room': declare_dependency(sources: [room_source, art])}
  endif
endif

foreach name, golden_program : golden_programs
  program = executable(
    'golden-' + name,
    'golden.c',
    c_args: ['-Dmain=program_main', '-Wno-missing-prototypes', '-DPROGRAM="@0@"'.format(name)],
    dependencies: [golden_program, test_support],
  )
  test(name, program, suite: 'golden', timeout: 300)
endforeach
