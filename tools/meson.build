tool_sources = files('main.c', 'source.c')
tool_deps = [console_dep] + (have['sdl'] ? [sdl_host_dep] : [])

# In the order that the help lists them. One of several files has a folder, which adds to the two
# lists above.
tool_commands = ['play', 'view', 'info', 'convert', 'trace', 'pads', 'doctor', 'bench', 'launch']
tool_commands += have_retro ? ['retro'] : []
tool_commands += have['sdl'] ? ['run'] : []
tool_commands += have_init ? ['image'] : []
foreach name : tool_commands
  if fs.is_dir(name)
    subdir(name)
  else
    tool_sources += files(name + '.c')
  endif
endforeach

command_list = ''
foreach name : tool_commands
  command_list += 'X(@0@) '.format(name)
endforeach
tools_config = configuration_data()
tools_config.set('KV_COMMANDS(X)', command_list)
configure_file(output: 'tools_config.h', configuration: tools_config)

kmsvga = executable(
  'kmsvga',
  tool_sources,
  dependencies: tool_deps,
  link_depends: have['sdl'] ? sdl_layer : [],
  implicit_include_directories: false,
  install: true,
)
