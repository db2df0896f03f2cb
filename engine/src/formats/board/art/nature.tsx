<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="nature" tilewidth="68" tileheight="63" tilecount="19" columns="19" objectalignment="bottom">
 <tileoffset x="6" y="19"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="nature.png" width="1292" height="63"/>
 <tile id="0">
  <properties><property name="kind" value="rubble"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="kind" value="reef"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="kind" value="wood"/><property name="theme" value="normal"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="kind" value="mountain"/><property name="theme" value="normal"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="kind" value="wood"/><property name="theme" value="snow"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="kind" value="mountain"/><property name="theme" value="snow"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="kind" value="wood"/><property name="theme" value="desert"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="kind" value="mountain"/><property name="theme" value="desert"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="kind" value="wood"/><property name="theme" value="wasteland"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="kind" value="mountain"/><property name="theme" value="wasteland"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="kind" value="reef"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="kind" value="wood"/><property name="theme" value="normal"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="kind" value="mountain"/><property name="theme" value="normal"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="kind" value="wood"/><property name="theme" value="snow"/></properties>
 </tile>
 <tile id="14">
  <properties><property name="kind" value="mountain"/><property name="theme" value="snow"/></properties>
 </tile>
 <tile id="15">
  <properties><property name="kind" value="wood"/><property name="theme" value="desert"/></properties>
 </tile>
 <tile id="16">
  <properties><property name="kind" value="mountain"/><property name="theme" value="desert"/></properties>
 </tile>
 <tile id="17">
  <properties><property name="kind" value="wood"/><property name="theme" value="wasteland"/></properties>
 </tile>
 <tile id="18">
  <properties><property name="kind" value="mountain"/><property name="theme" value="wasteland"/></properties>
 </tile>
</tileset>
