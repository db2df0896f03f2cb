<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="patches" tilewidth="234" tileheight="117" tilecount="10" columns="10">
 <tileoffset x="-85" y="42"/>
 <properties><property name="level" value="ground"/></properties>
 <image source="patches.png" width="2340" height="117"/>
</tileset>
