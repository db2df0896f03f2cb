<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="108" tileheight="110" tilecount="22" columns="11">
 <tileoffset x="-5" y="2"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="props.png" width="1188" height="220"/>
 <tile id="12">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.15"/><property name="size_z" type="float" value="28"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="size_x" type="float" value="0.15"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="28"/></properties>
 </tile>
 <tile id="14">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="0.5"/><property name="size_z" type="float" value="16"/></properties>
 </tile>
 <tile id="15">
  <properties><property name="size_x" type="float" value="0.5"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="16"/></properties>
 </tile>
 <tile id="16">
  <properties><property name="size_x" type="float" value="1"/><property name="size_y" type="float" value="1"/><property name="size_z" type="float" value="36"/></properties>
  <animation><frame tileid="16" duration="90"/><frame tileid="17" duration="90"/><frame tileid="18" duration="90"/><frame tileid="19" duration="90"/><frame tileid="20" duration="90"/><frame tileid="21" duration="90"/></animation>
 </tile>
</tileset>
