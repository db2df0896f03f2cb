<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="animals" tilewidth="60" tileheight="36" tilecount="27" columns="9">
 <tileoffset x="8" y="-6"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="animals.png" width="540" height="108"/>
 <tile id="0">
  <animation><frame tileid="0" duration="420"/><frame tileid="1" duration="420"/><frame tileid="2" duration="420"/><frame tileid="1" duration="420"/></animation>
 </tile>
 <tile id="3">
  <animation><frame tileid="3" duration="457"/><frame tileid="4" duration="457"/><frame tileid="5" duration="457"/><frame tileid="4" duration="457"/></animation>
 </tile>
 <tile id="6">
  <animation><frame tileid="6" duration="491"/><frame tileid="7" duration="491"/><frame tileid="8" duration="491"/><frame tileid="7" duration="491"/></animation>
 </tile>
 <tile id="9">
  <animation><frame tileid="9" duration="170"/><frame tileid="10" duration="170"/><frame tileid="11" duration="170"/><frame tileid="10" duration="170"/></animation>
 </tile>
 <tile id="12">
  <animation><frame tileid="12" duration="207"/><frame tileid="13" duration="207"/><frame tileid="14" duration="207"/><frame tileid="13" duration="207"/></animation>
 </tile>
 <tile id="15">
  <animation><frame tileid="15" duration="241"/><frame tileid="16" duration="241"/><frame tileid="17" duration="241"/><frame tileid="16" duration="241"/></animation>
 </tile>
 <tile id="18">
  <animation><frame tileid="18" duration="380"/><frame tileid="19" duration="380"/><frame tileid="20" duration="380"/><frame tileid="19" duration="380"/></animation>
 </tile>
 <tile id="21">
  <animation><frame tileid="21" duration="417"/><frame tileid="22" duration="417"/><frame tileid="23" duration="417"/><frame tileid="22" duration="417"/></animation>
 </tile>
 <tile id="24">
  <animation><frame tileid="24" duration="451"/><frame tileid="25" duration="451"/><frame tileid="26" duration="451"/><frame tileid="25" duration="451"/></animation>
 </tile>
</tileset>
