<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="units" tilewidth="68" tileheight="49" tilecount="26" columns="13" objectalignment="bottom">
 <tileoffset x="12" y="17"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="units.png" width="884" height="98"/>
 <tile id="0">
  <properties><property name="kind" value="infantry"/></properties>
 </tile>
 <tile id="1">
  <properties><property name="kind" value="mech"/></properties>
 </tile>
 <tile id="2">
  <properties><property name="kind" value="recon"/></properties>
 </tile>
 <tile id="3">
  <properties><property name="kind" value="tank"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="kind" value="medium tank"/></properties>
 </tile>
 <tile id="5">
  <properties><property name="kind" value="megatank"/></properties>
 </tile>
 <tile id="6">
  <properties><property name="kind" value="neotank"/></properties>
 </tile>
 <tile id="7">
  <properties><property name="kind" value="APC"/></properties>
 </tile>
 <tile id="8">
  <properties><property name="kind" value="artillery"/></properties>
 </tile>
 <tile id="9">
  <properties><property name="kind" value="rockets"/></properties>
 </tile>
 <tile id="10">
  <properties><property name="kind" value="anti-air"/></properties>
 </tile>
 <tile id="11">
  <properties><property name="kind" value="missiles"/></properties>
 </tile>
 <tile id="12">
  <properties><property name="kind" value="piperunner"/></properties>
 </tile>
 <tile id="13">
  <properties><property name="kind" value="oozium"/></properties>
 </tile>
 <tile id="14">
  <properties><property name="kind" value="fighter"/></properties>
 </tile>
 <tile id="15">
  <properties><property name="kind" value="bomber"/></properties>
 </tile>
 <tile id="16">
  <properties><property name="kind" value="stealth"/></properties>
 </tile>
 <tile id="17">
  <properties><property name="kind" value="battle copter"/></properties>
 </tile>
 <tile id="18">
  <properties><property name="kind" value="transport copter"/></properties>
 </tile>
 <tile id="19">
  <properties><property name="kind" value="black bomb"/></properties>
 </tile>
 <tile id="20">
  <properties><property name="kind" value="battleship"/></properties>
 </tile>
 <tile id="21">
  <properties><property name="kind" value="cruiser"/></properties>
 </tile>
 <tile id="22">
  <properties><property name="kind" value="lander"/></properties>
 </tile>
 <tile id="23">
  <properties><property name="kind" value="submarine"/></properties>
 </tile>
 <tile id="24">
  <properties><property name="kind" value="black boat"/></properties>
 </tile>
 <tile id="25">
  <properties><property name="kind" value="carrier"/></properties>
 </tile>
</tileset>
