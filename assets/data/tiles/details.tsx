<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="details" tilewidth="62" tileheight="35" tilecount="27" columns="9">
 <tileoffset x="2" y="-1"/>
 <properties><property name="level" value="ground"/></properties>
 <image source="details.png" width="558" height="105"/>
</tileset>
