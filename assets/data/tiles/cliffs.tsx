<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cliffs" tilewidth="88" tileheight="124" tilecount="26" columns="13">
 <tileoffset x="-12" y="6"/>
 <properties><property name="level" value="ground"/></properties>
 <image source="cliffs.png" width="1144" height="248"/>
 <tile id="0">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="14">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="15">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="16">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="17">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="18">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="19">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="20">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="80"/></properties>
 </tile>
 <tile id="21">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="16"/></properties>
 </tile>
 <tile id="22">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="32"/></properties>
 </tile>
 <tile id="23">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="48"/></properties>
 </tile>
 <tile id="24">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="64"/></properties>
 </tile>
</tileset>
