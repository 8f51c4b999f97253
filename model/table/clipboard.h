#pragma once

#include "model/data/value_text.h"

#include <QLocale>
#include <QMimeData>

namespace rowcall {

/// A rectangle of cells on its way to or from the clipboard.
struct CellBlock
{
    QList<TextRow> rows;
    /// Whether the cells are spelled as by toText(), and not as some program showed them.
    bool isExact = true;
};

/// For spreadsheets, as tab-separated text and as HTML that keeps text text; for Rowcall, without loss.
std::unique_ptr<QMimeData> toMimeData(const QList<TextRow> &rows, const QList<Type> &types,
                                      const QLocale &locale);
CellBlock fromMimeData(const QMimeData &data);

} // namespace rowcall
