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

RowSet SheetText::linesAround(qint64 line, char separator) const
{
    constexpr qint64 linesBefore = 5;
    constexpr size_t mostLines = 50;
    constexpr size_t mostCells = 100;
    const Type textType(Kind::Text);
    const Type numberType(Kind::Integer, 64);
    std::vector<Values> lines;
    size_t width = 1;
    DelimitedReader lineReader = reader(separator);
    for (RawRow row; lines.size() < mostLines && lineReader.read(row);) {
        if (lineReader.line() < line - linesBefore)
            continue;
        Values &cells = lines.emplace_back(Values{Value::fromCount(numberType, lineReader.line())});
        for (size_t cell = 0; cell < std::min(row.size(), mostCells); ++cell)
            cells.push_back(Value::fromBytes(textType, row[cell].text.toByteArray()));
        width = std::max(width, cells.size());
    }
    Fields columns{{isWorkbook ? Tr::tr("Row") : Tr::tr("Line"), numberType}};
    for (int column = firstColumn; size_t(columns.size()) < width; ++column)
        columns.append({cellName(1, column).chopped(1), textType});
    RowSet rows(columns);
    for (Values &cells : lines) {
        cells.resize(width, Value::text({}));
        rows.append(cells);
    }
    return rows;
}

Error SheetText::errorAt(qint64 line, const QString &message, Remedy remedy) const
{
    return Error(message, ErrorDetails{.place = {.line = line}, .remedy = remedy}).within(placeOf(line));
}

QString cellName(qint64 row, int column)
{
    QString letters;
    for (; column > 0; column = (column - 1) / 26)
        letters.prepend(QChar('A' + (column - 1) % 26));
    return letters + QString::number(row);
}

} // namespace rowcall
