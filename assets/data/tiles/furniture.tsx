<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="furniture" tilewidth="74" tileheight="106" tilecount="14" columns="14">
 <tileoffset x="-1" y="0"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="furniture.png" width="1036" height="106"/>
 <tile id="6">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.6"/><property name="size_z" type="float" value="30"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.6"/><property name="size_z" type="float" value="30"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.6"/><property name="size_z" type="float" value="30"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="74"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="74"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="74"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="74"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="74"/></properties>
 </tile>
</tileset>
