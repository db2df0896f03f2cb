<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="walls" tilewidth="70" tileheight="128" tilecount="26" columns="13">
 <tileoffset x="-2" y="0"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="walls.png" width="910" height="256"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/><property name="opaque" type="bool" value="true"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/><property name="opaque" type="bool" value="true"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/><property name="opaque" type="bool" value="true"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/><property name="opaque" type="bool" value="true"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="20"/><property name="opaque" type="bool" value="true"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="20"/><property name="opaque" type="bool" value="true"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="20"/><property name="opaque" type="bool" value="true"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="20"/><property name="opaque" type="bool" value="true"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
  <animation><frame tileid="11" duration="90"/><frame tileid="12" duration="90"/><frame tileid="13" duration="90"/><frame tileid="14" duration="90"/><frame tileid="15" duration="90"/><frame tileid="16" duration="90"/></animation>
 </tile>
 <tile id="17">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
 </tile>
 <tile id="18">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
 </tile>
 <tile id="19">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
 </tile>
 <tile id="20">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
  <animation><frame tileid="20" duration="90"/><frame tileid="21" duration="90"/><frame tileid="22" duration="90"/><frame tileid="23" duration="90"/><frame tileid="24" duration="90"/><frame tileid="25" duration="90"/></animation>
 </tile>
</tileset>
