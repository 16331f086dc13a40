# The program finds its art beside itself, and so must any test that it is linked into.
room_source = files('room.c')
link_room_art = [find_program('ln'), '-sfn', meson.current_source_dir() / 'art', '@OUTPUT@']
room_art = custom_target(output: 'art', command: link_room_art)
room = executable('room', room_source, room_art, dependencies: kmsvga_dep)
