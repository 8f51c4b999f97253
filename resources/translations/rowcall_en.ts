<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- The English singular and plural of each text with a count. One message a line, in alphabetical order. -->
<TS version="2.1" language="en">
<context>
<name>rowcall::Tr</name>
<message numerus="yes"><source>%1 of %2, %Ln failed</source><translation><numerusform>%1 of %2, %Ln failed</numerusform><numerusform>%1 of %2, %Ln failed</numerusform></translation></message>
<message numerus="yes"><source>%1 of %Ln row(s)</source><translation><numerusform>%1 of %Ln row</numerusform><numerusform>%1 of %Ln rows</numerusform></translation></message>
<message numerus="yes"><source>%1, with %Ln file(s) of code.</source><translation><numerusform>%1, with %Ln file of code.</numerusform><numerusform>%1, with %Ln files of code.</numerusform></translation></message>
<message numerus="yes"><source>%1: %2 of %Ln iteration(s), with the saved inputs</source><translation><numerusform>%1: %2 of %Ln iteration, with the saved inputs</numerusform><numerusform>%1: %2 of %Ln iterations, with the saved inputs</numerusform></translation></message>
<message numerus="yes"><source>%1: %2 of %Ln iteration(s), with the saved inputs (%3)</source><translation><numerusform>%1: %2 of %Ln iteration, with the saved inputs (%3)</numerusform><numerusform>%1: %2 of %Ln iterations, with the saved inputs (%3)</numerusform></translation></message>
<message numerus="yes"><source>%1: %Ln iteration(s) left alone, as they may have been written</source><translation><numerusform>%1: %Ln iteration is left alone, as it may have been written</numerusform><numerusform>%1: %Ln iterations are left alone, as they may have been written</numerusform></translation></message>
<message numerus="yes"><source>%Ln cause(s)</source><translation><numerusform>%Ln cause</numerusform><numerusform>%Ln causes</numerusform></translation></message>
<message numerus="yes"><source>%Ln file(s)</source><translation><numerusform>%Ln file</numerusform><numerusform>%Ln files</numerusform></translation></message>
<message numerus="yes"><source>%Ln file(s) now</source><translation><numerusform>%Ln file now</numerusform><numerusform>%Ln files now</numerusform></translation></message>
<message numerus="yes"><source>%Ln gap(s)</source><translation><numerusform>%Ln gap</numerusform><numerusform>%Ln gaps</numerusform></translation></message>
<message numerus="yes"><source>%Ln hidden row(s) are left out.</source><translation><numerusform>%Ln hidden row is left out.</numerusform><numerusform>%Ln hidden rows are left out.</numerusform></translation></message>
<message numerus="yes"><source>%Ln iteration(s) committed their writes but lost their output.</source><translation><numerusform>%Ln iteration committed its writes but lost its output.</numerusform><numerusform>%Ln iterations committed their writes but lost their output.</numerusform></translation></message>
<message numerus="yes"><source>%Ln may have been written</source><translation><numerusform>%Ln may have been written</numerusform><numerusform>%Ln may have been written</numerusform></translation></message>
<message numerus="yes"><source>%Ln may have been written, and run(s) again only by choice.</source><translation><numerusform>%Ln may have been written, and runs again only if it is chosen.</numerusform><numerusform>%Ln may have been written, and run again only if they are chosen.</numerusform></translation></message>
<message numerus="yes"><source>%Ln new row(s)</source><translation><numerusform>%Ln new row</numerusform><numerusform>%Ln new rows</numerusform></translation></message>
<message numerus="yes"><source>%Ln not run again</source><translation><numerusform>%Ln not run again</numerusform><numerusform>%Ln not run again</numerusform></translation></message>
<message numerus="yes"><source>%Ln parameter(s)</source><translation><numerusform>%Ln parameter</numerusform><numerusform>%Ln parameters</numerusform></translation></message>
<message numerus="yes"><source>%Ln problem(s)</source><translation><numerusform>%Ln problem</numerusform><numerusform>%Ln problems</numerusform></translation></message>
<message numerus="yes"><source>%Ln repair(s)</source><translation><numerusform>%Ln repair</numerusform><numerusform>%Ln repairs</numerusform></translation></message>
<message numerus="yes"><source>%Ln retries</source><translation><numerusform>%Ln retry</numerusform><numerusform>%Ln retries</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s)</source><translation><numerusform>%Ln row</numerusform><numerusform>%Ln rows</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) changed</source><translation><numerusform>%Ln row changed</numerusform><numerusform>%Ln rows changed</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) copied into %1</source><translation><numerusform>%Ln row copied into %1</numerusform><numerusform>%Ln rows copied into %1</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) failed</source><translation><numerusform>%Ln row failed</numerusform><numerusform>%Ln rows failed</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) loaded into %1</source><translation><numerusform>%Ln row loaded into %1</numerusform><numerusform>%Ln rows loaded into %1</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) match</source><translation><numerusform>%Ln row matches</numerusform><numerusform>%Ln rows match</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) may have been written. Under Iterations, re-run each or mark it as written.</source><translation><numerusform>%Ln row may have been written. Under Iterations, re-run it or mark it as written.</numerusform><numerusform>%Ln rows may have been written. Under Iterations, re-run each or mark it as written.</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) of totals are left out.</source><translation><numerusform>%Ln row of totals is left out.</numerusform><numerusform>%Ln rows of totals are left out.</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) read</source><translation><numerusform>%Ln row read</numerusform><numerusform>%Ln rows read</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) read so far</source><translation><numerusform>%Ln row read so far</numerusform><numerusform>%Ln rows read so far</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) that the sheet hides are imported too.</source><translation><numerusform>%Ln row that the sheet hides is imported too.</numerusform><numerusform>%Ln rows that the sheet hides are imported too.</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s) that you edited were changed or deleted elsewhere (%1).</source><translation><numerusform>%Ln row that you edited was changed or deleted elsewhere (%1).</numerusform><numerusform>%Ln rows that you edited were changed or deleted elsewhere (%1).</numerusform></translation></message>
<message numerus="yes"><source>%Ln row(s), of which the first %1 are shown</source><translation><numerusform>%Ln row, of which the first %1 are shown</numerusform><numerusform>%Ln rows, of which the first %1 are shown</numerusform></translation></message>
<message numerus="yes"><source>%Ln run(s) will be deleted for good.</source><translation><numerusform>%Ln run will be deleted for good.</numerusform><numerusform>%Ln runs will be deleted for good.</numerusform></translation></message>
<message numerus="yes"><source>%Ln table(s) ticked</source><translation><numerusform>%Ln table ticked</numerusform><numerusform>%Ln tables ticked</numerusform></translation></message>
<message numerus="yes"><source>%Ln unchanged</source><translation><numerusform>%Ln unchanged</numerusform><numerusform>%Ln unchanged</numerusform></translation></message>
<message numerus="yes"><source>%Ln unchanged row(s) left out</source><translation><numerusform>%Ln unchanged row left out</numerusform><numerusform>%Ln unchanged rows left out</numerusform></translation></message>
<message numerus="yes"><source>%Ln unsaved change(s).</source><translation><numerusform>%Ln unsaved change.</numerusform><numerusform>%Ln unsaved changes.</numerusform></translation></message>
<message numerus="yes"><source>%Ln unsaved change(s). Run now saves them first.</source><translation><numerusform>%Ln unsaved change. Run now saves it first.</numerusform><numerusform>%Ln unsaved changes. Run now saves them first.</numerusform></translation></message>
<message numerus="yes"><source>%Ln will run</source><translation><numerusform>%Ln will run</numerusform><numerusform>%Ln will run</numerusform></translation></message>
<message numerus="yes"><source>Add the %Ln column(s) to the table</source><translation><numerusform>Add the column to the table</numerusform><numerusform>Add the %Ln columns to the table</numerusform></translation></message>
<message numerus="yes"><source>An edit of one row would have changed %Ln row(s).</source><translation><numerusform>An edit of one row would have changed %Ln row.</numerusform><numerusform>An edit of one row would have changed %Ln rows.</numerusform></translation></message>
<message numerus="yes"><source>Deleted %Ln run(s)</source><translation><numerusform>Deleted %Ln run</numerusform><numerusform>Deleted %Ln runs</numerusform></translation></message>
<message numerus="yes"><source>Exported %Ln row(s) to %1</source><translation><numerusform>Exported %Ln row to %1</numerusform><numerusform>Exported %Ln rows to %1</numerusform></translation></message>
<message numerus="yes"><source>For each of %Ln listed values</source><translation><numerusform>For %Ln listed value</numerusform><numerusform>For each of %Ln listed values</numerusform></translation></message>
<message numerus="yes"><source>Ignore the %Ln column(s)</source><translation><numerusform>Ignore the column</numerusform><numerusform>Ignore the %Ln columns</numerusform></translation></message>
<message numerus="yes"><source>Imported %Ln job(s)</source><translation><numerusform>Imported %Ln job</numerusform><numerusform>Imported %Ln jobs</numerusform></translation></message>
<message numerus="yes"><source>Imported %Ln row(s) into %1.</source><translation><numerusform>Imported %Ln row into %1.</numerusform><numerusform>Imported %Ln rows into %1.</numerusform></translation></message>
<message numerus="yes"><source>Last %Ln run(s)</source><translation><numerusform>Last %Ln run</numerusform><numerusform>Last %Ln runs</numerusform></translation></message>
<message numerus="yes"><source>Leave out the last %Ln row(s)</source><translation><numerusform>Leave out the last row</numerusform><numerusform>Leave out the last %Ln rows</numerusform></translation></message>
<message numerus="yes"><source>Line %1 has %Ln cell(s), but the header has %2.</source><translation><numerusform>Line %1 has %Ln cell, but the header has %2.</numerusform><numerusform>Line %1 has %Ln cells, but the header has %2.</numerusform></translation></message>
<message numerus="yes"><source>Mark %Ln row(s) as written?</source><translation><numerusform>Mark %Ln row as written?</numerusform><numerusform>Mark %Ln rows as written?</numerusform></translation></message>
<message numerus="yes"><source>Send %Ln mail(s)?</source><translation><numerusform>Send %Ln mail?</numerusform><numerusform>Send %Ln mails?</numerusform></translation></message>
<message numerus="yes"><source>Stops after %Ln failure(s)</source><translation><numerusform>Stops after %Ln failure</numerusform><numerusform>Stops after %Ln failures</numerusform></translation></message>
<message numerus="yes"><source>The attachments have %Ln byte(s); the limit is %1.</source><translation><numerusform>The attachments have %Ln byte; the limit is %1.</numerusform><numerusform>The attachments have %Ln bytes; the limit is %1.</numerusform></translation></message>
<message numerus="yes"><source>The check found %Ln row(s).</source><translation><numerusform>The check found %Ln row.</numerusform><numerusform>The check found %Ln rows.</numerusform></translation></message>
<message numerus="yes"><source>The key %1 does not tell the source's rows apart: %Ln value(s) occur more than once.</source><translation><numerusform>The key %1 does not tell the source's rows apart: %Ln value occurs more than once.</numerusform><numerusform>The key %1 does not tell the source's rows apart: %Ln values occur more than once.</numerusform></translation></message>
<message numerus="yes"><source>The last %Ln row(s) are left out.</source><translation><numerusform>The last row is left out.</numerusform><numerusform>The last %Ln rows are left out.</numerusform></translation></message>
<message numerus="yes"><source>The loop stopped after %Ln failure(s).</source><translation><numerusform>The loop stopped after %Ln failure.</numerusform><numerusform>The loop stopped after %Ln failures.</numerusform></translation></message>
<message numerus="yes"><source>[… %Ln byte(s) left out …]</source><translation><numerusform>[… %Ln byte left out …]</numerusform><numerusform>[… %Ln bytes left out …]</numerusform></translation></message>
<message numerus="yes"><source>[… %Ln more table(s) or figure(s) not shown …]</source><translation><numerusform>[… %Ln more table or figure not shown …]</numerusform><numerusform>[… %Ln more tables or figures not shown …]</numerusform></translation></message>
<message numerus="yes"><source>and %Ln more task(s)</source><translation><numerusform>and %Ln more task</numerusform><numerusform>and %Ln more tasks</numerusform></translation></message>
<message numerus="yes"><source>first %1 of %Ln row(s)</source><translation><numerusform>first %1 of %Ln row</numerusform><numerusform>first %1 of %Ln rows</numerusform></translation></message>
<message numerus="yes"><source>rowcall.json names %Ln more server(s).</source><translation><numerusform>rowcall.json names %Ln more server.</numerusform><numerusform>rowcall.json names %Ln more servers.</numerusform></translation></message>
</context>
</TS>
