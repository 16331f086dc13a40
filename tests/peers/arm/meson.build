# For counting instructions under qemu-user: see scripts/bench-arm. Other builds only lint these.
if not is_variable('bench_dep')
  subdir_done()
endif

counts_jobs = meson.is_cross_build() and check.found()
count_jobs = executable('count-jobs', 'jobs.c', dependencies: bench_dep, build_by_default: counts_jobs)
if counts_jobs
  plugin = shared_module('count-blocks', 'count_blocks.c', native: true)
  build = '@0@ @1@ -O@2@'.format(cc.get_id(), cc.version(), get_option('optimization'))
  build += get_option('asserts') ? ' with asserts' : ''
  test(
    'budgets',
    find_program('budgets.py'),
    args: [host_machine.cpu(), build, plugin, count_jobs],
    env: {'MALLOC_PERTURB_': '0'},
    suite: 'bench',
    timeout: 300,
  )
endif

on_plane = {'link_args': '-Wl,--wrap=kv_display_present', 'build_by_default': false}
foreach name, game : get_option('examples') ? game_deps : {}
  executable(
    'count-' + name,
    'plane.c',
    kit_main,
    dependencies: [game, internal_dep],
    kwargs: on_plane,
  )
endforeach
if have_retro
  executable(
    'count-kmsvga',
    'core.c',
    'plane.c',
    objects: kmsvga.extract_all_objects(recursive: false),
    dependencies: [tool_deps, declare_dependency(link_args: '-Wl,--wrap=plugin_load')],
    kwargs: on_plane,
  )
endif
