# These play for many minutes of game time, which is too slow under emulation.
foreach name, game : get_option('examples') and not meson.is_cross_build() ? game_deps : {}
  foreach suite_name : ['playthrough', 'monkey']
    program = executable(
      name + '-' + suite_name,
      suite_name + '.c',
      dependencies: [game, test_support],
    )
    test(name + '-' + suite_name, program, suite: 'games', timeout: 900, priority: 1)
  endforeach
endforeach
