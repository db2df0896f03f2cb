<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="trees" tilewidth="182" tileheight="174" tilecount="11" columns="11">
 <tileoffset x="-22" y="6"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="trees.png" width="2002" height="174"/>
</tileset>
