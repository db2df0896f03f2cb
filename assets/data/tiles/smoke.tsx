<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="smoke" tilewidth="54" tileheight="87" tilecount="12" columns="12">
 <tileoffset x="-54" y="-219"/>
 <properties><property name="level" value="overhead"/></properties>
 <image source="smoke.png" width="648" height="87"/>
 <tile id="0">
  <animation><frame tileid="0" duration="130"/><frame tileid="1" duration="130"/><frame tileid="2" duration="130"/><frame tileid="3" duration="130"/><frame tileid="4" duration="130"/><frame tileid="5" duration="130"/><frame tileid="6" duration="130"/><frame tileid="7" duration="130"/><frame tileid="8" duration="130"/><frame tileid="9" duration="130"/><frame tileid="10" duration="130"/><frame tileid="11" duration="130"/></animation>
 </tile>
</tileset>
