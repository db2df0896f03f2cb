<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="hero" tilewidth="118" tileheight="95" tilecount="152" columns="8" objectalignment="bottom">
 <tileoffset x="16" y="21"/>
 <properties><property name="level" value="sprite"/></properties>
 <image source="hero.png" width="944" height="1805"/>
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
 <tile id="88">
  <properties><property name="animation" value="attack"/><property name="facing" type="int" value="0"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="88" duration="120"/><frame tileid="89" duration="120"/><frame tileid="90" duration="120"/><frame tileid="91" duration="120"/></animation>
 </tile>
 <tile id="92">
  <properties><property name="animation" value="attack"/><property name="facing" type="int" value="1"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="92" duration="120"/><frame tileid="93" duration="120"/><frame tileid="94" duration="120"/><frame tileid="95" duration="120"/></animation>
 </tile>
 <tile id="96">
  <properties><property name="animation" value="attack"/><property name="facing" type="int" value="2"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="96" duration="120"/><frame tileid="97" duration="120"/><frame tileid="98" duration="120"/><frame tileid="99" duration="120"/></animation>
 </tile>
 <tile id="100">
  <properties><property name="animation" value="attack"/><property name="facing" type="int" value="3"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="100" duration="120"/><frame tileid="101" duration="120"/><frame tileid="102" duration="120"/><frame tileid="103" duration="120"/></animation>
 </tile>
 <tile id="104">
  <properties><property name="animation" value="attack"/><property name="facing" type="int" value="4"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="104" duration="120"/><frame tileid="105" duration="120"/><frame tileid="106" duration="120"/><frame tileid="107" duration="120"/></animation>
 </tile>
 <tile id="108">
  <properties><property name="animation" value="attack"/><property name="facing" type="int" value="5"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="108" duration="120"/><frame tileid="109" duration="120"/><frame tileid="110" duration="120"/><frame tileid="111" duration="120"/></animation>
 </tile>
 <tile id="112">
  <properties><property name="animation" value="attack"/><property name="facing" type="int" value="6"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="112" duration="120"/><frame tileid="113" duration="120"/><frame tileid="114" duration="120"/><frame tileid="115" duration="120"/></animation>
 </tile>
 <tile id="116">
  <properties><property name="animation" value="attack"/><property name="facing" type="int" value="7"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="116" duration="120"/><frame tileid="117" duration="120"/><frame tileid="118" duration="120"/><frame tileid="119" duration="120"/></animation>
 </tile>
 <tile id="120">
  <properties><property name="animation" value="die"/><property name="facing" type="int" value="0"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="120" duration="120"/><frame tileid="121" duration="120"/><frame tileid="122" duration="120"/></animation>
 </tile>
 <tile id="123">
  <properties><property name="animation" value="die"/><property name="facing" type="int" value="1"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="123" duration="120"/><frame tileid="124" duration="120"/><frame tileid="125" duration="120"/></animation>
 </tile>
 <tile id="126">
  <properties><property name="animation" value="die"/><property name="facing" type="int" value="2"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="126" duration="120"/><frame tileid="127" duration="120"/><frame tileid="128" duration="120"/></animation>
 </tile>
 <tile id="129">
  <properties><property name="animation" value="die"/><property name="facing" type="int" value="3"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="129" duration="120"/><frame tileid="130" duration="120"/><frame tileid="131" duration="120"/></animation>
 </tile>
 <tile id="132">
  <properties><property name="animation" value="die"/><property name="facing" type="int" value="4"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="132" duration="120"/><frame tileid="133" duration="120"/><frame tileid="134" duration="120"/></animation>
 </tile>
 <tile id="135">
  <properties><property name="animation" value="die"/><property name="facing" type="int" value="5"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="135" duration="120"/><frame tileid="136" duration="120"/><frame tileid="137" duration="120"/></animation>
 </tile>
 <tile id="138">
  <properties><property name="animation" value="die"/><property name="facing" type="int" value="6"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="138" duration="120"/><frame tileid="139" duration="120"/><frame tileid="140" duration="120"/></animation>
 </tile>
 <tile id="141">
  <properties><property name="animation" value="die"/><property name="facing" type="int" value="7"/><property name="once" type="bool" value="true"/></properties>
  <animation><frame tileid="141" duration="120"/><frame tileid="142" duration="120"/><frame tileid="143" duration="120"/></animation>
 </tile>
 <tile id="144">
  <properties><property name="animation" value="corpse"/><property name="facing" type="int" value="0"/><property name="level" value="corpse"/></properties>
  <animation><frame tileid="144" duration="1000"/></animation>
 </tile>
 <tile id="145">
  <properties><property name="animation" value="corpse"/><property name="facing" type="int" value="1"/><property name="level" value="corpse"/></properties>
  <animation><frame tileid="145" duration="1000"/></animation>
 </tile>
 <tile id="146">
  <properties><property name="animation" value="corpse"/><property name="facing" type="int" value="2"/><property name="level" value="corpse"/></properties>
  <animation><frame tileid="146" duration="1000"/></animation>
 </tile>
 <tile id="147">
  <properties><property name="animation" value="corpse"/><property name="facing" type="int" value="3"/><property name="level" value="corpse"/></properties>
  <animation><frame tileid="147" duration="1000"/></animation>
 </tile>
 <tile id="148">
  <properties><property name="animation" value="corpse"/><property name="facing" type="int" value="4"/><property name="level" value="corpse"/></properties>
  <animation><frame tileid="148" duration="1000"/></animation>
 </tile>
 <tile id="149">
  <properties><property name="animation" value="corpse"/><property name="facing" type="int" value="5"/><property name="level" value="corpse"/></properties>
  <animation><frame tileid="149" duration="1000"/></animation>
 </tile>
 <tile id="150">
  <properties><property name="animation" value="corpse"/><property name="facing" type="int" value="6"/><property name="level" value="corpse"/></properties>
  <animation><frame tileid="150" duration="1000"/></animation>
 </tile>
 <tile id="151">
  <properties><property name="animation" value="corpse"/><property name="facing" type="int" value="7"/><property name="level" value="corpse"/></properties>
  <animation><frame tileid="151" duration="1000"/></animation>
 </tile>
</tileset>
