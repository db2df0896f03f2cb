<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="fittings" tilewidth="180" tileheight="137" tilecount="9" columns="9">
 <tileoffset x="-60" y="-1"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="fittings.png" width="1620" height="137"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="3"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="26"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="2"/><property name="size_z" type="float" value="22"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="2"/><property name="size_z" type="float" value="22"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="2"/><property name="size_z" type="float" value="96"/></properties>
  <animation><frame tileid="3" duration="90"/><frame tileid="4" duration="90"/><frame tileid="5" duration="90"/><frame tileid="6" duration="90"/><frame tileid="7" duration="90"/><frame tileid="8" duration="90"/></animation>
 </tile>
</tileset>
