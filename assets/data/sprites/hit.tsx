<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="hit" tilewidth="78" tileheight="80" tilecount="8" columns="8" objectalignment="bottom">
 <tileoffset x="1" y="7"/>
 <properties><property name="level" value="spell-hit"/></properties>
 <image source="hit.png" width="624" height="80"/>
 <tile id="0">
  <properties><property name="animation" value="hit"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="0" duration="55"/><frame tileid="1" duration="55"/><frame tileid="2" duration="55"/><frame tileid="3" duration="55"/><frame tileid="4" duration="55"/><frame tileid="5" duration="55"/><frame tileid="6" duration="55"/><frame tileid="7" duration="55"/></animation>
 </tile>
</tileset>
