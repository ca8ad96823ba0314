<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-scumble">
    <comment>Scumble painting</comment>
    <generic-icon name="image-x-generic"/>
    <sub-class-of type="application/vnd.sqlite3"/>
    <glob pattern="*.scumble"/>
  </mime-type>
  <mime-type type="application/x-procreate">
    <comment>Procreate painting</comment>
    <generic-icon name="image-x-generic"/>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.procreate"/>
  </mime-type>
</mime-info>
