<?xml version="1.0" encoding="UTF-8"?>
<xml><records>
<record>
  <ref-type name="Journal Article">17</ref-type>
  <contributors><authors><author>Müller, Anna</author><author>Okafor, Ben</author></authors></contributors>
  <titles><title><style face="normal">Shade trees cool Zürich's streets</style></title><secondary-title>Urban Weather</secondary-title></titles>
  <dates><year>2021</year></dates>
  <abstract>Lime trees lowered the air temperature by 2 °C,
and façades stayed cooler all afternoon.</abstract>
  <electronic-resource-num>10.5555/shade.1</electronic-resource-num>
</record>
<record>
  <ref-type name="Journal Article">17</ref-type>
  <contributors><authors><author>Silva, Inês</author></authors></contributors>
  <titles><title><style face="normal">Green roofs, rain and runoff</style></title><secondary-title>Roof Letters</secondary-title></titles>
  <dates><year>2019</year></dates>
  <abstract>Sedum roofs held back 60% of the summer rain on twelve garages.</abstract>
  <electronic-resource-num>10.5555/roof.2</electronic-resource-num>
</record>
<record>
  <ref-type name="Journal Article">17</ref-type>
  <contributors><authors><author>Tanaka, Ren</author></authors></contributors>
  <titles><title><style face="normal">Night winds in courtyards</style></title><secondary-title>Urban Weather</secondary-title></titles>
  <dates><year>2023</year></dates>
  <electronic-resource-num>10.5555/wind.3</electronic-resource-num>
</record>
</records></xml>
