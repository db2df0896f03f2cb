<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="structures" tilewidth="234" tileheight="177" tilecount="14" columns="14" objectalignment="bottom">
 <tileoffset x="11" y="52"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="structures.png" width="3276" height="177"/>
 <tile id="0">
  <properties><property name="kind" value="small cannon facing north"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="kind" value="small cannon facing west"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="kind" value="small cannon facing east"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="kind" value="small cannon facing south"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="kind" value="laser"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="kind" value="crystal"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="kind" value="cannon facing south"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="kind" value="cannon facing north"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="kind" value="death ray"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="kind" value="obelisk"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="kind" value="volcano"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="kind" value="giant silo"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="kind" value="fortress"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="kind" value="Black Arc"/></properties>
 </tile>
</tileset>
