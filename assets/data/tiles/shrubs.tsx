<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="shrubs" tilewidth="64" tileheight="46" tilecount="12" columns="12">
 <tileoffset x="5" y="-2"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="true"/></properties>
 <image source="shrubs.png" width="768" height="46"/>
</tileset>
