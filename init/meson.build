static_args = ['-static', '-fno-sanitize=all']
have_init = cc.links('int main(void) { return 0; }', args: static_args)
if not have_init
  subdir_done()
endif

init_options = {
  'include_directories': private_include,
  'implicit_include_directories': false,
  'c_args': ['-fno-sanitize=all', '-D_FILE_OFFSET_BITS=64'],
}
image_init = executable(
  'kmsvga-init',
  files(
    'block.c',
    'card.c',
    'copy.c',
    'drive.c',
    'drivers.c',
    'games_partition.c',
    'governor.c',
    'launcher.c',
    'main.c',
    'modules.c',
    'orphans.c',
    'owner.c',
    'player.c',
    'saves.c',
    'status.c',
    'storage.c',
    'survey.c',
    'system.c',
    'transfer.c',
    'volume.c',
  ),
  link_with: static_library('init-floor', base_sources + os_sources, kwargs: init_options),
  link_args: static_args,
  install: true,
  install_dir: fs.parent(games_dir),
  kwargs: init_options,
)
