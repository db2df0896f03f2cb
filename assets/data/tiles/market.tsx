<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="market" tilewidth="150" tileheight="129" tilecount="6" columns="6">
 <tileoffset x="-33" y="1"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="market.png" width="900" height="129"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="2"/><property name="size_y" type="float" value="2"/><property name="size_z" type="float" value="84"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="size_x" type="float" value="2"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="70"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="size_x" type="float" value="2"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="70"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="size_x" type="float" value="2"/><property name="size_y" type="float" value="0.2"/><property name="size_z" type="float" value="48"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="size_x" type="float" value="2"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="44"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="size_x" type="float" value="2"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="12"/></properties>
 </tile>
</tileset>
