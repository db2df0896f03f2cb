<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="elder" tilewidth="72" tileheight="62" tilecount="24" columns="8" objectalignment="bottom">
 <tileoffset x="14" y="9"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="elder.png" width="576" height="186"/>
 <tile id="0">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="0"/></properties>
  <animation><frame tileid="0" duration="260"/><frame tileid="1" duration="260"/><frame tileid="2" duration="260"/><frame tileid="1" duration="260"/></animation>
 </tile>
 <tile id="3">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="1"/></properties>
  <animation><frame tileid="3" duration="260"/><frame tileid="4" duration="260"/><frame tileid="5" duration="260"/><frame tileid="4" duration="260"/></animation>
 </tile>
 <tile id="6">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="2"/></properties>
  <animation><frame tileid="6" duration="260"/><frame tileid="7" duration="260"/><frame tileid="8" duration="260"/><frame tileid="7" duration="260"/></animation>
 </tile>
 <tile id="9">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="3"/></properties>
  <animation><frame tileid="9" duration="260"/><frame tileid="10" duration="260"/><frame tileid="11" duration="260"/><frame tileid="10" duration="260"/></animation>
 </tile>
 <tile id="12">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="4"/></properties>
  <animation><frame tileid="12" duration="260"/><frame tileid="13" duration="260"/><frame tileid="14" duration="260"/><frame tileid="13" duration="260"/></animation>
 </tile>
 <tile id="15">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="5"/></properties>
  <animation><frame tileid="15" duration="260"/><frame tileid="16" duration="260"/><frame tileid="17" duration="260"/><frame tileid="16" duration="260"/></animation>
 </tile>
 <tile id="18">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="6"/></properties>
  <animation><frame tileid="18" duration="260"/><frame tileid="19" duration="260"/><frame tileid="20" duration="260"/><frame tileid="19" duration="260"/></animation>
 </tile>
 <tile id="21">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="7"/></properties>
  <animation><frame tileid="21" duration="260"/><frame tileid="22" duration="260"/><frame tileid="23" duration="260"/><frame tileid="22" duration="260"/></animation>
 </tile>
</tileset>
