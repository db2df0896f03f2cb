<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="relics" tilewidth="104" tileheight="96" tilecount="15" columns="15">
 <tileoffset x="3" y="-1"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="relics.png" width="1560" height="96"/>
 <tile id="0">
  <properties><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="2"/><property name="size_z" type="float" value="30"/><property name="opaque" type="bool" value="false"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="56"/><property name="opaque" type="bool" value="false"/></properties>
  <animation><frame tileid="9" duration="90"/><frame tileid="10" duration="90"/><frame tileid="11" duration="90"/><frame tileid="12" duration="90"/><frame tileid="13" duration="90"/><frame tileid="14" duration="90"/></animation>
 </tile>
</tileset>
