# For counting instructions under qemu-user: see scripts/bench-arm. Other builds only lint these.
if not is_variable('bench_dep')
  subdir_done()
endif

count_jobs = executable('count-jobs', 'jobs.c', dependencies: bench_dep, build_by_default: false)

on_plane = {'link_args': '-Wl,--wrap=kv_display_present', 'build_by_default': false}
frame_counters = []
foreach name, game : get_option('examples') ? game_deps : {}
  frame_counters += executable(
    'count-' + name,
    'plane.c',
    kit_main,
    dependencies: [game, internal_dep],
    kwargs: on_plane,
  )
endforeach
if have_retro
  frame_counters += executable(
    'count-kmsvga',
    'core.c',
    'plane.c',
    objects: kmsvga.extract_all_objects(recursive: false),
    dependencies: [tool_deps, declare_dependency(link_args: '-Wl,--wrap=plugin_load')],
    kwargs: on_plane,
  )
endif
