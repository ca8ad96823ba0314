<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.scumble.Studio</id>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <name>Scumble</name>
  <summary>Draw and paint with a pen</summary>
  <description>
    <p>
      Scumble is a painting program for illustrators. The canvas fills the window, paintings save
      themselves, and undo still works after a painting has been closed.
    </p>
    <ul>
      <li>Pencils, inks, oils and washes, with MyPaint, Photoshop and Procreate brush import</li>
      <li>Layers, groups, masks and clipping, as many as the painting needs</li>
      <li>Selections, transforms, fills, adjustments and frame animation</li>
      <li>Opens and writes Photoshop and OpenRaster files, and opens Procreate and Krita files</li>
    </ul>
  </description>
  <launchable type="desktop-id">org.scumble.Studio.desktop</launchable>
  <provides>
    <binary>scumble-studio</binary>
    <binary>scumble</binary>
    <mediatype>application/x-scumble</mediatype>
  </provides>
  <supports>
    <control>pointing</control>
    <control>keyboard</control>
    <control>tablet</control>
    <control>touch</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-02" type="development"/>
  </releases>
</component>
