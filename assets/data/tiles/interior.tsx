<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="interior" tilewidth="66" tileheight="113" tilecount="14" columns="14">
 <tileoffset x="-1" y="0"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="interior.png" width="924" height="113"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.25"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="size_x" type="float" value="0.25"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.25"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="size_x" type="float" value="0.25"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.25"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="size_x" type="float" value="0.25"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.25"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="size_x" type="float" value="0.25"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.25"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="size_x" type="float" value="0.25"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="16"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="16"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="size_x" type="float" value="0.25"/><property name="size_y" type="float" value="0.25"/><property name="size_z" type="float" value="92"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="20"/></properties>
 </tile>
</tileset>
