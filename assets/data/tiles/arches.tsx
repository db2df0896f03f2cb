<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="arches" tilewidth="134" tileheight="160" tilecount="9" columns="9">
 <tileoffset x="-66" y="0"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="arches.png" width="1206" height="160"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="3"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="size_x" type="float" value="3"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
  <animation><frame tileid="1" duration="100"/><frame tileid="2" duration="100"/><frame tileid="3" duration="100"/><frame tileid="4" duration="100"/><frame tileid="5" duration="100"/><frame tileid="6" duration="100"/><frame tileid="7" duration="100"/><frame tileid="8" duration="100"/></animation>
 </tile>
</tileset>
