#include "model/data/json.h"
#include "model/notebook/notebook.h"
#include "model/notebook/widgets.h"
#include "tests/support/suite.h"

#include <QRandomGenerator>

namespace rowcall::test {

class NotebookFileTest : public QObject
{
    Q_OBJECT

    static QStringList textsOf(const Notebook &notebook)
    {
        QStringList texts;
        for (const NotebookCell &cell : notebook.cells)
            texts << cell.text;
        return texts;
    }

private slots:
    void readsAndWritesDatabricksSource()
    {
        const QString text =
            "# Databricks notebook source\n# MAGIC %md\n# MAGIC\n# MAGIC # Title\n\n# COMMAND ----------\n\n"
            "# DBTITLE 1,Load\nx = 1\n\n# COMMAND ----------\n\n# MAGIC %sql SELECT :a\n";
        const Notebook notebook = Notebook::parse("n.py", QString(text).replace('\n', "\r\n"));
        QCOMPARE(textsOf(notebook), QStringList({"%md\n\n# Title", "x = 1", "%sql SELECT :a"}));
        QCOMPARE(notebook.cells[1].firstLine, 9);
        QCOMPARE(notebook.languageOf(notebook.cells[2]), Language::Sql);
        QCOMPARE(notebook.toText(), text);
        QCOMPARE(Notebook::parse("plain.py", "x = 1\n").toText(), "x = 1\n");
    }

    void savingAnIpynbKeepsWhatWasNotEdited()
    {
        const QByteArray json =
            "{\"cells\":[{\"cell_type\":\"code\",\"id\":\"a\",\"metadata\":{\"tags\":[\"t\"]},\"outputs\":[{"
            "\"n\":1.50}],"
            "\"source\":\"x = "
            "1\"},{\"cell_type\":\"raw\",\"source\":[\"r\"]}],\"metadata\":{\"z\":1,\"a\":2},\"nbformat\":4}";
        Notebook notebook = Notebook::parse("n.ipynb", json);
        QCOMPARE(toJson(parseJson(notebook.toText().toUtf8())), json);
        notebook.cells[0].text = "x = 2\ny";
        QCOMPARE(toJson(parseJson(notebook.toText().toUtf8())),
                 QByteArray(json).replace("\"x = 1\"", "[\"x = 2\\n\",\"y\"]"));
    }

    void randomCellsSurviveEveryFormat()
    {
        const QStringList firstLines{"x = 1", "%sql", "%md", "# note", "-- note", "%run ./a"};
        const QStringList lines{"", "  y", "价", "# MAGIC", "\"\"\""};
        QRandomGenerator random(9);
        for (int round = 0; round < 600; ++round) {
            const QString path = QStringList{"n.py", "n.sql", "n.ipynb"}[round % 3];
            Notebook notebook = Notebook::blank(path);
            notebook.cells.clear();
            for (int count = random.bounded(1, 4); count > 0; --count)
                notebook.cells.append({firstLines[random.bounded(firstLines.size())] + '\n'
                                       + lines[random.bounded(lines.size())] + "\nend"});
            QCOMPARE(textsOf(Notebook::parse(path, notebook.toText())), textsOf(notebook));
        }
    }

    void findsWidgets()
    {
        const Parameters widgets = widgetsIn(
            "n.py", "dbutils.widgets.text('a', \"1\")\n# dbutils.widgets.text('no', '')\n"
                    "b = dbutils.widgets.get(\"b\")\n# COMMAND ----------\n# MAGIC %sql SELECT :c, :a");
        QCOMPARE(keysOf(widgets), QStringList({"a", "b", "c"}));
        QCOMPARE(widgets[0].value, "1");
    }
};

ROWCALL_SUITE(NotebookFileTest)

} // namespace rowcall::test

#include "notebook_file_test.moc"
