<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="buildings" tilewidth="78" tileheight="71" tilecount="8" columns="8" objectalignment="bottom">
 <tileoffset x="11" y="14"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="buildings.png" width="624" height="71"/>
 <tile id="0">
  <properties><property name="kind" value="HQ"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="kind" value="city"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="kind" value="base"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="kind" value="airport"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="kind" value="port"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="kind" value="communications tower"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="kind" value="lab"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="kind" value="missile silo"/></properties>
 </tile>
</tileset>
