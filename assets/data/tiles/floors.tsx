<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="floors" tilewidth="62" tileheight="32" tilecount="184" columns="8">
 <tileoffset x="1" y="0"/>
 <properties><property name="level" value="ground"/></properties>
 <image source="floors.png" width="496" height="736"/>
 <tile id="24">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="24" duration="170"/><frame tileid="25" duration="170"/><frame tileid="26" duration="170"/><frame tileid="27" duration="170"/><frame tileid="28" duration="170"/><frame tileid="29" duration="170"/><frame tileid="30" duration="170"/><frame tileid="31" duration="170"/></animation>
 </tile>
 <tile id="32">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="32" duration="170"/><frame tileid="33" duration="170"/><frame tileid="34" duration="170"/><frame tileid="35" duration="170"/><frame tileid="36" duration="170"/><frame tileid="37" duration="170"/><frame tileid="38" duration="170"/><frame tileid="39" duration="170"/></animation>
 </tile>
 <tile id="40">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="40" duration="170"/><frame tileid="41" duration="170"/><frame tileid="42" duration="170"/><frame tileid="43" duration="170"/><frame tileid="44" duration="170"/><frame tileid="45" duration="170"/><frame tileid="46" duration="170"/><frame tileid="47" duration="170"/></animation>
 </tile>
 <tile id="48">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="48" duration="170"/><frame tileid="49" duration="170"/><frame tileid="50" duration="170"/><frame tileid="51" duration="170"/><frame tileid="52" duration="170"/><frame tileid="53" duration="170"/><frame tileid="54" duration="170"/><frame tileid="55" duration="170"/></animation>
 </tile>
 <tile id="56">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="56" duration="170"/><frame tileid="57" duration="170"/><frame tileid="58" duration="170"/><frame tileid="59" duration="170"/><frame tileid="60" duration="170"/><frame tileid="61" duration="170"/><frame tileid="62" duration="170"/><frame tileid="63" duration="170"/></animation>
 </tile>
 <tile id="64">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="64" duration="170"/><frame tileid="65" duration="170"/><frame tileid="66" duration="170"/><frame tileid="67" duration="170"/><frame tileid="68" duration="170"/><frame tileid="69" duration="170"/><frame tileid="70" duration="170"/><frame tileid="71" duration="170"/></animation>
 </tile>
 <tile id="72">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="72" duration="170"/><frame tileid="73" duration="170"/><frame tileid="74" duration="170"/><frame tileid="75" duration="170"/><frame tileid="76" duration="170"/><frame tileid="77" duration="170"/><frame tileid="78" duration="170"/><frame tileid="79" duration="170"/></animation>
 </tile>
 <tile id="80">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="80" duration="170"/><frame tileid="81" duration="170"/><frame tileid="82" duration="170"/><frame tileid="83" duration="170"/><frame tileid="84" duration="170"/><frame tileid="85" duration="170"/><frame tileid="86" duration="170"/><frame tileid="87" duration="170"/></animation>
 </tile>
 <tile id="88">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="88" duration="170"/><frame tileid="89" duration="170"/><frame tileid="90" duration="170"/><frame tileid="91" duration="170"/><frame tileid="92" duration="170"/><frame tileid="93" duration="170"/><frame tileid="94" duration="170"/><frame tileid="95" duration="170"/></animation>
 </tile>
 <tile id="96">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="96" duration="170"/><frame tileid="97" duration="170"/><frame tileid="98" duration="170"/><frame tileid="99" duration="170"/><frame tileid="100" duration="170"/><frame tileid="101" duration="170"/><frame tileid="102" duration="170"/><frame tileid="103" duration="170"/></animation>
 </tile>
 <tile id="104">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="104" duration="170"/><frame tileid="105" duration="170"/><frame tileid="106" duration="170"/><frame tileid="107" duration="170"/><frame tileid="108" duration="170"/><frame tileid="109" duration="170"/><frame tileid="110" duration="170"/><frame tileid="111" duration="170"/></animation>
 </tile>
 <tile id="112">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="112" duration="170"/><frame tileid="113" duration="170"/><frame tileid="114" duration="170"/><frame tileid="115" duration="170"/><frame tileid="116" duration="170"/><frame tileid="117" duration="170"/><frame tileid="118" duration="170"/><frame tileid="119" duration="170"/></animation>
 </tile>
 <tile id="120">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="120" duration="170"/><frame tileid="121" duration="170"/><frame tileid="122" duration="170"/><frame tileid="123" duration="170"/><frame tileid="124" duration="170"/><frame tileid="125" duration="170"/><frame tileid="126" duration="170"/><frame tileid="127" duration="170"/></animation>
 </tile>
 <tile id="128">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="128" duration="170"/><frame tileid="129" duration="170"/><frame tileid="130" duration="170"/><frame tileid="131" duration="170"/><frame tileid="132" duration="170"/><frame tileid="133" duration="170"/><frame tileid="134" duration="170"/><frame tileid="135" duration="170"/></animation>
 </tile>
 <tile id="136">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="136" duration="170"/><frame tileid="137" duration="170"/><frame tileid="138" duration="170"/><frame tileid="139" duration="170"/><frame tileid="140" duration="170"/><frame tileid="141" duration="170"/><frame tileid="142" duration="170"/><frame tileid="143" duration="170"/></animation>
 </tile>
 <tile id="144">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="144" duration="170"/><frame tileid="145" duration="170"/><frame tileid="146" duration="170"/><frame tileid="147" duration="170"/><frame tileid="148" duration="170"/><frame tileid="149" duration="170"/><frame tileid="150" duration="170"/><frame tileid="151" duration="170"/></animation>
 </tile>
 <tile id="152">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="152" duration="170"/><frame tileid="153" duration="170"/><frame tileid="154" duration="170"/><frame tileid="155" duration="170"/><frame tileid="156" duration="170"/><frame tileid="157" duration="170"/><frame tileid="158" duration="170"/><frame tileid="159" duration="170"/></animation>
 </tile>
 <tile id="160">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="160" duration="170"/><frame tileid="161" duration="170"/><frame tileid="162" duration="170"/><frame tileid="163" duration="170"/><frame tileid="164" duration="170"/><frame tileid="165" duration="170"/><frame tileid="166" duration="170"/><frame tileid="167" duration="170"/></animation>
 </tile>
 <tile id="168">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="168" duration="170"/><frame tileid="169" duration="170"/><frame tileid="170" duration="170"/><frame tileid="171" duration="170"/><frame tileid="172" duration="170"/><frame tileid="173" duration="170"/><frame tileid="174" duration="170"/><frame tileid="175" duration="170"/></animation>
 </tile>
 <tile id="176">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="176" duration="170"/><frame tileid="177" duration="170"/><frame tileid="178" duration="170"/><frame tileid="179" duration="170"/><frame tileid="180" duration="170"/><frame tileid="181" duration="170"/><frame tileid="182" duration="170"/><frame tileid="183" duration="170"/></animation>
 </tile>
</tileset>
