install_data('org.scumble.Studio.xml', install_dir: datadir / 'mime/packages')
install_data('scumble.thumbnailer', install_dir: datadir / 'thumbnailers')
if get_option('studio')
  install_data('org.scumble.Studio.desktop', install_dir: datadir / 'applications')
  install_data('org.scumble.Studio.metainfo.xml', install_dir: datadir / 'metainfo')
  install_data('org.scumble.Studio.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
endif
gnome.post_install(
  update_mime_database: find_program('update-mime-database', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found())
