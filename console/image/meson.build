console_sources += files(
  'archive.c',
  'boot_folder.c',
  'games.c',
  'make.c',
  'module_choice.c',
  'module_tree.c',
  'named_files.c',
  'package_list.c',
  'packages.c',
  'packer.c',
  'programs.c',
)
