<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="houses" tilewidth="366" tileheight="251" tilecount="4" columns="4">
 <tileoffset x="-141" y="0"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="houses.png" width="1464" height="251"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="5"/><property name="size_y" type="float" value="3"/><property name="size_z" type="float" value="128"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="size_x" type="float" value="4"/><property name="size_y" type="float" value="3"/><property name="size_z" type="float" value="128"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="size_x" type="float" value="3"/><property name="size_y" type="float" value="4"/><property name="size_z" type="float" value="128"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="size_x" type="float" value="2"/><property name="size_y" type="float" value="2"/><property name="size_z" type="float" value="200"/></properties>
 </tile>
</tileset>
