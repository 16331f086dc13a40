scene_sources = files('reference.c', 'scenes.c')
check_suites = {
  'collide': files('collide.c') + scene_sources,
  'draw': files('draw.c') + scene_sources,
  'slopes': files('slopes.c'),
}

test(
  'steady',
  executable(
    'engine-steady',
    files('steady.c') + scene_sources,
    dependencies: test_support,
    link_args: '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc',
  ),
  suite: 'engine',
)
