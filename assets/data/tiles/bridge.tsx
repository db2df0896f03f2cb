<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="bridge" tilewidth="92" tileheight="126" tilecount="10" columns="10">
 <tileoffset x="-1" y="1"/>
 <image source="bridge.png" width="920" height="126"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="8"/><property name="level" value="ground"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="8"/><property name="level" value="ground"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="8"/><property name="level" value="ground"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="8"/><property name="level" value="ground"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="8"/><property name="z" type="float" value="72"/><property name="level" value="ground"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="8"/><property name="z" type="float" value="72"/><property name="level" value="ground"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="8"/><property name="z" type="float" value="72"/><property name="level" value="ground"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.15"/><property name="size_z" type="float" value="28"/><property name="level" value="sprite"/><property name="blocked" type="bool" value="false"/><property name="z" type="float" value="8"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.15"/><property name="size_z" type="float" value="28"/><property name="level" value="sprite"/><property name="blocked" type="bool" value="false"/><property name="z" type="float" value="80"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="size_x" type="float" value="0.6"/><property name="size_y" type="float" value="0.25"/><property name="size_z" type="float" value="72"/><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 </tile>
</tileset>
