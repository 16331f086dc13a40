bench_art = []
foreach picture : ['scenery', 'sprites']
  bench_art += custom_target(
    input: 'art' / picture + '.pcx',
    output: 'art_@BASENAME@.c',
    command: [find_program('art/embed.py'), '@INPUT@', '@OUTPUT@'],
  )
endforeach

# The benchmark against other libraries, and the tests, link this too.
bench_dep = declare_dependency(
  link_with: static_library(
    'bench',
    bench_art,
    'art/art.c',
    'art/kinds.c',
    'chart.c',
    'check.c',
    'counters.c',
    'job.c',
    'jobs/all.c',
    'jobs/blit.c',
    'jobs/collisions.c',
    'jobs/effects.c',
    'jobs/engine.c',
    'jobs/present.c',
    'jobs/shapes.c',
    'jobs/stage.c',
    'jobs/text.c',
    'jobs/transform.c',
    'jobs/vga.c',
    'machine.c',
    'measure.c',
    'timing.c',
    'workload.c',
    dependencies: internal_dep,
    implicit_include_directories: false,
  ),
  dependencies: internal_dep,
)

tool_sources += files('bench.c', 'json.c', 'table.c', have['json'] ? 'compare.c' : 'no_compare.c')
tool_deps += bench_dep
