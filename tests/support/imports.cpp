#include "tests/support/imports.h"

#include "model/data/json.h"
#include "model/table/import/importer.h"
#include "model/warehouse/session_transaction.h"

#include <QFile>
#include <QProcess>

namespace rowcall::test {
namespace {

QString choicesText(const QList<ImportChoice> &choices)
{
    QString text;
    for (const ImportChoice &choice : choices)
        text += " [" + (choice.column.isEmpty() ? choice.setting : choice.column) + '=' + choice.value + ']';
    return text;
}

} // namespace

QString importFile(Sandbox &box, const QString &file, const QByteArray &settings, const QString &warehouse)
{
    const JsonObject json(parseJson('{' + QByteArray(settings).replace('\'', '"') + '}'));
    Warehouse &place = box.workspace().warehouse(warehouse);
    QString notices;
    try {
        ImportTarget target = ImportTarget::named("t", place);
        target.mode = ImportMode(importModeWords().indexOf(json.text("mode", "append")));
        target.keys = json.text("key").split(',', Qt::SkipEmptyParts);
        SessionTransaction reader(place);
        const auto source =
            openImportFor(target, reader, box.folder() + '/' + file, ImportOptions::fromJson(json),
                          box.workspace().warehouse(localWarehouseId));
        importRows(*source, target, place);
        for (const ImportNotice &notice : source->notices)
            notices += '\n' + notice.text + choicesText(notice.choices);
    } catch (const Error &error) {
        return error.message() + choicesText(ImportProblem::of(error).choices);
    }
    const RowSet rows = place.openSession()->query("SELECT * FROM t").rows;
    QStringList columns;
    for (const Field &column : rows.columns())
        columns << column.name + ' ' + column.type.label();
    return columns.join(',') + ": " + rowsText(rows) + notices;
}

QString importBytes(Sandbox &box, const QByteArray &bytes, const QByteArray &settings,
                    const QString &warehouse)
{
    QFile file(box.folder() + "/in[1].csv");
    file.open(QIODevice::WriteOnly);
    file.write(bytes);
    file.close();
    return importFile(box, "in[1].csv", settings, warehouse);
}

QString runPython(const Sandbox &box, const QString &code)
{
    QProcess process;
    process.setProcessChannelMode(QProcess::MergedChannels);
    process.setWorkingDirectory(box.folder());
    process.start(qEnvironmentVariable("ROWCALL_PYTHON"), {"-c", code});
    process.waitForFinished();
    return QString::fromUtf8(process.readAll()).trimmed();
}

} // namespace rowcall::test
