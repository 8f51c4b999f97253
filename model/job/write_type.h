#pragma once

#include "model/job/job.h"

namespace rowcall {

/// The task value under which an attempt names the file that it has written.
constexpr auto writtenFileName = "written_file";

/// One entry of a Write file task's "sheets".
struct SheetSettings
{
    QString name;
    QString source; ///< The key of the task whose rows it holds; empty if "rows" names none.
    QString title;
    QMap<QString, QString> formats;
    QStringList totals;
    JsonObject json; ///< As it was read, so that unknown members survive.

    bool operator==(const SheetSettings &) const = default;
};

/// Throws if "sheets" is not a list of such objects.
QList<SheetSettings> sheetsOf(const Task &task);
void setSheets(Task &task, const QList<SheetSettings> &sheets);

const TaskType &writeType();

} // namespace rowcall
