<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ring_back" tilewidth="94" tileheight="31" tilecount="8" columns="8" objectalignment="bottom">
 <tileoffset x="0" y="-17"/>
 <properties><property name="level" value="spell-under"/></properties>
 <image source="ring_back.png" width="752" height="31"/>
 <tile id="0">
  <properties><property name="animation" value="idle"/></properties>
  <animation><frame tileid="0" duration="60"/><frame tileid="1" duration="60"/><frame tileid="2" duration="60"/><frame tileid="3" duration="60"/><frame tileid="4" duration="60"/><frame tileid="5" duration="60"/><frame tileid="6" duration="60"/><frame tileid="7" duration="60"/></animation>
 </tile>
</tileset>
