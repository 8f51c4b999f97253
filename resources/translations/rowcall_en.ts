<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- The English singular and plural of each text with a count. One message a line, in alphabetical order. -->
<TS version="2.1" language="en">
<context>
<name>rowcall::Tr</name>
<message numerus="yes"><source>%1 of %2, %Ln failed</source><translation><numerusform>%1 of %2, %Ln failed</numerusform><numerusform>%1 of %2, %Ln failed</numerusform></translation></message>
<message numerus="yes"><source>%1, with %Ln file(s) of code.</source><translation><numerusform>%1, with %Ln file of code.</numerusform><numerusform>%1, with %Ln files of code.</numerusform></translation></message>
<message numerus="yes"><source>%Ln iteration(s) committed their writes but lost their output.</source><translation><numerusform>%Ln iteration committed its writes but lost its output.</numerusform><numerusform>%Ln iterations committed their writes but lost their output.</numerusform></translation></message>
<message numerus="yes"><source>%Ln may have been written, and run(s) again only by choice.</source><translation><numerusform>%Ln may have been written, and runs again only if it is chosen.</numerusform><numerusform>%Ln may have been written, and run again only if they are chosen.</numerusform></translation></message>
<message numerus="yes"><source>%Ln parameter(s)</source><translation><numerusform>%Ln parameter</numerusform><numerusform>%Ln parameters</numerusform></translation></message>
<message numerus="yes"><source>%Ln problem(s)</source><translation><numerusform>%Ln problem</numerusform><numerusform>%Ln problems</numerusform></translation></message>
<message numerus="yes"><source>%Ln retries</source><translation><numerusform>%Ln retry</numerusform><numerusform>%Ln retries</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s)</source><translation><numerusform>%Ln row</numerusform><numerusform>%Ln rows</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) changed</source><translation><numerusform>%Ln row changed</numerusform><numerusform>%Ln rows changed</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) that you edited were changed or deleted elsewhere (%1).</source><translation><numerusform>%Ln row that you edited was changed or deleted elsewhere (%1).</numerusform><numerusform>%Ln rows that you edited were changed or deleted elsewhere (%1).</numerusform></translation></message>
<message numerus="yes"><source>An edit of one row would have changed %Ln row(s).</source><translation><numerusform>An edit of one row would have changed %Ln row.</numerusform><numerusform>An edit of one row would have changed %Ln rows.</numerusform></translation></message>
<message numerus="yes"><source>For each of %Ln listed values</source><translation><numerusform>For %Ln listed value</numerusform><numerusform>For each of %Ln listed values</numerusform></translation></message>
<message numerus="yes"><source>Imported %Ln job(s)</source><translation><numerusform>Imported %Ln job</numerusform><numerusform>Imported %Ln jobs</numerusform></translation></message>
<message numerus="yes"><source>Stops after %Ln failure(s)</source><translation><numerusform>Stops after %Ln failure</numerusform><numerusform>Stops after %Ln failures</numerusform></translation></message>
<message numerus="yes"><source>The attachments have %Ln byte(s); the limit is %1.</source><translation><numerusform>The attachments have %Ln byte; the limit is %1.</numerusform><numerusform>The attachments have %Ln bytes; the limit is %1.</numerusform></translation></message>
<message numerus="yes"><source>The check found %Ln row(s).</source><translation><numerusform>The check found %Ln row.</numerusform><numerusform>The check found %Ln rows.</numerusform></translation></message>
<message numerus="yes"><source>The loop stopped after %Ln failure(s).</source><translation><numerusform>The loop stopped after %Ln failure.</numerusform><numerusform>The loop stopped after %Ln failures.</numerusform></translation></message>
<message numerus="yes"><source>Line %1 has %Ln cell(s), but the header has %2.</source><translation><numerusform>Line %1 has %Ln cell, but the header has %2.</numerusform><numerusform>Line %1 has %Ln cells, but the header has %2.</numerusform></translation></message>
<message numerus="yes"><source>[… %Ln byte(s) left out …]</source><translation><numerusform>[… %Ln byte left out …]</numerusform><numerusform>[… %Ln bytes left out …]</numerusform></translation></message>
<message numerus="yes"><source>rowcall.json names %Ln more server(s).</source><translation><numerusform>rowcall.json names %Ln more server.</numerusform><numerusform>rowcall.json names %Ln more servers.</numerusform></translation></message>
</context>
</TS>
