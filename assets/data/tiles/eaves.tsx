<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="eaves" tilewidth="210" tileheight="121" tilecount="1" columns="1">
 <tileoffset x="-9" y="-86"/>
 <properties><property name="level" value="overhead"/></properties>
 <image source="eaves.png" width="210" height="121"/>
</tileset>
