<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="pillars" tilewidth="118" tileheight="126" tilecount="4" columns="4">
 <tileoffset x="5" y="-2"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="pillars.png" width="472" height="126"/>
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
</tileset>
