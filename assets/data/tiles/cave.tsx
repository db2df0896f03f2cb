<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="184" tileheight="162" tilecount="1" columns="1">
 <tileoffset x="-87" y="0"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="cave.png" width="184" height="162"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="4"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="96"/></properties>
 </tile>
</tileset>
