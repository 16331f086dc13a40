# Each folder adds its one-idea programs to this, as name: sources.
example_sources = {'hello': files('hello.c'), 'sound': files('sound.c')}
subdir('vga')
subdir('engine')

examples = {}
foreach name, sources : example_sources
  examples += {name: executable(name, sources, dependencies: kmsvga_dep)}
endforeach

subdir('games')
subdir('room')

# It needs its map beside it, so it is tested apart from the others.
executable('gems', 'tutorial/gems.c', dependencies: kmsvga_dep)

# It needs a picture to show.
reload = executable('reload', 'reload.c', dependencies: kmsvga_dep)
