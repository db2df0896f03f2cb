<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="litter" tilewidth="62" tileheight="29" tilecount="12" columns="12">
 <tileoffset x="1" y="-3"/>
 <properties><property name="level" value="ground"/></properties>
 <image source="litter.png" width="744" height="29"/>
</tileset>
