#include "model/table/import/workbook/sheet_text.h"

#include "model/data/wording.h"

namespace rowcall {

DelimitedReader SheetText::reader(char separator, qsizetype maxBytes) const
{
    return {QByteArrayView(text).first(maxBytes < 0 ? text.size() : std::min(text.size(), maxBytes)),
            separator, isWorkbook ? DelimitedReader::CountRows : DelimitedReader::CountLines};
}

QString SheetText::placeOf(qint64 line) const
{
    return (isWorkbook ? Tr::tr("Row %1") : Tr::tr("Line %1")).arg(grouped(line));
}

Error SheetText::errorAt(qint64 line, const QString &message, Remedy remedy) const
{
    return Error(message, remedy).within(placeOf(line));
}

QString cellName(qint64 row, int column)
{
    QString letters;
    for (; column > 0; column = (column - 1) / 26)
        letters.prepend(QChar('A' + (column - 1) % 26));
    return letters + QString::number(row);
}

} // namespace rowcall
