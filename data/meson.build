datadir = get_option('datadir')

subdir('desktop')
install_man('scumble.1')
install_data('completion.bash', rename: 'scumble',
  install_dir: datadir / 'bash-completion/completions')
