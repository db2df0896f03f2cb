<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="fireball" tilewidth="68" tileheight="68" tilecount="32" columns="8" objectalignment="bottom">
 <tileoffset x="0" y="2"/>
 <properties><property name="level" value="spell-above"/></properties>
 <image source="fireball.png" width="544" height="272"/>
 <tile id="0">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="0"/></properties>
  <animation><frame tileid="0" duration="60"/><frame tileid="1" duration="60"/><frame tileid="2" duration="60"/><frame tileid="3" duration="60"/></animation>
 </tile>
 <tile id="4">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="1"/></properties>
  <animation><frame tileid="4" duration="60"/><frame tileid="5" duration="60"/><frame tileid="6" duration="60"/><frame tileid="7" duration="60"/></animation>
 </tile>
 <tile id="8">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="2"/></properties>
  <animation><frame tileid="8" duration="60"/><frame tileid="9" duration="60"/><frame tileid="10" duration="60"/><frame tileid="11" duration="60"/></animation>
 </tile>
 <tile id="12">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="3"/></properties>
  <animation><frame tileid="12" duration="60"/><frame tileid="13" duration="60"/><frame tileid="14" duration="60"/><frame tileid="15" duration="60"/></animation>
 </tile>
 <tile id="16">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="4"/></properties>
  <animation><frame tileid="16" duration="60"/><frame tileid="17" duration="60"/><frame tileid="18" duration="60"/><frame tileid="19" duration="60"/></animation>
 </tile>
 <tile id="20">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="5"/></properties>
  <animation><frame tileid="20" duration="60"/><frame tileid="21" duration="60"/><frame tileid="22" duration="60"/><frame tileid="23" duration="60"/></animation>
 </tile>
 <tile id="24">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="6"/></properties>
  <animation><frame tileid="24" duration="60"/><frame tileid="25" duration="60"/><frame tileid="26" duration="60"/><frame tileid="27" duration="60"/></animation>
 </tile>
 <tile id="28">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="7"/></properties>
  <animation><frame tileid="28" duration="60"/><frame tileid="29" duration="60"/><frame tileid="30" duration="60"/><frame tileid="31" duration="60"/></animation>
 </tile>
</tileset>
