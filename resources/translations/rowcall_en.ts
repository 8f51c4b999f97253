<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- The English singular and plural of each text with a count. One message a line, in alphabetical order. -->
<TS version="2.1" language="en">
<context>
<name>rowcall::Tr</name>
<message numerus="yes"><source>%Ln row(s)</source><translation><numerusform>%Ln row</numerusform><numerusform>%Ln rows</numerusform></translation></message>
</context>
</TS>
