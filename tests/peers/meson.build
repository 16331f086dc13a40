peer_deps = [cc.find_library('yuv', has_headers: 'libyuv.h')]
foreach name : ['sdl2', 'SDL2_gfx', 'allegro', 'pixman-1']
  peer_deps += dependency(name, include_type: 'system')
endforeach

executable(
  'bench-peers',
  'blit_rows.c',
  'contest.c',
  'engine_rows.c',
  'format_rows.c',
  'headline.c',
  'main.c',
  'present_rows.c',
  'shape_rows.c',
  'stage_views.c',
  'transform_rows.c',
  'views.c',
  dependencies: [bench_dep, peer_deps],
  implicit_include_directories: false,
)

# scripts/bench-retro builds its own, linked with the core. This one is for the linters.
if have_retro
  shared_module(
    'timed-core',
    'timed_core.c',
    include_directories: private_include,
    dependencies: libretro,
    build_by_default: false,
  )
endif
