#pragma once

#include "model/table/import/workbook/sheet_cells.h"

#include <memory>

namespace rowcall {

/// An open workbook in any format.
class Workbook
{
public:
    struct Sheet
    {
        QString name;
        bool isHidden = false;
    };

    virtual ~Workbook() = default;

    virtual SheetCells cellsOf(qsizetype sheet) const = 0;

    QList<Sheet> sheets;
};

/// Reads the sheet called `wanted`, or with no name the first visible one that has cells.
SheetText readWorkbook(const QString &path, const QString &wanted);

} // namespace rowcall
