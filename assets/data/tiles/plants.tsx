<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="plants" tilewidth="76" tileheight="54" tilecount="10" columns="10">
 <tileoffset x="0" y="0"/>
 <properties><property name="level" value="sprite"/><property name="blocked" type="bool" value="false"/></properties>
 <image source="plants.png" width="760" height="54"/>
</tileset>
