#include "model/table/clipboard.h"

#include "model/data/json.h"
#include "model/table/delimited_text.h"
#include "model/table/local_text.h"
#include "model/table/spreadsheet_text.h"

namespace rowcall {
namespace {

constexpr auto exactFormat = "application/x-rowcall-cells";

QString htmlCell(const CellText &cell, const Type &type)
{
    if (!cell)
        return "<td></td>";
    const bool isLong = type.isExactNumber() && std::ranges::count_if(*cell, [](QChar c) {
                                                    return c.isDigit();
                                                }) > excel::exactDigits;
    const bool convertible =
        !isLong && (type.isNumber() || type.kind() == Kind::Boolean || type.kind() == Kind::Date);
    const QString content =
        cell->toHtmlEscaped().replace('\n', "<br style=\"mso-data-placement:same-cell\">");
    if (convertible)
        return "<td>" + content + "</td>";
    // One attribute each for Excel, LibreOffice and Google Sheets.
    const QString sheetsValue = toText(Value::record({{"1", Value::integer(2)}, {"2", Value::text(*cell)}}));
    return R"(<td style="mso-number-format:'\@';white-space:pre-wrap" sdnum="1033;0;@" data-sheets-value=")"
           + sheetsValue.toHtmlEscaped() + "\">" + content + "</td>";
}

} // namespace

std::unique_ptr<QMimeData> toMimeData(const QList<TextRow> &rows, const QList<Type> &types,
                                      const QLocale &locale)
{
    QByteArray text;
    QString html = "<meta charset=\"utf-8\"><table>";
    Values exact;
    for (const TextRow &row : rows) {
        html += "<tr>";
        for (qsizetype column = 0; column < row.size(); ++column) {
            const CellText local =
                row[column] ? toLocalText(*row[column], types[column], locale) : CellText();
            if (column > 0)
                text += '\t';
            appendDelimited(text, local, '\t');
            html += htmlCell(local, types[column]);
        }
        html += "</tr>";
        if (rows.size() > 1 || row.size() > 1)
            text += '\n';
        exact.push_back(toTextList(row));
    }
    auto data = std::make_unique<QMimeData>();
    data->setText(QString::fromUtf8(text));
    data->setHtml(html + "</table>");
    data->setData(exactFormat, toJson(Value::list(std::move(exact))));
    return data;
}

CellBlock fromMimeData(const QMimeData &data)
{
    CellBlock block{.isExact = data.hasFormat(exactFormat)};
    if (block.isExact) {
        const Value rows = parseJson(data.data(exactFormat));
        for (const Value &row : rows.parts())
            block.rows << fromTextList(row);
        return block;
    }
    const QByteArray text = data.text().toUtf8();
    DelimitedReader reader(text, '\t');
    for (RawRow raw; reader.read(raw);) {
        TextRow &row = block.rows.emplace_back();
        for (const RawCell &cell : raw)
            row << (cell.isNull() ? CellText() : QString::fromUtf8(cell.text).replace("\r\n", "\n"));
    }
    return block;
}

} // namespace rowcall
