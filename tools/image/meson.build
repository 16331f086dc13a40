static_args = ['-static', '-fno-sanitize=all']

if 'launch' in tool_commands and cc.links('int main(void) { return 0; }', args: static_args)
  tool_sources += files(
    'archive.c',
    'boot_folder.c',
    'elf_file.c',
    'games.c',
    'image.c',
    'module_choice.c',
    'module_tree.c',
    'named_files.c',
    'paths.c',
    'plumbing.c',
    'programs.c',
  )
  tool_commands += 'image'

  image_init = executable(
    'kmsvga-init',
    files(
      '../../backends/uevent.c',
      'init/block.c',
      'init/card.c',
      'init/copy.c',
      'init/drive.c',
      'init/drivers.c',
      'init/games_partition.c',
      'init/governor.c',
      'init/launcher.c',
      'init/main.c',
      'init/modules.c',
      'init/owner.c',
      'init/player.c',
      'init/saves.c',
      'init/status.c',
      'init/storage.c',
      'init/survey.c',
      'init/system.c',
      'init/transfer.c',
      'init/uevent.c',
      'init/volume.c',
    ),
    include_directories: private_include,
    implicit_include_directories: false,
    c_args: ['-fno-sanitize=all', '-D_FILE_OFFSET_BITS=64'],
    link_args: static_args,
    install: true,
    install_dir: fs.parent(games_dir),
  )
endif
