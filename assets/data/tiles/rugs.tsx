<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="rugs" tilewidth="212" tileheight="106" tilecount="7" columns="7">
 <tileoffset x="-74" y="37"/>
 <properties><property name="level" value="ground"/></properties>
 <image source="rugs.png" width="1484" height="106"/>
</tileset>
