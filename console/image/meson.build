console_sources += files(
  'archive.c',
  'boot_folder.c',
  'elf_file.c',
  'games.c',
  'make.c',
  'module_choice.c',
  'module_tree.c',
  'named_files.c',
  'packer.c',
  'programs.c',
)
