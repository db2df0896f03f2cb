<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="spikes" tilewidth="66" tileheight="51" tilecount="8" columns="8" objectalignment="bottom">
 <tileoffset x="6" y="13"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="spikes.png" width="528" height="51"/>
 <tile id="0">
  <properties><property name="animation" value="attack"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="0" duration="70"/><frame tileid="1" duration="70"/><frame tileid="2" duration="70"/><frame tileid="3" duration="70"/><frame tileid="4" duration="70"/><frame tileid="5" duration="70"/><frame tileid="6" duration="70"/><frame tileid="7" duration="70"/></animation>
 </tile>
</tileset>
