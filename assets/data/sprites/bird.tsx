<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="bird" tilewidth="36" tileheight="32" tilecount="48" columns="8" objectalignment="bottom">
 <tileoffset x="0" y="1"/>
 <properties><property name="level" value="free"/></properties>
 <image source="bird.png" width="288" height="192"/>
 <tile id="0">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="0"/></properties>
  <animation><frame tileid="0" duration="80"/><frame tileid="1" duration="80"/><frame tileid="2" duration="80"/><frame tileid="3" duration="80"/><frame tileid="4" duration="80"/><frame tileid="5" duration="80"/></animation>
 </tile>
 <tile id="6">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="1"/></properties>
  <animation><frame tileid="6" duration="80"/><frame tileid="7" duration="80"/><frame tileid="8" duration="80"/><frame tileid="9" duration="80"/><frame tileid="10" duration="80"/><frame tileid="11" duration="80"/></animation>
 </tile>
 <tile id="12">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="2"/></properties>
  <animation><frame tileid="12" duration="80"/><frame tileid="13" duration="80"/><frame tileid="14" duration="80"/><frame tileid="15" duration="80"/><frame tileid="16" duration="80"/><frame tileid="17" duration="80"/></animation>
 </tile>
 <tile id="18">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="3"/></properties>
  <animation><frame tileid="18" duration="80"/><frame tileid="19" duration="80"/><frame tileid="20" duration="80"/><frame tileid="21" duration="80"/><frame tileid="22" duration="80"/><frame tileid="23" duration="80"/></animation>
 </tile>
 <tile id="24">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="4"/></properties>
  <animation><frame tileid="24" duration="80"/><frame tileid="25" duration="80"/><frame tileid="26" duration="80"/><frame tileid="27" duration="80"/><frame tileid="28" duration="80"/><frame tileid="29" duration="80"/></animation>
 </tile>
 <tile id="30">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="5"/></properties>
  <animation><frame tileid="30" duration="80"/><frame tileid="31" duration="80"/><frame tileid="32" duration="80"/><frame tileid="33" duration="80"/><frame tileid="34" duration="80"/><frame tileid="35" duration="80"/></animation>
 </tile>
 <tile id="36">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="6"/></properties>
  <animation><frame tileid="36" duration="80"/><frame tileid="37" duration="80"/><frame tileid="38" duration="80"/><frame tileid="39" duration="80"/><frame tileid="40" duration="80"/><frame tileid="41" duration="80"/></animation>
 </tile>
 <tile id="42">
  <properties><property name="animation" value="fly"/><property name="facing" type="int" value="7"/></properties>
  <animation><frame tileid="42" duration="80"/><frame tileid="43" duration="80"/><frame tileid="44" duration="80"/><frame tileid="45" duration="80"/><frame tileid="46" duration="80"/><frame tileid="47" duration="80"/></animation>
 </tile>
</tileset>
