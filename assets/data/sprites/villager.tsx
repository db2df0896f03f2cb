<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="villager" tilewidth="76" tileheight="74" tilecount="88" columns="8" objectalignment="bottom">
 <tileoffset x="16" y="12"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="villager.png" width="608" height="814"/>
 <tile id="0">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="0"/></properties>
  <animation><frame tileid="0" duration="260"/><frame tileid="1" duration="260"/><frame tileid="2" duration="260"/><frame tileid="1" duration="260"/></animation>
 </tile>
 <tile id="3">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="1"/></properties>
  <animation><frame tileid="3" duration="260"/><frame tileid="4" duration="260"/><frame tileid="5" duration="260"/><frame tileid="4" duration="260"/></animation>
 </tile>
 <tile id="6">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="2"/></properties>
  <animation><frame tileid="6" duration="260"/><frame tileid="7" duration="260"/><frame tileid="8" duration="260"/><frame tileid="7" duration="260"/></animation>
 </tile>
 <tile id="9">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="3"/></properties>
  <animation><frame tileid="9" duration="260"/><frame tileid="10" duration="260"/><frame tileid="11" duration="260"/><frame tileid="10" duration="260"/></animation>
 </tile>
 <tile id="12">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="4"/></properties>
  <animation><frame tileid="12" duration="260"/><frame tileid="13" duration="260"/><frame tileid="14" duration="260"/><frame tileid="13" duration="260"/></animation>
 </tile>
 <tile id="15">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="5"/></properties>
  <animation><frame tileid="15" duration="260"/><frame tileid="16" duration="260"/><frame tileid="17" duration="260"/><frame tileid="16" duration="260"/></animation>
 </tile>
 <tile id="18">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="6"/></properties>
  <animation><frame tileid="18" duration="260"/><frame tileid="19" duration="260"/><frame tileid="20" duration="260"/><frame tileid="19" duration="260"/></animation>
 </tile>
 <tile id="21">
  <properties><property name="animation" value="idle"/><property name="facing" type="int" value="7"/></properties>
  <animation><frame tileid="21" duration="260"/><frame tileid="22" duration="260"/><frame tileid="23" duration="260"/><frame tileid="22" duration="260"/></animation>
 </tile>
 <tile id="24">
  <properties><property name="animation" value="walk"/><property name="facing" type="int" value="0"/></properties>
  <animation><frame tileid="24" duration="75"/><frame tileid="25" duration="75"/><frame tileid="26" duration="75"/><frame tileid="27" duration="75"/><frame tileid="28" duration="75"/><frame tileid="29" duration="75"/><frame tileid="30" duration="75"/><frame tileid="31" duration="75"/></animation>
 </tile>
 <tile id="32">
  <properties><property name="animation" value="walk"/><property name="facing" type="int" value="1"/></properties>
  <animation><frame tileid="32" duration="75"/><frame tileid="33" duration="75"/><frame tileid="34" duration="75"/><frame tileid="35" duration="75"/><frame tileid="36" duration="75"/><frame tileid="37" duration="75"/><frame tileid="38" duration="75"/><frame tileid="39" duration="75"/></animation>
 </tile>
 <tile id="40">
  <properties><property name="animation" value="walk"/><property name="facing" type="int" value="2"/></properties>
  <animation><frame tileid="40" duration="75"/><frame tileid="41" duration="75"/><frame tileid="42" duration="75"/><frame tileid="43" duration="75"/><frame tileid="44" duration="75"/><frame tileid="45" duration="75"/><frame tileid="46" duration="75"/><frame tileid="47" duration="75"/></animation>
 </tile>
 <tile id="48">
  <properties><property name="animation" value="walk"/><property name="facing" type="int" value="3"/></properties>
  <animation><frame tileid="48" duration="75"/><frame tileid="49" duration="75"/><frame tileid="50" duration="75"/><frame tileid="51" duration="75"/><frame tileid="52" duration="75"/><frame tileid="53" duration="75"/><frame tileid="54" duration="75"/><frame tileid="55" duration="75"/></animation>
 </tile>
 <tile id="56">
  <properties><property name="animation" value="walk"/><property name="facing" type="int" value="4"/></properties>
  <animation><frame tileid="56" duration="75"/><frame tileid="57" duration="75"/><frame tileid="58" duration="75"/><frame tileid="59" duration="75"/><frame tileid="60" duration="75"/><frame tileid="61" duration="75"/><frame tileid="62" duration="75"/><frame tileid="63" duration="75"/></animation>
 </tile>
 <tile id="64">
  <properties><property name="animation" value="walk"/><property name="facing" type="int" value="5"/></properties>
  <animation><frame tileid="64" duration="75"/><frame tileid="65" duration="75"/><frame tileid="66" duration="75"/><frame tileid="67" duration="75"/><frame tileid="68" duration="75"/><frame tileid="69" duration="75"/><frame tileid="70" duration="75"/><frame tileid="71" duration="75"/></animation>
 </tile>
 <tile id="72">
  <properties><property name="animation" value="walk"/><property name="facing" type="int" value="6"/></properties>
  <animation><frame tileid="72" duration="75"/><frame tileid="73" duration="75"/><frame tileid="74" duration="75"/><frame tileid="75" duration="75"/><frame tileid="76" duration="75"/><frame tileid="77" duration="75"/><frame tileid="78" duration="75"/><frame tileid="79" duration="75"/></animation>
 </tile>
 <tile id="80">
  <properties><property name="animation" value="walk"/><property name="facing" type="int" value="7"/></properties>
  <animation><frame tileid="80" duration="75"/><frame tileid="81" duration="75"/><frame tileid="82" duration="75"/><frame tileid="83" duration="75"/><frame tileid="84" duration="75"/><frame tileid="85" duration="75"/><frame tileid="86" duration="75"/><frame tileid="87" duration="75"/></animation>
 </tile>
</tileset>
