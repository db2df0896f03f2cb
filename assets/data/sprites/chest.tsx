<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="chest" tilewidth="78" tileheight="63" tilecount="5" columns="5" objectalignment="bottom">
 <tileoffset x="15" y="12"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="chest.png" width="390" height="63"/>
 <tile id="0">
  <properties><property name="animation" value="idle"/></properties>
  <animation><frame tileid="0" duration="1000"/></animation>
 </tile>
 <tile id="1">
  <properties><property name="animation" value="open"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="1" duration="90"/><frame tileid="2" duration="90"/><frame tileid="3" duration="90"/><frame tileid="4" duration="90"/></animation>
 </tile>
</tileset>
