<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cloud" tilewidth="266" tileheight="112" tilecount="1" columns="1" objectalignment="bottom">
 <tileoffset x="-11" y="64"/>
 <properties><property name="level" value="overhead"/></properties>
 <image source="cloud.png" width="266" height="112"/>
 <tile id="0">
  <properties><property name="animation" value="idle"/></properties>
  <animation><frame tileid="0" duration="1000"/></animation>
 </tile>
</tileset>
