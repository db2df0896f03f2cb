<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="ground" tilewidth="62" tileheight="32" tilecount="406" columns="14">
 <tileoffset x="1" y="0"/>
 <properties><property name="level" value="ground"/></properties>
 <image source="ground.png" width="868" height="928"/>
 <tile id="11">
  <animation><frame tileid="11" duration="170"/><frame tileid="12" duration="170"/><frame tileid="13" duration="170"/><frame tileid="14" duration="170"/><frame tileid="15" duration="170"/><frame tileid="16" duration="170"/><frame tileid="17" duration="170"/><frame tileid="18" duration="170"/></animation>
 </tile>
 <tile id="26">
  <animation><frame tileid="26" duration="170"/><frame tileid="27" duration="170"/><frame tileid="28" duration="170"/><frame tileid="29" duration="170"/><frame tileid="30" duration="170"/><frame tileid="31" duration="170"/><frame tileid="32" duration="170"/><frame tileid="33" duration="170"/></animation>
 </tile>
 <tile id="35">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="35" duration="170"/><frame tileid="36" duration="170"/><frame tileid="37" duration="170"/><frame tileid="38" duration="170"/><frame tileid="39" duration="170"/><frame tileid="40" duration="170"/><frame tileid="41" duration="170"/><frame tileid="42" duration="170"/></animation>
 </tile>
 <tile id="43">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="43" duration="170"/><frame tileid="44" duration="170"/><frame tileid="45" duration="170"/><frame tileid="46" duration="170"/><frame tileid="47" duration="170"/><frame tileid="48" duration="170"/><frame tileid="49" duration="170"/><frame tileid="50" duration="170"/></animation>
 </tile>
 <tile id="67">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="68">
  <animation><frame tileid="68" duration="170"/><frame tileid="69" duration="170"/><frame tileid="70" duration="170"/><frame tileid="71" duration="170"/><frame tileid="72" duration="170"/><frame tileid="73" duration="170"/><frame tileid="74" duration="170"/><frame tileid="75" duration="170"/></animation>
 </tile>
 <tile id="77">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="77" duration="170"/><frame tileid="78" duration="170"/><frame tileid="79" duration="170"/><frame tileid="80" duration="170"/><frame tileid="81" duration="170"/><frame tileid="82" duration="170"/><frame tileid="83" duration="170"/><frame tileid="84" duration="170"/></animation>
 </tile>
 <tile id="85">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="85" duration="170"/><frame tileid="86" duration="170"/><frame tileid="87" duration="170"/><frame tileid="88" duration="170"/><frame tileid="89" duration="170"/><frame tileid="90" duration="170"/><frame tileid="91" duration="170"/><frame tileid="92" duration="170"/></animation>
 </tile>
 <tile id="95">
  <properties><property name="blocked" type="bool" value="true"/></properties>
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
 </tile>
 <tile id="113">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="113" duration="170"/><frame tileid="114" duration="170"/><frame tileid="115" duration="170"/><frame tileid="116" duration="170"/><frame tileid="117" duration="170"/><frame tileid="118" duration="170"/><frame tileid="119" duration="170"/><frame tileid="120" duration="170"/></animation>
 </tile>
 <tile id="137">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="156">
  <animation><frame tileid="156" duration="170"/><frame tileid="157" duration="170"/><frame tileid="158" duration="170"/><frame tileid="159" duration="170"/><frame tileid="160" duration="170"/><frame tileid="161" duration="170"/><frame tileid="162" duration="170"/><frame tileid="163" duration="170"/></animation>
 </tile>
 <tile id="165">
  <animation><frame tileid="165" duration="170"/><frame tileid="166" duration="170"/><frame tileid="167" duration="170"/><frame tileid="168" duration="170"/><frame tileid="169" duration="170"/><frame tileid="170" duration="170"/><frame tileid="171" duration="170"/><frame tileid="172" duration="170"/></animation>
 </tile>
 <tile id="173">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="173" duration="170"/><frame tileid="174" duration="170"/><frame tileid="175" duration="170"/><frame tileid="176" duration="170"/><frame tileid="177" duration="170"/><frame tileid="178" duration="170"/><frame tileid="179" duration="170"/><frame tileid="180" duration="170"/></animation>
 </tile>
 <tile id="183">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="185">
  <animation><frame tileid="185" duration="170"/><frame tileid="186" duration="170"/><frame tileid="187" duration="170"/><frame tileid="188" duration="170"/><frame tileid="189" duration="170"/><frame tileid="190" duration="170"/><frame tileid="191" duration="170"/><frame tileid="192" duration="170"/></animation>
 </tile>
 <tile id="193">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="193" duration="170"/><frame tileid="194" duration="170"/><frame tileid="195" duration="170"/><frame tileid="196" duration="170"/><frame tileid="197" duration="170"/><frame tileid="198" duration="170"/><frame tileid="199" duration="170"/><frame tileid="200" duration="170"/></animation>
 </tile>
 <tile id="201">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="202">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="202" duration="170"/><frame tileid="203" duration="170"/><frame tileid="204" duration="170"/><frame tileid="205" duration="170"/><frame tileid="206" duration="170"/><frame tileid="207" duration="170"/><frame tileid="208" duration="170"/><frame tileid="209" duration="170"/></animation>
 </tile>
 <tile id="210">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="210" duration="170"/><frame tileid="211" duration="170"/><frame tileid="212" duration="170"/><frame tileid="213" duration="170"/><frame tileid="214" duration="170"/><frame tileid="215" duration="170"/><frame tileid="216" duration="170"/><frame tileid="217" duration="170"/></animation>
 </tile>
 <tile id="218">
  <animation><frame tileid="218" duration="170"/><frame tileid="219" duration="170"/><frame tileid="220" duration="170"/><frame tileid="221" duration="170"/><frame tileid="222" duration="170"/><frame tileid="223" duration="170"/><frame tileid="224" duration="170"/><frame tileid="225" duration="170"/></animation>
 </tile>
 <tile id="227">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="227" duration="170"/><frame tileid="228" duration="170"/><frame tileid="229" duration="170"/><frame tileid="230" duration="170"/><frame tileid="231" duration="170"/><frame tileid="232" duration="170"/><frame tileid="233" duration="170"/><frame tileid="234" duration="170"/></animation>
 </tile>
 <tile id="235">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="235" duration="170"/><frame tileid="236" duration="170"/><frame tileid="237" duration="170"/><frame tileid="238" duration="170"/><frame tileid="239" duration="170"/><frame tileid="240" duration="170"/><frame tileid="241" duration="170"/><frame tileid="242" duration="170"/></animation>
 </tile>
 <tile id="245">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="246">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="246" duration="170"/><frame tileid="247" duration="170"/><frame tileid="248" duration="170"/><frame tileid="249" duration="170"/><frame tileid="250" duration="170"/><frame tileid="251" duration="170"/><frame tileid="252" duration="170"/><frame tileid="253" duration="170"/></animation>
 </tile>
 <tile id="254">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="254" duration="170"/><frame tileid="255" duration="170"/><frame tileid="256" duration="170"/><frame tileid="257" duration="170"/><frame tileid="258" duration="170"/><frame tileid="259" duration="170"/><frame tileid="260" duration="170"/><frame tileid="261" duration="170"/></animation>
 </tile>
 <tile id="262">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="263">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="263" duration="170"/><frame tileid="264" duration="170"/><frame tileid="265" duration="170"/><frame tileid="266" duration="170"/><frame tileid="267" duration="170"/><frame tileid="268" duration="170"/><frame tileid="269" duration="170"/><frame tileid="270" duration="170"/></animation>
 </tile>
 <tile id="273">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="275">
  <animation><frame tileid="275" duration="170"/><frame tileid="276" duration="170"/><frame tileid="277" duration="170"/><frame tileid="278" duration="170"/><frame tileid="279" duration="170"/><frame tileid="280" duration="170"/><frame tileid="281" duration="170"/><frame tileid="282" duration="170"/></animation>
 </tile>
 <tile id="283">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="283" duration="170"/><frame tileid="284" duration="170"/><frame tileid="285" duration="170"/><frame tileid="286" duration="170"/><frame tileid="287" duration="170"/><frame tileid="288" duration="170"/><frame tileid="289" duration="170"/><frame tileid="290" duration="170"/></animation>
 </tile>
 <tile id="291">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="292">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="292" duration="170"/><frame tileid="293" duration="170"/><frame tileid="294" duration="170"/><frame tileid="295" duration="170"/><frame tileid="296" duration="170"/><frame tileid="297" duration="170"/><frame tileid="298" duration="170"/><frame tileid="299" duration="170"/></animation>
 </tile>
 <tile id="300">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="300" duration="170"/><frame tileid="301" duration="170"/><frame tileid="302" duration="170"/><frame tileid="303" duration="170"/><frame tileid="304" duration="170"/><frame tileid="305" duration="170"/><frame tileid="306" duration="170"/><frame tileid="307" duration="170"/></animation>
 </tile>
 <tile id="308">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="308" duration="170"/><frame tileid="309" duration="170"/><frame tileid="310" duration="170"/><frame tileid="311" duration="170"/><frame tileid="312" duration="170"/><frame tileid="313" duration="170"/><frame tileid="314" duration="170"/><frame tileid="315" duration="170"/></animation>
 </tile>
 <tile id="316">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="316" duration="170"/><frame tileid="317" duration="170"/><frame tileid="318" duration="170"/><frame tileid="319" duration="170"/><frame tileid="320" duration="170"/><frame tileid="321" duration="170"/><frame tileid="322" duration="170"/><frame tileid="323" duration="170"/></animation>
 </tile>
 <tile id="324">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="325">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="325" duration="170"/><frame tileid="326" duration="170"/><frame tileid="327" duration="170"/><frame tileid="328" duration="170"/><frame tileid="329" duration="170"/><frame tileid="330" duration="170"/><frame tileid="331" duration="170"/><frame tileid="332" duration="170"/></animation>
 </tile>
 <tile id="333">
  <properties><property name="blocked" type="bool" value="true"/></properties>
 </tile>
 <tile id="334">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="334" duration="170"/><frame tileid="335" duration="170"/><frame tileid="336" duration="170"/><frame tileid="337" duration="170"/><frame tileid="338" duration="170"/><frame tileid="339" duration="170"/><frame tileid="340" duration="170"/><frame tileid="341" duration="170"/></animation>
 </tile>
 <tile id="342">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="342" duration="170"/><frame tileid="343" duration="170"/><frame tileid="344" duration="170"/><frame tileid="345" duration="170"/><frame tileid="346" duration="170"/><frame tileid="347" duration="170"/><frame tileid="348" duration="170"/><frame tileid="349" duration="170"/></animation>
 </tile>
 <tile id="350">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="350" duration="170"/><frame tileid="351" duration="170"/><frame tileid="352" duration="170"/><frame tileid="353" duration="170"/><frame tileid="354" duration="170"/><frame tileid="355" duration="170"/><frame tileid="356" duration="170"/><frame tileid="357" duration="170"/></animation>
 </tile>
 <tile id="358">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="358" duration="170"/><frame tileid="359" duration="170"/><frame tileid="360" duration="170"/><frame tileid="361" duration="170"/><frame tileid="362" duration="170"/><frame tileid="363" duration="170"/><frame tileid="364" duration="170"/><frame tileid="365" duration="170"/></animation>
 </tile>
 <tile id="366">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="366" duration="170"/><frame tileid="367" duration="170"/><frame tileid="368" duration="170"/><frame tileid="369" duration="170"/><frame tileid="370" duration="170"/><frame tileid="371" duration="170"/><frame tileid="372" duration="170"/><frame tileid="373" duration="170"/></animation>
 </tile>
 <tile id="374">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="374" duration="170"/><frame tileid="375" duration="170"/><frame tileid="376" duration="170"/><frame tileid="377" duration="170"/><frame tileid="378" duration="170"/><frame tileid="379" duration="170"/><frame tileid="380" duration="170"/><frame tileid="381" duration="170"/></animation>
 </tile>
 <tile id="382">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="382" duration="170"/><frame tileid="383" duration="170"/><frame tileid="384" duration="170"/><frame tileid="385" duration="170"/><frame tileid="386" duration="170"/><frame tileid="387" duration="170"/><frame tileid="388" duration="170"/><frame tileid="389" duration="170"/></animation>
 </tile>
 <tile id="390">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="390" duration="170"/><frame tileid="391" duration="170"/><frame tileid="392" duration="170"/><frame tileid="393" duration="170"/><frame tileid="394" duration="170"/><frame tileid="395" duration="170"/><frame tileid="396" duration="170"/><frame tileid="397" duration="170"/></animation>
 </tile>
 <tile id="398">
  <properties><property name="blocked" type="bool" value="true"/></properties>
  <animation><frame tileid="398" duration="170"/><frame tileid="399" duration="170"/><frame tileid="400" duration="170"/><frame tileid="401" duration="170"/><frame tileid="402" duration="170"/><frame tileid="403" duration="170"/><frame tileid="404" duration="170"/><frame tileid="405" duration="170"/></animation>
 </tile>
 <wangsets>
  <wangset name="terrain" type="corner" tile="-1">
   <wangcolor name="grass" color="#5c7c30" tile="-1" probability="1"/>
   <wangcolor name="dirt" color="#977850" tile="-1" probability="1"/>
   <wangcolor name="water" color="#2c6078" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="3" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="4" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="5" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="6" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="7" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,1,0,2"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,1,0,3"/>
   <wangtile tileid="19" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="20" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="21" wangid="0,2,0,1,0,1,0,1"/>
   <wangtile tileid="22" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="23" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="24" wangid="0,2,0,1,0,1,0,2"/>
   <wangtile tileid="25" wangid="0,2,0,1,0,1,0,3"/>
   <wangtile tileid="26" wangid="0,3,0,1,0,1,0,1"/>
   <wangtile tileid="34" wangid="0,3,0,1,0,1,0,2"/>
   <wangtile tileid="35" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="43" wangid="0,3,0,1,0,1,0,3"/>
   <wangtile tileid="51" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="52" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,2,0,1,0,1"/>
   <wangtile tileid="54" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="55" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="56" wangid="0,1,0,2,0,1,0,2"/>
   <wangtile tileid="57" wangid="0,1,0,2,0,1,0,3"/>
   <wangtile tileid="58" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="59" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="60" wangid="0,2,0,2,0,1,0,1"/>
   <wangtile tileid="61" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="62" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="63" wangid="0,2,0,2,0,1,0,2"/>
   <wangtile tileid="64" wangid="0,2,0,2,0,1,0,3"/>
   <wangtile tileid="65" wangid="0,3,0,2,0,1,0,1"/>
   <wangtile tileid="66" wangid="0,3,0,2,0,1,0,2"/>
   <wangtile tileid="67" wangid="0,3,0,2,0,1,0,3"/>
   <wangtile tileid="68" wangid="0,1,0,3,0,1,0,1"/>
   <wangtile tileid="76" wangid="0,1,0,3,0,1,0,2"/>
   <wangtile tileid="77" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="85" wangid="0,1,0,3,0,1,0,3"/>
   <wangtile tileid="93" wangid="0,2,0,3,0,1,0,1"/>
   <wangtile tileid="94" wangid="0,2,0,3,0,1,0,2"/>
   <wangtile tileid="95" wangid="0,2,0,3,0,1,0,3"/>
   <wangtile tileid="96" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="104" wangid="0,3,0,3,0,1,0,1"/>
   <wangtile tileid="112" wangid="0,3,0,3,0,1,0,2"/>
   <wangtile tileid="113" wangid="0,3,0,3,0,1,0,3"/>
   <wangtile tileid="121" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="122" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="123" wangid="0,1,0,1,0,2,0,1"/>
   <wangtile tileid="124" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="125" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="126" wangid="0,1,0,1,0,2,0,2"/>
   <wangtile tileid="127" wangid="0,1,0,1,0,2,0,3"/>
   <wangtile tileid="128" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="129" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="130" wangid="0,2,0,1,0,2,0,1"/>
   <wangtile tileid="131" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="132" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="133" wangid="0,2,0,1,0,2,0,2"/>
   <wangtile tileid="134" wangid="0,2,0,1,0,2,0,3"/>
   <wangtile tileid="135" wangid="0,3,0,1,0,2,0,1"/>
   <wangtile tileid="136" wangid="0,3,0,1,0,2,0,2"/>
   <wangtile tileid="137" wangid="0,3,0,1,0,2,0,3"/>
   <wangtile tileid="138" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="139" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="140" wangid="0,1,0,2,0,2,0,1"/>
   <wangtile tileid="141" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="142" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="143" wangid="0,1,0,2,0,2,0,2"/>
   <wangtile tileid="144" wangid="0,1,0,2,0,2,0,3"/>
   <wangtile tileid="145" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="146" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="147" wangid="0,2,0,2,0,2,0,1"/>
   <wangtile tileid="148" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="149" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="150" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="151" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="152" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="153" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="154" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="155" wangid="0,2,0,2,0,2,0,2"/>
   <wangtile tileid="156" wangid="0,2,0,2,0,2,0,3"/>
   <wangtile tileid="164" wangid="0,3,0,2,0,2,0,1"/>
   <wangtile tileid="165" wangid="0,3,0,2,0,2,0,2"/>
   <wangtile tileid="173" wangid="0,3,0,2,0,2,0,3"/>
   <wangtile tileid="181" wangid="0,1,0,3,0,2,0,1"/>
   <wangtile tileid="182" wangid="0,1,0,3,0,2,0,2"/>
   <wangtile tileid="183" wangid="0,1,0,3,0,2,0,3"/>
   <wangtile tileid="184" wangid="0,2,0,3,0,2,0,1"/>
   <wangtile tileid="185" wangid="0,2,0,3,0,2,0,2"/>
   <wangtile tileid="193" wangid="0,2,0,3,0,2,0,3"/>
   <wangtile tileid="201" wangid="0,3,0,3,0,2,0,1"/>
   <wangtile tileid="202" wangid="0,3,0,3,0,2,0,2"/>
   <wangtile tileid="210" wangid="0,3,0,3,0,2,0,3"/>
   <wangtile tileid="218" wangid="0,1,0,1,0,3,0,1"/>
   <wangtile tileid="226" wangid="0,1,0,1,0,3,0,2"/>
   <wangtile tileid="227" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="235" wangid="0,1,0,1,0,3,0,3"/>
   <wangtile tileid="243" wangid="0,2,0,1,0,3,0,1"/>
   <wangtile tileid="244" wangid="0,2,0,1,0,3,0,2"/>
   <wangtile tileid="245" wangid="0,2,0,1,0,3,0,3"/>
   <wangtile tileid="246" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="254" wangid="0,3,0,1,0,3,0,1"/>
   <wangtile tileid="262" wangid="0,3,0,1,0,3,0,2"/>
   <wangtile tileid="263" wangid="0,3,0,1,0,3,0,3"/>
   <wangtile tileid="271" wangid="0,1,0,2,0,3,0,1"/>
   <wangtile tileid="272" wangid="0,1,0,2,0,3,0,2"/>
   <wangtile tileid="273" wangid="0,1,0,2,0,3,0,3"/>
   <wangtile tileid="274" wangid="0,2,0,2,0,3,0,1"/>
   <wangtile tileid="275" wangid="0,2,0,2,0,3,0,2"/>
   <wangtile tileid="283" wangid="0,2,0,2,0,3,0,3"/>
   <wangtile tileid="291" wangid="0,3,0,2,0,3,0,1"/>
   <wangtile tileid="292" wangid="0,3,0,2,0,3,0,2"/>
   <wangtile tileid="300" wangid="0,3,0,2,0,3,0,3"/>
   <wangtile tileid="308" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="316" wangid="0,1,0,3,0,3,0,1"/>
   <wangtile tileid="324" wangid="0,1,0,3,0,3,0,2"/>
   <wangtile tileid="325" wangid="0,1,0,3,0,3,0,3"/>
   <wangtile tileid="333" wangid="0,2,0,3,0,3,0,1"/>
   <wangtile tileid="334" wangid="0,2,0,3,0,3,0,2"/>
   <wangtile tileid="342" wangid="0,2,0,3,0,3,0,3"/>
   <wangtile tileid="350" wangid="0,3,0,3,0,3,0,1"/>
   <wangtile tileid="358" wangid="0,3,0,3,0,3,0,2"/>
   <wangtile tileid="366" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="374" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="382" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="390" wangid="0,3,0,3,0,3,0,3"/>
   <wangtile tileid="398" wangid="0,3,0,3,0,3,0,3"/>
  </wangset>
 </wangsets>
</tileset>
