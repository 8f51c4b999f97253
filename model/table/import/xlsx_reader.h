#pragma once

#include <QStringList>

namespace rowcall {

struct SheetText
{
    QStringList sheets;
    QString sheet;
    /// Tab-separated, a line for each of the sheet's rows. Text cells, and only those, are quoted. Numbers
    /// and dates are spelled as Rowcall spells them.
    QByteArray text;
    /// Why the sheet has no text. Another sheet may still be fine.
    QString problem;
};

/// Reads the sheet called `wanted`, or with no name the first visible one that has cells.
SheetText readXlsx(const QString &path, const QString &wanted);

} // namespace rowcall
